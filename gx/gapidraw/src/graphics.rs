//! Turns each job into calls on a `DrawTarget`.

use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor, Size};
use embedded_graphics::primitives::Rectangle;

use gx_core::backend::{Fill, Line, Span, Text, View};
use gx_core::{Color, GXGraphics};

/// The most pixels that are read, mixed and written back at a time.
const CHUNK: usize = 64;

pub(crate) struct TargetGraphics<'a, D: DrawTarget> {
    target: &'a mut D,
    view: View,
    outcome: Result<(), D::Error>,
}

impl<'a, D: DrawTarget<Color = Rgb565> + GetPixel<Color = Rgb565>> TargetGraphics<'a, D> {
    pub(crate) fn run(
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
        self.send(|target| {
            target.fill_contiguous(&area, colors.iter().map(|&bits| Color::from_rgb565(bits).into()))
        });
    }

    /// Sends each run between key pixels, and so needs no reading.
    fn copy_keyed(&mut self, span: &Span<'_>, key: Color) {
        let mut x = span.x();
        for run in span.colors().split(|&bits| bits == key.to_rgb565()) {
            if !run.is_empty() {
                self.copy(row(x, span.y(), run.len()), run);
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

    /// Handles keys and opacities together. The loop has no branch, so that it vectorises.
    fn mix(&mut self, span: &Span<'_>) {
        let (colors, alpha, opacity) = (span.colors(), span.alpha(), u16::from(span.opacity()));
        let (key, dest_key) = (span.key(), span.dest_key());
        let (has_key, key) = (key.is_some(), key.unwrap_or_default().to_rgb565());
        let (has_dest_key, dest_key) = (dest_key.is_some(), Rgb565::from(dest_key.unwrap_or_default()));
        self.rewrite(span.x(), span.y(), colors.len(), |start, piece| {
            let alpha = alpha.map_or(&[u8::MAX; CHUNK][..], |alpha| &alpha[start..]);
            for ((pixel, &color), &alpha) in piece.iter_mut().zip(&colors[start..]).zip(alpha) {
                let is_kept = has_key & (color == key) | has_dest_key & (*pixel != dest_key);
                let alpha = ((u16::from(alpha) * (opacity + 1)) >> 8) as u8;
                *pixel = blend(*pixel, Color::from_rgb565(color).into(), alpha * u8::from(!is_kept));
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
        match span.key() {
            None if span.is_copy() => self.copy(row(span.x(), span.y(), span.colors().len()), span.colors()),
            Some(key) if span.is_unblended() => self.copy_keyed(span, key),
            _ if span.blend().is_none() => self.mix(span),
            _ => self.rewrite(span.x(), span.y(), span.colors().len(), |start, piece| {
                piece
                    .iter_mut()
                    .zip(start..)
                    .for_each(|(pixel, at)| *pixel = span.over(at, (*pixel).into()).into());
            }),
        }
    }

    fn write_fill(&mut self, fill: &Fill) {
        let (area, color, opacity) = (fill.area(), Rgb565::from(fill.color()), fill.opacity());
        if opacity == u8::MAX {
            return self.send(|target| target.fill_solid(&area.into(), color));
        }
        for y in area.y..area.bottom() {
            self.rewrite(area.x, y, area.width as usize, |_, piece| {
                piece.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color, opacity))
            });
        }
    }

    fn write_line(&mut self, line: &Line) {
        let color = line.color().into();
        self.send(|target| target.draw_iter(line.points().map(|at| Pixel(at.into(), color))));
    }

    fn write_text(&mut self, text: &Text<'_>) {
        let color = text.color().into();
        for glyph in text.glyphs() {
            glyph.for_each_point(|at| self.send(|target| target.draw_iter([Pixel(at.into(), color)])));
        }
    }
}

#[inline(always)]
fn row(x: i32, y: i32, length: usize) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(length as u32, 1))
}

/// [`Color::blend`] on embedded-graphics' channels, as a step from `below` toward `top`.
#[inline(always)]
fn blend(below: Rgb565, top: Rgb565, opacity: u8) -> Rgb565 {
    let weight = i16::from(opacity) + i16::from(opacity >> 7);
    let channel = |below: u8, top: u8| {
        let (below, top) = (i16::from(below), i16::from(top));
        (below + (((top - below) * weight + 128) >> 8)) as u8
    };
    Rgb565::new(channel(below.r(), top.r()), channel(below.g(), top.g()), channel(below.b(), top.b()))
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use embedded_graphics::prelude::OriginDimensions;

    use super::*;
    use crate::GapiDraw;
    use gx_core::{Bitmap, Rect, Sprite};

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
        assert_eq!(log.0, [(solid, 8), (contiguous, 4), (contiguous, 4), (contiguous, 3), (contiguous, 2)]);
        assert_eq!(outcome, Err(5));
    }
}
