//! The screens of Impressive Solids. The background holds the title, the well's border and the side panels.

use gx::{Align, Color, Font, GXGraphics, Rect, TextStyle};
use gx_engine::{Theme, Vec2};

use crate::assets;
use crate::rules::{Block, CELL, COLORS, HEIGHT, Phase, Rules, Stick, WIDTH, Well};

const ACCENT: Color = Color::rgb(96, 240, 224);
pub(crate) const THEME: Theme = Theme::new()
    .fill(Color::rgb(8, 24, 40))
    .border(ACCENT)
    .accent(ACCENT)
    .across(WELL.center().x, WELL.width + 8);
const LABEL: TextStyle = TextStyle::new(ACCENT).align(Align::Center);
const NUMBER: TextStyle = LABEL.font(Font::BOLD).color(Color::WHITE);

const SIDE: i32 = 20;
const WELL: Rect =
    Rect::new((gx::WIDTH - WIDTH as i32 * SIDE) / 2, 48, WIDTH as i32 * SIDE, HEIGHT as i32 * SIDE);
const NEXT_PANEL: Rect = Rect::new(2, 50, 42, 36);
const LEVEL_PANEL: Rect = Rect::new(2, 96, 42, 36);
const SCORE_PANEL: Rect = Rect::new(196, 50, 42, 36);
const RECORD_PANEL: Rect = Rect::new(196, 96, 42, 36);
/// Where a wave's worth shows while it flashes.
const WAVE_PANEL: Rect = Rect::new(196, 142, 42, 36);
const PANEL_LINE: i32 = 16;
const SMALL_SIDE: i32 = 12;
const TICKS_PER_BLINK: u32 = 6;

const CONTROLS: &[(&str, &str)] =
    &[("← →", "Move"), ("A or ↑", "Colours"), ("B or ↓", "Hurry"), ("C", "Pause")];
const CONTROLS_TOP: i32 = 138;
/// The blocks on the title screen's floor.
const TITLE_ROWS: [[u8; WIDTH]; 2] = [[3, 0, 4, 1, 2, 3, 0], [0, 1, 2, 3, 4, 0, 1]];

pub(crate) fn title(g: &mut dyn GXGraphics, rules: &Rules, record: u32) {
    g.draw_bitmap(&assets::BACKGROUND, 0, 0);
    sides(g, rules, record);
    for (colors, row) in TITLE_ROWS.iter().zip(HEIGHT as u16 - 2..) {
        colors.iter().enumerate().for_each(|(x, &color)| block(g, square(x, row * CELL), color, false));
    }
    stick(g, Stick { x: 2, y: CELL, colors: [0, 2, 4] });
    g.draw_text(
        "Line up three of a colour,\nany way, even slantwise",
        WELL.center().x,
        CONTROLS_TOP - 38,
        &LABEL,
    );
    THEME.draw_controls(g, CONTROLS_TOP, CONTROLS, record);
}

pub(crate) fn play(g: &mut dyn GXGraphics, rules: &Rules, record: u32) {
    g.draw_bitmap(&assets::BACKGROUND, 0, 0);
    let mut is_lit = false;
    match &rules.phase {
        Phase::Steering(steered) => stick(g, *steered),
        Phase::Flashing { points, timer } => {
            is_lit = (timer.elapsed() / TICKS_PER_BLINK).is_multiple_of(2);
            let label =
                if rules.chain > 1 { format_args!("Chain {}", rules.chain) } else { format_args!("Run") };
            panel(g, WAVE_PANEL, label, format_args!("+{points}"));
        }
        Phase::Settling | Phase::Over => {}
    }
    for (x, column) in rules.well.columns.iter().enumerate() {
        if g.is_visible(Rect { height: WELL.height, ..square(x, 0) }) {
            for &Block { color, y, is_marked } in column.blocks() {
                block(g, square(x, y), color, is_marked && is_lit);
            }
        }
    }
    sides(g, rules, record);
}

fn sides(g: &mut dyn GXGraphics, rules: &Rules, record: u32) {
    panel(g, LEVEL_PANEL, format_args!("Level"), format_args!("{}", rules.level()));
    panel(g, SCORE_PANEL, format_args!("Score"), format_args!("{}", rules.score));
    panel(g, RECORD_PANEL, format_args!("Record"), format_args!("{}", record.max(rules.score)));
    if g.is_visible(NEXT_PANEL) {
        g.draw_text("Next", NEXT_PANEL.center().x, NEXT_PANEL.y + 2, &LABEL);
        let columns = (NEXT_PANEL.center().x - 3 * SMALL_SIDE / 2..).step_by(SMALL_SIDE as usize);
        for (color, x) in rules.next.colors.into_iter().zip(columns) {
            g.draw_sprite(&assets::SMALL_BLOCKS.frame(color.into()), x, NEXT_PANEL.y + 2 + PANEL_LINE);
        }
    }
}

fn panel(
    g: &mut dyn GXGraphics,
    rect: Rect,
    label: core::fmt::Arguments<'_>,
    number: core::fmt::Arguments<'_>,
) {
    if g.is_visible(rect) {
        g.draw_formatted(label, rect.center().x, rect.y + 2, &LABEL);
        g.draw_formatted(number, rect.center().x, rect.y + 2 + PANEL_LINE, &NUMBER);
    }
}

fn stick(g: &mut dyn GXGraphics, stick: Stick) {
    (stick.x..).zip(stick.colors).for_each(|(x, color)| block(g, square(x, stick.y), color, false));
}

/// The sheet has each colour's block, and under it the same block lit up.
fn block(g: &mut dyn GXGraphics, square: Rect, color: u8, is_lit: bool) {
    if g.is_visible(square) {
        g.draw_sprite(
            &assets::BLOCKS.frame(u32::from(color) + u32::from(is_lit) * COLORS),
            square.x,
            square.y,
        );
    }
}

fn square(x: usize, y: u16) -> Rect {
    // Multiplying and shifting is exact over the well's height, and saves a board a division for each block.
    const PIXELS_PER_UNIT: u32 = ((SIDE as u32) << 20).div_ceil(CELL as u32);
    Rect::new(WELL.x + x as i32 * SIDE, WELL.y + ((u32::from(y) * PIXELS_PER_UNIT) >> 20) as i32, SIDE, SIDE)
}

/// The middles of the blocks that are about to go.
pub(crate) fn marked(well: &Well) -> impl Iterator<Item = Vec2> {
    well.columns.iter().enumerate().flat_map(|(x, column)| {
        let middles = column
            .blocks()
            .iter()
            .filter(|block| block.is_marked)
            .map(move |block| square(x, block.y).center());
        middles.map(|at| Vec2::new(at.x as f32, at.y as f32))
    })
}

/// For the debug console: the box around the stick in white, and the blocks that collide in red.
pub(crate) fn boxes(g: &mut dyn GXGraphics, stick: Stick) {
    (0..3).for_each(|index| g.draw_rect(square(stick.x + index, stick.y), Color::RED));
    g.draw_rect(Rect { width: 3 * SIDE, ..square(stick.x, stick.y) }, Color::WHITE);
}
