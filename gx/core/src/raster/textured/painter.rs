//! Lays runs of texels on paper, with their shade, any colour effect and their alpha.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::paper::Paper;
use super::scan::Scan;
use super::texture::Texture;
use super::{Run, Shade, Steps};
use crate::color::fade;
use crate::{Bitmap, Color, ColorEffect};

/// The most texels that are gathered at a time.
const CHUNK: usize = 32;

/// Paints with one bitmap. Its runs stay inside that, and one that is called opaque meets only solid texels.
pub(super) struct Painter<'a> {
    bitmap: &'a Bitmap<'a>,
    pub(super) opacity: u8,
    effect: Option<&'a ColorEffect<'a>>,
    shade: Shade,
    /// Where the shade and the effect are applied, and where they would be if there were either.
    stage: Stage,
    best_stage: Stage,
    palette: &'a mut Palette,
}

/// Room for a changed palette, in whole words. It is apart from its painter, so that it is never moved.
pub(super) type Palette = heapless::Vec<u32, 128>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Nowhere,
    Palette,
    Pixels,
}

impl<'a> Painter<'a> {
    /// About `pixels` will be painted in each shade. It is ready once it has been given one.
    #[inline(always)]
    pub(super) fn new(
        bitmap: &'a Bitmap<'a>,
        effect: Option<&'a ColorEffect<'a>>,
        pixels: i32,
        palette: &'a mut Palette,
    ) -> Self {
        let is_palette_cheaper = (1..=pixels).contains(&bitmap.palette_length.into());
        let best_stage = if is_palette_cheaper { Stage::Palette } else { Stage::Pixels };
        let shade = Shade { level: u8::MAX, ..Shade::NONE };
        Self { bitmap, opacity: u8::MAX, effect, shade, stage: Stage::Nowhere, best_stage, palette }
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
        self.stage = if shade.level == 0 && self.effect.is_none() { Stage::Nowhere } else { self.best_stage };
        if self.stage == Stage::Palette {
            let stored =
                &self.bitmap.colors.palette()[..usize::from(self.bitmap.palette_length).next_multiple_of(2)];
            self.palette.resize(stored.len() / 2, 0).expect("a palette has at most 256 colours");
            shade.apply_to_palette(stored, self.palette);
            self.effect.inspect(|effect| effect.apply_to_all(must_cast_slice_mut(self.palette)));
        }
    }

    /// What opaque runs are read from.
    #[inline(always)]
    pub(super) fn texture(&self) -> Texture<'_> {
        let stored = self.stored();
        if self.stage == Stage::Palette {
            Texture { palette: must_cast_slice(self.palette), ..stored }
        } else {
            stored
        }
    }

    #[inline(always)]
    fn stored(&self) -> Texture<'a> {
        Texture {
            colors: self.bitmap.colors,
            palette: self.bitmap.colors.palette(),
            width: self.bitmap.width,
            #[cfg(all(feature = "armv6m", target_arch = "arm"))]
            height: self.bitmap.height,
        }
    }

    /// Whether pixels that were read from the [texture](Self::texture) need no [finishing](Self::finish).
    #[inline(always)]
    pub(super) fn is_direct(&self, paper: &Paper<'_>) -> bool {
        self.stage != Stage::Pixels && paper.alpha.is_none()
    }

    #[inline(always)]
    pub(super) fn scan(&self, paper: &mut Paper<'_>, scan: &Scan, is_opaque: bool) {
        let is_read = is_opaque && self.texture().read_scan(paper.pixels, scan);
        if !is_read || !self.is_direct(paper) {
            self.scan_by_rows(paper, scan, is_opaque, is_read);
        }
    }

    #[inline(never)]
    fn scan_by_rows(&self, paper: &mut Paper<'_>, scan: &Scan, is_opaque: bool, is_read: bool) {
        for run in scan.runs() {
            if is_read {
                self.finish(paper, run.at, run.count as usize);
            } else {
                self.row(paper, run, scan.steps, is_opaque);
            }
        }
    }

    pub(super) fn row(&self, paper: &mut Paper<'_>, run: Run, steps: Steps, is_opaque: bool) {
        if !is_opaque {
            return self.lay(paper, run, 1, steps);
        }
        read_row(&self.texture(), paper.pixels, run, steps);
        if !self.is_direct(paper) {
            self.finish(paper, run.at, run.count as usize);
        }
    }

    /// Does what is left to do for a row of pixels that were read from the texture.
    #[inline(never)]
    pub(super) fn finish(&self, paper: &mut Paper<'_>, at: usize, count: usize) {
        if self.stage == Stage::Pixels {
            change(&mut paper.pixels[at..][..count], self.shade, self.effect);
        }
        paper.cover(at, count);
    }

    /// Paints runs down the paper, each with the step of its `v`.
    #[inline(always)]
    pub(super) fn columns(
        &self,
        paper: &mut Paper<'_>,
        runs: impl Iterator<Item = (Run, i32)>,
        is_opaque: bool,
    ) {
        let (stride, texture) = (paper.stride, self.texture());
        if !is_opaque || paper.alpha.is_some() || (self.stage == Stage::Pixels && self.effect.is_some()) {
            return runs.for_each(|(run, dv)| self.lay(paper, run, stride, (0, dv)));
        }
        let read_column = texture.column_reader(stride);
        for (run, dv) in runs {
            if !read_column(paper.pixels, run, dv) {
                texture.read(paper.pixels, Run { ..run }, stride, (0, dv));
            }
            if self.stage == Stage::Pixels {
                shade_column(
                    &mut paper.pixels[run.at..][..=(run.count - 1) as usize * stride],
                    stride,
                    self.shade,
                );
            }
        }
    }

    /// Paints any run, whose pixels are `step` apart, by way of a buffer.
    #[inline(never)]
    fn lay(&self, paper: &mut Paper<'_>, mut run: Run, step: usize, steps: Steps) {
        let (bitmap, mut stored, mut changed) = (self.bitmap, [0; CHUNK], [0; CHUNK]);
        let key = bitmap.stand_in.map_or(u32::MAX, |key| key.0.into());
        while run.count > 0 {
            let part = Run { at: 0, count: run.count.min(CHUNK as i32), ..run };
            read_row(&self.stored(), &mut stored, part, steps);
            let (stored, changed) = (&stored[..part.count as usize], &mut changed[..part.count as usize]);
            // A changed colour may equal the key, so that goes by the stored ones.
            let mut colors = stored;
            if self.stage != Stage::Nowhere || bitmap.alpha.is_some() {
                changed.copy_from_slice(stored);
                if bitmap.alpha.is_some() {
                    bitmap.restore(changed, &mut []);
                }
                change(changed, self.shade, self.effect);
                colors = changed;
            }
            if bitmap.alpha.is_none() && self.opacity == u8::MAX && paper.alpha.is_none() {
                lay_keyed(&mut paper.pixels[run.at..], step, colors, stored, key);
            } else {
                for ((&color, &stored), pixel) in colors.iter().zip(stored).zip(0..) {
                    let here = run.after(pixel, step, steps);
                    let solid = if u32::from(stored) == key { 0 } else { u8::MAX };
                    let alpha = bitmap.alpha.map_or(solid, |plane| plane[here.texel(bitmap.width)]);
                    paper.put(here.at, color, fade(alpha, self.opacity));
                }
            }
            run = run.after(part.count, step, steps);
        }
    }
}

#[inline(always)]
fn read_row(texture: &Texture<'_>, pixels: &mut [u16], run: Run, steps: Steps) {
    if !texture.read_row(pixels, run, steps) {
        texture.read(pixels, run, 1, steps);
    }
}

/// A single colour with a shade and an effect applied.
pub(super) fn changed(color: Color, shade: Shade, effect: Option<&ColorEffect<'_>>) -> Color {
    let shaded = Color(shade.mixer().one(color.0));
    effect.map_or(shaded, |effect| effect.apply(shaded))
}

#[inline(always)]
fn change(colors: &mut [u16], shade: Shade, effect: Option<&ColorEffect<'_>>) {
    if shade.level != 0 {
        shade.apply_to_all(colors);
    }
    effect.inspect(|effect| effect.apply_to_all(colors));
}

/// An enlarged texture repeats its colours, so the last one is kept.
#[inline(never)]
fn shade_column(pixels: &mut [u16], stride: usize, shade: Shade) {
    let (mixer, mut at) = (shade.mixer(), 0);
    let mut last = (0, mixer.one(0));
    while let Some(pixel) = pixels.get_mut(at) {
        if *pixel != last.0 {
            last = (*pixel, mixer.one(*pixel));
        }
        (*pixel, at) = (last.1, at + stride);
    }
}

#[inline(never)]
fn lay_keyed(pixels: &mut [u16], step: usize, colors: &[u16], stored: &[u16], key: u32) {
    for (index, (&color, &stored)) in colors.iter().zip(stored).enumerate() {
        if u32::from(stored) != key {
            pixels[index * step] = color;
        }
    }
}
