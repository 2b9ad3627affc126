//! Chips from a block that breaks, and sparks from one that holds.

use gx::{Color, GXGraphics, Random};
use gx_engine::{Burst, Particles, Vec2};

use crate::layout::Layout;
use crate::level::Level;
use crate::rules::Event;

const CHIP_COUNT: u16 = 8;
const CHIPS: Burst = Burst::new(CHIP_COUNT).speed(25.0, 75.0).life(12, 20).gravity(320.0).size(2);
const SPARKS: Burst = Burst::new(5).speed(70.0, 120.0).life(6, 10).colors(Color::WHITE, Color::YELLOW);
/// How much of its brightness a chip loses as it falls, out of 255.
const CHIP_FADE: u8 = 110;
/// Keeps what a board has to redraw small, however many blocks go at once.
const MAX_PARTICLES: usize = 32;

pub(crate) struct Debris(Particles);

impl Debris {
    pub(crate) fn new(random: Random) -> Self {
        Self(Particles::new(MAX_PARTICLES, random))
    }

    /// Shows an event that happened in `level`.
    pub(crate) fn show(&mut self, event: Event, level: &Level<'_>, layout: &Layout) {
        let has_room = self.0.len() + usize::from(CHIP_COUNT) <= MAX_PARTICLES;
        let (index, burst) = match event {
            Event::BlockDented(index) if has_room => (index, SPARKS),
            Event::BlockBroken(index) if has_room => {
                let color = chip_color(level, index);
                (index, CHIPS.colors(color, color.blend(Color::BLACK, CHIP_FADE)))
            }
            Event::LevelCleared => return self.0.clear(),
            _ => return,
        };
        let centre = layout.place(level.block(index).rect).center();
        self.0.emit(Vec2::new(centre.x as f32, centre.y as f32), &burst);
    }

    pub(crate) fn tick(&mut self) {
        self.0.tick();
    }

    pub(crate) fn draw(&self, g: &mut dyn GXGraphics) {
        self.0.draw(g);
    }
}

/// The colour just under the block's top edge, which is usually its lit side.
fn chip_color(level: &Level<'_>, index: usize) -> Color {
    let picture = level.block_image(index);
    match picture.pixel(picture.width() / 2, 1) {
        Some((color, u8::MAX)) => color,
        _ => Color::WHITE,
    }
}
