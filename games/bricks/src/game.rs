//! Joins the rules to keys, sound and drawing.

use core::marker::PhantomData;

use arcade::Arcade;
use gx::{Context, GXGraphics, Key, Keys, Size, Value};
use gx_engine::{KeyRepeat, Particles, Theme};

use crate::draw::View;
use crate::layout::Layout;
use crate::look::Variant;
use crate::rules::{Action, Event, Phase, Rules};
use crate::{demo, trace};

/// After 9 ticks, and then every 3.
const SIDEWAYS_REPEAT: KeyRepeat = KeyRepeat::new(Keys::NONE.with(Key::Left).with(Key::Right), 9, 3);
const PARTICLES: usize = 80;
/// The rows at once that earn a fanfare.
const BIG_CLEAR_ROWS: u32 = 4;

pub(crate) struct Table<V> {
    rules: Rules,
    view: View,
    has_begun: bool,
    keys: KeyRepeat,
    debris: Particles,
    variant: PhantomData<V>,
}

impl<V: Variant> Arcade for Table<V> {
    fn new(cx: &mut Context) -> Self {
        Self {
            rules: Rules::new(cx.start_level(), cx.random()),
            view: View { look: V::LOOK, layout: Layout::for_screen(cx.screen().size()) },
            has_begun: false,
            keys: SIDEWAYS_REPEAT,
            debris: Particles::new(PARTICLES, cx.random().fork()),
            variant: PhantomData,
        }
    }

    fn begin(&mut self, cx: &mut Context) {
        if self.has_begun {
            self.rules = Rules::new(cx.start_level(), cx.random());
        }
        (self.has_begun, self.keys) = (true, SIDEWAYS_REPEAT);
        cx.audio().play_music(V::LOOK.sounds.tune);
    }

    fn play(&mut self, cx: &mut Context) {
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
            if self.rules.piece().is_some() || cx.input().just_pressed(key) {
                self.rules.press(action);
            }
        }
        let is_hurried = cx.input().is_down(Key::B) || cx.input().is_down(look.hurry_key);
        let mut last_event = None;
        self.rules.update(is_hurried, cx.random(), &mut |event| last_event = Some(event));

        self.debris.tick();
        if let Phase::Clearing { before, timer } = &self.rules.phase {
            self.view.bursts(before, timer.elapsed()).for_each(|at| self.debris.emit(at, &look.debris));
        }
        let Some(event) = last_event else { return };
        cx.audio().play(match event {
            Event::Moved => sounds.shift,
            Event::Turned => sounds.turn,
            Event::Landed => sounds.land,
            Event::LevelUp | Event::Cleared { rows: BIG_CLEAR_ROWS } => sounds.fanfare,
            Event::Cleared { .. } => sounds.clear,
            Event::GameOver => sounds.game_over,
        });
    }

    fn is_over(&self) -> bool {
        self.rules.is_over()
    }

    fn end(&mut self, _: bool, cx: &mut Context) {
        cx.audio().stop(gx::sound::Group::Music);
        self.debris.clear();
    }

    fn score(&self) -> u32 {
        self.rules.score
    }

    fn size(&self) -> Size {
        self.view.layout.size
    }

    fn theme(&self) -> Theme {
        self.view.theme()
    }

    fn draw_title(&self, g: &mut dyn GXGraphics, record: u32) {
        self.view.title(g, &self.rules, record);
    }

    fn draw(&self, g: &mut dyn GXGraphics, record: u32) {
        self.view.play(g, &self.rules, record);
        self.debris.draw(g);
    }

    fn draw_debug(&self, g: &mut dyn GXGraphics) {
        self.rules.piece().filter(|_| self.has_begun).into_iter().for_each(|piece| self.view.boxes(g, piece));
    }

    fn state(&self) -> Value {
        trace::state(V::LOOK, &self.rules, self.rules.piece().filter(|_| self.has_begun))
    }

    fn demo(&self, tick: u32) -> Keys {
        demo::keys(&self.rules, V::LOOK.clockwise(), tick)
    }
}
