//! Clips and offsets that undo themselves.

use core::ops::{Deref, DerefMut};

use crate::backend::View;
use crate::{GXGraphics, Rect};

/// Graphics under a further clip or offset, which lasts until this is dropped. Scopes nest.
///
/// ```
/// use gx::{Color, GXGraphics, Rect, Surface};
///
/// let mut surface = Surface::new(4, 1);
/// let g: &mut dyn GXGraphics = &mut surface.graphics();
/// g.offset(1, 0).clipped(Rect::new(0, 0, 2, 1)).clear(Color::WHITE);
/// g.set_pixel(0, 0, Color::BLUE);
/// assert_eq!(surface.pixels(), [0x001F, 0xFFFF, 0xFFFF, 0]);
/// ```
#[must_use = "the scope ends as soon as it is dropped"]
pub struct Scope<'a> {
    graphics: &'a mut (dyn GXGraphics + 'a),
    outer: View,
}

impl dyn GXGraphics + '_ {
    /// Draws only within `rect` as well as the present clip. [`set_clip`](GXGraphics::set_clip) cannot undo it.
    pub fn clipped(&mut self, rect: Rect) -> Scope<'_> {
        let outer = self.view().clone();
        self.view_mut().confine(rect);
        Scope { graphics: self, outer }
    }

    /// Moves all drawing by `(dx, dy)` more. Offsets add up, and are added to coordinates, with saturation.
    ///
    /// The present clip stays where it is on the screen, and [`set_clip`](GXGraphics::set_clip) cannot undo it.
    pub fn offset(&mut self, dx: i32, dy: i32) -> Scope<'_> {
        let outer = self.view().clone();
        self.view_mut().shift(dx, dy);
        Scope { graphics: self, outer }
    }
}

impl<'a> Deref for Scope<'a> {
    type Target = dyn GXGraphics + 'a;

    fn deref(&self) -> &Self::Target {
        self.graphics
    }
}

impl DerefMut for Scope<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.graphics
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        self.graphics.view_mut().clone_from(&self.outer);
    }
}
