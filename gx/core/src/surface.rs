//! Off-screen pictures.

use alloc::vec::Vec;

use crate::backend::{FrameBuffer, Strip};
use crate::bitmap::{Digests, Identity, pixel_count};
use crate::{Bitmap, Color, Rect, Size};

/// An off-screen picture to draw on and from. It takes two bytes of heap a pixel.
///
/// Paint it in `update` and show it in `draw`. It knows what has changed in it, so a board sends only that.
/// A [`PaletteSurface`](crate::PaletteSurface) takes half the memory.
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
#[derive(Debug)]
pub struct Surface {
    size: Size,
    pixels: Vec<u16>,
    digests: Digests,
}

impl Surface {
    /// A black surface.
    ///
    /// # Panics
    /// If a side is negative or above [`Bitmap::MAX_SIDE`].
    pub fn new(width: i32, height: i32) -> Self {
        let pixels = alloc::vec![0; pixel_count(width, height)];
        let size = Size::new(width, height);
        Self { size, pixels, digests: Digests::new(size) }
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Draws on the surface, starting with no clip and no offset.
    pub fn graphics(&mut self) -> FrameBuffer<'_> {
        FrameBuffer::noting(Strip::new(self.size, self.bounds(), &mut self.pixels), &self.digests)
    }

    /// The whole surface, for a [`Backend`](crate::backend::Backend) to render into.
    pub fn strip(&mut self) -> Strip<'_> {
        Strip::new(self.size, self.bounds(), self.pixels_mut())
    }

    /// The surface as a picture to draw.
    pub fn bitmap(&self) -> Bitmap<'_> {
        let bitmap = Bitmap::new(self.size.width, self.size.height, &self.pixels);
        Bitmap { identity: Identity::Blocks(&self.digests), ..bitmap }
    }

    /// The colour of a pixel, or `None` outside the surface.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        self.bitmap().pixel(x, y).map(|(color, _)| color)
    }

    /// The RGB565 pixels, row by row.
    pub fn pixels(&self) -> &[u16] {
        &self.pixels
    }

    /// The RGB565 pixels, row by row, to change. A board then compares them all, which takes it about four cycles each.
    pub fn pixels_mut(&mut self) -> &mut [u16] {
        self.digests.forget(self.bounds());
        &mut self.pixels
    }

    const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }
}

impl Clone for Surface {
    fn clone(&self) -> Self {
        Self { size: self.size, pixels: self.pixels.clone(), digests: self.digests.clone() }
    }

    /// Uses its own pixels' memory again, so a copy for undoing needs no room for a third.
    fn clone_from(&mut self, source: &Self) {
        self.pixels.clone_from(&source.pixels);
        (self.size, self.digests) = (source.size, source.digests.clone());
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
