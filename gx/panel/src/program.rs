//! What the firmware runs.

use gx::{Cartridge, Event, Phrase, SaveEntry, SaveKind, Saves, Setup, Size};
use gx_host::{Play, Player, backends};

use crate::{Settings, TestCard};

type Events = &'static [(u32, Event)];

/// A game, and perhaps a run of it to bake in.
///
/// A run with a seed, the demo or a replay gives the desktop's frames: it neither reads nor writes the saves in
/// flash.
///
/// ```
/// use gx::{Event, Key};
/// use gx_panel::Program;
///
/// const PROGRAM: Program = Program::test_card().seed(7).replay(&[(160, Event::Press(Key::Left))]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Program {
    cartridge: &'static Cartridge,
    player: Player<Events>,
    seed: Option<u64>,
    level: u32,
    screen: Option<Size>,
    saved: &'static [(&'static str, SaveKind, &'static str, i64)],
}

impl Program {
    /// A game for a person to play, with a new seed each time.
    pub const fn new(cartridge: &'static Cartridge) -> Self {
        Self { cartridge, player: Player::Person, seed: None, level: 1, screen: None, saved: &[] }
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

    /// Fixes the size of the screen, which otherwise is as much of the glass as the game takes.
    pub const fn screen(self, width: i32, height: i32) -> Self {
        Self { screen: Some(Size::new(width, height)), ..self }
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
}

/// For our own board support.
#[doc(hidden)]
impl Program {
    /// Settles the screen for a panel. A game that does not fit is a panic, and so in a `const` a build error.
    pub const fn fit(self, panel: Settings) -> (Self, Settings) {
        let wanted = match (self.screen, panel.screen_for(self.cartridge)) {
            (Some(screen), _) | (None, Some(screen)) => screen,
            (None, None) => self.cartridge.nearest_screen(gx::MIN_SCREEN),
        };
        let glass = panel.glass_size();
        let refusal = if !self.cartridge.takes_screen(wanted) {
            let asked = Phrase::new("the replay or --screen is for a screen of ").size(wanted);
            asked
                .text(", and the nearest that the game takes is ")
                .size(self.cartridge.nearest_screen(wanted))
        } else if !wanted.fits_in(glass) && !crate::layout::turn(wanted).fits_in(glass) {
            let needs = Phrase::new("the game needs a screen of ").size(wanted);
            needs.text(", which does not fit this board's glass of ").size(glass).text(", even when turned")
        } else {
            return (Self { screen: Some(wanted), ..self }, panel.screen(wanted));
        };
        panic!("{}", refusal.as_str())
    }

    pub fn cartridge(&self) -> &'static Cartridge {
        self.cartridge
    }

    pub fn is_baked(&self) -> bool {
        self.seed.is_some() || !matches!(self.player, Player::Person)
    }

    pub fn is_test_card(&self) -> bool {
        self.cartridge.id() == TestCard::CARTRIDGE.id()
    }

    pub fn starting_saves(&self) -> Saves {
        let mut saves = Saves::new();
        for &(game, kind, name, value) in self.saved {
            saves.load(SaveEntry::new(game, kind, name, value).expect("a baked save has a bad name"));
        }
        saves
    }

    pub fn start(&self, saves: Saves, entropy: fn() -> u64) -> Play<Events> {
        Play::new(self.cartridge, self.setup(saves, entropy), self.player)
    }

    pub fn restart(&self, play: Play<Events>, entropy: fn() -> u64) -> Play<Events> {
        play.restart(self.cartridge, |saves| self.setup(saves, entropy))
    }

    fn setup(&self, saves: Saves, entropy: fn() -> u64) -> Setup {
        // A baked run offers the desktop's backends, so that its settings screens look the same.
        let backends = if self.is_baked() { backends::NAMES } else { &[] };
        let seed = self.seed.unwrap_or_else(entropy);
        let setup = Setup::new(seed).with_level(self.level).with_saves(saves).with_backends(backends);
        setup.with_screen(self.screen.unwrap_or(self.cartridge.screen()))
    }
}

#[cfg(test)]
mod tests {
    use gx::{Context, GXGraphics, Game, Key};

    use super::*;

    /// Its record counts presses of `a`.
    struct Counter;

    impl Game for Counter {
        fn new(_: &mut Context) -> Self {
            Self
        }
        fn update(&mut self, cx: &mut Context) {
            cx.submit_record(cx.record() + u32::from(cx.input().just_pressed(Key::A)));
        }
        fn draw(&self, _: &mut dyn GXGraphics) {}
    }

    static COUNTER: Cartridge = Cartridge::new::<Counter>("counter", "Counter");

    /// The record and the session's ticks after a tick with a tap of each of `keys`.
    fn tap(program: Program, keys: &[Key]) -> (u32, u32) {
        let mut play = program.start(program.starting_saves(), || 0);
        for &key in keys {
            play = if play.session.has_left() { program.restart(play, || 0) } else { play };
            play.gather([Event::Press(key), Event::Release(key)]);
            play.tick();
        }
        (play.session.saves().best("counter"), play.session.ticks())
    }

    #[test]
    fn leaving_restarts_the_game_with_its_saves() {
        let program = Program::new(&COUNTER).saved(&[("counter", SaveKind::Record, "best", 10)]);
        assert_eq!(tap(program, &[Key::A, Key::Home, Key::A]), (12, 1));
    }

    #[test]
    fn buttons_cannot_disturb_a_demo_or_a_replay_until_it_ends() {
        assert_eq!(tap(Program::new(&COUNTER).demo(), &[Key::A; 5]), (0, 5));
        let replay = &[(1, Event::Press(Key::A)), (2, Event::Release(Key::A))];
        assert_eq!(tap(Program::new(&COUNTER).replay(replay), &[Key::A; 5]), (3, 5));
    }
}
