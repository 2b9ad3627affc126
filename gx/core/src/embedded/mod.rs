//! Draws anything from the embedded-graphics ecosystem inside a game: its fonts, its primitives and its images.
//!
//! ```
//! use gx::embedded::graphics::{pixelcolor::Rgb565, prelude::*, primitives::*};
//! use gx::{Color, Surface};
//!
//! let dial = Sector::new(Point::zero(), 16, 0.0.deg(), 90.0.deg());
//! let mut surface = Surface::new(16, 16);
//! gx::embedded::draw(&mut surface.graphics(), &dial.into_styled(PrimitiveStyle::with_fill(Rgb565::RED)));
//! assert_eq!((surface.pixel(10, 10), surface.pixel(5, 5)), (Some(Color::RED), Some(Color::BLACK)));
//! ```
//!
//! It all becomes ordinary [`GXGraphics`] calls, so it obeys clips and offsets and works on every backend. A
//! drawable works out all its pixels for each strip: on a board, guard it with [`GXGraphics::is_visible`].
//!
//! embedded-graphics overflows on a large stroked triangle or polyline. A project from `pocket new` turns its
//! `overflow-checks` off, under `[profile.dev.package.embedded-graphics]`, so that it draws as in a release build.
//!
//! [`Color`], [`Point`](crate::Point) and [`Rect`] convert to and from their counterparts with `From`.

mod convert;

use core::convert::Infallible;

/// The release of embedded-graphics that this crate is built with.
pub use embedded_graphics as graphics;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{
    DrawTarget, DrawTargetExt, Drawable, IntoStorage, OriginDimensions, Pixel, Size,
};
use embedded_graphics::primitives::Rectangle;

use crate::{Bitmap, Color, GXGraphics, Rect};

/// The most pixels of an image that go in one call.
const CHUNK: usize = 64;

/// Draws a drawable of any colour type that converts to RGB565, and returns its output.
pub fn draw<D>(g: &mut dyn GXGraphics, drawable: &D) -> D::Output
where
    D: Drawable<Color: Into<Rgb565>>,
{
    let Ok(output) = drawable.draw(&mut Canvas::new(g).color_converted());
    output
}

/// A [`GXGraphics`] as a [`DrawTarget`] the size of the screen, for code that wants a target of its own.
pub struct Canvas<'a>(&'a mut dyn GXGraphics);

impl<'a> Canvas<'a> {
    /// Draws through `g`, under its clip and offset.
    pub fn new(g: &'a mut dyn GXGraphics) -> Self {
        Self(g)
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        let size = self.0.size();
        Rectangle::from(Rect::new(0, 0, size.width, size.height)).size
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb565;
    type Error = Infallible;

    /// Neighbours of one colour in a row become one fill.
    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let (mut run, mut run_color) = (Rect::EMPTY, Color::BLACK);
        for Pixel(at, color) in pixels {
            if (at.x, at.y, Color::from(color)) == (run.right(), run.y, run_color) && !run.is_empty() {
                run.width = run.width.saturating_add(1);
            } else {
                self.0.fill_rect(run, run_color);
                (run, run_color) = (Rect::new(at.x, at.y, 1, 1), color.into());
            }
        }
        self.0.fill_rect(run, run_color);
        Ok(())
    }

    /// The visible pixels become bitmaps one row high, and the rest are skipped.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let (corner, visible) = (area.top_left, Rect::from(*area).intersection(self.0.clip()));
        let (mut colors, mut taken) = (colors.into_iter(), 0);
        let mut buffer = [0; CHUNK];
        for y in visible.y..visible.bottom() {
            let first = u64::from(y.abs_diff(corner.y)) * u64::from(area.size.width)
                + u64::from(visible.x.abs_diff(corner.x));
            if first > taken {
                colors.nth(usize::try_from(first - taken - 1).unwrap_or(usize::MAX));
            }
            taken = first + visible.width as u64;
            for x in (visible.x..visible.right()).step_by(CHUNK) {
                let wanted = CHUNK.min((visible.right() - x) as usize);
                let mut length = 0;
                for (pixel, color) in buffer[..wanted].iter_mut().zip(&mut colors) {
                    *pixel = color.into_storage();
                    length += 1;
                }
                self.0.draw_bitmap(&Bitmap::new(length as i32, 1, &buffer[..length]), x, y);
                if length < wanted {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        self.0.fill_rect((*area).into(), color.into());
        Ok(())
    }

    fn clear(&mut self, color: Rgb565) -> Result<(), Infallible> {
        self.0.clear(color.into());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::*;
    use embedded_graphics::primitives::{PrimitiveStyle, Triangle};

    use super::Rgb565;
    use crate::{Color, Surface};

    #[test]
    fn a_stroked_triangle_as_large_as_the_screen_is_an_outline() {
        let triangle = Triangle::new(Point::new(2, 2), Point::new(238, 20), Point::new(100, 318));
        for width in [1, 3] {
            let mut screen = Surface::new(240, 320);
            let style = PrimitiveStyle::with_stroke(Rgb565::WHITE, width);
            super::draw(&mut screen.graphics(), &triangle.into_styled(style));
            let is_set = |(x, y)| screen.pixel(x, y) == Some(Color::WHITE);
            assert!([(2, 2), (120, 11), (169, 169), (51, 160)].into_iter().all(is_set));
            assert!(![(113, 113), (10, 300), (230, 300)].into_iter().any(is_set));
        }
    }
}
