//! The ways that a bitmap's colours are stored.

use crate::Color;
use crate::unrolled::zip_unrolled;

/// Colours row by row, with no padding between rows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Colors<'a> {
    Rgb565(&'a [u16]),
    Indexed8(&'a [u16; 256], &'a [u8]),
    /// Two pixels a byte, the first in the low half.
    Indexed4(&'a [u16; 16], &'a [u8]),
}

impl<'a> Colors<'a> {
    /// It is empty if there is none.
    #[inline(always)]
    pub(crate) fn palette(self) -> &'a [u16] {
        match self {
            Self::Rgb565(_) => &[],
            Self::Indexed8(palette, _) => palette,
            Self::Indexed4(palette, _) => palette,
        }
    }

    #[inline(always)]
    pub(crate) fn at(self, index: usize) -> u16 {
        match self {
            Self::Rgb565(pixels) => pixels[index],
            Self::Indexed8(palette, bytes) => palette[usize::from(bytes[index])],
            Self::Indexed4(palette, bytes) => palette[nibble(bytes, index)],
        }
    }

    /// Fills `out` with the colours from pixel number `start` on.
    pub(crate) fn read(self, start: usize, out: &mut [u16]) {
        match self {
            Self::Rgb565(pixels) => out.copy_from_slice(&pixels[start..][..out.len()]),
            _ => self.zip(start, out, |pixel, color| *pixel = color),
        }
    }

    /// The same, but leaves `out` alone where the colour is `key`.
    pub(crate) fn read_except(self, start: usize, out: &mut [u16], key: Color) {
        self.zip(start, out, |pixel, color| {
            if color != key.0 {
                *pixel = color;
            }
        });
    }

    #[inline(always)]
    fn zip(self, start: usize, out: &mut [u16], write: impl Fn(&mut u16, u16)) {
        match self {
            Self::Rgb565(pixels) => zip_unrolled(out, &pixels[start..], write),
            Self::Indexed8(palette, bytes) => {
                zip_unrolled(out, &bytes[start..], |pixel, byte| write(pixel, palette[usize::from(byte)]));
            }
            Self::Indexed4(palette, bytes) => {
                let last = start + out.len();
                let (head, rest) = out.split_at_mut((start % 2).min(out.len()));
                let (pairs, tail) = rest.as_chunks_mut::<2>();
                if let [first] = head {
                    write(first, palette[nibble(bytes, start)]);
                }
                if let [end] = tail {
                    write(end, palette[nibble(bytes, last - 1)]);
                }
                zip_unrolled(pairs, &bytes[start.div_ceil(2)..], |[early, late], byte| {
                    write(early, palette[usize::from(byte & 15)]);
                    write(late, palette[usize::from(byte >> 4)]);
                });
            }
        }
    }
}

#[inline(always)]
pub(crate) fn nibble(bytes: &[u8], index: usize) -> usize {
    usize::from(bytes[index / 2]) >> (index % 2 * 4) & 15
}
