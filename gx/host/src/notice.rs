//! What a host writes over a game.

use gx::{Color, Font, GXGraphics, Rect, TextStyle};

pub const ERROR_COLOR: Color = Color::rgb(140, 16, 24);
const STYLE: TextStyle = TextStyle::new(Color::WHITE);
const MARGIN: i32 = 4;
const MOST_LINES: i32 = 10;

/// Paints `text` on a band across the screen that ends at the row `bottom`, and gives the band's top.
pub fn draw(g: &mut dyn GXGraphics, text: &str, color: Color, bottom: i32) -> i32 {
    let (width, line_height) = (g.size().width, Font::REGULAR.line_height());
    let room = ((bottom - 2 * MARGIN) / line_height).clamp(0, MOST_LINES);
    let lines = || STYLE.wrap(text, width - 2 * MARGIN).take(room as usize);
    let top = bottom - lines().count() as i32 * line_height - 2 * MARGIN;
    let band = Rect::new(0, top, width, bottom - top);
    if !g.is_visible(band) {
        return top;
    }
    g.blend_rect(band, color, 224);
    for (row, line) in (0..).zip(lines()) {
        g.draw_text(line, MARGIN, top + MARGIN + row * line_height, &STYLE);
    }
    top
}
