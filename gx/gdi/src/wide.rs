//! Lines from a pen wider than a pixel. Each is a band with a disc at both ends.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use crate::curves::Rounded;
use crate::{DeviceContext, Pen, PenStyle};
use gx_core::{Point, Rect};

/// Lines that fit on the stack.
const INLINE_LINES: usize = 4;

/// What the pen does to a pixel. Where lines overlap, the greater wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Untouched,
    Gap,
    Ink,
}

struct WideLine {
    from: Point,
    to: Point,
    /// How far the pen had come at `from`, and how much further it is to `to`, in pixels.
    travelled: u64,
    length: u64,
    /// The pen's width times the exact length, rounded down.
    girth: i128,
}

impl DeviceContext<'_> {
    pub(crate) fn stroke_wide(&mut self, segments: impl Iterator<Item = (Point, Point)>) {
        let (pen, clip) = (self.state.pen, self.clip_box());
        let (mut lines, mut area, mut travelled) =
            (SmallVec::<[WideLine; INLINE_LINES]>::new(), Rect::EMPTY, 0);
        for (from, to) in segments {
            let square = u128::from(from.x.abs_diff(to.x)).pow(2) + u128::from(from.y.abs_diff(to.y)).pow(2);
            let (length, girth) =
                (square.isqrt() as u64, (square * (pen.width as u128).pow(2)).isqrt() as i128);
            let line = WideLine { from, to, travelled, length, girth };
            travelled += length;
            let reach = line.bounds(pen, clip);
            if !reach.is_empty() {
                area = area.union(reach);
                lines.push(line);
            }
        }
        let mut marks = Vec::new();
        for y in area.y..area.bottom() {
            marks.resize(area.width as usize, Mark::Untouched);
            for line in &lines {
                for x in line.runs(pen, area, y).into_iter().flatten() {
                    let is_down = pen.style == PenStyle::Solid || pen.is_down(line.distance_at(pen, x, y));
                    let mark = &mut marks[(x - area.x) as usize];
                    *mark = (*mark).max(if is_down { Mark::Ink } else { Mark::Gap });
                }
            }
            for (mark, x) in marks.drain(..).zip(area.x..).filter(|&(mark, _)| mark != Mark::Untouched) {
                self.touch(Point::new(x, y), mark == Mark::Ink);
            }
        }
    }
}

impl WideLine {
    /// The part of `clip` that it may reach.
    fn bounds(&self, pen: Pen, clip: Rect) -> Rect {
        let (Self { from, to, .. }, half) = (self, pen.width / 2);
        let first = Point::new(from.x.min(to.x), from.y.min(to.y)).translate(-half, -half);
        let end = Point::new(from.x.max(to.x), from.y.max(to.y)).translate(half + 1, half + 1);
        clip.within(first.x, first.y, end.x, end.y)
    }

    fn direction(&self) -> (i128, i128) {
        (i128::from(self.to.x) - i128::from(self.from.x), i128::from(self.to.y) - i128::from(self.from.y))
    }

    /// The way from the pen's centre at `from` to a pixel, in half pixels. An even pen's centre is on a corner.
    fn offset(&self, pen: Pen, x: i32, y: i32) -> (i128, i128) {
        let halves =
            |pixel: i32, start: i32| 2 * (i128::from(pixel) - i128::from(start)) + i128::from(!pen.width & 1);
        (halves(x, self.from.x), halves(y, self.from.y))
    }

    /// The columns of `area` that its two discs and its band cover on a row.
    fn runs(&self, pen: Pen, area: Rect, y: i32) -> [Range<i32>; 3] {
        if !self.bounds(pen, area).intersects(Rect { y, height: 1, ..area }) {
            return [0..0, 0..0, 0..0];
        }
        let disc = |centre: Point| {
            let rect =
                Rect::new(centre.x, centre.y, pen.width, pen.width).translate(-pen.width / 2, -pen.width / 2);
            Rounded::new(rect, rect.size()).run(y, area)
        };
        let ((dx, dy), (u, v)) = (self.direction(), self.offset(pen, area.x, y));
        let beside = solve(u * dy - v * dx, 2 * dy, -self.girth, self.girth, area.width);
        let between = solve(u * dx + v * dy, 2 * dx, 0, 2 * (dx * dx + dy * dy), area.width);
        let band = area.x + beside.start.max(between.start)..area.x + beside.end.min(between.end);
        [disc(self.from), disc(self.to), if self.length > 0 { band } else { 0..0 }]
    }

    /// How far the pen had come when it was nearest to a pixel.
    fn distance_at(&self, pen: Pen, x: i32, y: i32) -> u64 {
        let ((dx, dy), (u, v), length) = (self.direction(), self.offset(pen, x, y), i128::from(self.length));
        self.travelled + ((u * dx + v * dy) / (2 * length).max(1)).clamp(0, length) as u64
    }
}

/// The `n` below `count` for which `start + n * step` is from `low` to `high`.
fn solve(start: i128, step: i128, low: i128, high: i128, count: i32) -> Range<i32> {
    let clamp = |n: i128| n.clamp(0, count.into()) as i32;
    match step {
        0 if (low..=high).contains(&start) => 0..count,
        0 => 0..0,
        1.. => clamp(-(start - low).div_euclid(step))..clamp((high - start).div_euclid(step) + 1),
        _ => solve(-start, -step, -high, -low, count),
    }
}
