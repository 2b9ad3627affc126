//! Turns each job into calls on a `DrawTarget`.

use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor, Size};
use embedded_graphics::primitives::Rectangle;

use crate::backend::{Blit, Fill, Line, Mix, Span, Text, View};
use crate::bitmap::Colors;
use crate::color::{fade, weight};
use crate::{Color, GXGraphics};

/// The most pixels that are read, mixed and written back at a time.
const CHUNK: usize = 64;

pub(super) struct TargetGraphics<'a, D: DrawTarget> {
    target: &'a mut D,
    view: View,
    outcome: Result<(), D::Error>,
}

impl<'a, D: DrawTarget<Color = Rgb565> + GetPixel<Color = Rgb565>> TargetGraphics<'a, D> {
    pub(super) fn run(
        target: &'a mut D,
        view: View,
        scene: &mut dyn FnMut(&mut dyn GXGraphics),
    ) -> Result<(), D::Error> {
        let mut graphics = Self { target, view, outcome: Ok(()) };
        scene(&mut graphics);
        graphics.outcome
    }

    /// Drawing calls cannot fail, so the first error is kept for the end and stops all later writes.
    #[inline(always)]
    fn send(&mut self, write: impl FnOnce(&mut D) -> Result<(), D::Error>) {
        if self.outcome.is_ok() {
            self.outcome = write(self.target);
        }
    }

    #[inline(always)]
    fn copy(&mut self, area: Rectangle, colors: &[u16]) {
        self.send(|target| target.fill_contiguous(&area, colors.iter().map(|&bits| Color(bits).into())));
    }

    /// Sends each run between key pixels, and so needs no reading.
    fn copy_keyed(&mut self, span: &Span<'_>, key: Color) {
        let mut x = span.x;
        for run in span.colors.split(|&bits| bits == key.0) {
            if !run.is_empty() {
                self.copy(row(x, span.y, run.len()), run);
            }
            x += run.len() as i32 + 1;
        }
    }

    /// Reads part of a row, passes each pixel and its number through `mix`, and writes it back.
    #[inline(always)]
    fn rewrite(&mut self, x: i32, y: i32, length: usize, mix: impl Fn(usize, Rgb565) -> Rgb565) {
        let mut buffer = [Rgb565::BLACK; CHUNK];
        for start in (0..length).step_by(CHUNK) {
            let (x, mixed) = (x + start as i32, &mut buffer[..CHUNK.min(length - start)]);
            for (index, pixel) in mixed.iter_mut().enumerate() {
                let below = self.target.pixel(Point::new(x + index as i32, y)).unwrap_or_default();
                *pixel = mix(start + index, below);
            }
            self.send(|target| target.fill_contiguous(&row(x, y, mixed.len()), mixed.iter().copied()));
        }
    }

    /// Handles every span that depends on what is below it.
    fn mix(&mut self, span: &Span<'_>) {
        let Span { x, y, colors, alpha, mix: Mix { key, dest_key, opacity } } = *span;
        self.rewrite(x, y, colors.len(), |index, below| {
            let color = Color(colors[index]);
            if key == Some(color) || dest_key.is_some_and(|key| Rgb565::from(key) != below) {
                return below;
            }
            blend(below, color.into(), alpha.map_or(opacity, |alpha| fade(alpha[index], opacity)))
        });
    }
}

impl<D: DrawTarget<Color = Rgb565> + GetPixel<Color = Rgb565>> GXGraphics for TargetGraphics<'_, D> {
    #[inline]
    fn view(&self) -> &View {
        &self.view
    }

    #[inline]
    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    #[inline]
    fn write_span(&mut self, span: &Span<'_>) {
        match (span.alpha, span.mix) {
            (None, Mix::COPY) => self.copy(row(span.x, span.y, span.colors.len()), span.colors),
            (None, Mix { key: Some(key), dest_key: None, opacity: u8::MAX }) => self.copy_keyed(span, key),
            _ => self.mix(span),
        }
    }

    fn write_fill(&mut self, &Fill { area, color, opacity }: &Fill) {
        let color = Rgb565::from(color);
        if opacity == u8::MAX {
            return self.send(|target| target.fill_solid(&area.into(), color));
        }
        for y in area.y..area.bottom() {
            self.rewrite(area.x, y, area.width as usize, |_, below| blend(below, color, opacity));
        }
    }

    fn write_blit(&mut self, blit: &Blit<'_>) {
        let (area, sprite) = (blit.area(), blit.sprite);
        let is_copy = sprite.mix == Mix::COPY && sprite.alpha().is_none();
        let Some(walk) = blit.plain().filter(|_| is_copy) else {
            return blit.for_each_span(|span| self.write_span(span));
        };
        // Whole rows of the bitmap follow each other, and go in one call.
        let rows = if walk.stride == area.width as isize { area.height } else { 1 };
        let length = area.width as usize * rows as usize;
        for down in (0..area.height).step_by(rows as usize) {
            let part =
                Rectangle::new(Point::new(area.x, area.y + down), Size::new(area.width as u32, rows as u32));
            let start = walk.row(down as usize);
            match sprite.bitmap.colors {
                Colors::Rgb565(pixels) => self.copy(part, &pixels[start..][..length]),
                Colors::Indexed8(palette, indices) => {
                    let colors = indices[start..][..length]
                        .iter()
                        .map(|&index| Color(palette[usize::from(index)]).into());
                    self.send(|target| target.fill_contiguous(&part, colors));
                }
                _ => return blit.for_each_span(|span| self.write_span(span)),
            }
        }
    }

    fn write_line(&mut self, line: &Line) {
        let color = line.color().into();
        self.send(|target| target.draw_iter(line.points().map(|at| Pixel(at.into(), color))));
    }

    fn write_text(&mut self, text: &Text<'_>) {
        let color = text.color().into();
        for glyph in text.glyphs() {
            glyph.for_each_band(|y, columns, shift, mask| {
                let ink = Ink { columns: columns.iter(), shift, mask, x: glyph.area().x - 1, y, rest: 0 };
                self.send(|target| target.draw_iter(ink.map(|at| Pixel(at, color))));
            });
        }
    }
}

/// The inked pixels of one band of a glyph, column by column.
struct Ink<'a> {
    columns: core::slice::Iter<'a, u16>,
    shift: u32,
    mask: u32,
    x: i32,
    y: i32,
    /// The bits of column `x` that are still to come.
    rest: u32,
}

impl Iterator for Ink<'_> {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        while self.rest == 0 {
            self.rest = u32::from(*self.columns.next()?) >> self.shift & self.mask;
            self.x += 1;
        }
        let down = self.rest.trailing_zeros() as i32;
        self.rest &= self.rest - 1;
        Some(Point::new(self.x, self.y + down))
    }
}

#[inline(always)]
fn row(x: i32, y: i32, length: usize) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(length as u32, 1))
}

/// [`Color::blend`] on embedded-graphics' channels, as a step from `below` toward `top`.
#[inline(always)]
fn blend(below: Rgb565, top: Rgb565, opacity: u8) -> Rgb565 {
    let weight = weight(opacity) as i16;
    let channel = |below: u8, top: u8| {
        below.wrapping_add((((i16::from(top) - i16::from(below)) * weight + 128) >> 8) as u8)
    };
    match opacity {
        0 => below,
        u8::MAX => top,
        _ => {
            Rgb565::new(channel(below.r(), top.r()), channel(below.g(), top.g()), channel(below.b(), top.b()))
        }
    }
}
