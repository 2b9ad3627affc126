//! The memory that a host lends to a backend.

use super::View;
use crate::{Point, Rect, Size};

/// RGB565 pixels for one rectangle of the screen, row by row. The desktop lends the whole screen, and a board a few
/// rows at a time.
#[derive(Debug)]
pub struct Strip<'a> {
    screen: Size,
    area: Rect,
    pixels: &'a mut [u16],
}

impl<'a> Strip<'a> {
    /// Uses the start of `pixels` for `area` of a screen.
    ///
    /// # Panics
    /// If `area` is not on the screen, or `pixels` is too short for it.
    #[inline]
    pub fn new(screen: Size, area: Rect, pixels: &'a mut [u16]) -> Self {
        let fits =
            |start: i32, length: i32, limit: i32| start >= 0 && length >= 0 && start <= limit.max(0) - length;
        assert!(
            fits(area.x, area.width, screen.width) && fits(area.y, area.height, screen.height),
            "a strip must be on the screen"
        );
        Self { screen, area, pixels: &mut pixels[..area.width as usize * area.height as usize] }
    }

    /// The size of the whole screen.
    #[inline]
    pub const fn screen(&self) -> Size {
        self.screen
    }

    /// The part of the screen that it holds.
    #[inline]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// The state that drawing starts from: clipped to the area, with no offset.
    #[inline]
    pub fn view(&self) -> View {
        View::new(self.screen, self.area)
    }

    /// All of its pixels.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u16] {
        self.pixels
    }

    /// All of its pixels, for as long as they were lent.
    #[inline]
    pub fn into_pixels(self) -> &'a mut [u16] {
        self.pixels
    }

    /// `length` pixels from the screen position `(x, y)` rightward.
    ///
    /// # Panics
    /// If they are not all in the area.
    #[inline]
    pub fn row_mut(&mut self, x: i32, y: i32, length: usize) -> &mut [u16] {
        assert!(self.area.contains(Point::new(x, y)), "outside the strip");
        let width = self.area.width as usize;
        &mut self.pixels[(y - self.area.y) as usize * width..][..width][(x - self.area.x) as usize..]
            [..length]
    }
}
