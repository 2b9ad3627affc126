//! The last thing that a board shows.

use embedded_hal::delay::DelayNs;
use gx::backend::Gx;
use gx::{Color, Font, GXGraphics, HEIGHT, SCREEN, TextStyle, WIDTH};
use gx_host::notice::wrap;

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
