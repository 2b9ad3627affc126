//! Samples the buttons from a timer interrupt, so that a long frame loses no tap.

use core::cell::RefCell;
use core::iter;

use critical_section::{CriticalSection, Mutex};
use embedded_hal::delay::DelayNs;
use gx::{Event, Key, Keys};
use gx_panel::Buttons;
use heapless::Deque;

use super::variant::{KEYPAD_INTERRUPT, TIMER};
use super::{clock, enable_interrupt, pins};
use crate::Board;

const ALARM: usize = 0;
const SAMPLE_MICROS: u32 = 1_000_000 / Buttons::SAMPLES_PER_SECOND;
/// The least notice that the alarm is given.
const SPARE_MICROS: u32 = 100;
/// Below the speaker's. Read from a cold cache, a press takes longer than one of its samples.
const PRIORITY: u8 = 0x80;
const QUEUE_LENGTH: usize = 64;
/// Every key, and a chord's tap.
const MOST_EVENTS_A_SAMPLE: usize = Key::ALL.len() + 2;
/// How long a button has to stay down at power-on to count as held.
const HELD_MILLISECONDS: u32 = 10;

struct Sampler {
    board: &'static Board,
    /// A bit for each button's pin.
    pin_mask: u32,
    buttons: Buttons,
    sample_time: u32,
}

static SAMPLER: Mutex<RefCell<Option<Sampler>>> = Mutex::new(RefCell::new(None));
/// An event's time, its key, and whether that went down. It takes half of the room that an [`Event`] would.
type Edge = (u32, Key, bool);

/// Those that no tick has seen.
static EVENTS: Mutex<RefCell<Deque<Edge, QUEUE_LENGTH>>> = Mutex::new(RefCell::new(Deque::new()));

pub(crate) fn pull_up(board: &Board) {
    board.buttons.iter().for_each(|&(_, pin)| pins::pull_up(pin));
}

fn pin_mask(board: &Board) -> u32 {
    board.buttons.iter().fold(0, |mask, &(_, pin)| mask | 1 << pin)
}

pub(crate) fn is_any_closed(board: &Board) -> bool {
    !pins::levels() & pin_mask(board) != 0
}

pub(crate) fn is_any_held(board: &Board) -> bool {
    (0..HELD_MILLISECONDS).all(|_| {
        clock::Delay.delay_ms(1);
        is_any_closed(board)
    })
}

/// Returns the time of the first sample. Ticks that count from it are each woken by a sample's interrupt.
pub(crate) fn start_sampling(board: &'static Board) -> u32 {
    // SAFETY: nothing else sets a priority meanwhile, and no critical section here relies on them.
    unsafe { cortex_m::Peripherals::steal().NVIC.set_priority(KEYPAD_INTERRUPT, PRIORITY) };
    enable_interrupt(KEYPAD_INTERRUPT);
    critical_section::with(|cs| {
        let buttons = Buttons::new(board.chords);
        let mut sampler = Sampler { board, pin_mask: pin_mask(board), buttons, sample_time: clock::now() };
        TIMER.inte().modify(|w| w.set_alarm(ALARM, true));
        sampler.set_alarm();
        let first = sampler.sample_time;
        SAMPLER.replace(cs, Some(sampler));
        first
    })
}

/// Takes the events up to `time`. After a long frame, each tick thus sees the keys as they were in its own time.
pub(crate) fn events_until(time: u32) -> impl Iterator<Item = Event> {
    iter::from_fn(move || {
        critical_section::with(|cs| {
            let mut events = EVENTS.borrow_ref_mut(cs);
            let &(sampled, key, is_down) = events.front()?;
            (time.wrapping_sub(sampled).cast_signed() >= 0).then(|| {
                events.pop_front();
                if is_down { Event::Press(key) } else { Event::Release(key) }
            })
        })
    })
}

impl Sampler {
    /// Keeps to the same millisecond steps, even when writing to flash has made it miss some.
    fn set_alarm(&mut self) {
        self.sample_time = self.sample_time.wrapping_add(SAMPLE_MICROS);
        while clock::has_passed(self.sample_time.wrapping_sub(SPARE_MICROS)) {
            self.sample_time = self.sample_time.wrapping_add(SAMPLE_MICROS);
        }
        // It rings a microsecond late, so that a tick due at the same time is sure to be found due.
        TIMER.alarm(ALARM).write_value(self.sample_time.wrapping_add(1));
    }

    /// Out of line, so that the handler is small enough to be kept in RAM.
    #[inline(never)]
    fn sample(&mut self, low_pins: u32, events: &mut Deque<Edge, QUEUE_LENGTH>) {
        // Dropping a release would leave a key down, so with the queue nearly full the sample is skipped.
        if events.len() + MOST_EVENTS_A_SAMPLE > QUEUE_LENGTH {
            return;
        }
        let closed = self.board.buttons.iter().filter(|&&(_, pin)| low_pins >> pin & 1 != 0);
        let closed: Keys = closed.map(|&(key, _)| key).collect();
        self.buttons.sample(closed, |event| {
            if let Event::Press(key) | Event::Release(key) = event {
                let _ = events.push_back((self.sample_time, key, event == Event::Press(key)));
            }
        });
    }
}

#[inline]
pub(super) fn on_alarm() {
    TIMER.intr().write(|w| w.set_alarm(ALARM, true));
    // SAFETY: only the main loop shares these two, and it cannot interrupt this. So the speaker need not be held up.
    let cs = unsafe { CriticalSection::new() };
    let Some(sampler) = &mut *SAMPLER.borrow_ref_mut(cs) else { return };
    let low_pins = !pins::levels() & sampler.pin_mask;
    if low_pins != 0 || !sampler.buttons.is_idle() {
        sampler.sample(low_pins, &mut EVENTS.borrow_ref_mut(cs));
    }
    sampler.set_alarm();
}
