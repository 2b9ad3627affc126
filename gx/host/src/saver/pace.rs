//! Chooses when to write, and when to erase ahead of time.
//!
//! The chip stands still while flash is written: for a millisecond or so as a rule, and for 45 while a sector is erased.
//! So writes are spaced out, which also spares the flash, and sectors are erased while the game rests.

use gx::TICKS_PER_SECOND;

/// The least time from one batch of writes to the next. It leaves time to store a change within a second.
const GAP_TICKS: u32 = 35;
/// A record that rises on every tick is written after this long, since the power may go at any time.
const LONGEST_WAIT_TICKS: u32 = 9 * TICKS_PER_SECOND;
/// A game that never says that it rests is taken to after this long with no button and no change.
const LULL_TICKS: u32 = 40;
/// How long a rest has to last before the first step of erasing ahead, and then between steps.
const REST_TICKS: u32 = TICKS_PER_SECOND;
const STEP_TICKS: u32 = TICKS_PER_SECOND / 2;

/// How one game's changes wait to be written.
#[derive(Default)]
pub(super) struct Wait {
    /// Whether they are more than records.
    is_urgent: bool,
    has_just_changed: bool,
    ticks: u32,
    is_over: bool,
}

impl Wait {
    pub(super) fn tick(&mut self) {
        (self.has_just_changed, self.ticks) = (false, self.ticks.saturating_add(1));
    }

    pub(super) fn note_change(&mut self, is_urgent: bool) {
        (self.has_just_changed, self.is_urgent) = (true, self.is_urgent || is_urgent);
    }

    pub(super) fn hurry(&mut self) {
        self.is_over = true;
    }

    pub(super) fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }
}

pub(super) struct Pace {
    /// Whether the store may be short of erased sectors.
    pub(super) wants_room: bool,
    /// Since the last batch began.
    gap_ticks: u32,
    has_rested: bool,
    lull_ticks: u32,
    /// How long this rest has lasted, less what erasing has used up. It is 0 in play.
    rest_ticks: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { wants_room: true, gap_ticks: GAP_TICKS, has_rested: false, lull_ticks: 0, rest_ticks: 0 }
    }
}

impl Pace {
    /// Ends the waits whose time has come. `is_busy` is whether a button is down or a save has changed.
    pub(super) fn tick<'a>(
        &mut self,
        game_rests: bool,
        is_busy: bool,
        waits: impl Iterator<Item = &'a mut Wait>,
    ) {
        self.lull_ticks = if is_busy { 0 } else { self.lull_ticks.saturating_add(1) };
        self.has_rested |= game_rests;
        let rests = if self.has_rested { game_rests } else { self.lull_ticks >= LULL_TICKS };
        self.rest_ticks = if rests { self.rest_ticks.saturating_add(1) } else { 0 };

        self.gap_ticks = self.gap_ticks.saturating_add(1);
        if self.gap_ticks >= GAP_TICKS {
            let is_ripe =
                |wait: &Wait| wait.is_urgent || !wait.has_just_changed || wait.ticks >= LONGEST_WAIT_TICKS;
            for wait in waits.filter(|wait| !wait.is_over && is_ripe(wait)) {
                (wait.is_over, self.gap_ticks) = (true, 0);
            }
        }
    }

    pub(super) fn is_resting(&self) -> bool {
        self.rest_ticks > 0
    }

    pub(super) fn note_write(&mut self) {
        (self.wants_room, self.rest_ticks) = (true, self.rest_ticks.min(1));
    }

    pub(super) fn take_turn_to_erase(&mut self) -> bool {
        let is_time = self.wants_room && self.rest_ticks > REST_TICKS;
        if is_time {
            self.rest_ticks = 1 + REST_TICKS - STEP_TICKS;
        }
        is_time
    }
}
