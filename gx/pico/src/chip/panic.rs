//! Puts a panic's message on the panel.

use core::cell::Cell;
use core::fmt::Write;
use core::panic::PanicInfo;

use critical_section::Mutex;
use gx_panel::Settings;

use super::{DmaSpi, clock, pins, probe};
use crate::Board;

/// About a screenful.
const MESSAGE_BYTES: usize = 768;

/// Taken by the first panic, so that a second, while showing it, just stops.
static BOARD: Mutex<Cell<Option<(&'static Board, Settings)>>> = Mutex::new(Cell::new(None));

pub(super) fn show_on(board: &'static Board, settings: Settings) {
    critical_section::with(|cs| BOARD.borrow(cs).set(Some((board, settings))));
}

#[panic_handler]
fn show_and_stop(info: &PanicInfo<'_>) -> ! {
    cortex_m::interrupt::disable();
    let mut message = gx::Truncating(heapless::String::<MESSAGE_BYTES>::new());
    // An error means that the buffer is full, and what fitted is still shown.
    let _ = write!(message, "{}", info.message());
    if let Some(place) = info.location() {
        let _ = write!(message, "\n\n{place}");
    }
    probe::panic(&message.0);

    if let Some((board, settings)) = critical_section::with(|cs| BOARD.borrow(cs).take()) {
        // SAFETY: the code that was using the panel never runs again.
        let mut transport = unsafe { DmaSpi::take_over(board) };
        probe::screen(settings.for_panic().screen_size());
        let Ok(()) = gx_panel::show_panic(&mut transport, settings, &mut clock::Delay, &message.0);
        transport.finish();
        pins::set_optional(board.backlight, true);
    }
    // A waiting interrupt would keep the processor awake.
    super::disable_all_interrupts();
    loop {
        cortex_m::asm::wfi();
    }
}
