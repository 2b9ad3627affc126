//! Joins the rules to the keys and the screen.

use gx::{Context, GXGraphics, GXInput, Game, Key, Keys, Value};

use crate::level::LevelSet;
use crate::rules::{Controls, Event, Rules, Side};
use crate::{LEVELS, demo, draw, trace};

const SPLASH_TICKS: u32 = 150;

pub(crate) struct BustThis {
    rules: Rules<'static>,
    words: &'static [u16],
    splash: Option<u32>,
    record: u32,
}

impl Game for BustThis {
    fn new(cx: &mut Context) -> Self {
        let words = LEVELS.words();
        Self {
            rules: Rules::new(LevelSet::new(words), cx.start_level()),
            words,
            splash: Some(0),
            record: cx.record(),
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if !core::ptr::eq(self.words, LEVELS.words()) {
            self.words = LEVELS.words();
            self.rules.reload(LevelSet::new(self.words));
        }
        if let Some(ticks) = self.splash {
            self.splash =
                Some(ticks + 1).filter(|&ticks| ticks < SPLASH_TICKS && !cx.input().any_just_pressed());
            return;
        }
        let record = cx.record();
        self.rules.update(controls(cx.input()), cx.random(), &mut |event| {
            if event == Event::NewGame {
                self.record = record;
            }
        });
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        if self.splash.is_some() {
            draw::splash(g, self.record);
        } else {
            draw::play(g, &self.rules);
            draw::text(g, &self.rules, self.record);
        }
    }

    fn state(&self) -> Value {
        let state = trace::state(&self.rules);
        if self.splash.is_some() { state.with("mode", "splash") } else { state }
    }

    fn demo(&self, tick: u32) -> Keys {
        match self.splash {
            Some(ticks) => Keys::NONE.with_if(Key::A, ticks == 50),
            None => demo::keys(&self.rules, tick),
        }
    }
}

fn controls(input: &GXInput) -> Controls {
    let side = |left: bool, right: bool| left.then_some(Side::Left).or(right.then_some(Side::Right));
    Controls {
        steer: side(input.is_down(Key::Left), input.is_down(Key::Right)),
        serve: side(input.just_pressed(Key::Left), input.just_pressed(Key::Right)),
        proceed: input.any_button_just_pressed(),
    }
}
