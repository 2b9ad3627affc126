//! Update, draw, save, sleep.

use alloc::boxed::Box;
use alloc::string::ToString;

use gx::backend::Backend;
use gx::{GXGraphics, Saves, Session};
use gx_host::console::{Console, Meter};
use gx_host::saves::FlashError;
use gx_host::{Play, Saver};
use gx_panel::touch::Turn;
use gx_panel::{Pace, Panel, Settings};

use crate::chip::flash::SaveArea;
use crate::chip::strips::Borrower;
use crate::chip::{self, clock, digitizer, dma_spi, heap, keypad, pins, probe, speaker};
use crate::input::{Baked, ButtonsOnly, Input, TouchScreen};
use crate::{Board, Program, Touch};

/// Starts the chip and runs `program` for ever. If a button is held at power-on, it runs the test card instead.
pub fn run(board: &'static Board, program: Program, backend: &mut dyn Backend) -> ! {
    main_loop(board, None, program, backend, |_, _, _| ButtonsOnly)
}

/// Like [`run`], for a board with a touch screen. If the pen is down at power-on, it begins by aligning the screen.
pub fn run_with_touch(
    board: &'static Board,
    touch: &'static Touch,
    program: Program,
    backend: &mut dyn Backend,
) -> ! {
    main_loop(board, Some(touch), program, backend, |settings, program, saves| {
        TouchScreen::new(touch, settings, program, saves)
    })
}

#[inline(always)]
fn main_loop<I: Input>(
    board: &'static Board,
    touch: Option<&Touch>,
    program: Program,
    backend: &mut dyn Backend,
    input: impl FnOnce(Settings, &Program, &Saves) -> I,
) -> ! {
    let mut machine = Machine::power_on(board, touch, program, input);
    let mut pace = Pace::new(machine.last_due);
    let mut console = cfg!(feature = "console").then(|| Box::new((Console::new(), Meter::default())));
    loop {
        I::sleep_until_due(machine.panel.transport_mut(), &pace);
        while let Some(due) = pace.take_tick(clock::now()) {
            probe::tick(machine.ticks);
            let started = clock::now();
            if machine.play.session.has_left() {
                machine.play = restart(&machine.program, machine.play);
            }
            machine.tick(due);
            if let Some((console, meter)) = console.as_deref_mut() {
                meter.note_update(started, clock::now());
                console.update(&mut machine.play.session);
            }
        }

        let started = clock::now();
        machine.show(backend, started, |g, session| {
            if let Some((console, meter)) = console.as_deref() {
                console.draw(g, session.game(), &meter.shown);
            }
        });
        if let Some((_, meter)) = console.as_deref_mut() {
            meter.note_frame(started, clock::now());
            meter.turn_over(clock::now(), Some(heap::bytes_in_use() as u32));
        }
        warn(machine.saver.as_mut().and_then(|saver| saver.work(machine.play.session.saves())));
    }
}

/// What lasts from one tick to the next.
struct Machine<I: Input> {
    board: &'static Board,
    program: Program,
    settings: Settings,
    panel: Panel<I::Transport>,
    borrower: Borrower,
    saver: Option<Saver<SaveArea>>,
    input: I,
    play: Box<Play<Baked>>,
    /// Unlike the game's, they go on while a dialog of the board's own holds it still.
    ticks: u32,
    last_due: u32,
}

impl<I: Input> Machine<I> {
    /// This and `tick` are out of line, so that their share of the stack is free while a frame is drawn.
    #[inline(never)]
    fn power_on(
        board: &'static Board,
        touch: Option<&Touch>,
        program: Program,
        input: impl FnOnce(Settings, &Program, &Saves) -> I,
    ) -> Self {
        let transport = chip::start_with_panel(board);
        touch.into_iter().for_each(digitizer::deselect);
        keypad::pull_up(board);
        let is_saving = !program.is_baked();
        let program = if keypad::is_any_held(board) { Program::test_card() } else { program };
        let (program, settings) = program.fit(board.panel);
        let panel = chip::start_panel(transport, settings);
        board.speaker.into_iter().for_each(speaker::start);

        let open = || Saver::open(SaveArea, program.cartridge(), |game| Saver::read(SaveArea, game));
        let (saver, saves) = is_saving.then(open).unzip();
        let saves = saves.unwrap_or_else(|| program.starting_saves());
        warn(saver.as_ref().and_then(Saver::problem));
        let input = input(settings, &program, &saves);
        let (play, borrower) = (start(&program, saves), Borrower::default());
        let last_due = keypad::start_sampling(board);
        let panel = input.connect(panel, last_due);
        Self { board, program, settings, panel, borrower, saver, input, play, ticks: 0, last_due }
    }

    #[inline(never)]
    fn tick(&mut self, due: u32) {
        (self.last_due, self.ticks) = (due, self.ticks.wrapping_add(1));
        let Self { board, settings, panel, saver, input, play, .. } = self;
        let events = keypad::events_until(due).filter(|&event| input.lets_through(event));
        let events = events.map(|event| board.turn(*settings, event));
        events
            .filter_map(|event| saver.as_mut().map_or(Some(event), |saver| saver.filter(event)))
            .for_each(play.offers().1);
        let cannot_save = saver.as_ref().is_some_and(|saver| saver.problem().is_some());
        let turn = input.tick(panel.transport_mut(), due, play, cannot_save);
        if turn == Turn::Play && !saver.as_ref().is_some_and(Saver::is_asking) {
            play.gather([]);
            play.tick();
            speaker::follow(&mut play.session);
        } else {
            probe::held();
        }
        if let Some(saver) = saver {
            let is_in_use = keypad::is_any_closed(board) || I::is_pen_down(panel.transport_mut());
            saver.collect(&mut play.session, is_in_use);
            if turn == Turn::Erase {
                saver.ask();
            }
        }
    }

    #[inline(always)]
    fn show(&mut self, backend: &mut dyn Backend, now: u32, overlay: impl Fn(&mut dyn GXGraphics, &Session)) {
        let Self { panel, saver, input, play, .. } = self;
        self.borrower.frame(now.wrapping_sub(self.last_due), || {
            let (before, mut first_run) = (speaker::now_without_mixing(), None);
            let Ok(()) = panel.show(backend, &mut |g| {
                input.draw(g, |g| {
                    play.session.draw(g);
                    saver.iter().for_each(|saver| saver.draw(g));
                });
                overlay(g, &play.session);
                first_run.get_or_insert_with(|| speaker::now_without_mixing().wrapping_sub(before));
            });
            first_run.unwrap_or(0)
        });
        // Until the first frame the panel's memory is noise, so the light stays off.
        pins::set_optional(self.board.backlight, true);
        dma_spi::end_frame(self.ticks.wrapping_sub(1));
    }
}

/// Moving a session leaves copies of it on the stack. These two give that room back.
#[inline(never)]
fn start(program: &Program, saves: Saves) -> Box<Play<Baked>> {
    Box::new(program.start(saves, chip::entropy))
}

#[inline(never)]
fn restart(program: &Program, mut play: Box<Play<Baked>>) -> Box<Play<Baked>> {
    *play = program.restart(*play, chip::entropy);
    play
}

fn warn(problem: Option<FlashError>) {
    problem.inspect(|problem| probe::text(&problem.to_string()));
}
