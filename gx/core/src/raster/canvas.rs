//! The little of a backend that a call needs, so that the call's code is not repeated for each backend.

use core::hash::Hash;

use super::Kind;
use crate::backend::{Call, Fill, Span, Strip, View};
use crate::{GXGraphics, Rect};

/// The methods of [`GXGraphics`] with the same names.
///
/// Every method of a trait that is used as `dyn` is linked, whether or not it is called. So the argument of a large
/// call carries the function that draws it on a `Canvas`, and a game that never makes one does not pay for it.
pub(crate) trait Canvas {
    fn view(&self) -> &View;
    fn accept(&mut self, call: &Call<'_>) -> bool;
    fn lend(&mut self, area: Rect, is_covered: bool) -> Option<Strip<'_>>;
    fn write_span(&mut self, span: &Span<'_>);
    fn write_fill(&mut self, fill: &Fill);
}

/// Any graphics as a [`Canvas`].
pub(crate) struct Through<'a, G: ?Sized>(pub(crate) &'a mut G);

impl<G: GXGraphics + ?Sized> Canvas for Through<'_, G> {
    fn view(&self) -> &View {
        self.0.view()
    }

    fn accept(&mut self, call: &Call<'_>) -> bool {
        self.0.accept(call)
    }

    fn lend(&mut self, area: Rect, is_covered: bool) -> Option<Strip<'_>> {
        self.0.lend(area, is_covered)
    }

    fn write_span(&mut self, span: &Span<'_>) {
        self.0.write_span(span);
    }

    fn write_fill(&mut self, fill: &Fill) {
        self.0.write_fill(fill);
    }
}

impl dyn Canvas + '_ {
    /// Whether a call that stays within `area` should go on to write its pixels.
    #[inline]
    pub(super) fn offer(&mut self, area: Rect, kind: Kind, arguments: impl Hash) -> bool {
        !area.is_empty()
            && self.accept(&Call { area, arguments: Some(&|hasher| (kind, &arguments).hash(hasher)) })
    }

    /// The same for a call whose pixels cannot be told from its arguments, or only at too high a cost.
    #[inline]
    pub(super) fn offer_as_new(&mut self, area: Rect) -> bool {
        !area.is_empty() && self.accept(&Call { area, arguments: None })
    }
}
