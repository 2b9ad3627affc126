//! The game on the engine: a splash world and a play world, which joins the rules to keys, sound and screen.

use alloc::boxed::Box;

use arcade::screen::centred;
use gx::{Context, GXGraphics, GXInput, Key, Keys, Value};
use gx_engine::{GameOverGuard, Next, Stage, Timer, World};

use crate::debris::Debris;
use crate::layout::Layout;
use crate::level::LevelSet;
use crate::record::Record;
use crate::rules::{Controls, Event, Mode, Rules, Side};
use crate::sound::Sounds;
use crate::{LEVELS, demo, draw, trace};

const SPLASH_TICKS: u32 = 150;
/// How much of the splash the built-in player sits through.
const DEMO_SPLASH_TICKS: u32 = 50;

pub(crate) struct BustThis {
    rules: Rules<'static>,
    /// The version of [`LEVELS`] that the rules have.
    levels: &'static [u16],
    /// Whether the splash is over.
    has_begun: bool,
    layout: &'static Layout,
    record: Record,
    /// Tells the final score's panel when the rules will take a press.
    guard: GameOverGuard,
    debris: Debris,
    sounds: Sounds,
}

impl Stage for BustThis {
    fn new(cx: &mut Context) -> Self {
        let levels = LEVELS.words();
        Self {
            rules: Rules::new(LevelSet::new(levels), cx.start_level()),
            levels,
            has_begun: false,
            layout: Layout::for_screen(cx.screen().size()),
            record: Record::load(levels, cx),
            guard: GameOverGuard::new(),
            debris: Debris::new(cx.random().fork()),
            sounds: Sounds::start(cx.audio()),
        }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Splash(Timer::once(SPLASH_TICKS)))
    }

    fn state(&self) -> Value {
        let state = trace::state(&self.rules);
        if self.has_begun { state.with("mode", trace::mode(self.rules.mode)) } else { state }
    }

    fn draw_paused(&self, g: &mut dyn GXGraphics) {
        centred(g, self.layout.size, |g| self.layout.theme().draw_paused(g));
    }

    fn refresh(&mut self) {
        if !core::ptr::eq(self.levels, LEVELS.words()) {
            self.levels = LEVELS.words();
            self.rules.reload(LevelSet::new(self.levels));
        }
    }
}

struct Splash(Timer);

impl World<BustThis> for Splash {
    fn name(&self) -> &'static str {
        "splash"
    }

    fn update(&mut self, _: &mut BustThis, cx: &mut Context) -> Next<BustThis> {
        if self.0.tick() || cx.input().any_just_pressed() { Next::to(Play) } else { Next::stay() }
    }

    fn draw(&self, game: &BustThis, g: &mut dyn GXGraphics) {
        centred(g, game.layout.size, |g| draw::splash(g, game.layout, game.record.to_beat()));
    }

    fn can_pause(&self, _: &BustThis) -> bool {
        false
    }

    fn demo(&self, _: &BustThis, _: u32) -> Keys {
        Keys::NONE.with_if(Key::A, self.0.elapsed() == DEMO_SPLASH_TICKS)
    }
}

struct Play;

impl World<BustThis> for Play {
    fn name(&self) -> &'static str {
        "play"
    }

    fn begin(&mut self, game: &mut BustThis, _: &mut Context) {
        game.has_begun = true;
    }

    fn update(&mut self, game: &mut BustThis, cx: &mut Context) -> Next<BustThis> {
        game.debris.tick();
        game.guard.update(cx.input());
        let level = game.rules.level;
        let mut main_event = None;
        game.rules.update(controls(cx.input()), cx.random(), &mut |event| {
            game.debris.show(event, &level, game.layout);
            main_event = main_event.max(Some(event));
        });
        if let Some(event) = main_event {
            game.sounds.play(event, cx.audio());
            match event {
                Event::GameOver => game.guard = GameOverGuard::new(),
                Event::NewGame => game.record.refresh(cx),
                _ => {}
            }
        }
        game.record.submit(game.rules.score, cx);
        if game.rules.mode != Mode::Playing {
            cx.rest();
        }
        Next::stay()
    }

    fn draw(&self, game: &BustThis, g: &mut dyn GXGraphics) {
        let (layout, rules, record) = (game.layout, &game.rules, game.record.to_beat());
        centred(g, layout.size, |g| {
            {
                let g = &mut *g.clipped(layout.field);
                draw::play(g, layout, rules);
                game.debris.draw(g);
            }
            draw::status(g, layout, rules, record);
            draw::message(g, layout, rules);
            if rules.mode == Mode::GameOver {
                layout.theme().draw_game_over(g, rules.score, record, &game.guard);
            }
        });
    }

    fn demo(&self, game: &BustThis, tick: u32) -> Keys {
        demo::keys(&game.rules, tick)
    }

    fn draw_debug(&self, game: &BustThis, g: &mut dyn GXGraphics) {
        centred(g, game.layout.size, |g| draw::boxes(g, game.layout, &game.rules));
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
