//! What a host writes over a game.

use core::iter;

use gx::{Color, Font, GXGraphics, Rect, TextStyle};

pub const ERROR_COLOR: Color = Color::rgb(140, 16, 24);
const MARGIN: i32 = 4;
const MOST_LINES: i32 = 10;

/// Paints `text` on a band across the screen that ends at the row `bottom`, and gives the band's top.
pub fn draw(g: &mut dyn GXGraphics, text: &str, color: Color, bottom: i32) -> i32 {
    let (width, line_height) = (g.size().width, Font::REGULAR.line_height());
    let room = ((bottom - 2 * MARGIN) / line_height).clamp(0, MOST_LINES);
    let lines = || wrap(text, width - 2 * MARGIN).take(room as usize);
    let top = bottom - lines().count() as i32 * line_height - 2 * MARGIN;
    let band = Rect::new(0, top, width, bottom - top);
    if !g.is_visible(band) {
        return top;
    }
    g.blend_rect(band, color, 224);
    for (row, line) in (0..).zip(lines()) {
        g.draw_text(line, MARGIN, top + MARGIN + row * line_height, &TextStyle::new(Color::WHITE));
    }
    top
}

/// Breaks lines after a space where it can, and anywhere in a longer word, such as a path.
pub fn wrap(text: &str, width: i32) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |line| {
        let mut unread = Some(line);
        iter::from_fn(move || {
            let line = unread.take()?;
            let mut pen = 0;
            let overflow = line.char_indices().find(|&(start, code)| {
                pen += Font::REGULAR.width(code.encode_utf8(&mut [0; 4]));
                start > 0 && pen > width
            });
            let Some((end, _)) = overflow else { return Some(line) };
            let (head, tail) = line.split_at(line[..end].rfind(' ').map_or(end, |space| space + 1));
            unread = Some(tail);
            Some(head)
        })
    })
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn lines_break_at_spaces_and_long_words_anywhere() {
        let lines: Vec<_> = wrap("11 22222\n\n33333333", Font::REGULAR.width("000000")).collect();
        assert_eq!(lines, ["11 ", "22222", "", "333333", "33"]);
        assert!(wrap("é€", 0).eq(["é", "€"]));
    }
}
