//! Chooses when changed saves go to flash.
//!
//! The chip stands still while flash is written: for about a millisecond as a rule, and for tens of them when a
//! sector has to be erased. So saves wait for a lull, and a number that keeps changing is written only now and then.

use alloc::vec::Vec;

use embedded_storage::nor_flash::NorFlash;
use gx::{SaveEntry, Saves, TICKS_PER_SECOND};

use crate::saves::FlashStore;

/// No button and no change for this long is a lull.
const LULL_TICKS: u32 = TICKS_PER_SECOND;
/// A change is written after this long even with no lull, since the power may go at any time.
const LONGEST_WAIT_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The least time from one batch of writes to the next.
const REST_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// Keeps a person's records and settings in the whole of a flash.
#[doc(hidden)]
pub struct Saver<F: NorFlash> {
    pub store: FlashStore<F>,
    pub queue: SaveQueue,
}

impl<F: NorFlash> Saver<F> {
    /// Adds what is in flash to `saves`.
    #[inline(never)]
    pub fn open(flash: F, saves: &mut Saves) -> Self {
        let area = 0..flash.capacity() as u32;
        Self { store: FlashStore::open(flash, area, saves), queue: SaveQueue::default() }
    }

    /// Writes at most one number, and says whether that ran into the store's first problem.
    #[inline(never)]
    pub fn write_due(&mut self) -> bool {
        let due = self.queue.take_due().filter(|_| self.store.problem().is_none());
        due.is_some_and(|entry| self.store.write(&entry).is_err())
    }
}

#[derive(Default)]
pub struct SaveQueue {
    /// The latest value of each changed number, oldest change first.
    waiting: Vec<SaveEntry>,
    /// How many of them are being written now.
    batch: usize,
    waited_ticks: u32,
    lull_ticks: u32,
    rest_ticks_left: u32,
}

impl SaveQueue {
    /// Takes one tick's changes.
    pub fn collect(&mut self, saves: &mut Saves, is_button_down: bool) {
        self.lull_ticks = if is_button_down { 0 } else { self.lull_ticks.saturating_add(1) };
        self.waited_ticks = if self.waiting.is_empty() { 0 } else { self.waited_ticks + 1 };
        self.rest_ticks_left = self.rest_ticks_left.saturating_sub(1);
        while let Some(entry) = saves.take_changed() {
            self.lull_ticks = 0;
            let key = (entry.game(), entry.kind(), entry.name());
            match self.waiting.iter().position(|old| (old.game(), old.kind(), old.name()) == key) {
                Some(index) => self.waiting[index] = entry,
                None => self.waiting.push(entry),
            }
        }
    }

    /// A number to write now. Ask once a frame, which spreads a batch over several.
    fn take_due(&mut self) -> Option<SaveEntry> {
        let is_time = self.lull_ticks >= LULL_TICKS || self.waited_ticks >= LONGEST_WAIT_TICKS;
        if self.batch == 0 && self.rest_ticks_left == 0 && is_time && !self.waiting.is_empty() {
            (self.batch, self.waited_ticks, self.rest_ticks_left) = (self.waiting.len(), 0, REST_TICKS);
        }
        self.batch = self.batch.checked_sub(1)?;
        Some(self.waiting.remove(0))
    }
}

#[cfg(test)]
mod tests {
    use gx::SaveKind;

    use super::*;

    /// The tick and value of each write in a minute. A change sets two settings to the tick's number.
    fn writes(changes: impl Fn(i64) -> bool, is_button_down: impl Fn(i64) -> bool) -> Vec<(i64, i64)> {
        let (mut queue, mut saves) = (SaveQueue::default(), Saves::new());
        let write = |tick| {
            for name in ["one", "two"].into_iter().filter(|_| changes(tick)) {
                saves.put("game", SaveKind::Setting, name, tick);
            }
            queue.collect(&mut saves, is_button_down(tick));
            queue.take_due().map(|entry| (tick, entry.value()))
        };
        (0..3000).filter_map(write).collect()
    }

    #[test]
    fn a_change_waits_until_the_buttons_rest() {
        assert_eq!(writes(|tick| tick == 10, |_| false), [(60, 10), (61, 10)]);
        assert_eq!(writes(|tick| tick == 10, |tick| tick <= 700), [(750, 10), (751, 10)]);
    }

    #[test]
    fn numbers_that_never_rest_are_all_written_but_seldom() {
        assert_eq!(writes(|_| true, |_| true), [(1500, 1500), (1501, 1501)]);
        // The rest of 250 ticks ends just after a change, so the next lull is 50 ticks later.
        let batches = writes(|tick| tick % 60 == 0, |_| false).into_iter().step_by(2);
        assert!(batches.map(|(tick, _)| tick).eq((50..3000).step_by(300)));
    }
}
