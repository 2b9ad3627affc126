//! The title, the play and the end, which join the rules to the view.

use alloc::boxed::Box;

use gx::{Align, Color, Context, Font, GXGraphics, Key, Keys, TextStyle};
use gx_engine::{GameOverGuard, Next, Stage, Theme, World, tap_every};

use crate::assets;
use crate::rules::Cave;
use crate::view::View;

const THEME: Theme = Theme::new();

pub(crate) struct GemCave {
    cave: Cave,
    view: View,
    /// As it was before this game.
    record: u32,
}

impl Stage for GemCave {
    fn new(cx: &mut Context) -> Self {
        let cave = Cave::new(1, 0);
        Self { view: View::new(&cave, cx.random().fork()), cave, record: cx.record() }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Title)
    }

    fn state(&self) -> gx::Value {
        let Cave { number, score, miner, .. } = self.cave;
        gx::state! { cave: number, score: score, x: miner.x, y: miner.y }
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.submit_record(self.cave.score);
    }
}

struct Title;

impl World<GemCave> for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn update(&mut self, game: &mut GemCave, cx: &mut Context) -> Next<GemCave> {
        game.view.update(&game.cave);
        if cx.input().any_button_just_pressed() { Next::to(Playing) } else { Next::stay() }
    }

    fn draw(&self, game: &GemCave, g: &mut dyn GXGraphics) {
        game.view.draw(&game.cave, g);
        let heading = TextStyle::new(Color::WHITE).font(Font::BOLD).align(Align::Center).scale(3);
        g.draw_text("Gem Cave", gx::WIDTH / 2, 40, &heading);
        THEME.draw_controls(g, 96, &[("← →", "Steer"), ("A", "Fly"), ("B", "Drill dirt")], game.record);
    }

    fn can_pause(&self, _: &GemCave) -> bool {
        false
    }

    fn demo(&self, _: &GemCave, tick: u32) -> Keys {
        tap_every(gx::TICKS_PER_SECOND, Key::A, tick)
    }
}

struct Playing;

impl World<GemCave> for Playing {
    fn name(&self) -> &'static str {
        "playing"
    }

    fn update(&mut self, game: &mut GemCave, cx: &mut Context) -> Next<GemCave> {
        // A copy, because the closure needs `cx` for its sounds.
        let input = cx.input().clone();
        game.cave.update(&input, |event| game.view.show(event, cx));
        game.view.update(&game.cave);
        cx.submit_record(game.cave.score);
        if !game.cave.is_lost() {
            return Next::stay();
        }
        cx.audio().play(&assets::BURN);
        Next::to(GameOver(GameOverGuard::new()))
    }

    fn draw(&self, game: &GemCave, g: &mut dyn GXGraphics) {
        game.view.draw(&game.cave, g);
    }

    fn demo(&self, game: &GemCave, tick: u32) -> Keys {
        game.cave.demo(tick)
    }
}

struct GameOver(GameOverGuard);

impl World<GemCave> for GameOver {
    fn name(&self) -> &'static str {
        "game_over"
    }

    fn update(&mut self, game: &mut GemCave, cx: &mut Context) -> Next<GemCave> {
        game.view.update(&game.cave);
        if !self.0.update(cx.input()) {
            return Next::stay();
        }
        *game = GemCave::new(cx);
        Next::to(Playing)
    }

    fn draw(&self, game: &GemCave, g: &mut dyn GXGraphics) {
        game.view.draw(&game.cave, g);
        THEME.draw_game_over(g, game.cave.score, game.record, &self.0);
    }

    fn can_pause(&self, _: &GemCave) -> bool {
        false
    }

    fn demo(&self, _: &GemCave, _: u32) -> Keys {
        self.0.demo()
    }
}
