//! The backends, and what it takes to write another.
//!
//! A backend is two small things: a [`GXGraphics`](crate::GXGraphics) that writes pixels, and a [`Backend`] that makes one for a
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

pub use gx_core::backend::*;
pub use gx_gapidraw::GapiDraw;
pub use gx_gdi::Gdi;
