//! A record and a setting that outlast the run. A scores, and B changes the colours.

use gx::{Cartridge, Color, Context, GXGraphics, Game, Key, TextStyle};

static CARTRIDGE: Cartridge = Cartridge::new::<Clicker>("saves", "Clicker");

gx_desktop::main!(CARTRIDGE);

struct Clicker {
    score: u32,
    best: u32,
    is_dark: bool,
}

impl Game for Clicker {
    fn new(cx: &mut Context) -> Self {
        let is_dark = cx.setting("dark").unwrap_or(0) == 1;
        Self { score: 0, best: cx.record(), is_dark }
    }

    fn update(&mut self, cx: &mut Context) {
        self.score += u32::from(cx.input().just_pressed(Key::A));
        cx.submit_record(self.score);
        self.best = cx.record();

        if cx.input().just_pressed(Key::B) {
            self.is_dark = !self.is_dark;
            cx.set_setting("dark", self.is_dark.into());
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        let (paper, ink) =
            if self.is_dark { (Color::rgb(24, 32, 64), Color::WHITE) } else { (Color::WHITE, Color::BLACK) };
        let style = TextStyle::new(ink).scale(3);
        g.clear(paper);
        g.draw_formatted(format_args!("Score {}\nBest {}", self.score, self.best), 20, 100, &style);
        g.draw_text("A scores, and B changes the colours.", 20, 290, &style.scale(1));
    }
}
