//! Exact tests on polygons.

use core::cmp::Ordering;

use gx::{Point, Rect};

/// The smallest rectangle that holds every corner's pixel.
pub fn outline_bounds(outline: &[Point]) -> Rect {
    outline.iter().fold(Rect::EMPTY, |bounds, corner| bounds.union(Rect::new(corner.x, corner.y, 1, 1)))
}

/// Whether two line segments, ends included, share a point.
pub fn segments_meet(first: [Point; 2], second: [Point; 2]) -> bool {
    let spans_meet = |of: fn(Point) -> i32| {
        let ([a, b], [c, d]) = (first.map(of), second.map(of));
        a.min(b) <= c.max(d) && c.min(d) <= a.max(b)
    };
    let straddles = |line: [Point; 2], [from, to]: [Point; 2]| {
        let from_side = side(line, from);
        from_side == Ordering::Equal || from_side != side(line, to)
    };
    spans_meet(|end| end.x) && spans_meet(|end| end.y) && straddles(first, second) && straddles(second, first)
}

/// Whether `point` is inside the outline, by the even-odd rule, or on it.
pub fn outline_contains(outline: &[Point], point: Point) -> bool {
    segment_meets_outline([point, point], outline)
}

/// Whether any of a segment is inside or on the outline. For a shot, the segment is its path during one tick.
pub fn segment_meets_outline(segment: [Point; 2], outline: &[Point]) -> bool {
    edges(outline).any(|edge| segments_meet(edge, segment)) || surrounds(outline, segment[0])
}

/// Whether two outlines cross or touch, or one is wholly inside the other.
pub fn outlines_meet(first: &[Point], second: &[Point]) -> bool {
    let holds = |outer, inner: &[Point]| inner.first().is_some_and(|&corner| surrounds(outer, corner));
    edges(first).any(|edge| edges(second).any(|other| segments_meet(edge, other)))
        || holds(first, second)
        || holds(second, first)
}

fn edges(outline: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    outline.last().into_iter().chain(outline).zip(outline).map(|(&from, &to)| [from, to])
}

/// Whether an odd number of edges pass to one side of `point`, which is on none of them.
fn surrounds(outline: &[Point], point: Point) -> bool {
    let passes = |&[from, to]: &[Point; 2]| {
        (from.y > point.y) != (to.y > point.y) && side([from, to], point) == to.y.cmp(&from.y)
    };
    edges(outline).filter(passes).count() % 2 == 1
}

/// Which side of a line `point` is on.
fn side([from, to]: [Point; 2], point: Point) -> Ordering {
    let reach = |start: i32, end: i32| i64::from(end) - i64::from(start);
    let down = reach(from.x, to.x).wrapping_mul(reach(from.y, point.y));
    let across = reach(from.y, to.y).wrapping_mul(reach(from.x, point.x));
    down.cmp(&across)
}
