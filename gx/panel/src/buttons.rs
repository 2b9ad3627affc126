//! Turns bouncing contacts into key events, and chords into the keys that a board lacks.

use gx::{Event, Key, Keys, TICKS_PER_SECOND};

/// How many samples in a row a contact must stay in its new state.
const SETTLE_SAMPLES: u8 = 5;
const SAMPLES_PER_TICK: u32 = Buttons::SAMPLES_PER_SECOND / TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trigger {
    OnRelease,
    WhileHeld,
}

/// Buttons that give a tap of another key when they are held together.
///
/// The game sees the buttons themselves until the chord fires. They then count as released, and are part of no
/// other chord, until each has been let go.
#[derive(Clone, Copy, Debug)]
pub struct Chord {
    keys: &'static [Key],
    gives: Key,
    hold_samples: u32,
    trigger: Trigger,
}

impl Chord {
    /// Fires when one of `keys` is let go after all were held for at least `ticks`. If several could, the one
    /// with the longest hold does.
    pub const fn on_release(keys: &'static [Key], gives: Key, ticks: u32) -> Self {
        Self {
            keys,
            gives,
            hold_samples: ticks.saturating_mul(SAMPLES_PER_TICK),
            trigger: Trigger::OnRelease,
        }
    }

    /// Fires as soon as all of `keys` have been held for `ticks`.
    pub const fn while_held(keys: &'static [Key], gives: Key, ticks: u32) -> Self {
        Self { trigger: Trigger::WhileHeld, ..Self::on_release(keys, gives, ticks) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Contact {
    /// Samples in a row that disagree with the settled state.
    unsettled: u8,
    held_samples: u32,
}

/// The state of a board's buttons.
///
/// ```
/// use gx::{Event, Key, Keys};
/// use gx_panel::Buttons;
///
/// let mut buttons = Buttons::new(&[]);
/// let mut events = Vec::new();
/// for is_closed in [true, false, true, true, true, true, true] {
///     buttons.sample(Keys::NONE.with_if(Key::A, is_closed), |event| events.push(event));
/// }
/// assert_eq!(events, [Event::Press(Key::A)]);
/// ```
#[derive(Clone, Debug)]
pub struct Buttons {
    chords: &'static [Chord],
    contacts: [Contact; Key::ALL.len()],
    last_sample: Keys,
    /// The contacts that have settled closed.
    down: Keys,
    /// Those of them that the game believes are down.
    reported: Keys,
}

impl Buttons {
    /// How often to call [`sample`](Self::sample).
    pub const SAMPLES_PER_SECOND: u32 = 1000;

    /// No button down.
    pub fn new(chords: &'static [Chord]) -> Self {
        let none = Keys::NONE;
        Self { chords, contacts: Default::default(), last_sample: none, down: none, reported: none }
    }

    /// Takes the contacts that are closed now, and gives the events that follow. A contact counts once it has
    /// been steady for 5 ms.
    pub fn sample(&mut self, closed: Keys, mut emit: impl FnMut(Event)) {
        self.last_sample = closed;
        let before = self.down;
        self.settle(closed);
        self.fire_chord(&mut emit);
        if self.down == before {
            return;
        }
        for &key in Key::ALL {
            if !self.down.contains(key) {
                self.release(key, &mut emit);
            } else if !before.contains(key) {
                self.reported = self.reported.with(key);
                emit(Event::Press(key));
            }
        }
    }

    /// Whether a sample with no contact closed would change nothing, so that an interrupt can skip it.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.last_sample.is_empty() && self.down.is_empty()
    }

    fn settle(&mut self, closed: Keys) {
        for (&key, contact) in Key::ALL.iter().zip(&mut self.contacts) {
            let is_down = self.down.contains(key);
            contact.held_samples = if is_down { contact.held_samples.saturating_add(1) } else { 0 };
            contact.unsettled = if closed.contains(key) == is_down { 0 } else { contact.unsettled + 1 };
            if contact.unsettled == SETTLE_SAMPLES {
                contact.unsettled = 0;
                self.down = self.down.without(key).with_if(key, !is_down);
            }
        }
    }

    fn fire_chord(&mut self, emit: &mut impl FnMut(Event)) {
        let due = self.chords.iter().filter(|chord| self.is_due(chord));
        let Some(chord) = due.max_by_key(|chord| chord.hold_samples) else { return };
        chord.keys.iter().for_each(|&key| self.release(key, emit));
        // A board may have a real button for the key too.
        if !self.reported.contains(chord.gives) {
            emit(Event::Press(chord.gives));
            emit(Event::Release(chord.gives));
        }
    }

    fn is_due(&self, chord: &Chord) -> bool {
        let is_held = |&key: &Key| {
            self.reported.contains(key) && self.contacts[key as usize].held_samples >= chord.hold_samples
        };
        let is_let_go = |&key: &Key| !self.down.contains(key);
        !chord.keys.is_empty()
            && chord.keys.iter().all(is_held)
            && (chord.trigger == Trigger::WhileHeld || chord.keys.iter().any(is_let_go))
    }

    fn release(&mut self, key: Key, emit: &mut impl FnMut(Event)) {
        if self.reported.contains(key) {
            self.reported = self.reported.without(key);
            emit(Event::Release(key));
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use gx::Event::{Press, Release};
    use gx::Key::{A, C, Home, Left, Right};

    use super::*;

    const BOTH: &[Key] = &[Left, Right];
    const CHORDS: &[Chord] = &[Chord::on_release(BOTH, C, 25), Chord::while_held(BOTH, Home, 100)];

    /// The events from closing each set of contacts for so many milliseconds.
    fn events(steps: &[(&[Key], u32)]) -> Vec<Event> {
        let mut buttons = Buttons::new(CHORDS);
        let mut events = Vec::new();
        for &(keys, milliseconds) in steps {
            for _ in 0..milliseconds {
                buttons.sample(keys.iter().copied().collect(), |event| events.push(event));
            }
        }
        events
    }

    #[test]
    fn a_bouncing_press_is_one_press_and_a_spike_is_none() {
        let bounce: &[(&[Key], u32)] = &[(&[A], 1), (&[], 2), (&[A], 3), (&[], 1)];
        assert_eq!(events(&[bounce, &[(&[A], 30)], bounce, &[(&[], 30)]].concat()), [Press(A), Release(A)]);
        assert_eq!(events(&[(&[A], 4), (&[], 30), (&[A], 4), (&[], 30)]), []);
    }

    #[test]
    fn left_and_right_give_nothing_then_pause_then_home() {
        let held = |milliseconds| events(&[(BOTH, milliseconds), (&[Left], 3000), (&[], 10)]);
        assert_eq!(held(499), [Press(Left), Press(Right), Release(Right), Release(Left)]);
        for (milliseconds, key) in [(500, C), (1999, C), (2000, Home), (9000, Home)] {
            assert_eq!(held(milliseconds)[2..], [Release(Left), Release(Right), Press(key), Release(key)]);
        }
    }

    #[test]
    fn home_comes_without_letting_go_and_the_buttons_then_work_again() {
        assert_eq!(events(&[(BOTH, 2005)]).last(), Some(&Release(Home)));
        assert_eq!(events(&[(BOTH, 2005), (&[], 10), (&[Left], 10)]).last(), Some(&Press(Left)));
    }

    #[test]
    fn a_chord_is_timed_from_its_last_button() {
        assert!(!events(&[(&[Left], 5000), (BOTH, 100), (&[], 10)]).contains(&Press(C)));
    }
}
