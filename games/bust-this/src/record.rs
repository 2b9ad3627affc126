//! The best score.

use gx::{Context, SaveKind, Saves};

use crate::LEVEL_WORDS;

/// A player's own levels can give any points, so their record is kept apart from that of the built-in ones.
const OWN_LEVELS: &str = "best-own-levels";

pub(crate) struct Record {
    name: &'static str,
    to_beat: u32,
}

impl Record {
    /// The record for playing `levels`.
    pub(crate) fn load(levels: &[u16], cx: &Context) -> Self {
        let is_built_in = core::ptr::eq(levels, LEVEL_WORDS) || levels == LEVEL_WORDS;
        let mut record = Self { name: if is_built_in { Saves::BEST } else { OWN_LEVELS }, to_beat: 0 };
        record.refresh(cx);
        record
    }

    /// What it was when this game began, or what another window has since made it.
    pub(crate) fn to_beat(&self) -> u32 {
        self.to_beat
    }

    /// Takes the saved record as the one to beat.
    pub(crate) fn refresh(&mut self, cx: &Context) {
        self.to_beat = self.saved(cx);
    }

    fn saved(&self, cx: &Context) -> u32 {
        let saved = cx.saves().get(cx.game_id(), SaveKind::Record, self.name);
        saved.unwrap_or(0).clamp(0, u32::MAX.into()) as u32
    }

    pub(crate) fn submit(&mut self, score: u32, cx: &mut Context) {
        self.to_beat = cx.saves().record_elsewhere(cx.game_id(), self.name).unwrap_or(0).max(self.to_beat);
        // A block can take points away, which must not take them from the record.
        if score > self.saved(cx) {
            let game = cx.game_id();
            cx.saves_mut().put(game, SaveKind::Record, self.name, score.into());
        }
    }
}
