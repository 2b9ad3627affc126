//! Fading into one colour, in steps that are coarse enough to take one multiplication a pixel.

use crate::Color;

/// Two pixels' bits with a gap of five or more above each field: red and blue of one, and green of the other.
const SPREAD: u32 = 0x07E0_F81F;
/// Half a level in each of those fields.
const HALVES: u32 = 0x0200_8010;

/// A colour, and how many 32nds of it to mix in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shade {
    pub(crate) color: Color,
    pub(crate) level: u8,
}

impl Shade {
    pub(crate) const NONE: Self = Self { color: Color::BLACK, level: 0 };
    /// The level at which only the colour is left.
    pub(super) const FULL: u8 = 32;

    /// The level for an amount from 0 to 255.
    #[inline]
    pub(crate) const fn level_of(amount: u8) -> u8 {
        ((amount as u16 + 4) / 8) as u8
    }

    #[inline(always)]
    pub(super) fn mixer(self) -> Mixer {
        let added = spread(self.color.0) * u32::from(self.level) + HALVES;
        Mixer { kept: u32::from(Self::FULL - self.level), added }
    }
}

/// A [`Shade`] that is ready to apply.
#[derive(Clone, Copy)]
pub(super) struct Mixer {
    kept: u32,
    added: u32,
}

impl Mixer {
    #[inline(always)]
    fn fields(self, fields: u32) -> u32 {
        (fields * self.kept + self.added) >> 5 & SPREAD
    }

    #[inline(always)]
    pub(super) fn one(self, color: u16) -> u16 {
        let mixed = self.fields(spread(color));
        (mixed | mixed >> 16) as u16
    }

    #[inline(never)]
    pub(super) fn all(self, colors: &mut [u16]) {
        let (head, pairs, tail) = bytemuck::pod_align_to_mut::<u16, u32>(colors);
        for pair in pairs {
            *pair = self.fields(*pair & SPREAD) | self.fields(pair.rotate_left(16) & SPREAD).rotate_left(16);
        }
        head.iter_mut().chain(tail).for_each(|color| *color = self.one(*color));
    }
}

#[inline(always)]
fn spread(color: u16) -> u32 {
    (u32::from(color) << 16 | u32::from(color)) & SPREAD
}
