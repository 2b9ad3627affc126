//! The GDI-like backend: each job becomes an operation of a device context.

use crate::{Brush, DeviceContext, Rop3};
use gx_core::GXGraphics;
use gx_core::backend::{Backend, Fill, Line, Span, Strip, Text, View};

/// The GDI-like backend, for hosts. It draws on the strip through a [`DeviceContext`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Gdi;

impl Gdi {
    /// The backend. It has no state.
    pub const fn new() -> Self {
        Self
    }
}

impl Backend for Gdi {
    fn name(&self) -> &str {
        "gdi"
    }

    fn render(&mut self, strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        scene(&mut DeviceContext::from_strip(strip));
    }
}

/// These calls obey the clip region. They neither use nor change the selected objects and modes.
impl GXGraphics for DeviceContext<'_> {
    #[inline]
    fn view(&self) -> &View {
        &self.view
    }

    #[inline]
    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    fn write_span(&mut self, span: &Span<'_>) {
        self.transfer_span(span);
    }

    fn write_fill(&mut self, fill: &Fill) {
        match fill.opacity() {
            u8::MAX => self.paint(fill.area(), Brush::Solid(fill.color()), Rop3::PAT_COPY),
            opacity => self.veil(fill.area(), fill.color(), opacity),
        }
    }

    fn write_line(&mut self, line: &Line) {
        line.points().for_each(|at| self.plot(at, line.color(), Rop3::PAT_COPY));
    }

    fn write_text(&mut self, text: &Text<'_>) {
        for glyph in text.glyphs() {
            glyph.for_each_point(|at| self.plot(at, text.color(), Rop3::PAT_COPY));
        }
    }
}
