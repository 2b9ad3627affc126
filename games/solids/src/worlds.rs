//! The title, play and game-over screens, which join the rules to keys, sound and drawing.

use alloc::boxed::Box;

use gx::{Asset, Context, GXGraphics, Key, Keys, Sound, Value};
use gx_engine::{Burst, GameOverGuard, KeyRepeat, Next, Particles, Stage, World, tap_every};

use crate::rules::{Action, Event, Phase, Rules};
use crate::{assets, demo, draw, trace};

const REPEAT_DELAY_TICKS: u32 = 10;
const REPEAT_INTERVAL_TICKS: u32 = 4;
const PARTICLES: usize = 48;
const SPARKS: Burst = Burst::new(3).speed(30.0, 70.0).gravity(200.0).life(8, 16).size(2);
/// Each wave of a chain sounds higher, up to the last of these.
static WAVE_SOUNDS: [&Asset<Sound>; 3] = [&assets::WAVE_1, &assets::WAVE_2, &assets::WAVE_3];
/// How long the built-in player shows the title.
const DEMO_TITLE_TICKS: u32 = 40;

/// What lasts from screen to screen.
pub(crate) struct Solids {
    rules: Rules,
    has_begun: bool,
    /// The record as this game began.
    record: u32,
    sparks: Particles,
}

impl Stage for Solids {
    fn new(cx: &mut Context) -> Self {
        Self {
            rules: Rules::new(cx.start_level(), cx.random()),
            has_begun: false,
            record: cx.record(),
            sparks: Particles::new(PARTICLES, cx.random().fork()),
        }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Title)
    }

    fn state(&self) -> Value {
        let state = trace::state(&self.rules, self.rules.stick().filter(|_| self.has_begun));
        match self.rules.phase {
            Phase::Settling | Phase::Flashing { .. } => state.with("mode", "impact"),
            _ => state,
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.submit_record(self.rules.score);
    }

    fn draw_paused(&self, g: &mut dyn GXGraphics) {
        draw::THEME.draw_paused(g);
    }
}

struct Title;

impl World<Solids> for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn update(&mut self, _: &mut Solids, cx: &mut Context) -> Next<Solids> {
        if cx.input().any_button_just_pressed() { Next::to(Play::new()) } else { Next::stay() }
    }

    fn draw(&self, game: &Solids, g: &mut dyn GXGraphics) {
        draw::title(g, &game.rules, game.record);
    }

    fn can_pause(&self, _: &Solids) -> bool {
        false
    }

    fn demo(&self, _: &Solids, tick: u32) -> Keys {
        tap_every(DEMO_TITLE_TICKS, Key::A, tick)
    }
}

struct Play {
    keys: KeyRepeat,
}

impl Play {
    fn new() -> Self {
        let sideways = Keys::from(Key::Left).with(Key::Right);
        Self { keys: KeyRepeat::new(sideways, REPEAT_DELAY_TICKS, REPEAT_INTERVAL_TICKS) }
    }
}

impl World<Solids> for Play {
    fn name(&self) -> &'static str {
        "fall"
    }

    fn begin(&mut self, game: &mut Solids, cx: &mut Context) {
        if game.has_begun {
            game.rules = Rules::new(cx.start_level(), cx.random());
        }
        (game.has_begun, game.record) = (true, cx.record());
        cx.audio().play_music(&assets::TUNE);
    }

    fn update(&mut self, game: &mut Solids, cx: &mut Context) -> Next<Solids> {
        for key in self.keys.update(cx.input()) {
            let (action, sound) = match key {
                Key::Left => (Action::Left, &assets::SHIFT),
                Key::Right => (Action::Right, &assets::SHIFT),
                Key::Up | Key::A => (Action::Cycle, &assets::CYCLE),
                _ => continue,
            };
            if game.rules.press(action) {
                cx.audio().play(sound);
            }
        }
        game.sparks.tick();
        if matches!(&game.rules.phase, Phase::Flashing { timer, .. } if timer.remaining() == 1) {
            draw::marked(&game.rules.well).for_each(|at| game.sparks.emit(at, &SPARKS));
        }
        let is_hurried = cx.input().is_down(Key::Down) || cx.input().is_down(Key::B);
        let Some(event) = game.rules.update(is_hurried, cx.random()) else { return Next::stay() };
        cx.audio().play(match event {
            Event::Landed => &assets::LAND,
            Event::Marked => WAVE_SOUNDS[(game.rules.chain as usize).min(WAVE_SOUNDS.len()) - 1],
            Event::GameOver => &assets::GAME_OVER,
        });
        if event == Event::GameOver { Next::to(GameOver(GameOverGuard::new())) } else { Next::stay() }
    }

    fn draw(&self, game: &Solids, g: &mut dyn GXGraphics) {
        draw::play(g, &game.rules, game.record);
        game.sparks.draw(g);
    }

    fn end(&mut self, game: &mut Solids, cx: &mut Context) {
        cx.audio().stop(gx::sound::Group::Music);
        cx.submit_record(game.rules.score);
        game.sparks.clear();
    }

    fn demo(&self, game: &Solids, tick: u32) -> Keys {
        demo::keys(&game.rules, tick)
    }

    fn draw_debug(&self, game: &Solids, g: &mut dyn GXGraphics) {
        game.rules.stick().into_iter().for_each(|stick| draw::boxes(g, stick));
    }
}

struct GameOver(GameOverGuard);

impl World<Solids> for GameOver {
    fn name(&self) -> &'static str {
        "game-over"
    }

    fn update(&mut self, _: &mut Solids, cx: &mut Context) -> Next<Solids> {
        let is_start_key = cx.input().just_pressed(Key::Start) || cx.input().just_pressed(Key::A);
        if self.0.update(cx.input()) && is_start_key { Next::to(Play::new()) } else { Next::stay() }
    }

    fn draw(&self, game: &Solids, g: &mut dyn GXGraphics) {
        draw::play(g, &game.rules, game.record);
        draw::THEME.draw_game_over(g, game.rules.score, game.record, &self.0);
    }

    fn can_pause(&self, _: &Solids) -> bool {
        false
    }

    fn demo(&self, _: &Solids, _: u32) -> Keys {
        self.0.demo()
    }
}
