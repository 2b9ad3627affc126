//! The last thing that a board shows.

use core::iter;

use embedded_hal::delay::DelayNs;
use gx::backend::Gx;
use gx::{Color, Font, GXGraphics, HEIGHT, SCREEN, TextStyle, WIDTH};

use crate::panel::send_region;
use crate::{Settings, Transport};

const BACKGROUND: Color = Color::rgb(112, 0, 0);
const HEADING: TextStyle = TextStyle::new(Color::YELLOW).font(Font::BOLD);
const BODY: TextStyle = TextStyle::new(Color::WHITE);
const MARGIN: i32 = 8;
const BODY_TOP: i32 = 32;

/// Starts the panel afresh and shows `message`, wrapped to fit. It uses no heap, so a panic handler can call it.
///
/// # Errors
/// If the transport fails.
pub fn show_panic<T: Transport>(
    transport: &mut T,
    settings: Settings,
    delay: &mut impl DelayNs,
    message: &str,
) -> Result<(), T::Error> {
    settings.start(transport, delay)?;
    send_region(transport, SCREEN, &mut Gx, &mut |g| draw_panic(g, message))
}

/// Paints the picture that [`show_panic`] shows.
pub fn draw_panic(g: &mut dyn GXGraphics, message: &str) {
    g.clear(BACKGROUND);
    g.draw_text("The program stopped", MARGIN, MARGIN, &HEADING);
    let tops = (BODY_TOP..HEIGHT).step_by(Font::REGULAR.line_height() as usize);
    for (line, y) in wrap(message, WIDTH - 2 * MARGIN).zip(tops) {
        g.draw_text(line, MARGIN, y, &BODY);
    }
}

/// Breaks lines after a space where it can, and anywhere in a longer word, such as a path.
fn wrap(text: &str, width: i32) -> impl Iterator<Item = &str> {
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
