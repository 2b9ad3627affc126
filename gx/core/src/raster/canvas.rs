//! The little of a backend that a call needs, so that the call's code is not repeated for each backend.

use core::hash::{Hash, Hasher};

use super::Kind;
use crate::backend::{Call, Fill, Span, Strip, Subject, View};
use crate::{Bitmap, GXGraphics, Rect};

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
        let arguments = &|hasher: &mut _| (kind, &arguments).hash(hasher);
        !area.is_empty() && self.accept(&Call { area, arguments, subject: Subject::Arguments })
    }

    /// The same for a call that may show any part of a bitmap.
    #[inline]
    pub(super) fn offer_textured(
        &mut self,
        area: Rect,
        kind: Kind,
        bitmap: &Bitmap<'_>,
        arguments: impl Hash,
    ) -> bool {
        if bitmap.is_dear(bitmap.bounds(), area) {
            self.offer_as_new(area)
        } else {
            self.offer(area, kind, (Whole(bitmap), arguments))
        }
    }

    /// The same for a call whose pixels cannot be told from its arguments, or only at too high a cost.
    #[inline]
    pub(super) fn offer_as_new(&mut self, area: Rect) -> bool {
        !area.is_empty() && self.accept(&Call { area, arguments: &|_| {}, subject: Subject::Unknown })
    }
}

/// Hashes as a bitmap's pixels, which are then only read if a backend asks.
struct Whole<'a>(&'a Bitmap<'a>);

impl Hash for Whole<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash_part(self.0.bounds(), state);
    }
}
