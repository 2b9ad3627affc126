//! RGB565 colours and the one blend that every backend uses.

/// A colour with 5 bits of red, 6 of green and 5 of blue.
///
/// ```
/// use gx::Color;
///
/// assert_eq!(Color::rgb(255, 0, 0).to_rgb565(), 0xF800);
/// assert_eq!(Color::rgb(100, 100, 100).to_rgb888(), [99, 101, 99]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) u16);

impl Color {
    /// 0, 0, 0.
    pub const BLACK: Self = Self(0x0000);
    /// 255, 255, 255.
    pub const WHITE: Self = Self(0xFFFF);
    /// 255, 0, 0.
    pub const RED: Self = Self(0xF800);
    /// 0, 255, 0.
    pub const GREEN: Self = Self(0x07E0);
    /// 0, 0, 255.
    pub const BLUE: Self = Self(0x001F);
    /// 255, 255, 0.
    pub const YELLOW: Self = Self(0xFFE0);
    /// 0, 255, 255.
    pub const CYAN: Self = Self(0x07FF);
    /// 255, 0, 255.
    pub const MAGENTA: Self = Self(0xF81F);
    /// 132, 130, 132.
    pub const GRAY: Self = Self(0x8410);

    /// Makes a colour from 8-bit channels by dropping their low bits.
    #[inline]
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self((red as u16 >> 3) << 11 | (green as u16 >> 2) << 5 | blue as u16 >> 3)
    }

    /// Makes a colour from its 16 bits, red highest.
    #[inline]
    pub const fn from_rgb565(bits: u16) -> Self {
        Self(bits)
    }

    /// The colour's 16 bits, red highest.
    #[inline]
    pub const fn to_rgb565(self) -> u16 {
        self.0
    }

    /// Red, green and blue, widened to 8 bits by repeating their high bits.
    #[inline]
    pub const fn to_rgb888(self) -> [u8; 3] {
        let (red, green, blue) = self.levels();
        [(red << 3 | red >> 2) as u8, (green << 2 | green >> 4) as u8, (blue << 3 | blue >> 2) as u8]
    }

    /// This colour with `top` laid over it: unchanged at an `opacity` of 0, and `top` at 255.
    ///
    /// With `w = opacity + (opacity >> 7)`, each channel, in its own 5 or 6 bits, becomes
    /// `(top * w + self * (256 - w) + 128) >> 8`.
    #[inline]
    pub const fn blend(self, top: Self, opacity: u8) -> Self {
        let over = weight(opacity);
        let under = 256 - over;
        let (r0, g0, b0) = self.levels();
        let (r1, g1, b1) = top.levels();
        let red = (r1 * over + r0 * under + 128) >> 8;
        let green = (g1 * over + g0 * under + 128) >> 8;
        let blue = (b1 * over + b0 * under + 128) >> 8;
        Self(red << 11 | green << 5 | blue)
    }

    /// This colour seen through `filter`: white changes nothing, and black gives black.
    ///
    /// Each channel of `n` bits becomes `(self * (filter + 1)) >> n`.
    #[inline]
    pub const fn tint(self, filter: Self) -> Self {
        let (r0, g0, b0) = self.levels();
        let (r1, g1, b1) = filter.levels();
        Self(((r0 * (r1 + 1)) >> 5) << 11 | ((g0 * (g1 + 1)) >> 6) << 5 | (b0 * (b1 + 1)) >> 5)
    }

    #[inline]
    pub(crate) const fn levels(self) -> (u16, u16, u16) {
        (self.0 >> 11, self.0 >> 5 & 0x3F, self.0 & 0x1F)
    }
}

/// Stretches 0..=255 to 0..=256, so that a blend divides by shifting.
#[inline]
pub(crate) const fn weight(opacity: u8) -> u16 {
    opacity as u16 + (opacity as u16 >> 7)
}

/// A pixel's own alpha, faded by the opacity of the call that draws it. If either is 255, it is the other.
#[inline]
pub(crate) const fn fade(alpha: u8, opacity: u8) -> u8 {
    ((alpha as u16 * (opacity as u16 + 1)) >> 8) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_survives_widening_a_full_blend_and_a_white_tint() {
        for bits in 0..=u16::MAX {
            let color = Color(bits);
            let [red, green, blue] = color.to_rgb888();
            assert_eq!(Color::rgb(red, green, blue), color);
            assert_eq!(color.blend(Color(!bits), 0), color);
            assert_eq!(Color(!bits).blend(color, 255), color);
            assert_eq!(color.blend(color, bits as u8), color);
            assert_eq!(color.tint(Color::WHITE), color);
            assert_eq!(color.tint(Color::BLACK), Color::BLACK);
        }
    }
}
