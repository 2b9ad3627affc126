//! The screens of Bricks and Balloons. The backgrounds hold the title, the well's frame and the side panels.

use gx::{Align, Color, Font, GXGraphics, Point, Rect, TextStyle};
use gx_engine::Vec2;

use crate::look::Look;
use crate::rules::{Board, CLEAR_TICKS, COLORS, HEIGHT, Phase, Piece, Row, Rules, WIDTH, is_full};

/// Cells line up with the 8-pixel tiles in which a board finds changes, which keeps the bus quiet.
const CELL: i32 = 16;
pub(crate) const WELL: Rect = Rect::new(8, 48, WIDTH * CELL, HEIGHT * CELL);
const SIDE: Rect = Rect::new(178, 48, 56, 256);
const NEXT_CENTER: Point = Point::new(SIDE.center().x, 84);
const NEXT_CELL: i32 = 12;
/// The top of the first number's label, and the distance between labels.
const NUMBERS_TOP: i32 = 122;
const NUMBERS_PITCH: i32 = 46;
const CONTROLS_TOP: i32 = 108;

/// Rows of the sheet of cells.
const WHOLE: u32 = 0;
const GHOST: u32 = 1;
const GOING: u32 = 2;
const GOING_STEPS: u32 = 3;
const TICKS_PER_GOING_STEP: u32 = 3;

/// The pile on the title screen, from the end of the well where pieces gather.
const TITLE_PILE: [&[u8; WIDTH as usize]; 3] = [b"0011122.33", b"00.415.233", b"...44555.."];

pub(crate) fn title(g: &mut dyn GXGraphics, look: &Look, rules: &Rules, record: u32) {
    g.draw_bitmap(look.background, 0, 0);
    side(g, look, rules, record);
    for (text, y) in TITLE_PILE.iter().zip((0..HEIGHT).rev()) {
        row(g, look, &text.map(|digit| digit.checked_sub(b'0')), y, |_| Some(WHOLE));
    }
    look.theme.draw_controls(g, CONTROLS_TOP, look.controls, record);
}

pub(crate) fn play(g: &mut dyn GXGraphics, look: &Look, rules: &Rules, record: u32) {
    g.draw_bitmap(look.background, 0, 0);
    if g.is_visible(WELL) {
        well(g, look, rules);
    }
    if g.is_visible(SIDE) {
        side(g, look, rules, record);
    }
}

fn well(g: &mut dyn GXGraphics, look: &Look, rules: &Rules) {
    let (board, clear_ticks) = match &rules.phase {
        Phase::Clearing { before, timer } => (before, Some(timer.elapsed())),
        _ => (&rules.board, None),
    };
    for (cells, y) in board.rows.iter().zip(0..) {
        match clear_ticks.filter(|_| is_full(cells)) {
            Some(ticks) => row(g, look, cells, y, |x| going(x, ticks)),
            None => row(g, look, cells, y, |_| Some(WHOLE)),
        }
    }
    if let Phase::Steering { piece, ghost, .. } = rules.phase {
        for (piece, kind) in [(ghost, GHOST), (piece, WHOLE)] {
            piece.cells.iter().for_each(|&at| cell(g, look, square(look, at), piece.color, kind));
        }
    }
}

/// `kind` gives the sheet's row for each column, or `None` to leave the cell out.
fn row(g: &mut dyn GXGraphics, look: &Look, cells: &Row, y: i32, kind: impl Fn(i32) -> Option<u32>) {
    if !g.is_visible(Rect { width: WELL.width, ..square(look, Point::new(0, y)) }) {
        return;
    }
    for (color, x) in cells.iter().zip(0..) {
        if let (Some(color), Some(kind)) = (*color, kind(x)) {
            cell(g, look, square(look, Point::new(x, y)), color, kind);
        }
    }
}

fn cell(g: &mut dyn GXGraphics, look: &Look, square: Rect, color: u8, kind: u32) {
    if g.is_visible(square) {
        let sprite = look.cells.frame(kind * COLORS + u32::from(color)).stretch(square.width, square.height);
        g.draw_sprite(&sprite, square.x, square.y);
    }
}

fn square(look: &Look, at: Point) -> Rect {
    Rect::new(WELL.x + at.x * CELL, WELL.y + look.row(at.y) * CELL, CELL, CELL)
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

/// The middles of the cells that break apart `ticks` into the clear of `board`.
pub(crate) fn bursts(look: &Look, board: &Board, ticks: u32) -> impl Iterator<Item = Vec2> {
    let rows = (0..HEIGHT).filter(|&y| is_full(&board.rows[y as usize]));
    let columns = (0..WIDTH).filter(move |&x| going_starts_at(x) + TICKS_PER_GOING_STEP == ticks);
    let middles =
        rows.flat_map(move |y| columns.clone().map(move |x| square(look, Point::new(x, y)).center()));
    middles.map(|at| Vec2::new(at.x as f32, at.y as f32))
}

fn side(g: &mut dyn GXGraphics, look: &Look, rules: &Rules, record: u32) {
    let label = TextStyle::new(look.label_color).align(Align::Center);
    let number = label.font(Font::BOLD).color(look.number_color);
    let (x, line) = (SIDE.center().x, Font::BOLD.line_height() + 2);
    if g.is_visible(Rect { height: NUMBERS_TOP - SIDE.y, ..SIDE }) {
        g.draw_text("Next", x, SIDE.y + 2, &label);
        next(g, look, rules.next);
    }
    let numbers = [
        ("Score", rules.score),
        ("Level", rules.level()),
        ("Rows", rules.rows),
        ("Record", record.max(rules.score)),
    ];
    for ((name, value), y) in numbers.into_iter().zip((NUMBERS_TOP..).step_by(NUMBERS_PITCH as usize)) {
        if g.is_visible(Rect { y, height: 2 * line, ..SIDE }) {
            g.draw_text(name, x, y, &label);
            g.draw_formatted(format_args!("{value}"), x, y + line, &number);
        }
    }
}

fn next(g: &mut dyn GXGraphics, look: &Look, piece: Piece) {
    let squares =
        piece.cells.map(|at| Rect::new(at.x * NEXT_CELL, look.row(at.y) * NEXT_CELL, NEXT_CELL, NEXT_CELL));
    let middle = squares.into_iter().fold(Rect::EMPTY, Rect::union).center();
    for square in squares {
        cell(
            g,
            look,
            square.translate(NEXT_CENTER.x - middle.x, NEXT_CENTER.y - middle.y),
            piece.color,
            WHOLE,
        );
    }
}

/// For the debug console: the box around a piece in white, and the cells that collide in red.
pub(crate) fn boxes(g: &mut dyn GXGraphics, look: &Look, piece: Piece) {
    let squares = piece.cells.map(|at| square(look, at));
    squares.iter().for_each(|&square| g.draw_rect(square, Color::RED));
    g.draw_rect(squares.into_iter().fold(Rect::EMPTY, Rect::union), Color::WHITE);
}
