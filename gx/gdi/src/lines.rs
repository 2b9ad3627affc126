//! Lines with the selected pen.

use crate::{DeviceContext, PenStyle};
use gx_core::Point;
use gx_core::backend::Line;

impl DeviceContext<'_> {
    /// Draws a line from the current position, which then moves to `to`.
    ///
    /// A pen of width 1 covers the pixels of [`draw_line`](gx_core::GXGraphics::draw_line), so not `to` itself.
    pub fn line_to(&mut self, to: Point) {
        let from = self.move_to(to);
        self.polyline(&[from, to]);
    }

    /// Draws a line from each point to the next. Dashes carry on round corners, and the current position stays.
    pub fn polyline(&mut self, points: &[Point]) {
        self.stroke(points.windows(2).map(|ends| (ends[0], ends[1])));
    }

    /// Strokes the points in turn and back to the first.
    pub(crate) fn outline(&mut self, points: &[Point]) {
        self.stroke(points.iter().copied().zip(points.iter().copied().cycle().skip(1)));
    }

    fn stroke(&mut self, segments: impl Iterator<Item = (Point, Point)>) {
        let pen = self.state.pen;
        if pen.style == PenStyle::Null {
            return;
        }
        if pen.width > 1 {
            return self.stroke_wide(segments);
        }
        let mut travelled = 0;
        for (from, to) in segments {
            for at in Line::new(from, to, self.view.clip(), pen.color).iter().flat_map(Line::points) {
                self.touch(at, pen.is_down(travelled + steps(from, at)));
            }
            travelled += steps(from, to);
        }
    }

    /// Paints a pixel of the pen's line, as part of a dash or of a gap.
    pub(crate) fn touch(&mut self, at: Point, is_down: bool) {
        if let Some(color) = if is_down { Some(self.state.pen.color) } else { self.state.gap_color() } {
            self.plot(at, color, self.state.rop2.widen());
        }
    }
}

/// The number of pixels in a thin line.
fn steps(from: Point, to: Point) -> u64 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).into()
}
