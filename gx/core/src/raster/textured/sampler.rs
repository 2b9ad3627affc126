//! Reads a bitmap's stored colours along a straight line.

use super::Cursor;
#[cfg(all(feature = "armv6m", target_arch = "arm"))]
use super::armv6m::Kernel;
use crate::Bitmap;
use crate::bitmap::{Colors, nibble};

/// Copies texels to pixels that are a fixed step apart. Assembly depends on the order of the first fields.
#[repr(C)]
pub(super) struct Sampler<'a> {
    #[cfg(all(feature = "armv6m", target_arch = "arm"))]
    pub(super) kernel: Kernel,
    /// Takes the place of a palette of 16 colours.
    pub(super) palette: [u16; 16],
    pub(super) bitmap: &'a Bitmap<'a>,
    pub(super) step: usize,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub(super) fn new(bitmap: &'a Bitmap<'a>, step: usize) -> Self {
        Self {
            #[cfg(all(feature = "armv6m", target_arch = "arm"))]
            kernel: Kernel::new(bitmap, step),
            palette: if let Colors::Indexed4(palette, _) = bitmap.colors { *palette } else { [0; 16] },
            bitmap,
            step,
        }
    }

    /// Writes `count` pixels, which is at least one, from the start of `out`. The cursor stays inside the bitmap.
    #[inline(always)]
    pub(super) fn read(&self, out: &mut [u16], count: usize, cursor: &Cursor) {
        #[cfg(all(feature = "armv6m", target_arch = "arm"))]
        if self.read_by_kernel(out, count, cursor) {
            return;
        }
        self.read_portably(&mut out[..=(count - 1) * self.step], *cursor);
    }

    #[inline(never)]
    fn read_portably(&self, out: &mut [u16], cursor: Cursor) {
        match self.bitmap.colors {
            Colors::Rgb565(colors) => self.walk(out, cursor, |index| colors[index]),
            Colors::Indexed8(palette, bytes) => {
                self.walk(out, cursor, |index| palette[usize::from(bytes[index])])
            }
            Colors::Indexed4(_, bytes) => self.walk(out, cursor, |index| self.palette[nibble(bytes, index)]),
        }
    }

    #[inline(always)]
    fn walk(&self, out: &mut [u16], mut cursor: Cursor, texel: impl Fn(usize) -> u16) {
        let (width, mut at) = (self.bitmap.width as usize, 0);
        while let Some(pixel) = out.get_mut(at) {
            *pixel = texel(cursor.index(width));
            (cursor, at) = (cursor.after(1), at + self.step);
        }
    }
}
