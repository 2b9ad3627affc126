//! The title, play and game-over screens, which join the rules to keys, sound and drawing.

use alloc::boxed::Box;
use core::marker::PhantomData;

use gx::{Context, GXGraphics, Key, Keys, Value};
use gx_engine::{GameOverGuard, KeyRepeat, Next, Particles, Stage, World, tap_every};

use crate::look::Variant;
use crate::rules::{Action, Event, Phase, Rules};
use crate::{demo, draw, trace};

const REPEAT_DELAY_TICKS: u32 = 9;
const REPEAT_INTERVAL_TICKS: u32 = 3;
const PARTICLES: usize = 80;
/// The rows at once that earn a fanfare.
const BIG_CLEAR_ROWS: u32 = 4;
/// How long the built-in player shows the title.
const DEMO_TITLE_TICKS: u32 = 40;

/// What lasts from screen to screen.
pub(crate) struct Table<V> {
    rules: Rules,
    has_begun: bool,
    /// The record as this game began.
    record: u32,
    debris: Particles,
    variant: PhantomData<V>,
}

impl<V: Variant> Stage for Table<V> {
    fn new(cx: &mut Context) -> Self {
        Self {
            rules: Rules::new(cx.start_level(), cx.random()),
            has_begun: false,
            record: cx.record(),
            debris: Particles::new(PARTICLES, cx.random().fork()),
            variant: PhantomData,
        }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Title)
    }

    fn state(&self) -> Value {
        trace::state(V::LOOK, &self.rules, self.rules.piece().filter(|_| self.has_begun))
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.submit_record(self.rules.score);
    }

    fn draw_paused(&self, g: &mut dyn GXGraphics) {
        V::LOOK.theme.draw_paused(g);
    }
}

impl<V: Variant> Table<V> {
    fn draw(&self, g: &mut dyn GXGraphics) {
        draw::play(g, V::LOOK, &self.rules, self.record);
        self.debris.draw(g);
    }
}

struct Title;

impl<V: Variant> World<Table<V>> for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn update(&mut self, _: &mut Table<V>, cx: &mut Context) -> Next<Table<V>> {
        if cx.input().any_button_just_pressed() { Next::to(Play::new()) } else { Next::stay() }
    }

    fn draw(&self, table: &Table<V>, g: &mut dyn GXGraphics) {
        draw::title(g, V::LOOK, &table.rules, table.record);
    }

    fn can_pause(&self, _: &Table<V>) -> bool {
        false
    }

    fn demo(&self, _: &Table<V>, tick: u32) -> Keys {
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

impl<V: Variant> World<Table<V>> for Play {
    fn name(&self) -> &'static str {
        "playing"
    }

    fn begin(&mut self, table: &mut Table<V>, cx: &mut Context) {
        if table.has_begun {
            table.rules = Rules::new(cx.start_level(), cx.random());
        }
        (table.has_begun, table.record) = (true, cx.record());
        cx.audio().play_music(V::LOOK.sounds.tune);
    }

    fn update(&mut self, table: &mut Table<V>, cx: &mut Context) -> Next<Table<V>> {
        let (look, sounds) = (V::LOOK, &V::LOOK.sounds);
        for key in self.keys.update(cx.input()) {
            let action = match key {
                Key::Left => Action::Left,
                Key::Right => Action::Right,
                Key::Start => Action::Turn(look.clockwise().reversed()),
                key if key == Key::A || key == look.turn_key => Action::Turn(look.clockwise()),
                key if key == Key::B || key == look.hurry_key => Action::Hurry,
                _ => continue,
            };
            // Real presses wait for the next piece. Repeats would pile up and fling it to the wall.
            if table.rules.piece().is_some() || cx.input().just_pressed(key) {
                table.rules.press(action);
            }
        }
        let is_hurried = cx.input().is_down(Key::B) || cx.input().is_down(look.hurry_key);
        let mut last_event = None;
        table.rules.update(is_hurried, cx.random(), &mut |event| last_event = Some(event));

        table.debris.tick();
        if let Phase::Clearing { before, timer } = &table.rules.phase {
            draw::bursts(look, before, timer.elapsed()).for_each(|at| table.debris.emit(at, &look.debris));
        }
        let Some(event) = last_event else { return Next::stay() };
        cx.audio().play(match event {
            Event::Moved => sounds.shift,
            Event::Turned => sounds.turn,
            Event::Landed => sounds.land,
            Event::LevelUp | Event::Cleared { rows: BIG_CLEAR_ROWS } => sounds.fanfare,
            Event::Cleared { .. } => sounds.clear,
            Event::GameOver => sounds.game_over,
        });
        if event == Event::GameOver { Next::to(GameOver(GameOverGuard::new())) } else { Next::stay() }
    }

    fn draw(&self, table: &Table<V>, g: &mut dyn GXGraphics) {
        table.draw(g);
    }

    fn end(&mut self, table: &mut Table<V>, cx: &mut Context) {
        cx.audio().stop(gx::sound::Group::Music);
        cx.submit_record(table.rules.score);
        table.debris.clear();
    }

    fn demo(&self, table: &Table<V>, tick: u32) -> Keys {
        demo::keys(&table.rules, V::LOOK.clockwise(), tick)
    }

    fn draw_debug(&self, table: &Table<V>, g: &mut dyn GXGraphics) {
        table.rules.piece().into_iter().for_each(|piece| draw::boxes(g, V::LOOK, piece));
    }
}

struct GameOver(GameOverGuard);

impl<V: Variant> World<Table<V>> for GameOver {
    fn name(&self) -> &'static str {
        "game-over"
    }

    fn update(&mut self, _: &mut Table<V>, cx: &mut Context) -> Next<Table<V>> {
        if self.0.update(cx.input()) { Next::to(Play::new()) } else { Next::stay() }
    }

    fn draw(&self, table: &Table<V>, g: &mut dyn GXGraphics) {
        table.draw(g);
        V::LOOK.theme.draw_game_over(g, table.rules.score, table.record, &self.0);
    }

    fn can_pause(&self, _: &Table<V>) -> bool {
        false
    }

    fn demo(&self, _: &Table<V>, _: u32) -> Keys {
        self.0.demo()
    }
}
