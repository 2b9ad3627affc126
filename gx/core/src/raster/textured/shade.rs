//! Fading into one colour, in steps that are coarse enough to take one multiplication a pixel.

use crate::Color;

/// Two pixels' bits with a gap of five or more above each field: red and blue of one, and green of the other.
const SPREAD: u32 = 0x07E0_F81F;
/// Half a level in each of those fields, and in the other three once they are moved down by five.
const HALVES: u32 = 0x0200_8010;
const OTHER_HALVES: u32 = 0x0400_8010;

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

    /// Mixes it into each of `colors`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    pub(super) fn apply_to_all(self, colors: &mut [u16]) {
        let ((head, pairs, tail), mixer) = (bytemuck::pod_align_to_mut::<u16, u32>(colors), self.mixer());
        pairs.iter_mut().for_each(|pair| *pair = mixer.two(*pair));
        if let [first] = head {
            *first = mixer.one(*first);
        }
        if let [last] = tail {
            *last = mixer.one(*last);
        }
    }

    /// Writes an even number of `colors`, with it mixed in, to the start of `pairs`.
    #[inline(always)]
    pub(super) fn apply_to_palette(self, colors: &[u16], pairs: &mut [u32]) {
        let mixer = self.mixer();
        for (pair, &[first, second]) in pairs.iter_mut().zip(colors.as_chunks().0) {
            *pair = mixer.two(bytemuck::must_cast([first, second]));
        }
    }

    #[inline(always)]
    pub(super) fn mixer(self) -> Mixer {
        let (level, both) = (u32::from(self.level), u32::from(self.color.0) * 0x1_0001);
        Mixer {
            kept: u32::from(Self::FULL) - level,
            added: (both & SPREAD) * level + HALVES,
            other_added: ((both & !SPREAD) >> 5) * level + OTHER_HALVES,
        }
    }
}

/// A [`Shade`] that is ready to apply.
#[derive(Clone, Copy)]
pub(super) struct Mixer {
    kept: u32,
    added: u32,
    other_added: u32,
}

impl Mixer {
    #[inline(always)]
    fn fields(self, fields: u32) -> u32 {
        (fields * self.kept + self.added) >> 5 & SPREAD
    }

    #[inline(always)]
    fn two(self, pair: u32) -> u32 {
        self.fields(pair & SPREAD) | (((pair & !SPREAD) >> 5) * self.kept + self.other_added) & !SPREAD
    }

    #[inline(always)]
    pub(super) fn one(self, color: u16) -> u16 {
        let mixed = self.fields(spread(color));
        (mixed | mixed >> 16) as u16
    }
}

#[inline(always)]
fn spread(color: u16) -> u32 {
    (u32::from(color) << 16 | u32::from(color)) & SPREAD
}
