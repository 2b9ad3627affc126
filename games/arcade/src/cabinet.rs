//! The title, play and game-over worlds of a game that is played for a score.

use alloc::boxed::Box;

use gx::{Context, GXGraphics, GXInput, Key, Keys, Size, Value};
use gx_engine::{GameOverGuard, Gesture, Gestures, Next, Stage, Theme, World, tap_every};

use crate::screen::centred;

/// How long the built-in player shows the title.
const DEMO_TITLE_TICKS: u32 = 40;

/// What differs between such games. `Engine<Cabinet<G>>` runs one, and keeps its record.
pub trait Arcade: Sized + 'static {
    /// What a trace calls play.
    const PLAYING: &'static str = "playing";

    /// Sets up what the title shows.
    fn new(cx: &mut Context) -> Self;

    /// Begins a game.
    fn begin(&mut self, cx: &mut Context);

    /// Plays one tick.
    fn play(&mut self, gestures: &mut dyn Iterator<Item = Gesture>, cx: &mut Context);

    /// Whether the game has been lost.
    fn is_over(&self) -> bool;

    /// Runs once when it has.
    fn end(&mut self, is_record: bool, cx: &mut Context);

    /// Moves what shows behind the title or the final score on by one tick.
    fn idle(&mut self) {}

    /// Whether this tick's press, which is of some button, begins another game.
    fn restarts(_input: &GXInput) -> bool {
        true
    }

    /// The score of the present or the last game.
    fn score(&self) -> u32;

    /// The size of its layout, which is centred on the screen.
    fn size(&self) -> Size;

    /// The look of its panels, and their place in the layout.
    fn theme(&self) -> Theme;

    /// Paints the title, with the controls for the pen or for the keys.
    fn draw_title(&self, g: &mut dyn GXGraphics, record: u32, is_for_pen: bool);

    /// Paints the game. `record` is the one that it set out to beat.
    fn draw(&self, g: &mut dyn GXGraphics, record: u32);

    /// Paints what the debug console shows.
    fn draw_debug(&self, g: &mut dyn GXGraphics);

    /// Its fields of a trace.
    fn state(&self) -> Value;

    /// The keys that the built-in player holds in play.
    fn demo(&self, tick: u32) -> Keys;
}

/// An [`Arcade`] game as a [`Stage`].
pub struct Cabinet<G> {
    game: G,
    /// The record as this game began, or as another window has since made it.
    record: u32,
    gestures: Gestures,
}

impl<G: Arcade> Cabinet<G> {
    fn paint(&self, g: &mut dyn GXGraphics, draw: impl FnOnce(&G, &mut dyn GXGraphics)) {
        centred(g, self.game.size(), |g| draw(&self.game, g));
    }
}

impl<G: Arcade> Stage for Cabinet<G> {
    fn new(cx: &mut Context) -> Self {
        // The tap that chose the game in a launcher says which controls to show.
        let mut gestures = Gestures::new();
        gestures.update(cx.input()).for_each(drop);
        Self { game: G::new(cx), record: cx.record(), gestures }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Phase::Title)
    }

    fn state(&self) -> Value {
        self.game.state()
    }

    fn draw_paused(&self, g: &mut dyn GXGraphics) {
        self.paint(g, |game, g| game.theme().draw_paused(g));
    }

    fn pen_theme(&self) -> Option<Theme> {
        Some(self.game.theme())
    }
}

enum Phase {
    Title,
    Play,
    Over(GameOverGuard),
}

impl<G: Arcade> World<Cabinet<G>> for Phase {
    fn name(&self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Play => G::PLAYING,
            Self::Over(_) => "game-over",
        }
    }

    fn update(&mut self, cabinet: &mut Cabinet<G>, cx: &mut Context) -> Next<Cabinet<G>> {
        let Cabinet { game, record, gestures } = cabinet;
        *record = cx.record_elsewhere().max(*record);
        let mut gestures = gestures.update(cx.input());
        let mut is_tapped = || gestures.any(|gesture| gesture.press().is_some());
        let begins = match self {
            Self::Title => cx.input().any_button_just_pressed() || is_tapped(),
            Self::Over(guard) => {
                let restarts_by_pen = guard.is_open() && is_tapped();
                (guard.update(cx.input()) && G::restarts(cx.input())) || restarts_by_pen
            }
            Self::Play => {
                game.play(&mut gestures, cx);
                cx.submit_record(game.score());
                if game.is_over() {
                    game.end(game.score() > *record, cx);
                    *self = Self::Over(GameOverGuard::new());
                }
                return Next::stay();
            }
        };
        game.idle();
        if begins {
            (*self, *record) = (Self::Play, cx.record());
            game.begin(cx);
        }
        Next::stay()
    }

    fn draw(&self, cabinet: &Cabinet<G>, g: &mut dyn GXGraphics) {
        let is_for_pen = cabinet.gestures.prefers_pen();
        cabinet.paint(g, |game, g| match self {
            Self::Title => game.draw_title(g, cabinet.record, is_for_pen),
            Self::Play => game.draw(g, cabinet.record),
            Self::Over(guard) => {
                game.draw(g, cabinet.record);
                game.theme().for_pen(is_for_pen).draw_game_over(g, game.score(), cabinet.record, guard);
            }
        });
    }

    fn can_pause(&self, _: &Cabinet<G>) -> bool {
        matches!(self, Self::Play)
    }

    fn demo(&self, cabinet: &Cabinet<G>, tick: u32) -> Keys {
        match self {
            Self::Title => tap_every(DEMO_TITLE_TICKS, Key::A, tick),
            Self::Play => cabinet.game.demo(tick),
            Self::Over(guard) => guard.demo(),
        }
    }

    fn draw_debug(&self, cabinet: &Cabinet<G>, g: &mut dyn GXGraphics) {
        cabinet.paint(g, G::draw_debug);
    }
}
