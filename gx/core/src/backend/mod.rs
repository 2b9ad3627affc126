//! The backends, and what it takes to write another.
//!
//! A backend is two small things: a [`GXGraphics`] that writes pixels, and a [`Backend`] that makes one for a
//! host. This one is complete:
//!
//! ```
//! use gx::backend::{Backend, Span, Strip, View};
//! use gx::{Color, GXGraphics, Rect, Surface};
//!
//! struct Plotter<'a>(Strip<'a>, View);
//!
//! impl GXGraphics for Plotter<'_> {
//!     fn view(&self) -> &View {
//!         &self.1
//!     }
//!     fn view_mut(&mut self) -> &mut View {
//!         &mut self.1
//!     }
//!     fn write_span(&mut self, span: &Span<'_>) {
//!         for (index, pixel) in self.0.row_mut(span.x(), span.y(), span.colors().len()).iter_mut().enumerate() {
//!             *pixel = span.over(index, Color::from_rgb565(*pixel)).to_rgb565();
//!         }
//!     }
//! }
//!
//! struct Plain;
//!
//! impl Backend for Plain {
//!     fn name(&self) -> &str {
//!         "plain"
//!     }
//!     fn render(&mut self, strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
//!         let view = strip.view();
//!         scene(&mut Plotter(strip, view));
//!     }
//! }
//!
//! let mut surface = Surface::new(8, 8);
//! Plain.render(surface.strip(), &mut |g| g.fill_ellipse(Rect::new(0, 0, 8, 8), Color::RED));
//! assert_eq!(surface.pixel(4, 4), Some(Color::RED));
//! ```

mod frame_buffer;
mod gapidraw;
mod gdi;
mod jobs;
mod strip;
mod view;

#[doc(hidden)]
pub use frame_buffer::InstructionSet;
pub use frame_buffer::{DisplayProperties, FrameBuffer, Gx, LayoutError, Pixels};
pub use gapidraw::GapiDraw;
pub use gdi::Gdi;
pub(crate) use jobs::Mix;
pub use jobs::{Call, Fill, Span};
pub use strip::Strip;
pub use view::View;

use crate::GXGraphics;
pub use crate::raster::{Blit, Glyph, Line, Text};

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
