//! The writing of pixels, through the clip region. Every call of a device context ends here.

use crate::context::State;
use crate::{Brush, DeviceContext, Region, Rop3};
use gx_core::backend::{Span, Strip};
use gx_core::{Color, Point, Rect};

/// The pixels of a device context.
#[derive(Debug)]
pub(crate) struct Device<'a> {
    area: Rect,
    pixels: &'a mut [u16],
}

impl<'a> Device<'a> {
    pub(crate) fn new(strip: Strip<'a>) -> Self {
        Self { area: strip.area(), pixels: strip.into_pixels() }
    }

    pub(crate) const fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn pixel(&self, at: Point) -> Option<Color> {
        self.area.contains(at).then(|| Color::from_rgb565(self.pixels[self.index(at.x, at.y)]))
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
pub(crate) fn pieces(clip: &Option<Region>, area: Rect) -> impl Iterator<Item = Rect> {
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
        Some(color.to_rgb565())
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
            (Brush::Solid(color), Rop3::PAT_COPY) => {
                self.for_each_run(area, |_, _, run| run.fill(color.to_rgb565()))
            }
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
            *pixel = if rop == Rop3::PAT_COPY {
                color.to_rgb565()
            } else {
                rop.apply(color.to_rgb565(), 0, *pixel)
            };
        }
    }

    /// Lays a translucent colour over an area.
    pub(crate) fn veil(&mut self, area: Rect, color: Color, opacity: u8) {
        self.for_each_run(area, |_, _, run| {
            run.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color.to_rgb565(), opacity));
        });
    }

    /// Combines source pixels and the selected brush with part of a row.
    pub(crate) fn combine_span(&mut self, span: &Span<'_>, rop: Rop3) {
        self.for_each_run(area_of(span), |state, at, run| {
            let sources = &span.colors()[(at.x - span.x()) as usize..];
            for ((pixel, &source), x) in run.iter_mut().zip(sources).zip(at.x..) {
                if let Some(pattern) = state.pattern(state.brush, rop, x, at.y) {
                    *pixel = rop.apply(pattern, source, *pixel);
                }
            }
        });
    }

    /// Copies, keys or blends source pixels onto part of a row.
    pub(crate) fn transfer_span(&mut self, span: &Span<'_>) {
        self.for_each_run(area_of(span), |_, at, run| mix(run, span, (at.x - span.x()) as usize));
    }
}

#[inline(always)]
fn area_of(span: &Span<'_>) -> Rect {
    Rect::new(span.x(), span.y(), span.colors().len() as i32, 1)
}

/// Lays a span's pixels on `run`, leaving out the first `skipped`.
#[inline(always)]
fn mix(run: &mut [u16], span: &Span<'_>, skipped: usize) {
    let (colors, opacity) = (&span.colors()[skipped..][..run.len()], span.opacity());
    match (span.alpha(), span.key(), span.dest_key(), span.blend()) {
        _ if span.is_copy() => run.copy_from_slice(colors),
        (_, Some(key), ..) if span.is_unblended() => {
            for (pixel, &color) in run.iter_mut().zip(colors) {
                let keep = u16::from(color == key.to_rgb565()).wrapping_neg();
                *pixel = color ^ (color ^ *pixel) & keep;
            }
        }
        (None, None, None, None) => {
            run.iter_mut().zip(colors).for_each(|(pixel, &color)| *pixel = blend(*pixel, color, opacity));
        }
        (Some(alpha), None, None, None) if opacity == u8::MAX => {
            for ((pixel, &color), &alpha) in run.iter_mut().zip(colors).zip(&alpha[skipped..]) {
                *pixel = blend(*pixel, color, alpha);
            }
        }
        _ => {
            for (pixel, index) in run.iter_mut().zip(skipped..) {
                *pixel = span.over(index, Color::from_rgb565(*pixel)).to_rgb565();
            }
        }
    }
}

/// [`Color::blend`] in two lanes: red and blue share a 32-bit word, 16 bits apart, and green has its own.
#[inline(always)]
fn blend(below: u16, top: u16, opacity: u8) -> u16 {
    let over = u32::from(opacity) + u32::from(opacity >> 7);
    let lanes = |split: fn(u32) -> u32, half: u32| {
        (split(top.into()) * over + split(below.into()) * (256 - over) + half) >> 8
    };
    let red_blue = lanes(|color| (color & 0xF800) << 5 | color & 0x1F, 0x0080_0080);
    let green = lanes(|color| color & 0x07E0, 128 << 5);
    (red_blue >> 5 & 0xF800 | green & 0x07E0 | red_blue & 0x1F) as u16
}
