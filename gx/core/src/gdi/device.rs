//! The writing of pixels, through the clip region. Every call of a device context ends here.

use super::context::State;
use super::{Brush, DeviceContext, Region, Rop3};
use crate::backend::{Blit, Glyph, Mix, Span, Strip};
use crate::bitmap::Colors;
use crate::color::{fade, weight};
use crate::{Color, Point, Rect};

/// The pixels of a device context.
#[derive(Debug)]
pub(super) struct Device<'a> {
    area: Rect,
    pixels: &'a mut [u16],
}

impl<'a> Device<'a> {
    pub(super) fn new(strip: Strip<'a>) -> Self {
        Self { area: strip.area(), pixels: strip.into_pixels() }
    }

    pub(super) const fn area(&self) -> Rect {
        self.area
    }

    pub(super) fn pixel(&self, at: Point) -> Option<Color> {
        self.area.contains(at).then(|| Color(self.pixels[self.index(at.x, at.y)]))
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.y) as usize * self.area.width as usize + (x - self.area.x) as usize
    }

    #[inline(always)]
    fn run(&mut self, x: i32, y: i32, length: usize) -> &mut [u16] {
        let start = self.index(x, y);
        &mut self.pixels[start..][..length]
    }
}

/// The parts of `area` that are inside a clip region.
#[inline(always)]
pub(super) fn pieces(clip: &Option<Region>, area: Rect) -> impl Iterator<Item = Rect> {
    const EVERYWHERE: &[Rect] = &[Rect::new(0, 0, i32::MAX, i32::MAX)];
    let rects = clip.as_ref().map_or(EVERYWHERE, Region::rects);
    rects.iter().map(move |rect| rect.intersection(area)).filter(|piece| !piece.is_empty())
}

impl State<'_> {
    /// The pattern that `brush` gives a raster operation at a pixel, or `None` to leave the pixel alone.
    fn pattern(&self, brush: Brush<'_>, rop: Rop3, x: i32, y: i32) -> Option<u16> {
        let x = i64::from(x) - i64::from(self.brush_origin.x);
        let y = i64::from(y) - i64::from(self.brush_origin.y);
        let color = match brush {
            _ if !rop.uses_pattern() => Color::BLACK,
            Brush::Null => return None,
            Brush::Solid(color) => color,
            Brush::Hatch(hatch, color) if hatch.is_inked(x, y) => color,
            Brush::Hatch(..) => self.gap_color()?,
            Brush::Pattern(tile) => {
                let (x, y) =
                    (x.checked_rem_euclid(tile.width().into())?, y.checked_rem_euclid(tile.height().into())?);
                tile.pixel(x as i32, y as i32)?.0
            }
        };
        Some(color.0)
    }
}

/// Areas and points given to these are inside the view's clip.
impl DeviceContext<'_> {
    /// Gives each run of `area` that is inside the clip region, with its first pixel's place.
    #[inline(always)]
    fn for_each_run(&mut self, area: Rect, mut write: impl FnMut(&State<'_>, Point, &mut [u16])) {
        for piece in pieces(&self.state.clip, area) {
            for y in piece.y..piece.bottom() {
                write(&self.state, Point::new(piece.x, y), self.device.run(piece.x, y, piece.width as usize));
            }
        }
    }

    /// Combines a brush with an area. `rop` must not use a source.
    pub(crate) fn paint(&mut self, area: Rect, brush: Brush<'_>, rop: Rop3) {
        match (brush, rop) {
            (Brush::Solid(color), Rop3::PAT_COPY) => self.for_each_run(area, |_, _, run| run.fill(color.0)),
            _ => self.for_each_run(area, |state, at, run| {
                for (pixel, x) in run.iter_mut().zip(at.x..) {
                    if let Some(pattern) = state.pattern(brush, rop, x, at.y) {
                        *pixel = rop.apply(pattern, 0, *pixel);
                    }
                }
            }),
        }
    }

    /// Combines a colour with one pixel. `rop` must not use a source.
    #[inline(always)]
    pub(crate) fn plot(&mut self, at: Point, color: Color, rop: Rop3) {
        if self.state.clip.as_ref().is_none_or(|region| region.contains(at)) {
            let pixel = &mut self.device.pixels[self.device.index(at.x, at.y)];
            *pixel = if rop == Rop3::PAT_COPY { color.0 } else { rop.apply(color.0, 0, *pixel) };
        }
    }

    /// Lays a translucent colour over an area.
    pub(crate) fn veil(&mut self, area: Rect, color: Color, opacity: u8) {
        self.for_each_run(area, |_, _, run| {
            run.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color.0, opacity));
        });
    }

    /// Sets a glyph's ink.
    #[inline]
    pub(crate) fn stamp(&mut self, glyph: &Glyph<'_>, color: Color) {
        glyph.for_each_band(|top, columns, shift, mask| {
            for (&column, x) in columns.iter().zip(glyph.area().x..) {
                let mut ink = u32::from(column) >> shift & mask;
                while ink != 0 {
                    self.plot(Point::new(x, top + ink.trailing_zeros() as i32), color, Rop3::PAT_COPY);
                    ink &= ink - 1;
                }
            }
        });
    }

    /// Combines source pixels and the selected brush with part of a row.
    pub(super) fn combine_span(&mut self, span: &Span<'_>, rop: Rop3) {
        self.for_each_run(area_of(span), |state, at, run| {
            let sources = &span.colors[(at.x - span.x) as usize..];
            for ((pixel, &source), x) in run.iter_mut().zip(sources).zip(at.x..) {
                if let Some(pattern) = state.pattern(state.brush, rop, x, at.y) {
                    *pixel = rop.apply(pattern, source, *pixel);
                }
            }
        });
    }

    /// Copies, keys or blends a bitmap onto the device.
    pub(crate) fn transfer(&mut self, blit: &Blit<'_>) {
        let (area, sprite) = (blit.area(), blit.sprite);
        let is_copy = sprite.mix == Mix::COPY && sprite.alpha().is_none() && self.state.clip.is_none();
        let Some(walk) = blit.plain().filter(|_| is_copy) else {
            return blit.for_each_span(|span| self.transfer_span(span));
        };
        // Rows that follow each other on both sides are one long row.
        let is_one_run = walk.stride == area.width as isize && area.width == self.device.area.width;
        let (length, count) =
            if is_one_run { (area.width * area.height, 1) } else { (area.width, area.height) };
        for down in 0..count {
            let (start, run) =
                (walk.row(down as usize), self.device.run(area.x, area.y + down, length as usize));
            match sprite.bitmap.colors {
                Colors::Rgb565(pixels) => run.copy_from_slice(&pixels[start..][..run.len()]),
                _ => sprite.bitmap.colors.read(start, run),
            }
        }
    }

    /// Copies, keys or blends source pixels onto part of a row.
    pub(crate) fn transfer_span(&mut self, span: &Span<'_>) {
        self.for_each_run(area_of(span), |_, at, run| {
            let skipped = (at.x - span.x) as usize;
            let colors = &span.colors[skipped..][..run.len()];
            mix(run, colors, span.alpha.map(|alpha| &alpha[skipped..][..colors.len()]), span.mix);
        });
    }
}

#[inline(always)]
fn area_of(span: &Span<'_>) -> Rect {
    Rect::new(span.x, span.y, span.colors.len() as i32, 1)
}

#[inline(always)]
fn mix(run: &mut [u16], colors: &[u16], alpha: Option<&[u8]>, mix: Mix) {
    match (alpha, mix) {
        (None, Mix::COPY) => run.copy_from_slice(colors),
        (None, Mix { key: Some(key), dest_key: None, opacity: u8::MAX }) => {
            for (pixel, &color) in run.iter_mut().zip(colors) {
                let keep = u16::from(color == key.0).wrapping_neg();
                *pixel = color ^ (color ^ *pixel) & keep;
            }
        }
        (None, Mix { key: None, dest_key: None, opacity }) => {
            run.iter_mut().zip(colors).for_each(|(pixel, &color)| *pixel = blend(*pixel, color, opacity));
        }
        (Some(alpha), Mix { key: None, dest_key: None, opacity }) => {
            for ((pixel, &color), &alpha) in run.iter_mut().zip(colors).zip(alpha) {
                *pixel = blend(*pixel, color, fade(alpha, opacity));
            }
        }
        (_, Mix { key, dest_key, opacity }) => {
            for (index, (pixel, &color)) in run.iter_mut().zip(colors).enumerate() {
                let is_kept = key == Some(Color(color)) || dest_key.is_some_and(|key| key.0 != *pixel);
                match alpha.map_or(opacity, |alpha| fade(alpha[index], opacity)) {
                    _ if is_kept => {}
                    0 => {}
                    u8::MAX => *pixel = color,
                    opacity => *pixel = blend(*pixel, color, opacity),
                }
            }
        }
    }
}

/// [`Color::blend`] in two lanes: red and blue share a 32-bit word, 16 bits apart, and green has its own.
#[inline(always)]
fn blend(below: u16, top: u16, opacity: u8) -> u16 {
    let over = u32::from(weight(opacity));
    let lanes = |split: fn(u32) -> u32, half: u32| {
        (split(top.into()) * over + split(below.into()) * (256 - over) + half) >> 8
    };
    let red_blue = lanes(|color| (color & 0xF800) << 5 | color & 0x1F, 0x0080_0080);
    let green = lanes(|color| color & 0x07E0, 128 << 5);
    (red_blue >> 5 & 0xF800 | green & 0x07E0 | red_blue & 0x1F) as u16
}
