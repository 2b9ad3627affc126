//! The geometry of a rectangle with rounded corners, of which an ellipse is the roundest.

use core::ops::Range;

use gx_core::backend::ellipse_inset;
use gx_core::{Point, Rect, Size};

/// A rectangle whose corners are the quarters of an ellipse.
#[derive(Clone, Copy)]
pub(crate) struct Rounded {
    pub(crate) rect: Rect,
    corner: Size,
}

impl Rounded {
    pub(crate) fn new(rect: Rect, corner: Size) -> Self {
        Self {
            rect,
            corner: Size::new(corner.width.min(rect.width).max(1), corner.height.min(rect.height).max(1)),
        }
    }

    /// The same with its left and top moved out by `before`, and its right and bottom by `after`.
    pub(crate) fn grown(self, before: i32, after: i32) -> Self {
        let grow = |length: i32| length.saturating_add(before + after);
        let rect = Rect::new(self.rect.x, self.rect.y, grow(self.rect.width), grow(self.rect.height));
        Self::new(
            rect.translate(-before, -before),
            Size::new(grow(self.corner.width), grow(self.corner.height)),
        )
    }

    /// Its columns on row `y`, among those of `area` and one more on each side. The range may be empty.
    pub(crate) fn wider_run(self, y: i32, area: Rect) -> Range<i32> {
        let (Self { rect, corner }, row) = (self, y.saturating_sub(self.rect.y));
        if rect.is_empty() || !(0..rect.height).contains(&row) {
            return 0..0;
        }
        let from_edge = row.min(rect.height - 1 - row);
        let inset = if from_edge < corner.height / 2 {
            ellipse_inset(corner.width, corner.height, from_edge)
        } else {
            0
        };
        let column = |offset| rect.x.saturating_add(offset).clamp(area.x - 1, area.right() + 1);
        column(inset)..column(rect.width - inset)
    }

    /// Its columns on row `y`, among those of `area`. The range may be empty.
    pub(crate) fn run(self, y: i32, area: Rect) -> Range<i32> {
        let run = self.wider_run(y, area);
        run.start.max(area.x)..run.end.min(area.right())
    }

    /// The columns on row `y` whose four neighbours are all in the shape.
    pub(crate) fn interior_run(self, y: i32, area: Rect) -> Range<i32> {
        let [above, own, below] = [y - 1, y, y + 1].map(|y| self.wider_run(y, area));
        (own.start + 1).max(above.start).max(below.start)..(own.end - 1).min(above.end).min(below.end)
    }

    /// A function from a pixel of the outline to about how many pixels clockwise it is from the middle of the top.
    ///
    /// A thin curve takes a pixel for each column until it slopes at 45 degrees, and one for each row after that.
    pub(crate) fn odometer(self) -> impl Fn(Point) -> u64 {
        let Self { rect, corner } = self;
        let (across, down) = ((corner.width as u64).pow(2), (corner.height as u64).pow(2));
        let diagonal = (across + down).isqrt();
        // From the centre to where a corner slopes at 45 degrees.
        let turn_x = ((rect.width - corner.width) as u64 + across / diagonal) / 2;
        let turn_y = ((rect.height - corner.height) as u64 + down / diagonal) / 2;
        let (centre, quarter) = (rect.center(), turn_x + turn_y);
        move |at| {
            let (x, y) = (u64::from(at.x.abs_diff(centre.x)), u64::from(at.y.abs_diff(centre.y)));
            let along = if x + turn_y <= y + turn_x { x.min(quarter) } else { quarter.saturating_sub(y) };
            match (at.x >= centre.x, at.y < centre.y) {
                (true, true) => along,
                (true, false) => 2 * quarter - along,
                (false, false) => 2 * quarter + along,
                (false, true) => 4 * quarter - along,
            }
        }
    }
}
