//! The block transfers.

use crate::{DeviceContext, Rop3};
use gx_core::backend::{Span, View};
use gx_core::{Bitmap, Color, GXGraphics, Point, Rect, Sprite};

/// A transfer takes the nearest source pixel, by the rule of [`Sprite`], and leaves alone any pixel whose source is
/// outside the bitmap. To move pixels within one surface, transfer from a clone of it.
impl DeviceContext<'_> {
    /// Combines the selected brush with `rect`. An operation that needs a source draws nothing.
    pub fn pat_blt(&mut self, rect: Rect, rop: Rop3) {
        if !rop.uses_source() {
            self.paint(rect.intersection(self.view.clip()), self.state.brush, rop);
        }
    }

    /// Combines the pixels of `source` from `from` on, and the selected brush, with `rect`. Alpha is ignored.
    pub fn bit_blt(&mut self, rect: Rect, source: &Bitmap<'_>, from: Point, rop: Rop3) {
        self.stretch_blt(rect, source, Rect { x: from.x, y: from.y, ..rect }, rop);
    }

    /// [`bit_blt`](Self::bit_blt) from a rectangle of any size.
    ///
    /// As in GDI, a negative length counts back from its corner, so a pair with opposite signs mirrors the picture.
    pub fn stretch_blt(&mut self, rect: Rect, source: &Bitmap<'_>, from: Rect, rop: Rop3) {
        let (mirror_x, mirror_y) =
            ((rect.width < 0) != (from.width < 0), (rect.height < 0) != (from.height < 0));
        let (rect, from) = (forward(rect), forward(from));
        let sprite = fitted(source, from, rect).opaque().mirror_x(mirror_x).mirror_y(mirror_y);
        if rop == Rop3::SRC_COPY {
            self.draw_sprite(&sprite, rect.x, rect.y);
        } else if rop.uses_source() {
            Combiner { context: self, rop }.draw_sprite(&sprite, rect.x, rect.y);
        } else {
            self.pat_blt(rect, rop);
        }
    }

    /// Copies `from` of `source` to `rect`, leaving out pixels of the colour `key`. Alpha is ignored.
    pub fn transparent_blt(&mut self, rect: Rect, source: &Bitmap<'_>, from: Rect, key: Color) {
        self.draw_sprite(&fitted(source, from, rect).opaque().key(key), rect.x, rect.y);
    }

    /// Lays `from` of `source` over `rect` by [`Color::blend`], using the bitmap's own alpha too if it has one.
    pub fn alpha_blend(&mut self, rect: Rect, source: &Bitmap<'_>, from: Rect, opacity: u8) {
        self.draw_sprite(&fitted(source, from, rect).opacity(opacity), rect.x, rect.y);
    }
}

fn fitted<'a>(source: &'a Bitmap<'a>, from: Rect, to: Rect) -> Sprite<'a> {
    Sprite::new(source).source(from).stretch(to.width, to.height)
}

/// The same pixels, with no negative length.
fn forward(rect: Rect) -> Rect {
    let back = |length: i32| if length < 0 { length + 1 } else { 0 };
    Rect { width: rect.width.saturating_abs(), height: rect.height.saturating_abs(), ..rect }
        .translate(back(rect.width), back(rect.height))
}

/// Puts a sprite's spans through a raster operation.
struct Combiner<'c, 'a> {
    context: &'c mut DeviceContext<'a>,
    rop: Rop3,
}

impl GXGraphics for Combiner<'_, '_> {
    fn view(&self) -> &View {
        self.context.view()
    }

    fn view_mut(&mut self) -> &mut View {
        self.context.view_mut()
    }

    fn write_span(&mut self, span: &Span<'_>) {
        self.context.combine_span(span, self.rop);
    }
}
