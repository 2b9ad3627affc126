//! The screens of Bricks and Balloons.

use arcade::{Number, screen};
use gx::{Align, Color, Font, GXGraphics, Point, Rect, Sprite, TextStyle};
use gx_engine::{Theme, Vec2};

use crate::layout::{Cell, Layout};
use crate::look::Look;
use crate::rules::{Board, CLEAR_TICKS, COLORS, HEIGHT, Phase, Piece, Row, Rules, WIDTH, is_full};

/// From a label's top to its number's, where there is room.
const LINE: i32 = 15;

/// Rows of the sheet of cells.
const WHOLE: u32 = 0;
const GHOST: u32 = 1;
const GOING: u32 = 2;
const GOING_STEPS: u32 = 3;
const TICKS_PER_GOING_STEP: u32 = 3;

/// The pile on the title screen, from the end of the well where pieces gather.
const TITLE_PILE: [&[u8; WIDTH as usize]; 3] = [b"0011122.33", b"00.415.233", b"...44555.."];

/// One of the two games, on one of the screens.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) look: &'static Look,
    pub(crate) layout: &'static Layout,
}

impl View {
    pub(crate) const fn theme(self) -> Theme {
        let (middle, width) = self.layout.messages;
        self.look.theme.screen(self.layout.size).across(middle, width)
    }

    pub(crate) fn title(self, g: &mut dyn GXGraphics, rules: &Rules, record: u32, is_for_pen: bool) {
        let (Self { look, layout }, theme) = (self, self.theme().for_pen(is_for_pen));
        let controls = if is_for_pen { &look.pen_controls } else { &look.controls };
        let [steer, turn, _, hurry, _] = *controls;
        if layout.size == screen::SMALL {
            // There is room for only the name and the main keys.
            (look.backdrop)(g, layout);
            self.logo(g, Point::new(layout.messages.0, 0));
            return theme.draw_controls(g, layout.controls_top, &[steer, turn, hurry], record);
        }
        self.background(g);
        self.side(g, rules, record);
        for (text, y) in TITLE_PILE.iter().zip((0..HEIGHT).rev()) {
            self.row(g, &text.map(|digit| digit.checked_sub(b'0')), y, |_| Some(WHOLE));
        }
        if layout.size == screen::SQUARE {
            // At the end of the well that the pile leaves free.
            let ends = self.square(Point::new(0, 0)).union(self.square(Point::new(WIDTH - 1, 2)));
            self.logo(g, ends.center().translate(0, -look.logo.height() / 2));
        }
        theme.draw_controls(g, layout.controls_top, controls, record);
    }

    pub(crate) fn play(self, g: &mut dyn GXGraphics, rules: &Rules, record: u32) {
        self.background(g);
        if g.is_visible(self.layout.well) {
            self.well(g, rules);
        }
        if g.clip().right() > self.layout.next.x {
            self.side(g, rules, record);
        }
    }

    fn background(self, g: &mut dyn GXGraphics) {
        if self.layout.size == screen::TALL {
            return g.draw_bitmap(self.look.background, 0, 0);
        }
        (self.look.backdrop)(g, self.layout);
        (self.look.frames)(g, self.layout);
        self.layout.logo.into_iter().for_each(|at| self.logo(g, at));
    }

    fn logo(self, g: &mut dyn GXGraphics, top_middle: Point) {
        arcade::draw_keyed(
            g,
            Sprite::new(self.look.logo),
            top_middle.x - self.look.logo.width() / 2,
            top_middle.y,
        );
    }

    fn well(self, g: &mut dyn GXGraphics, rules: &Rules) {
        let (board, clear_ticks) = match &rules.phase {
            Phase::Clearing { before, timer } => (before, Some(timer.elapsed())),
            _ => (&rules.board, None),
        };
        let (clip, side) = (g.clip(), self.layout.cell as i32);
        let rows = clip.y - side + 1..clip.bottom();
        for (cells, y) in board.rows.iter().zip(0..) {
            if !rows.contains(&self.square(Point::new(0, y)).y) || cells.iter().all(Option::is_none) {
                continue;
            }
            match clear_ticks.filter(|_| is_full(cells)) {
                Some(ticks) => self.row(g, cells, y, |x| going(x, ticks)),
                None => self.row(g, cells, y, |_| Some(WHOLE)),
            }
        }
        if let Phase::Steering { piece, ghost, .. } = rules.phase {
            for (piece, kind) in [(ghost, GHOST), (piece, WHOLE)] {
                piece.cells.iter().for_each(|&at| self.cell(g, self.square(at), piece.color, kind));
            }
        }
    }

    /// `kind` gives the sheet's row for each column, or `None` to leave the cell out.
    fn row(self, g: &mut dyn GXGraphics, cells: &Row, y: i32, kind: impl Fn(i32) -> Option<u32>) {
        let first = self.square(Point::new(0, y));
        for (color, x) in cells.iter().zip(0..) {
            if let (Some(color), Some(kind)) = (*color, kind(x)) {
                self.cell(g, Rect { x: first.x + x * first.width, ..first }, color, kind);
            }
        }
    }

    fn cell(self, g: &mut dyn GXGraphics, square: Rect, color: u8, kind: u32) {
        if g.is_visible(square) {
            let [large, medium, small] = self.look.cells;
            let sheet = match self.layout.cell {
                Cell::Large => large,
                Cell::Medium => medium,
                Cell::Small => small,
            };
            let sprite = sheet.frame(kind * COLORS + u32::from(color)).stretch(square.width, square.height);
            g.draw_sprite(
                &if kind == GHOST { sprite.tint(self.look.ghost_tint) } else { sprite },
                square.x,
                square.y,
            );
        }
    }

    fn square(self, at: Point) -> Rect {
        let (well, side) = (self.layout.well, self.layout.cell as i32);
        Rect::new(well.x + at.x * side, well.y + self.look.row(at.y) * side, side, side)
    }

    /// The middles of the cells that break apart `ticks` into the clear of `board`.
    pub(crate) fn bursts(self, board: &Board, ticks: u32) -> impl Iterator<Item = Vec2> {
        let rows = (0..HEIGHT).filter(|&y| is_full(&board.rows[y as usize]));
        let columns = (0..WIDTH).filter(move |&x| going_starts_at(x) + TICKS_PER_GOING_STEP == ticks);
        rows.flat_map(move |y| columns.clone().map(move |x| self.square(Point::new(x, y)).center().into()))
    }

    fn side(self, g: &mut dyn GXGraphics, rules: &Rules, record: u32) {
        let label = TextStyle::new(self.look.label_color).align(Align::Center);
        if g.is_visible(self.layout.next) {
            self.next(g, rules.next, &label);
        }
        let numbers = [
            ("Score", rules.score),
            ("Level", rules.level()),
            ("Rows", rules.rows),
            ("Record", record.max(rules.score)),
        ];
        let digits = label.font(Font::BOLD).color(self.look.number_color);
        for ((name, value), panel) in numbers.into_iter().zip(self.layout.numbers) {
            if !g.is_visible(panel) {
                continue;
            }
            if panel.height < LINE {
                let room = panel.width - 6 - label.measure(name).width;
                g.draw_text(name, panel.x + 2, panel.y, &label.align(Align::Left));
                Number::new(value, room).draw(g, panel.right() - 1, panel.y, &digits.align(Align::Right));
            } else {
                let line = LINE.min(panel.height / 2);
                let (x, y) = (panel.center().x, panel.center().y - line + i32::from(line == LINE));
                g.draw_text(name, x, y, &label);
                Number::new(value, panel.width - 2).draw(g, x, y + line, &digits);
            }
        }
    }

    fn next(self, g: &mut dyn GXGraphics, piece: Piece, label: &TextStyle<'_>) {
        let (panel, side) = (self.layout.next, self.layout.next_cell);
        let mut place = panel.center();
        if panel.height > 2 * side + LINE {
            g.draw_text("Next", place.x, panel.y + 2, label);
            place.y += 8;
        }
        let squares = piece.cells.map(|at| Rect::new(at.x * side, self.look.row(at.y) * side, side, side));
        let middle = squares.into_iter().fold(Rect::EMPTY, Rect::union).center();
        for square in squares {
            self.cell(g, square.translate(place.x - middle.x, place.y - middle.y), piece.color, WHOLE);
        }
    }

    /// For the debug console: the box around a piece in white, and the cells that collide in red.
    pub(crate) fn boxes(self, g: &mut dyn GXGraphics, piece: Piece) {
        let squares = piece.cells.map(|at| self.square(at));
        squares.iter().for_each(|&square| g.draw_rect(square, Color::RED));
        g.draw_rect(squares.into_iter().fold(Rect::EMPTY, Rect::union), Color::WHITE);
    }
}

/// A full row goes from the middle outward, a column each tick.
fn going_starts_at(x: i32) -> u32 {
    (2 * x + 1 - WIDTH).unsigned_abs() / 2
}

/// How a cell of a full row looks `ticks` into the clear.
fn going(x: i32, ticks: u32) -> Option<u32> {
    const { assert!(WIDTH as u32 / 2 + GOING_STEPS * TICKS_PER_GOING_STEP <= CLEAR_TICKS) };
    let Some(ticks) = ticks.checked_sub(going_starts_at(x)) else { return Some(WHOLE) };
    Some(GOING + ticks / TICKS_PER_GOING_STEP).filter(|&kind| kind < GOING + GOING_STEPS)
}
