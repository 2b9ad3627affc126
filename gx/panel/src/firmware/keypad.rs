//! Keeps the buttons' events until a tick takes them.

use gx::{Event, Key, Keys};
use heapless::Deque;

use crate::{Buttons, Chord};

const QUEUE_LENGTH: usize = 64;
/// Every key, and a chord's tap.
const MOST_EVENTS_A_SAMPLE: usize = Key::ALL.len() + 2;

/// [`Buttons`] whose events wait with their times. Sample it from a timer's interrupt, and a long frame loses no tap:
/// each of the ticks after it sees the keys as they were in its own time.
///
/// ```
/// use gx::{Event, Key};
/// use gx_panel::Keypad;
///
/// let mut keypad = Keypad::new(&[]);
/// (0..10).for_each(|millis| keypad.sample(millis * 1000, Key::A.into()));
/// assert_eq!([3999, 4000].map(|time| keypad.event_until(time)), [None, Some(Event::Press(Key::A))]);
/// ```
#[derive(Debug)]
pub struct Keypad {
    buttons: Buttons,
    /// A time, a key and whether it went down, which take half of the room that an [`Event`] would.
    edges: Deque<(u32, Key, bool), QUEUE_LENGTH>,
}

impl Keypad {
    /// No button down.
    pub fn new(chords: &'static [Chord]) -> Self {
        Self { buttons: Buttons::new(chords), edges: Deque::new() }
    }

    /// Takes the contacts that are closed at this time, in microseconds. Call it every millisecond.
    #[inline]
    pub fn sample(&mut self, now: u32, closed: Keys) {
        if !closed.is_empty() || !self.buttons.is_idle() {
            self.queue_edges(now, closed);
        }
    }

    /// Out of line, so that an interrupt with nothing to do is small enough to be kept in RAM.
    #[inline(never)]
    fn queue_edges(&mut self, now: u32, closed: Keys) {
        // Dropping a release would leave a key down, so with the queue nearly full the sample is skipped.
        if self.edges.len() + MOST_EVENTS_A_SAMPLE > QUEUE_LENGTH {
            return;
        }
        self.buttons.sample(closed, |event| {
            if let Event::Press(key) | Event::Release(key) = event {
                let _ = self.edges.push_back((now, key, event == Event::Press(key)));
            }
        });
    }

    /// Takes the oldest event that happened at or before `time`.
    pub fn event_until(&mut self, time: u32) -> Option<Event> {
        let (_, key, is_down) =
            self.edges.pop_front_if(|edge| time.wrapping_sub(edge.0).cast_signed() >= 0)?;
        Some(if is_down { Event::Press(key) } else { Event::Release(key) })
    }
}
