//! A strip as an embedded-graphics target that can be read back.

use core::convert::Infallible;

use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Dimensions, DrawTarget, IntoStorage, Pixel, Point};
use embedded_graphics::primitives::Rectangle;

use gx_core::backend::Strip;
use gx_core::{Color, Rect};

/// Takes screen coordinates. Only this backend draws on it, so every area is already inside it.
pub(crate) struct StripTarget<'a> {
    area: Rect,
    pixels: &'a mut [u16],
}

impl<'a> StripTarget<'a> {
    pub(crate) fn new(strip: Strip<'a>) -> Self {
        Self { area: strip.area(), pixels: strip.into_pixels() }
    }

    #[inline(always)]
    fn index(&self, at: Point) -> usize {
        (at.y - self.area.y) as usize * self.area.width as usize + (at.x - self.area.x) as usize
    }

    /// Where `area` starts, and the length and number of its runs. Whole rows follow each other as one run.
    #[inline(always)]
    fn runs(&self, area: &Rectangle) -> (usize, usize, usize) {
        let (width, height) = (area.size.width as usize, area.size.height as usize);
        let (length, count) =
            if width == self.area.width as usize { (width * height, 1) } else { (width, height) };
        (self.index(area.top_left), length, count)
    }
}

impl Dimensions for StripTarget<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.area.into()
    }
}

impl GetPixel for StripTarget<'_> {
    type Color = Rgb565;

    #[inline(always)]
    fn pixel(&self, at: Point) -> Option<Rgb565> {
        self.pixels.get(self.index(at)).map(|&bits| Color::from_rgb565(bits).into())
    }
}

impl DrawTarget for StripTarget<'_> {
    type Color = Rgb565;
    type Error = Infallible;

    #[inline(always)]
    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            self.pixels[self.index(at)] = color.into_storage();
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let (start, length, count) = self.runs(area);
        if count == 1 {
            // Given by value, an iterator over a slice makes this loop a block copy.
            store(&mut self.pixels[start..][..length], colors.into_iter());
        } else {
            let mut colors = colors.into_iter();
            for row in self.pixels[start..].chunks_mut(self.area.width as usize).take(count) {
                store(&mut row[..length], &mut colors);
            }
        }
        Ok(())
    }

    #[inline]
    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        let (start, length, count) = self.runs(area);
        for row in 0..count {
            self.pixels[start + row * self.area.width as usize..][..length].fill(color.into_storage());
        }
        Ok(())
    }
}

#[inline(always)]
fn store(run: &mut [u16], colors: impl Iterator<Item = Rgb565>) {
    for (pixel, color) in run.iter_mut().zip(colors) {
        *pixel = color.into_storage();
    }
}
