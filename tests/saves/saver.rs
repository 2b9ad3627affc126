//! When a board writes and erases, and what its player sees when it cannot.

use std::cell::RefCell;

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use gx::Event::{Press, Release};
use gx::{Cartridge, Context, Event, GXGraphics, Game, Key, Saves, Session, Setup, Surface};
use gx_host::Saver;
use gx_host::saves::FlashError;

use crate::chip::Chip;

const SECOND: u32 = gx::TICKS_PER_SECOND;
const MINUTE: u32 = 60 * SECOND;

type Pico = Chip<4, 4096>;

/// A chip that the test can look into while a saver has it.
struct Shared<'a>(&'a RefCell<Pico>);

impl ErrorType for Shared<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Shared<'_> {
    const READ_SIZE: usize = Pico::READ_SIZE;

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.0.borrow_mut().read(address, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.borrow().capacity()
    }
}

impl NorFlash for Shared<'_> {
    const WRITE_SIZE: usize = Pico::WRITE_SIZE;
    const ERASE_SIZE: usize = Pico::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.0.borrow_mut().erase(from, to)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.0.borrow_mut().write(address, bytes)
    }
}

/// Beats its record on every tick of play. It starts paused, and `c` pauses and resumes.
struct Climber {
    is_paused: bool,
}

impl Game for Climber {
    fn new(_: &mut Context) -> Self {
        Self { is_paused: true }
    }
    fn update(&mut self, cx: &mut Context) {
        self.is_paused = cx.lost_focus() || self.is_paused != cx.input().just_pressed(Key::C);
        if self.is_paused {
            cx.rest();
        } else {
            cx.submit_record(cx.record() + 1);
        }
    }
    fn draw(&self, _: &mut dyn GXGraphics) {}
}

struct Board<'a> {
    saver: Saver<Shared<'a>>,
    session: Session,
}

impl<'a> Board<'a> {
    fn switch_on(chip: &'a RefCell<Pico>) -> Self {
        let mut saves = Saves::new();
        let saver = Saver::open(Shared(chip), &mut saves);
        let cartridge = Cartridge::new::<Climber>("climber", "Climber");
        Self { saver, session: Session::new(&cartridge, Setup::new(0).with_saves(saves)) }
    }

    fn run(&mut self, events: &[Event], ticks: u32) {
        events
            .iter()
            .filter_map(|&event| self.saver.filter(event))
            .for_each(|event| self.session.send(event));
        for _ in 0..ticks {
            self.session.tick();
            self.saver.collect(&mut self.session, true);
            self.saver.work(self.session.saves());
        }
    }

    fn record(&self) -> u32 {
        self.session.saves().best("climber")
    }

    fn notice(&self) -> Option<Vec<u16>> {
        let mut screen = Surface::new(160, 128);
        self.saver.draw(&mut screen.graphics());
        screen.pixels().iter().any(|&pixel| pixel != 0).then(|| screen.pixels().to_vec())
    }
}

const TAP_C: &[Event] = &[Press(Key::C), Release(Key::C)];

#[test]
fn an_hour_of_beating_the_record_erases_only_in_pauses_and_loses_at_most_ten_seconds() {
    let chip = RefCell::new(Pico::blank(16));
    let mut board = Board::switch_on(&chip);
    let mut erases_each_hour = Vec::new();
    for _ in 0..3 {
        let at_start = chip.borrow().erases;
        for _ in 0..2 {
            let before = chip.borrow().erases;
            board.run(TAP_C, 30 * MINUTE);
            assert_eq!(chip.borrow().erases, before, "an erase fell in play");
            assert!(board.record() - Board::switch_on(&chip).record() < 10 * SECOND);
            board.run(TAP_C, SECOND);
            assert_eq!(Board::switch_on(&chip).record(), board.record());
            board.run(&[], 10 * SECOND);
        }
        erases_each_hour.push(chip.borrow().erases - at_start);
    }
    println!("erases in each hour: {erases_each_hour:?}");
    assert!((8..=10).contains(&erases_each_hour[2]), "{erases_each_hour:?}");
}

fn with_other_files() -> RefCell<Pico> {
    RefCell::new(Pico::holding(b"littlefs main.py".repeat(4096)))
}

#[test]
fn other_files_are_told_of_and_outlast_everything_but_two_answers() {
    let [a, b] = [Key::A, Key::B];
    let attempts: [&[(&[Event], u32)]; 4] = [
        &[(&[Press(a)], MINUTE), (&[Press(b)], MINUTE)],
        &[(&[Press(a), Press(b)], MINUTE)],
        &[(&[Press(a), Press(b)], 100), (&[Release(a), Release(b), Press(a), Press(b)], MINUTE)],
        &[(&[Press(a), Press(b)], 100), (&[Release(b), Press(b)], 99), (&[Release(b)], MINUTE)],
    ];
    for attempt in attempts {
        let chip = with_other_files();
        let mut board = Board::switch_on(&chip);
        assert_eq!(board.saver.problem(), Some(FlashError::Damaged));
        assert!(board.notice().is_some());
        attempt.iter().for_each(|&(events, ticks)| board.run(events, ticks));
        assert!(board.notice().is_none() && chip.borrow().bytes == with_other_files().borrow().bytes);
    }
}

#[test]
fn a_record_that_cannot_be_saved_is_told_of_and_is_saved_once_the_player_erases() {
    let chip = with_other_files();
    let mut board = Board::switch_on(&chip);
    board.run(TAP_C, 1000);
    assert!(board.notice().is_none(), "play is left alone");
    board.run(TAP_C, 1);
    let telling = board.notice().unwrap();
    board.run(&[Press(Key::A), Press(Key::B)], 2 * SECOND);
    assert!(board.notice().unwrap() != telling);
    board.run(&[Release(Key::A), Release(Key::B), Press(Key::B)], 2 * SECOND);
    let again = Board::switch_on(&chip);
    assert_eq!((again.saver.problem(), again.record(), again.notice()), (None, 1000, None));
}
