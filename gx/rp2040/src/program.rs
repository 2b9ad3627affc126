//! What the firmware runs.

use gx::{Cartridge, Event, SaveEntry, SaveKind, Saves, Setup};
use gx_panel::TestCard;

/// The desktop's backends, which a baked run offers too so that its settings screens look the same.
const DESKTOP_BACKENDS: &[&str] = &["gx", "gapidraw", "gdi"];

/// Who presses the keys.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Player {
    Person,
    Demo,
    Replay(&'static [(u32, Event)]),
}

/// A game, and perhaps a run of it to bake in.
///
/// A run with a seed, the demo or a replay gives the desktop's frames: it neither reads nor writes the saves in
/// flash.
///
/// ```
/// use gx::{Event, Key};
/// use gx_rp2040::Program;
///
/// const PROGRAM: Program = Program::test_card().seed(7).replay(&[(160, Event::Press(Key::Left))]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Program {
    pub(crate) cartridge: &'static Cartridge,
    pub(crate) player: Player,
    seed: Option<u64>,
    level: u32,
    saved: &'static [(&'static str, SaveKind, &'static str, i64)],
}

impl Program {
    /// A game for a person to play, with a new seed each time.
    pub const fn new(cartridge: &'static Cartridge) -> Self {
        Self { cartridge, player: Player::Person, seed: None, level: 1, saved: &[] }
    }

    /// The [test card](TestCard).
    pub const fn test_card() -> Self {
        Self::new(&TestCard::CARTRIDGE)
    }

    /// Fixes the seed.
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Starts at a later level.
    pub const fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// Lets the game's built-in player play.
    pub const fn demo(self) -> Self {
        Self { player: Player::Demo, ..self }
    }

    /// Sends each event on its tick. They must be in order. The buttons take over after the last.
    pub const fn replay(self, events: &'static [(u32, Event)]) -> Self {
        Self { player: Player::Replay(events), ..self }
    }

    /// Starts with these saves, each a game's id, a kind, a name and a value.
    pub const fn saved(self, saved: &'static [(&'static str, SaveKind, &'static str, i64)]) -> Self {
        Self { saved, ..self }
    }

    pub(crate) fn is_baked(&self) -> bool {
        self.seed.is_some() || !matches!(self.player, Player::Person)
    }

    pub(crate) fn starting_saves(&self) -> Saves {
        let mut saves = Saves::new();
        for &(game, kind, name, value) in self.saved {
            saves.load(SaveEntry::new(game, kind, name, value).expect("a baked save has a bad name"));
        }
        saves
    }

    pub(crate) fn setup(&self, saves: Saves, entropy: fn() -> u64) -> Setup {
        let backends = if self.is_baked() { DESKTOP_BACKENDS } else { &[] };
        let seed = self.seed.unwrap_or_else(entropy);
        Setup::new(seed).with_level(self.level).with_saves(saves).with_backends(backends)
    }
}
