//! Sheets of frames.

use crate::divisor::Divisor;
use crate::{Bitmap, Rect, Size, Sprite};

/// Three rows of a frame, as the converter found them. Its rows are clear above the first and from the third on,
/// and opaque from the second up to the third.
pub(crate) type Shape = [u16; 3];

/// A bitmap cut into frames of one size, numbered from 0 along each row.
///
/// ```
/// use gx::{Bitmap, GXGraphics, SpriteSheet, Surface};
///
/// let walk = SpriteSheet::new(Bitmap::new(3, 1, &[10, 20, 30]), 1, 1);
/// let mut surface = Surface::new(1, 1);
/// surface.graphics().draw_sprite(&walk.animate(0..3, 5, 12), 0, 0);
/// assert_eq!(surface.pixels(), [30]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SpriteSheet<'a> {
    bitmap: Bitmap<'a>,
    width: Divisor,
    height: Divisor,
    columns: Divisor,
    count: u32,
    /// One for each frame, or none.
    shapes: &'a [Shape],
}

impl<'a> SpriteSheet<'a> {
    /// Cuts `bitmap` into frames. Pixels left over at the right and bottom are unused.
    ///
    /// # Panics
    /// If not even one frame fits.
    pub const fn new(bitmap: Bitmap<'a>, frame_width: i32, frame_height: i32) -> Self {
        let fits = frame_width <= bitmap.width && frame_height <= bitmap.height;
        assert!(frame_width > 0 && frame_height > 0 && fits, "a sheet must hold at least one frame");
        let (columns, rows) = (bitmap.width / frame_width, bitmap.height / frame_height);
        let (width, height) = (Divisor::new(frame_width), Divisor::new(frame_height));
        Self {
            bitmap,
            width,
            height,
            columns: Divisor::new(columns),
            count: (columns * rows) as u32,
            shapes: &[],
        }
    }

    pub(crate) const fn with_shapes(self, shapes: &'a [Shape]) -> Self {
        Self { shapes, ..self }
    }

    /// The same frames of another bitmap of the same size and the same clear pixels.
    pub(crate) const fn with_bitmap(&self, bitmap: Bitmap<'a>) -> Self {
        Self { bitmap, ..*self }
    }

    /// The whole picture.
    pub const fn bitmap(&self) -> &Bitmap<'a> {
        &self.bitmap
    }

    /// The size of each frame.
    #[inline]
    pub const fn frame_size(&self) -> Size {
        Size::new(self.width.get(), self.height.get())
    }

    /// The number of frames.
    #[inline]
    pub const fn frame_count(&self) -> u32 {
        self.count
    }

    /// One frame. A number past the last wraps round.
    #[inline]
    pub const fn frame(&self, number: u32) -> Sprite<'_> {
        let number = if number < self.count { number } else { number % self.count };
        Sprite { source: self.source(number), shape: self.shape(number), ..Sprite::new(&self.bitmap) }
    }

    /// The frame to show `tick` ticks into a loop over `frames`, each of which lasts `ticks_per_frame`.
    pub fn animate(&self, frames: core::ops::Range<u32>, ticks_per_frame: u32, tick: u32) -> Sprite<'_> {
        let length = frames.end.saturating_sub(frames.start).max(1);
        self.frame(frames.start + tick / ticks_per_frame.max(1) % length)
    }

    /// Where a frame that exists is in the bitmap.
    #[inline(always)]
    pub(crate) const fn source(&self, frame: u32) -> Rect {
        let (row, Size { width, height }) = (self.columns.quotient(frame) as i32, self.frame_size());
        Rect::new((frame as i32 - row * self.columns.get()) * width, row * height, width, height)
    }

    #[inline(always)]
    pub(crate) const fn frame_sides(&self) -> (Divisor, Divisor) {
        (self.width, self.height)
    }

    #[inline(always)]
    pub(crate) const fn shape(&self, frame: u32) -> Option<&'a Shape> {
        if (frame as usize) < self.shapes.len() { Some(&self.shapes[frame as usize]) } else { None }
    }

    /// Whether there is such a frame, and all its pixels are known to be opaque.
    #[inline(always)]
    pub(crate) fn is_opaque(&self, frame: u32) -> bool {
        frame < self.count
            && match self.shape(frame) {
                Some(&[_, solid, end]) => solid == 0 && i32::from(end) == self.height.get(),
                None => !self.bitmap.has_alpha(),
            }
    }
}
