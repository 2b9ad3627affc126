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

    /// Reads part of a row a piece at a time, lets `mix` change each piece, and writes it back. `mix` is also given
    /// the number of the piece's first pixel.
    #[inline(always)]
    fn rewrite(&mut self, x: i32, y: i32, length: usize, mix: impl Fn(usize, &mut [Rgb565])) {
        let mut buffer = [Rgb565::BLACK; CHUNK];
        for start in (0..length).step_by(CHUNK) {
            let (x, piece) = (x + start as i32, &mut buffer[..CHUNK.min(length - start)]);
            for (index, pixel) in piece.iter_mut().enumerate() {
                *pixel = self.target.pixel(Point::new(x + index as i32, y)).unwrap_or_default();
            }
            mix(start, piece);
            self.send(|target| target.fill_contiguous(&row(x, y, piece.len()), piece.iter().copied()));
        }
    }

    /// Handles every span that depends on what is below it. The loop has no branch, so that it vectorises.
    fn mix(&mut self, span: &Span<'_>) {
        let Span { x, y, colors, alpha, mix: Mix { key, dest_key, opacity } } = *span;
        let (has_key, key) = (key.is_some(), key.unwrap_or_default().0);
        let (has_dest_key, dest_key) = (dest_key.is_some(), Rgb565::from(dest_key.unwrap_or_default()));
        self.rewrite(x, y, colors.len(), |start, piece| {
            let alpha = alpha.map_or(&[u8::MAX; CHUNK][..], |alpha| &alpha[start..]);
            for ((pixel, &color), &alpha) in piece.iter_mut().zip(&colors[start..]).zip(alpha) {
                let is_kept = has_key & (color == key) | has_dest_key & (*pixel != dest_key);
                *pixel = blend(*pixel, Color(color).into(), fade(alpha, opacity) * u8::from(!is_kept));
            }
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
            self.rewrite(area.x, y, area.width as usize, |_, piece| {
                piece.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color, opacity))
            });
        }
    }

    fn write_blit(&mut self, blit: &Blit<'_>) {
        let (area, sprite) = (blit.area(), blit.sprite);
        let is_copy = sprite.mix == Mix::COPY && sprite.alpha().is_none();
        let Some(walk) = blit.plain().filter(|_| is_copy) else {
            return blit.for_each_span(|span| self.write_span(span));
        };
        // Rows that follow each other on both sides go in one call. Otherwise a target is faster a row at a time.
        let is_one_run =
            walk.stride == area.width as isize && area.width as u32 == self.target.bounding_box().size.width;
        let rows = if is_one_run { area.height } else { 1 };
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
        let (below, top) = (i16::from(below), i16::from(top));
        (below + (((top - below) * weight + 128) >> 8)) as u8
    };
    Rgb565::new(channel(below.r(), top.r()), channel(below.g(), top.g()), channel(below.b(), top.b()))
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use embedded_graphics::prelude::OriginDimensions;

    use super::*;
    use crate::backend::GapiDraw;
    use crate::{Bitmap, Rect, Sprite};

    /// Notes each call and its number of pixels, and fails from the fifth on.
    struct Log(Vec<(&'static str, usize)>);

    impl Log {
        fn note(&mut self, call: &'static str, pixels: usize) -> Result<(), usize> {
            self.0.push((call, pixels));
            if self.0.len() < 5 { Ok(()) } else { Err(self.0.len()) }
        }
    }

    impl OriginDimensions for Log {
        fn size(&self) -> Size {
            Size::new(4, 2)
        }
    }

    impl GetPixel for Log {
        type Color = Rgb565;

        fn pixel(&self, _: Point) -> Option<Rgb565> {
            panic!("only blends read the target")
        }
    }

    impl DrawTarget for Log {
        type Color = Rgb565;
        type Error = usize;

        fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), usize> {
            self.note("draw_iter", pixels.into_iter().count())
        }

        fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
            &mut self,
            _: &Rectangle,
            colors: I,
        ) -> Result<(), usize> {
            self.note("fill_contiguous", colors.into_iter().count())
        }

        fn fill_solid(&mut self, area: &Rectangle, _: Rgb565) -> Result<(), usize> {
            self.note("fill_solid", (area.size.width * area.size.height) as usize)
        }
    }

    #[test]
    fn it_uses_the_bulk_calls_and_stops_at_the_first_error() {
        let (mut log, bitmap) = (Log(Vec::new()), Bitmap::new(4, 2, &[0, 1, 1, 1, 1, 1, 0, 0]));
        let outcome = GapiDraw::new().draw_on(&mut log, &mut |g| {
            g.clear(Color::RED);
            g.draw_bitmap(&bitmap, 0, 0);
            g.draw_sprite(&Sprite::new(&bitmap).key(Color::BLACK), 0, 0);
            g.draw_rect(Rect::new(0, 0, 4, 2), Color::RED);
        });
        let (solid, contiguous) = ("fill_solid", "fill_contiguous");
        assert_eq!(log.0, [(solid, 8), (contiguous, 8), (contiguous, 3), (contiguous, 2), (solid, 4)]);
        assert_eq!(outcome, Err(5));
    }
}
