//! The title, the play and the end of a game.

use alloc::boxed::Box;

use gx::{Context, GXGraphics, Key, Keys, Value};
use gx_engine::{GameOverGuard, KeyRepeat, Next, Stage, Timer, World};

use crate::effects::Effects;
use crate::rules::{Controls, Rules};
use crate::{demo, draw, trace};

const AUTOFIRE_TICKS: u32 = 10;
/// A record is saved this often during play, so that switching off loses little of it.
const SAVE_TICKS: u32 = 2 * gx::TICKS_PER_SECOND;
/// How long the demo player looks at the title.
const DEMO_TITLE_TICKS: u32 = 40;

/// What the worlds share.
pub(crate) struct Asteroids {
    pub(crate) rules: Rules,
    pub(crate) effects: Effects,
    /// The record from before this game.
    pub(crate) record: u32,
}

impl Stage for Asteroids {
    fn new(cx: &mut Context) -> Self {
        let rules = Rules::new(cx.start_level(), cx.random().fork());
        Self { rules, effects: Effects::new(cx.random().fork()), record: cx.record() }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Title)
    }

    fn state(&self) -> Value {
        trace::state(&self.rules)
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.submit_record(self.rules.score);
    }

    fn draw_paused(&self, g: &mut dyn GXGraphics) {
        draw::THEME.draw_paused(g);
    }
}

struct Title;

impl World<Asteroids> for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn update(&mut self, game: &mut Asteroids, cx: &mut Context) -> Next<Asteroids> {
        game.rules.drift();
        if cx.input().any_button_just_pressed() { Next::to(Play::new()) } else { Next::stay() }
    }

    fn draw(&self, game: &Asteroids, g: &mut dyn GXGraphics) {
        draw::title(game, g);
    }

    fn can_pause(&self, _: &Asteroids) -> bool {
        false
    }

    fn demo(&self, _: &Asteroids, tick: u32) -> Keys {
        gx_engine::tap_every(DEMO_TITLE_TICKS, Key::A, tick)
    }

    fn draw_debug(&self, game: &Asteroids, g: &mut dyn GXGraphics) {
        draw::boxes(&game.rules, g);
    }
}

struct Play {
    autofire: KeyRepeat,
    save: Timer,
}

impl Play {
    const fn new() -> Self {
        let autofire = KeyRepeat::new(Keys::NONE.with(Key::A), AUTOFIRE_TICKS, AUTOFIRE_TICKS);
        Self { autofire, save: Timer::repeating(SAVE_TICKS) }
    }
}

impl World<Asteroids> for Play {
    fn name(&self) -> &'static str {
        "playing"
    }

    fn begin(&mut self, game: &mut Asteroids, cx: &mut Context) {
        game.record = cx.record();
        game.rules.start(cx.start_level());
        game.effects.start(cx.audio());
    }

    fn update(&mut self, game: &mut Asteroids, cx: &mut Context) -> Next<Asteroids> {
        let input = cx.input();
        game.rules.update(Controls {
            left: input.is_down(Key::Left),
            right: input.is_down(Key::Right),
            thrust: input.is_down(Key::Up) || input.is_down(Key::B),
            fire: self.autofire.update(input).any(|key| key == Key::A),
        });
        game.effects.follow(&game.rules, cx);
        if self.save.tick() {
            cx.submit_record(game.rules.score);
        }
        if game.rules.is_over() { Next::to(GameOver(GameOverGuard::new())) } else { Next::stay() }
    }

    fn draw(&self, game: &Asteroids, g: &mut dyn GXGraphics) {
        draw::play(game, g);
    }

    fn end(&mut self, game: &mut Asteroids, cx: &mut Context) {
        cx.submit_record(game.rules.score);
        game.rules.leave_only_rocks();
        game.effects.finish(game.rules.score > game.record, cx.audio());
    }

    fn demo(&self, game: &Asteroids, tick: u32) -> Keys {
        demo::keys(&game.rules, tick)
    }

    fn draw_debug(&self, game: &Asteroids, g: &mut dyn GXGraphics) {
        draw::boxes(&game.rules, g);
    }
}

struct GameOver(GameOverGuard);

impl World<Asteroids> for GameOver {
    fn name(&self) -> &'static str {
        "game-over"
    }

    fn update(&mut self, game: &mut Asteroids, cx: &mut Context) -> Next<Asteroids> {
        game.rules.drift();
        game.effects.fade();
        if self.0.update(cx.input()) { Next::to(Play::new()) } else { Next::stay() }
    }

    fn draw(&self, game: &Asteroids, g: &mut dyn GXGraphics) {
        draw::game_over(game, &self.0, g);
    }

    fn can_pause(&self, _: &Asteroids) -> bool {
        false
    }

    fn demo(&self, _: &Asteroids, _: u32) -> Keys {
        self.0.demo()
    }

    fn draw_debug(&self, game: &Asteroids, g: &mut dyn GXGraphics) {
        draw::boxes(&game.rules, g);
    }
}
