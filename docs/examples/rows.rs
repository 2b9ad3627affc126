//! A plasma, of which the game works out every pixel itself.

use gx::{Cartridge, Color, Context, GXGraphics, Game, Rect, TextStyle};
use gx_engine::math::sin_cos;

static CARTRIDGE: Cartridge = Cartridge::new::<Plasma>("rows", "Rows");

gx_desktop::main!(CARTRIDGE);

/// Tables keep the work for a pixel to a few instructions, which is what a board has time for.
struct Plasma {
    /// One period of a sine, from 0 to 126.
    wave: [u8; 256],
    colors: [u16; 256],
    time: i32,
}

impl Game for Plasma {
    fn new(_: &mut Context) -> Self {
        let wave = core::array::from_fn(|step| (63.0 * sin_cos(step as f32 * 360.0 / 256.0).0 + 63.5) as u8);
        let channel = |step: usize| 2 * wave[step % 256];
        let colors = core::array::from_fn(|step| {
            Color::rgb(channel(step), channel(step + 50) / 2 + 24, channel(step + 110) / 2 + 100).to_rgb565()
        });
        Self { wave, colors, time: 0 }
    }

    fn update(&mut self, _: &mut Context) {
        self.time = (self.time + 1) % 256;
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        let (time, wave) = (self.time, |step: i32| i32::from(self.wave[step as u8 as usize]));
        g.draw_rows(Rect::new(0, 0, 240, 300), &|start, row| {
            let (swell, sway) = (wave(start.y + time) * 2, wave(2 * start.y - time));
            for (pixel, x) in row.iter_mut().zip(start.x..) {
                let height = swell + wave(2 * x + sway) + wave(x + start.y - 2 * time);
                *pixel = self.colors[height as u8 as usize];
            }
        });
        g.draw_text("Other calls go under and over it", 8, 304, &TextStyle::new(Color::WHITE));
    }
}
