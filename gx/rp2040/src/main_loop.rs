//! Update, draw, save, sleep.

use gx::backend::Backend;
use gx_panel::{Pace, Panel};

use crate::chip::{self, clock, keypad, pins, probe, speaker};
use crate::console::BoardConsole;
use crate::play::Play;
use crate::saver::Saver;
use crate::{Board, Program};

/// Starts the chip and runs `program` for ever. If a button is held at power-on, it runs the test card instead.
pub fn run(board: &'static Board, program: Program, backend: &mut dyn Backend) -> ! {
    let transport = chip::start_with_panel(board);
    keypad::pull_up(board);
    let Ok(mut panel) = Panel::start(transport, board.panel, &mut clock::Delay);
    board.speaker.into_iter().for_each(speaker::start);

    let is_saving = !program.is_baked();
    let program = if keypad::is_any_held(board) { Program::test_card() } else { program };
    let mut saves = program.starting_saves();
    let mut saver = is_saving.then(|| Saver::open(&mut saves));
    let mut play = Play::new(program, saves, chip::entropy);
    let mut console = BoardConsole::if_enabled();

    let mut pace = Pace::new(keypad::start_sampling(board));
    loop {
        clock::sleep_until(|| pace.is_due(clock::now()));
        while let Some(due) = pace.take_tick(clock::now()) {
            probe::tick(play.ticks);
            let started = clock::now();
            play.tick(keypad::events_until(due));
            speaker::follow(&mut play.session);
            if let Some(saver) = &mut saver {
                saver.queue.collect(play.session.saves_mut(), keypad::is_any_closed(board));
            }
            if let Some(console) = &mut console {
                console.note_tick(&mut play.session, started);
            }
        }

        let started = clock::now();
        let Ok(()) = panel.show(backend, &mut |g| {
            play.session.draw(g);
            if let Some(console) = &console {
                console.draw(g, &play.session);
            }
        });
        // Until the first frame the panel's memory is noise, so the light stays off.
        pins::set_optional(board.backlight, true);
        probe::frame(play.ticks.wrapping_sub(1));

        if let Some(console) = &mut console {
            console.note_frame(started);
        }
        if let Some(saver) = &mut saver {
            saver.write_due();
        }
    }
}
