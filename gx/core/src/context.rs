//! What a game can reach while it updates.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::graphics::Truncating;
use crate::sound::Audio;
use crate::{GXInput, Random, Rect, SCREEN, SaveKind, Saves, Setup, Size, TICKS_PER_SECOND};

const MESSAGE_BYTES: usize = 64;
const MESSAGES_PER_TICK: usize = 8;
const MESSAGE_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// A line that a game logged, for the debug console.
#[derive(Clone, Debug)]
pub struct Message {
    text: heapless::String<MESSAGE_BYTES>,
    ticks: u32,
}

impl Message {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How long to show it.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }
}

/// Keys, the pen, randomness, sound, saves and the log: all that a game gets from outside.
///
/// ```
/// use gx::{Context, Setup};
///
/// // A test can make one. A game is handed one.
/// let mut cx = Context::new(Setup::new(7));
/// assert!(cx.submit_record(120) && !cx.submit_record(80));
/// assert_eq!(cx.record(), 120);
/// ```
#[derive(Debug)]
pub struct Context {
    pub(crate) input: GXInput,
    pub(crate) messages: Vec<Message>,
    pub(crate) is_leaving: bool,
    pub(crate) lost_focus: bool,
    pub(crate) is_resting: bool,
    pub(crate) is_paused: bool,
    screen: Size,
    random: Random,
    audio: Audio,
    saves: Saves,
    /// Whose saves are in use.
    game: &'static str,
    tick: u32,
    level: u32,
    backends: &'static [&'static str],
}

impl Context {
    /// A context before tick 0, with every key registered.
    pub fn new(setup: Setup) -> Self {
        Self {
            input: GXInput::new(),
            messages: Vec::with_capacity(MESSAGES_PER_TICK),
            is_leaving: false,
            lost_focus: false,
            is_resting: false,
            is_paused: false,
            screen: setup.screen.unwrap_or(SCREEN.size()),
            random: Random::new(setup.seed),
            audio: Audio::new(),
            saves: setup.saves,
            game: "game",
            tick: 0,
            level: setup.level,
            backends: setup.backends,
        }
    }

    /// The whole screen, which stays the same for the whole run.
    pub const fn screen(&self) -> Rect {
        Rect::new(0, 0, self.screen.width, self.screen.height)
    }

    /// The keys and the pen.
    pub const fn input(&self) -> &GXInput {
        &self.input
    }

    /// The keys, to register or unregister some.
    pub fn input_mut(&mut self) -> &mut GXInput {
        &mut self.input
    }

    /// The run's random numbers.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// The speaker.
    pub fn audio(&mut self) -> &mut Audio {
        &mut self.audio
    }

    /// The number of this tick, from 0. It wraps after 994 days.
    pub const fn tick(&self) -> u32 {
        self.tick
    }

    /// The level that the player asked to start at, from 1.
    pub const fn start_level(&self) -> u32 {
        self.level
    }

    /// Whether the window lost the keyboard just before this tick, which is a good time to pause.
    pub const fn lost_focus(&self) -> bool {
        self.lost_focus
    }

    /// The backends among which the setting [`Saves::BACKEND`] chooses. A board has none.
    pub const fn backends(&self) -> &'static [&'static str] {
        self.backends
    }

    /// Leaves the game at the end of this tick, as [`Key::Home`](crate::Key::Home) does.
    pub fn leave(&mut self) {
        self.is_leaving = true;
    }

    /// Stays in the game although `home` was pressed or [`leave`](Self::leave) called on this tick.
    pub fn stay(&mut self) {
        self.is_leaving = false;
    }

    /// Says that on this tick nothing is at stake, as in a pause, a menu or at a game's end. Call it on each such
    /// tick. A board then stores records at once, and does the slow part of saving, which would be felt in play.
    pub fn rest(&mut self) {
        self.is_resting = true;
    }

    /// The engine says so on each tick of a pause, which a board's menu can then end by tapping `c`.
    #[doc(hidden)]
    pub fn rest_in_pause(&mut self) {
        (self.is_resting, self.is_paused) = (true, true);
    }

    /// This game's best score, or 0.
    pub fn record(&self) -> u32 {
        self.saves.best(self.game)
    }

    /// Saves `score` if it beats the record, and says whether it did.
    ///
    /// Call it on every tick: it only changes memory, and the host chooses when to store that.
    pub fn submit_record(&mut self, score: u32) -> bool {
        score > self.record() && self.saves.put(self.game, SaveKind::Record, Saves::BEST, score.into())
    }

    /// One of this game's settings.
    pub fn setting(&self, name: &str) -> Option<i64> {
        self.saves.get(self.game, SaveKind::Setting, name)
    }

    /// Saves one of this game's settings.
    ///
    /// # Panics
    /// Unless `name` is 1 to 32 lower-case ASCII letters, digits, `-` and `_`.
    pub fn set_setting(&mut self, name: &str, value: i64) {
        self.saves.put(self.game, SaveKind::Setting, name, value);
    }

    /// The id under which this game's records and settings are kept.
    pub const fn game_id(&self) -> &'static str {
        self.game
    }

    /// Every game's records and settings.
    pub const fn saves(&self) -> &Saves {
        &self.saves
    }

    /// Every game's records and settings, to change.
    pub fn saves_mut(&mut self) -> &mut Saves {
        &mut self.saves
    }

    /// Shows a line in the debug console for two seconds. Up to 64 bytes of it, and 8 lines a tick, are kept.
    pub fn log(&mut self, text: impl fmt::Display) {
        self.log_for(MESSAGE_TICKS, text);
    }

    /// Shows a line in the debug console for `ticks`.
    pub fn log_for(&mut self, ticks: u32, text: impl fmt::Display) {
        if self.messages.len() < MESSAGES_PER_TICK {
            let mut buffer = Truncating(heapless::String::new());
            // An error means that the buffer is full, and what fitted is still shown.
            let _ = write!(buffer, "{text}");
            self.messages.push(Message { text: buffer.0, ticks });
        }
    }

    /// For hosts and tests: moves on to the next tick, forgetting this one's presses and releases.
    pub fn end_tick(&mut self) {
        self.input.end_tick();
        self.lost_focus = false;
        self.tick = self.tick.wrapping_add(1);
    }

    pub(crate) fn run_as<R>(&mut self, game: &'static str, run: impl FnOnce(&mut Self) -> R) -> R {
        let outer = core::mem::replace(&mut self.game, game);
        let result = run(self);
        self.game = outer;
        result
    }
}
