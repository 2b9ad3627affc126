//! Lays runs of texels on paper, with their shade and their alpha.

use super::paper::Paper;
use super::sampler::Sampler;
use super::{Cursor, Shade};
use crate::bitmap::Colors;
use crate::color::fade;
use crate::{Bitmap, Color};

/// The most texels that are gathered at a time to be compared with a key.
const CHUNK: usize = 32;

/// Paints with one bitmap, along rows or down columns.
pub(super) struct Painter<'a> {
    sampler: Sampler<'a>,
    shade: Shade,
    /// Whether the sampler's colours are not yet shaded.
    shades_pixels: bool,
    opacity: u8,
}

impl<'a> Painter<'a> {
    /// A run's pixels are `step` apart on the paper.
    #[inline(always)]
    pub(super) fn new(bitmap: &'a Bitmap<'a>, step: usize, opacity: u8) -> Self {
        Self { sampler: Sampler::new(bitmap, step), shade: Shade::NONE, shades_pixels: false, opacity }
    }

    #[inline(always)]
    pub(super) fn set_shade(&mut self, shade: Shade) {
        if shade != self.shade {
            self.change_shade(shade);
        }
    }

    #[inline(never)]
    fn change_shade(&mut self, shade: Shade) {
        self.shade = shade;
        if let Colors::Indexed4(palette, _) = self.sampler.bitmap.colors {
            self.sampler.palette = *palette;
            shade.mixer().all(&mut self.sampler.palette);
        } else {
            self.shades_pixels = shade.level != 0;
        }
    }

    /// Paints `count` pixels from number `at`, which is at least one. The cursor stays inside the bitmap, and if
    /// `is_opaque` it meets only solid texels and the opacity is full.
    #[inline(always)]
    pub(super) fn run(
        &self,
        paper: &mut Paper<'_>,
        at: usize,
        count: usize,
        cursor: &Cursor,
        is_opaque: bool,
    ) {
        if !is_opaque {
            return self.run_with_alpha(paper, at, count, *cursor);
        }
        self.sampler.read(&mut paper.pixels[at..], count, cursor);
        if self.shades_pixels {
            self.shade_run(&mut paper.pixels[at..], count);
        }
        paper.cover(at, self.sampler.step, count);
    }

    #[inline(never)]
    fn shade_run(&self, pixels: &mut [u16], count: usize) {
        let (mixer, step) = (self.shade.mixer(), self.sampler.step);
        if step == 1 {
            return mixer.all(&mut pixels[..count]);
        }
        let (pixels, mut at) = (&mut pixels[..=(count - 1) * step], 0);
        while let Some(pixel) = pixels.get_mut(at) {
            (*pixel, at) = (mixer.one(*pixel), at + step);
        }
    }

    #[inline(never)]
    fn run_with_alpha(&self, paper: &mut Paper<'_>, mut at: usize, count: usize, mut cursor: Cursor) {
        let (&Sampler { bitmap, step, .. }, mixer) = (&self.sampler, self.shade.mixer());
        if let (Some(key), None, u8::MAX, None) = (bitmap.stand_in, bitmap.alpha, self.opacity, &paper.alpha)
        {
            return self.run_with_key(&mut paper.pixels[at..], count, cursor, key);
        }
        for _ in 0..count {
            let (color, alpha) = bitmap.pixel_at(cursor.index(bitmap.width as usize));
            if alpha != 0 {
                paper.put(at, mixer.one(color.0), fade(alpha, self.opacity));
            }
            (at, cursor) = (at + step, cursor.after(1));
        }
    }

    /// A shaded colour may equal the key, so the texels are read as they are stored.
    #[inline(never)]
    fn run_with_key(&self, pixels: &mut [u16], count: usize, cursor: Cursor, key: Color) {
        let (sampler, step) = (Sampler::new(self.sampler.bitmap, 1), self.sampler.step);
        let (mixer, mut buffer) = (self.shade.mixer(), [0; CHUNK]);
        for done in (0..count).step_by(CHUNK) {
            let (length, pixels) = (CHUNK.min(count - done), &mut pixels[done * step..]);
            sampler.read(&mut buffer, length, &cursor.after(done));
            if self.shade.level == 0 {
                lay(pixels, step, &buffer[..length], key, |color| color);
            } else {
                lay(pixels, step, &buffer[..length], key, |color| mixer.one(color));
            }
        }
    }
}

#[inline(always)]
fn lay(pixels: &mut [u16], step: usize, colors: &[u16], key: Color, shade: impl Fn(u16) -> u16) {
    for (index, &color) in colors.iter().enumerate() {
        if color != key.0 {
            pixels[index * step] = shade(color);
        }
    }
}
