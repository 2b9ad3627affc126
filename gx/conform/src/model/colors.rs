//! The formulas in the docs of `Color`, `ColorEffect` and `Blend`.

use gx::Blend;

use crate::op::Effect;

/// The lowest bit and the number of bits of red, green and blue.
const CHANNELS: [(u32, u32); 3] = [(11, 5), (5, 6), (0, 5)];

/// Applies `rule(a, b, bits)` to each channel of two colours.
fn each_channel(a: u16, b: u16, rule: impl Fn(u32, u32, u32) -> u32) -> u16 {
    let channel = |(shift, bits): (u32, u32)| {
        let level = |color: u16| (u32::from(color) >> shift) % (1 << bits);
        (rule(level(a), level(b), bits) << shift) as u16
    };
    CHANNELS.into_iter().map(channel).sum()
}

pub(super) fn blend(below: u16, top: u16, opacity: u32) -> u16 {
    let w = opacity + (opacity >> 7);
    each_channel(below, top, |below, top, _| (top * w + below * (256 - w) + 128) >> 8)
}

/// For a level from 0 to 32.
pub(super) fn shade(color: u16, fog: u16, n: u32) -> u16 {
    each_channel(color, fog, |color, fog, _| (fog * n + color * (32 - n) + 16) / 32)
}

pub(super) fn tint(color: u16, filter: u16) -> u16 {
    each_channel(color, filter, |color, filter, bits| (color * (filter + 1)) >> bits)
}

/// The effects and the blend of the open scopes.
#[derive(Clone, Default)]
pub(super) struct Ink {
    /// The outermost first.
    pub(super) effects: Vec<Effect>,
    pub(super) blend: Option<Blend>,
}

/// A pixel of the screen, and the ink that is laid on it.
#[derive(Clone, Copy)]
pub(super) struct Pixel<'a> {
    pub(super) color: u16,
    pub(super) ink: &'a Ink,
}

impl Pixel<'_> {
    /// The pixel once a call has laid `top` on it.
    pub(super) fn lay(self, top: u16, opacity: u32) -> Self {
        let top = self.ink.effects.iter().rev().fold(top, |color, effect| match *effect {
            Effect::Swap(ref pairs) => {
                pairs.iter().find(|pair| pair.0.to_rgb565() == color).map_or(color, |pair| pair.1.to_rgb565())
            }
            Effect::Tint(filter) => tint(color, filter.to_rgb565()),
            Effect::Flash(flash) => flash.to_rgb565(),
            Effect::Fade(veil, opacity) => blend(color, veil.to_rgb565(), opacity.into()),
        });
        let top = match self.ink.blend {
            None => top,
            Some(Blend::Add) => each_channel(self.color, top, |a, b, bits| (a + b).min((1 << bits) - 1)),
            Some(_) => tint(self.color, top),
        };
        Self { color: blend(self.color, top, opacity), ..self }
    }

    pub(super) fn set(self, top: u16) -> Self {
        self.lay(top, 255)
    }
}
