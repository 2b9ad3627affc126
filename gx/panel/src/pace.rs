//! Keeps a game at 50 ticks a second, however long its frames take.

const TICK_MICROS: u32 = 1_000_000 / gx::TICKS_PER_SECOND;
/// How long updates may run with no frame between them before the game is taken to be too slow for the chip.
const CATCH_UP_MICROS: u32 = 250_000;

/// Says when to update. Ticks that came due during a slow frame all run before the next frame is drawn.
///
/// Times are microseconds on any clock, which may wrap.
///
/// ```
/// use gx_panel::Pace;
///
/// let mut pace = Pace::new(0);
/// assert_eq!(pace.take_tick(0), Some(0));
/// assert_eq!((pace.take_tick(500), pace.is_due(19_999)), (None, false));
///
/// // The frame took 45 ms, so two ticks are waiting.
/// assert_eq!([45_000; 3].map(|now| pace.take_tick(now)), [Some(20_000), Some(40_000), None]);
/// ```
#[derive(Clone, Debug)]
pub struct Pace {
    next_tick: u32,
    updating_since: Option<u32>,
}

impl Pace {
    /// The first tick is due at `now`.
    pub const fn new(now: u32) -> Self {
        Self { next_tick: now, updating_since: None }
    }

    /// Whether a tick is waiting to run.
    pub const fn is_due(&self, now: u32) -> bool {
        now.wrapping_sub(self.next_tick).cast_signed() >= 0
    }

    /// The time at which a waiting tick came due, or `None` when it is time to draw.
    ///
    /// If the updates alone cannot keep up, the ticks that are owed are written off, so that frames still appear.
    pub fn take_tick(&mut self, now: u32) -> Option<u32> {
        let since = self.updating_since.take().unwrap_or(now);
        if !self.is_due(now) {
            return None;
        }
        if now.wrapping_sub(since) > CATCH_UP_MICROS {
            self.next_tick = now;
            return None;
        }
        self.updating_since = Some(since);
        let due = self.next_tick;
        self.next_tick = due.wrapping_add(TICK_MICROS);
        Some(due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks and frames of ten seconds, over which the clock wraps.
    fn run(update_micros: u32, frame_micros: u32) -> (u32, u32) {
        let start = u32::MAX - 3_000_000;
        let (mut pace, mut elapsed, mut ticks, mut frames) = (Pace::new(start), 0, 0, 0);
        while elapsed < 10_000_000 {
            if ticks > 0 {
                (elapsed, frames) = (elapsed + frame_micros, frames + 1);
            }
            while !pace.is_due(start.wrapping_add(elapsed)) {
                elapsed += 100;
            }
            while pace.take_tick(start.wrapping_add(elapsed)).is_some() {
                (elapsed, ticks) = (elapsed + update_micros, ticks + 1);
            }
        }
        (ticks, frames)
    }

    #[test]
    fn slow_frames_are_dropped_and_ticks_are_not() {
        assert_eq!(run(1000, 5000), (501, 500));
        assert_eq!(run(0, 125_000), (501, 80));
        assert_eq!(run(0, 1_000_000), (501, 10));
    }

    #[test]
    fn a_game_too_slow_for_the_chip_is_still_drawn() {
        assert!(run(30_000, 5000).1 > 30);
    }
}
