//! A ball to steer.
#![no_std]

use gx::{Cartridge, Color, Context, GXGraphics, Game, Key, Rect};

/// The game, as the window and the firmware find it.
pub static CARTRIDGE: Cartridge = Cartridge::new::<Ball>("ball", "Ball");

struct Ball {
    x: i32,
}

impl Game for Ball {
    fn new(_: &mut Context) -> Self {
        Self { x: 110 }
    }

    fn update(&mut self, cx: &mut Context) {
        let direction = cx.input().axis(Key::Left, Key::Right);
        self.x = (self.x + 3 * direction).clamp(0, gx::WIDTH - 20);
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.fill_ellipse(Rect::new(self.x, 150, 20, 20), Color::YELLOW);
    }
}
