//! Update, draw, save, sleep.

use alloc::string::ToString;

use gx::backend::Backend;
use gx_host::Saver;
use gx_host::console::{Console, Meter};
use gx_host::saves::FlashError;
use gx_panel::Pace;

use crate::chip::flash::SaveArea;
use crate::chip::strips::Borrower;
use crate::chip::{self, clock, dma_spi, heap, keypad, pins, probe, speaker};
use crate::{Board, Program};

/// Starts the chip and runs `program` for ever. If a button is held at power-on, it runs the test card instead.
pub fn run(board: &'static Board, program: Program, backend: &mut dyn Backend) -> ! {
    let transport = chip::start_with_panel(board);
    keypad::pull_up(board);
    let is_saving = !program.is_baked();
    let program = if keypad::is_any_held(board) { Program::test_card() } else { program };
    let (program, settings) = program.fit(board.panel);
    let mut panel = chip::start_panel(transport, settings);
    board.speaker.into_iter().for_each(speaker::start);

    let mut saves = program.starting_saves();
    let mut saver = is_saving.then(|| Saver::open(SaveArea, &mut saves));
    warn(saver.as_ref().and_then(Saver::problem));
    let mut play = program.start(saves, chip::entropy);
    let mut console = cfg!(feature = "console").then(|| (Console::new(), Meter::default()));

    let mut borrower = Borrower::default();
    let mut pace = Pace::new(keypad::start_sampling(board));
    let mut last_due = 0;
    loop {
        clock::sleep_until(|| pace.is_due(clock::now()));
        while let Some(due) = pace.take_tick(clock::now()) {
            last_due = due;
            probe::tick(play.ticks);
            let started = clock::now();
            if play.session.has_left() {
                play = program.restart(play, chip::entropy);
            }
            let events = keypad::events_until(due).map(|event| board.turn(settings, event));
            play.gather(
                events.filter_map(|event| saver.as_mut().map_or(Some(event), |saver| saver.filter(event))),
            );
            play.tick();
            speaker::follow(&mut play.session);
            if let Some(saver) = &mut saver {
                saver.collect(&mut play.session, keypad::is_any_closed(board));
            }
            if let Some((console, meter)) = &mut console {
                meter.note_update(started, clock::now());
                console.update(&mut play.session);
            }
        }

        let started = clock::now();
        borrower.frame(started.wrapping_sub(last_due), || {
            let (before, mut first_run) = (speaker::now_without_mixing(), None);
            let Ok(()) = panel.show(backend, &mut |g| {
                play.session.draw(g);
                saver.iter().for_each(|saver| saver.draw(g));
                if let Some((console, meter)) = &console {
                    console.draw(g, play.session.game(), &meter.shown);
                }
                first_run.get_or_insert_with(|| speaker::now_without_mixing().wrapping_sub(before));
            });
            first_run.unwrap_or(0)
        });
        // Until the first frame the panel's memory is noise, so the light stays off.
        pins::set_optional(board.backlight, true);
        dma_spi::end_frame(play.ticks.wrapping_sub(1));

        if let Some((_, meter)) = &mut console {
            meter.note_frame(started, clock::now());
            meter.turn_over(clock::now(), Some(heap::bytes_in_use() as u32));
        }
        warn(saver.as_mut().and_then(|saver| saver.work(play.session.saves())));
    }
}

fn warn(problem: Option<FlashError>) {
    problem.inspect(|problem| probe::text(&problem.to_string()));
}
