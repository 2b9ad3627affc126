//! Clipping and translation, written once for all backends.

use crate::{Point, Rect, Size};

/// The screen size, clip and offset of a [`GXGraphics`](crate::GXGraphics). A backend stores one and never has to
/// look inside.
#[derive(Clone, Debug)]
pub struct View {
    size: Size,
    /// The widest that the clip can be: the strip, narrowed by open scopes. In screen coordinates, as is `clip`.
    limit: Rect,
    clip: Rect,
    offset: Point,
}

impl View {
    /// Lets drawing touch only `area` of a screen.
    #[inline]
    pub fn new(screen: Size, area: Rect) -> Self {
        let limit = area.intersection(Rect::new(0, 0, screen.width, screen.height));
        Self { size: screen, limit, clip: limit, offset: Point::default() }
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(crate) fn clip(&self) -> Rect {
        self.clip
    }

    #[inline]
    pub(crate) fn local_clip(&self) -> Rect {
        let Rect { x, y, width, height } = self.clip;
        Rect::new(x.saturating_sub(self.offset.x), y.saturating_sub(self.offset.y), width, height)
    }

    #[inline]
    pub(crate) fn place(&self, point: Point) -> Point {
        point.translate(self.offset.x, self.offset.y)
    }

    #[inline]
    pub(crate) fn place_rect(&self, rect: Rect) -> Rect {
        rect.translate(self.offset.x, self.offset.y)
    }

    /// The screen pixels of `rect` that can change.
    #[inline]
    pub(crate) fn visible(&self, rect: Rect) -> Rect {
        self.place_rect(rect).intersection(self.clip)
    }

    pub(crate) fn set_clip(&mut self, rect: Rect) {
        self.clip = self.place_rect(rect).intersection(self.limit);
    }

    pub(crate) fn reset_clip(&mut self) {
        self.clip = self.limit;
    }

    pub(crate) fn confine(&mut self, rect: Rect) {
        self.limit = self.visible(rect);
        self.clip = self.limit;
    }

    pub(crate) fn shift(&mut self, dx: i32, dy: i32) {
        self.limit = self.clip;
        self.offset = self.offset.translate(dx, dy);
    }
}
