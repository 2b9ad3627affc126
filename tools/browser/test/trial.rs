//! A game for the page's tests. It takes the place of src/lib.rs in a project.

#![no_std]

use gx::{Cartridge, Color, Context, GXGraphics, Game, Key, Point, Size};

gx::include_assets!();

const TITLE: &str = "</title></script><img src=x onerror=\"document.title='run'\"> {{program}} &amp; é <!--";

pub static CARTRIDGE: Cartridge =
    Cartridge::new::<Trial>("old-game", TITLE).with_screen_range(Size::new(97, 65), Size::new(480, 320));

/// A board of single black and white pixels, and a red one where the pen is.
struct Trial {
    score: u32,
    pen: Option<Point>,
}

impl Game for Trial {
    fn new(_: &mut Context) -> Self {
        Self { score: 0, pen: None }
    }

    fn update(&mut self, cx: &mut Context) {
        self.pen = cx.input().pen().is_down().then(|| cx.input().pen().position());
        self.score += cx.input().presses().iter().filter(|&&key| key == Key::A).count() as u32;
        if self.score > 0 {
            cx.submit_record(self.score);
        }
        if cx.input().just_pressed(Key::Home) {
            cx.set_setting("last", self.score.into());
        }
        if cx.input().just_pressed(Key::Up) {
            // Two slots and a setting that belong together.
            let turn = cx.load("one").map_or(0, |one| one[0]) + 1;
            cx.save("one", &[turn]).and(cx.save("two", &[turn; 2])).unwrap();
            cx.set_setting("turn", turn.into());
        }
        if cx.input().just_pressed(Key::Down) {
            cx.remove_slot("two");
        }
        if cx.input().just_pressed(Key::C) {
            cx.audio().play_music(&assets::TONE);
        }
        assert!(!(cx.input().just_pressed(Key::B) && self.score == 13), "<b>unlucky</b> {}", self.score);
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        let Size { width, height } = g.size();
        for y in 0..height {
            (y % 2..width).step_by(2).for_each(|x| g.set_pixel(x, y, Color::WHITE));
        }
        self.pen.inspect(|at| g.set_pixel(at.x, at.y, Color::RED));
    }
}
