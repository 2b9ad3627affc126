//! The three steps in the docs of `Light`.

use gx::Blend;

use super::colors::{Ink, Pixel};
use super::shapes::Xy;
use crate::op::Light;

impl Light {
    /// What a pixel becomes, with the centre at this place on the screen.
    pub(super) fn over<'a>(&self, center: Xy, at: Xy, below: Pixel<'a>) -> Pixel<'a> {
        let (r, dx, dy) = (i128::from(self.radius).clamp(0, 2047), at.0 - center.0, at.1 - center.1);
        let b = if r == 0 {
            0
        } else {
            let m = r * r - i128::from(self.core).clamp(0, r - 1).pow(2);
            let t = (r * r - dx * dx - dy * dy).clamp(0, m) * ((255 * (1 << 24) + m - 1) / m) / (1 << 24);
            ((t * t + 255) / 256) as u32
        };
        let (color, o) = (self.color.to_rgb565(), u32::from(self.opacity));
        if self.is_lamp {
            return below.lay(color, (255 - b) * (o + 1) / 256);
        }
        let ink = &Ink { blend: Some(Blend::Add), ..below.ink.clone() };
        Pixel { color: Pixel { color: below.color, ink }.lay(color, b * (o + 1) / 256).color, ..below }
    }
}
