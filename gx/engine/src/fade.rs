//! A fade to a colour and back.

use gx::{Color, GXGraphics};

/// Covers the screen with a colour, and then uncovers it. [`Next::fade`](crate::Next::fade) runs one between worlds.
///
/// A board has to blend every pixel, so it shows fewer frames while one lasts.
///
/// ```
/// use gx::Color;
/// use gx_engine::Fade;
///
/// let mut fade = Fade::new(Color::BLACK, 2);
/// let steps = [(); 4].map(|()| (fade.tick(), fade.opacity()));
/// assert_eq!(steps, [(false, 127), (true, 255), (false, 127), (false, 0)]);
/// assert!(fade.is_over());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fade {
    color: Color,
    /// Each way.
    ticks: u32,
    elapsed: u32,
}

impl Fade {
    /// A fade that takes `ticks` each way, or 1 if that is 0.
    pub const fn new(color: Color, ticks: u16) -> Self {
        Self { color, ticks: if ticks == 0 { 1 } else { ticks as u32 }, elapsed: 0 }
    }

    /// Moves on by one tick. It is true once, when the screen is wholly covered and its picture can be changed.
    pub const fn tick(&mut self) -> bool {
        self.elapsed += !self.is_over() as u32;
        self.elapsed == self.ticks
    }

    /// How much the colour covers, from 0 to 255.
    pub const fn opacity(&self) -> u8 {
        ((self.ticks - self.ticks.abs_diff(self.elapsed)) * 255 / self.ticks) as u8
    }

    /// Whether the screen is uncovered again.
    pub const fn is_over(&self) -> bool {
        self.elapsed == 2 * self.ticks
    }

    /// Lays the colour over what has been drawn.
    pub fn draw(&self, g: &mut dyn GXGraphics) {
        if self.opacity() > 0 {
            g.blend_rect(g.clip(), self.color, self.opacity());
        }
    }
}
