//! Update, draw, sleep.

use gx::backend::Backend;
use gx_panel::{Pace, Panel};

use crate::chip::{self, clock, keypad, pins, probe};
use crate::play::Play;
use crate::{Board, Program};

/// Starts the chip and runs `program` for ever. If a button is held at power-on, it runs the test card instead.
pub fn run(board: &'static Board, program: Program, backend: &mut dyn Backend) -> ! {
    let transport = chip::start_with_panel(board);
    keypad::pull_up(board);
    let Ok(mut panel) = Panel::start(transport, board.panel, &mut clock::Delay);
    let program = if keypad::is_any_held(board) { Program::test_card() } else { program };
    let mut play = Play::new(program, program.starting_saves(), chip::entropy);

    let mut pace = Pace::new(keypad::start_sampling(board));
    loop {
        clock::sleep_until(|| pace.is_due(clock::now()));
        while let Some(due) = pace.take_tick(clock::now()) {
            probe::tick(play.ticks);
            play.tick(keypad::events_until(due));
        }
        let Ok(()) = panel.show(backend, &mut |g| play.session.draw(g));
        // Until the first frame the panel's memory is noise, so the light stays off.
        pins::set_optional(board.backlight, true);
        probe::frame(play.ticks.wrapping_sub(1));
    }
}
