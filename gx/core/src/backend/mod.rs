//! The GX backend, and the jobs that any backend is given.

mod call;
mod frame_buffer;
mod jobs;
mod strip;
mod view;

pub use call::Call;
pub(crate) use call::Subject;
pub(crate) use frame_buffer::fill_run;
pub use frame_buffer::{DisplayProperties, FrameBuffer, Gx, InstructionSet, LayoutError, Pixels};
pub(crate) use jobs::Mix;
pub use jobs::{Fill, Span};
pub use strip::Strip;
pub use view::View;

use crate::GXGraphics;
pub use crate::raster::{Blit, Glyph, Line, Text, ellipse_inset, polygon_runs};

/// Renders scenes for a host: the desktop, a panel or the conformance kit.
pub trait Backend {
    /// A short name, as `--backend` takes it.
    fn name(&self) -> &str;

    /// Calls `scene` with graphics that start from [`Strip::view`], and leaves what it drew in `strip`.
    ///
    /// A host's scene starts by clearing, so the strip's earlier pixels need not be read. A backend may call
    /// `scene` several times, for a part of the strip each time.
    fn render(&mut self, strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics));
}
