//! A game in which every part of the screen changes on every tick.

use gx::{Cartridge, Context, GXGraphics, Game};

/// Scrolls an indexed picture sideways, a pixel a tick.
pub static CARTRIDGE: Cartridge = Cartridge::new::<Scroll>("scroll", "Scroll");

struct Scroll {
    offset: i32,
}

impl Game for Scroll {
    fn new(_: &mut Context) -> Self {
        Self { offset: 0 }
    }

    fn update(&mut self, _: &mut Context) {
        self.offset = (self.offset + 1) % gx::WIDTH;
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.draw_bitmap(rows::SCENERY, -self.offset, 0);
        g.draw_bitmap(rows::SCENERY, gx::WIDTH - self.offset, 0);
    }
}
