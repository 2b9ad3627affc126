//! Shapes that are filled with the brush and outlined with the pen.

use core::ops::Range;

use crate::curves::Rounded;
use crate::{Brush, DeviceContext, FillMode, PenStyle};
use gx_core::backend::polygon_runs;
use gx_core::{Point, Rect, Size};

/// A corner up to this many pixels across is square.
const SQUARE_CORNER: i32 = 2;

/// The pen is centred on the first and last row and column of `rect`, and the brush fills what is left inside. With
/// the null pen the brush fills `rect` less its last row and column, as in GDI. An empty `rect` draws nothing.
impl DeviceContext<'_> {
    /// Draws a rectangle.
    pub fn rectangle(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        let (first, last) = (Point::new(rect.x, rect.y), Point::new(rect.right() - 1, rect.bottom() - 1));
        let width = if self.state.pen.style == PenStyle::Null { 0 } else { self.state.pen.width };
        let (start, end) =
            (first.translate(width - width / 2, width - width / 2), last.translate(-width / 2, -width / 2));
        self.fill(self.view.clip().within(start.x, start.y, end.x, end.y));
        self.outline(&[Point::new(last.x, first.y), first, Point::new(first.x, last.y), last]);
    }

    /// Draws a rectangle whose corners are the quarters of an ellipse of the size `corner`.
    pub fn round_rect(&mut self, rect: Rect, corner: Size) {
        if corner.width.min(corner.height) <= SQUARE_CORNER {
            self.rectangle(rect);
        } else {
            self.rounded(Rounded::new(rect, corner));
        }
    }

    /// Draws an ellipse. With a pen of width 1 it has the pixels of
    /// [`fill_ellipse`](gx_core::GXGraphics::fill_ellipse) and [`draw_ellipse`](gx_core::GXGraphics::draw_ellipse).
    pub fn ellipse(&mut self, rect: Rect) {
        self.rounded(Rounded::new(rect, rect.size()));
    }

    /// Fills a polygon by the [`FillMode`], with the edges of [`fill_polygon`](gx_core::GXGraphics::fill_polygon),
    /// and then outlines it.
    pub fn polygon(&mut self, points: &[Point]) {
        if points.len() < 2 {
            return;
        }
        let (mode, area) = (self.state.fill_mode, self.clip_box());
        let is_inside =
            |winding: i32| if mode == FillMode::Winding { winding != 0 } else { winding % 2 != 0 };
        polygon_runs(points.iter().copied(), area, is_inside, |run| self.fill(run));
        self.outline(points);
    }

    fn fill(&mut self, area: Rect) {
        if !matches!(self.state.brush, Brush::Null) {
            self.paint(area, self.state.brush, self.state.rop2.widen());
        }
    }

    fn fill_run(&mut self, run: Range<i32>, y: i32) {
        self.fill(Rect::new(run.start, y, run.end - run.start, 1));
    }

    fn rounded(&mut self, shape: Rounded) {
        let pen = self.state.pen;
        if shape.rect.is_empty() {
            return;
        }
        let (before, after) = (pen.width / 2, (pen.width - 1) / 2);
        let outer = if pen.style == PenStyle::Null { shape.grown(0, -1) } else { shape.grown(before, after) };
        let (area, odometer) = (outer.rect.intersection(self.clip_box()), shape.odometer());
        for y in area.y..area.bottom() {
            let whole = outer.run(y, area);
            let inside = match (pen.style, pen.width) {
                (PenStyle::Null, _) => whole.clone(),
                (_, 1) => shape.interior_run(y, area),
                _ => shape.grown(-after - 1, -before - 1).run(y, area),
            };
            for at in whole.filter(|x| !inside.contains(x)).map(|x| Point::new(x, y)) {
                self.touch(at, pen.is_down(odometer(at)));
            }
            self.fill_run(inside, y);
        }
    }
}
