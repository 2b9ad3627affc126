//! A game whose level says what goes wrong at tick 3. At level 1 nothing does, if every host has the project's settings.

#![no_std]

extern crate alloc;

use alloc::{format, string::String, vec};
use core::{cell::Cell, hint::black_box};

use gx::{Cartridge, Color, Context, GXGraphics, Game, TextStyle};

pub static CARTRIDGE: Cartridge = Cartridge::new::<Trouble>("trouble", "Trouble").with_screen(160, 64);

const INK: Color = Color::WHITE;

#[derive(Default)]
struct Trouble {
    text: String,
    draws: Option<Cell<i32>>,
}

impl Game for Trouble {
    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, cx: &mut Context) {
        match (cx.tick(), cx.start_level()) {
            (3, 1) => self.text = format!("{} {}", env!("DIFFICULTY"), itoa::PATCHED),
            (3, 2) => self.text = format!("{}", black_box(123_456_789_usize).wrapping_mul(1_103_515_245) % 1000),
            (3, 3) => self.draws = Some(Cell::new(0)),
            (3, 4) => drop(black_box(vec![1_u8; 300_000])),
            (3, 5) => large_array(),
            (3, 6) => drop((0..400_000).map(black_box).sum::<u64>()),
            _ => {}
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.draw_text(&self.text, 0, 0, &TextStyle::new(INK));
        if let Some(draws) = &self.draws {
            g.draw_text("x", 8 * draws.replace(draws.get() + 1), 20, &TextStyle::new(INK));
        }
    }
}

#[inline(never)]
fn large_array() {
    black_box(&mut [1_u8; 40_000]);
}
