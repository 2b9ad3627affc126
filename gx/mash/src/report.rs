//! What a run saw.

use std::collections::BTreeMap;

/// Room for the records and settings that a game saves as it goes.
const GROWTH_ALLOWED_BYTES: i64 = 1024;

#[derive(Debug, Default)]
struct Mode {
    ticks: u32,
    allocations: u64,
}

/// What a run saw, for a test to check further.
#[derive(Debug)]
pub struct Report {
    ticks: u32,
    modes: BTreeMap<String, Mode>,
    heap_bytes: i64,
    peak_heap_bytes: i64,
    /// The least heap in use during each quarter of the run. A leak raises it, and a busy scene does not.
    least_heap_bytes: [Option<i64>; 4],
}

impl Report {
    pub(crate) fn new(ticks: u32) -> Self {
        Self { ticks, modes: BTreeMap::new(), heap_bytes: 0, peak_heap_bytes: 0, least_heap_bytes: [None; 4] }
    }

    /// How many ticks ended with this `mode` in the state.
    pub fn ticks_in(&self, mode: &str) -> u32 {
        self.modes.get(mode).map_or(0, |mode| mode.ticks)
    }

    /// How many allocations the game made on ticks that began and ended in this `mode`.
    pub fn allocations_in(&self, mode: &str) -> u64 {
        self.modes.get(mode).map_or(0, |mode| mode.allocations)
    }

    /// The most heap that the game and its context held at once.
    pub fn peak_heap_bytes(&self) -> u64 {
        self.peak_heap_bytes.unsigned_abs()
    }

    /// Runs some of the game's code, and gives its result and its number of allocations.
    pub(crate) fn measure<R>(&mut self, run: impl FnOnce() -> R) -> (R, u64) {
        let mut result = None;
        let counts = allocation_counter::measure(|| result = Some(run()));
        self.peak_heap_bytes = self.peak_heap_bytes.max(self.heap_bytes + counts.bytes_max as i64);
        self.heap_bytes += counts.bytes_current;
        (result.expect("`measure` runs its closure"), counts.count_total)
    }

    pub(crate) fn note_tick(&mut self, tick: u32, mode: Option<&str>, allocations: u64) {
        let least = &mut self.least_heap_bytes[(u64::from(tick) * 4 / u64::from(self.ticks)) as usize];
        *least = Some(least.map_or(self.heap_bytes, |least| least.min(self.heap_bytes)));
        if let Some(mode) = mode {
            let mode = self.modes.entry(mode.to_owned()).or_default();
            mode.ticks += 1;
            mode.allocations += allocations;
        }
    }

    /// The first quarter is left for warming up.
    pub(crate) fn check_growth(&self) {
        if let [_, Some(early), _, Some(late)] = self.least_heap_bytes {
            assert!(late - early <= GROWTH_ALLOWED_BYTES, "the heap grew from {early} to {late} bytes");
        }
    }
}
