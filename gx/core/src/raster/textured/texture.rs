//! Reads a bitmap's colours along straight lines.

use super::{Run, Steps};
use crate::bitmap::{Colors, nibble};

/// A bitmap's stored colours, perhaps with another palette. Every run that is read stays inside it.
#[derive(Clone, Copy)]
pub(super) struct Texture<'a> {
    pub(super) colors: Colors<'a>,
    /// Stands in for the entries that `colors` uses of its own palette. It lies at the start of room for a whole one.
    pub(super) palette: &'a [u16],
    pub(super) width: i32,
    #[cfg(all(feature = "armv6m", target_arch = "arm"))]
    pub(super) height: i32,
}

/// Each of these says whether there was a quicker way than [`read`](Self::read), which it then took.
#[cfg(not(all(feature = "armv6m", target_arch = "arm")))]
impl Texture<'_> {
    #[inline(always)]
    pub(super) fn read_scan(&self, _: &mut [u16], _: &super::scan::Scan) -> bool {
        false
    }

    #[inline(always)]
    pub(super) fn read_row(&self, _: &mut [u16], _: Run, _: Steps) -> bool {
        false
    }

    #[inline(always)]
    pub(super) fn column_reader(&self, _: usize) -> impl Fn(&mut [u16], Run, i32) -> bool {
        |_, _, _| false
    }
}

impl Texture<'_> {
    /// Copies a run, which has at least one pixel, to pixels that are `step` apart.
    #[inline(never)]
    pub(super) fn read(&self, pixels: &mut [u16], run: Run, step: usize, steps: Steps) {
        let (pixels, run) = (&mut pixels[run.at..][..=(run.count - 1) as usize * step], Run { at: 0, ..run });
        match self.colors {
            Colors::Rgb565(colors) => self.walk(pixels, run, step, steps, |index| colors[index]),
            Colors::Indexed8(_, bytes) => {
                self.walk(pixels, run, step, steps, |index| self.palette[usize::from(bytes[index])]);
            }
            Colors::Indexed4(_, bytes) => {
                self.walk(pixels, run, step, steps, |index| self.palette[nibble(bytes, index)])
            }
        }
    }

    #[inline(always)]
    fn walk(
        &self,
        pixels: &mut [u16],
        mut run: Run,
        step: usize,
        steps: Steps,
        color: impl Fn(usize) -> u16,
    ) {
        while let Some(pixel) = pixels.get_mut(run.at) {
            *pixel = color(run.texel(self.width));
            run = run.after(1, step, steps);
        }
    }
}
