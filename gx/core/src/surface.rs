//! Off-screen pictures.

use alloc::vec::Vec;
use core::cell::OnceCell;

use crate::backend::{FrameBuffer, Strip};
use crate::bitmap::pixel_count;
use crate::{Bitmap, Color, Rect, Size};

/// An off-screen picture to draw on and from. It takes two bytes of heap a pixel.
///
/// Paint it in `update` and show it in `draw`. A board notices when its pixels change.
///
/// ```
/// use gx::{Color, GXGraphics, Surface};
///
/// let mut stamp = Surface::new(2, 2);
/// stamp.graphics().clear(Color::RED);
/// let mut page = Surface::new(3, 3);
/// page.graphics().draw_bitmap(&stamp.bitmap(), 1, 1);
/// assert_eq!(page.pixel(2, 2), Some(Color::RED));
/// ```
#[derive(Clone, Debug)]
pub struct Surface {
    size: Size,
    pixels: Vec<u16>,
    /// Hashed when first needed after a change.
    id: OnceCell<u64>,
}

impl Surface {
    /// A black surface.
    ///
    /// # Panics
    /// If a side is negative or above [`Bitmap::MAX_SIDE`].
    pub fn new(width: i32, height: i32) -> Self {
        let pixels = alloc::vec![0; pixel_count(width, height)];
        Self { size: Size::new(width, height), pixels, id: OnceCell::new() }
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Draws on the surface, starting with no clip and no offset.
    pub fn graphics(&mut self) -> FrameBuffer<'_> {
        FrameBuffer::from_strip(self.strip())
    }

    /// The whole surface, for a [`Backend`](crate::backend::Backend) to render into.
    pub fn strip(&mut self) -> Strip<'_> {
        let size = self.size;
        Strip::new(size, Rect::new(0, 0, size.width, size.height), self.pixels_mut())
    }

    /// The surface as a picture to draw.
    pub fn bitmap(&self) -> Bitmap<'_> {
        let bitmap = Bitmap::new(self.size.width, self.size.height, &self.pixels);
        Bitmap { known_id: Some(*self.id.get_or_init(|| bitmap.id())), ..bitmap }
    }

    /// The colour of a pixel, or `None` outside the surface.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        Bitmap::new(self.size.width, self.size.height, &self.pixels).pixel(x, y).map(|(color, _)| color)
    }

    /// The RGB565 pixels, row by row.
    pub fn pixels(&self) -> &[u16] {
        &self.pixels
    }

    /// The RGB565 pixels, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [u16] {
        self.id.take();
        &mut self.pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GXGraphics;

    #[test]
    fn drawing_changes_the_id() {
        let mut surface = Surface::new(4, 4);
        let before = surface.bitmap().id();
        surface.graphics().set_pixel(3, 3, Color::RED);
        assert_ne!(surface.bitmap().id(), before);
    }
}
