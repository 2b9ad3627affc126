//! The scope of a [`Blend`].

use super::Blend;
use crate::backend::{Call, Span, View};
use crate::raster::{self, Kind, TileRow};
use crate::{GXGraphics, Scope, TileLayer};

/// Graphics under a [`Blend`], which lasts until this is dropped. Every call comes down to spans.
#[must_use = "the scope ends as soon as it is dropped"]
pub struct Blended<'a> {
    inner: Scope<'a>,
    blend: Blend,
}

impl<'a> Blended<'a> {
    pub(super) fn new(inner: Scope<'a>, blend: Blend) -> Self {
        Self { inner, blend }
    }
}

impl GXGraphics for Blended<'_> {
    fn view(&self) -> &View {
        self.inner.view()
    }

    fn view_mut(&mut self) -> &mut View {
        self.inner.view_mut()
    }

    /// No tile hides another.
    fn draw_tiles(&mut self, layers: &[TileLayer<'_>]) {
        layers.chunks(1).for_each(|layer| raster::tiles(self, layer, TileRow::write));
    }

    fn write_span(&mut self, span: &Span<'_>) {
        self.inner.write_span(&Span { blend: span.blend.or(Some(self.blend)), ..*span });
    }

    fn accept(&mut self, call: &Call<'_>) -> bool {
        call.pass_on(&mut *self.inner, (Kind::Blended, self.blend))
    }
}
