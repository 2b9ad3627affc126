//! Polygons, a row at a time.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use smallvec::SmallVec;

use super::{Kind, Slope, div_rem, offer};
use crate::backend::Fill;
use crate::{Color, GXGraphics, Point, Rect};

/// Edges that fit on the stack.
const INLINE_EDGES: usize = 32;
/// Up to this many fit in the heap that a board leaves free in any case.
const MANY_EDGES: usize = 128;

/// An edge, followed down the visible rows. Wrapping arithmetic is exact, since `x` stays between the ends.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    top: i32,
    bottom: i32,
    x: i32,
    /// The move on each row, and the further move when the slope carries.
    whole: i32,
    carry: i8,
    /// 1 if the outline goes down here, and -1 if up.
    winding: i8,
    slope: Slope,
}

impl Edge {
    #[inline]
    pub(super) fn new(from: Point, to: Point, area: Rect) -> Option<Self> {
        let (upper, lower, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let (top, bottom) = (upper.y.max(area.y), lower.y.min(area.bottom()));
        if top >= bottom {
            return None;
        }
        let (across, run) = (upper.x.abs_diff(lower.x), upper.y.abs_diff(lower.y));
        // Rounding x up means rounding the distance up when going right, and down when going left.
        let (sign, bias) = if lower.x >= upper.x { (1, run - 1) } else { (-1, 0) };
        let (moved, remainder) = match top.abs_diff(upper.y) {
            0 => (0, bias),
            hidden => div_rem(u64::from(hidden) * u64::from(across) + u64::from(bias), run),
        };
        Some(Self {
            top,
            bottom,
            x: upper.x.wrapping_add((moved as i32).wrapping_mul(sign)),
            whole: ((across / run) as i32).wrapping_mul(sign),
            carry: sign as i8,
            winding,
            slope: Slope { remainder, rise: across % run, run },
        })
    }

    /// The visible rows that it crosses.
    #[inline(always)]
    pub(super) fn rows(&self) -> Range<i32> {
        self.top..self.bottom
    }

    /// The crossing on this row. The edge then moves to the next.
    #[inline(always)]
    pub(super) fn cross(&mut self) -> i32 {
        let x = self.x;
        self.x =
            x.wrapping_add(self.whole).wrapping_add(if self.slope.step() { self.carry.into() } else { 0 });
        x
    }
}

/// Gives each run of pixels in `area` that is inside a [polygon](GXGraphics::fill_polygon), going by the sum of the
/// windings to its left. `area` is part of a screen.
pub fn polygon_runs(
    points: impl Iterator<Item = Point> + Clone,
    area: Rect,
    is_inside: impl Fn(i32) -> bool,
    mut write: impl FnMut(Rect),
) {
    let sides = points.clone().zip(points.cycle().skip(1));
    let mut edges = SmallVec::<[Edge; INLINE_EDGES]>::new();
    edges.extend(sides.filter_map(|(from, to)| Edge::new(from, to, area)));
    let mut y = area.y;
    while y < area.bottom() {
        let (crossing, end) = crossing_edges(&mut edges, y, area.bottom());
        match crossing {
            // Every row of a convex polygon is like this, and needs no sorting.
            [first, second] if is_inside(1) && is_inside(-1) => {
                let (mut one, mut other) = (*first, *second);
                for y in y..end {
                    let (a, b) = (one.cross(), other.cross());
                    let (left, right) = (a.min(b).max(area.x), a.max(b).min(area.right()));
                    if left < right {
                        write(Rect::new(left, y, right - left, 1));
                    }
                }
                (*first, *second) = (one, other);
            }
            edges => sort_rows(edges, Rect { y, height: end - y, ..area }, &is_inside, &mut write),
        }
        y = end;
    }
}

/// The edges that cross row `y`, and the next row up to `limit` at which an edge starts or ends.
fn crossing_edges(edges: &mut [Edge], y: i32, limit: i32) -> (&mut [Edge], i32) {
    let (mut count, mut end) = (0, limit);
    for index in 0..edges.len() {
        let Edge { top, bottom, .. } = edges[index];
        if y < top {
            end = end.min(top);
        } else if y < bottom {
            end = end.min(bottom);
            if index != count {
                edges.swap(index, count);
            }
            count += 1;
        }
    }
    (&mut edges[..count], end)
}

/// [`for_each_run`] for rows that all of `edges` cross.
#[inline(never)]
fn sort_rows(edges: &mut [Edge], area: Rect, is_inside: &impl Fn(i32) -> bool, write: &mut impl FnMut(Rect)) {
    let mut crossings = SmallVec::<[(i32, i8); INLINE_EDGES]>::new();
    edges.iter().for_each(|_| crossings.push((0, 0)));
    let crossings = &mut crossings[..];
    for y in area.y..area.bottom() {
        for (mut place, edge) in edges.iter_mut().enumerate() {
            let x = edge.cross().max(area.x).min(area.right());
            while place > 0 && crossings[place - 1].0 > x {
                crossings[place] = crossings[place - 1];
                place -= 1;
            }
            crossings[place] = (x, edge.winding);
        }
        let mut winding = 0;
        for &[(left, turn), (right, _)] in crossings.array_windows() {
            winding += i32::from(turn);
            if is_inside(winding) && left < right {
                write(Rect::new(left, y, right - left, 1));
            }
        }
    }
}

/// Hashes points as they are placed on the screen.
struct Outline<I>(I);

impl<I: Iterator<Item = Point> + Clone> Hash for Outline<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.clone().for_each(|point| point.hash(state));
    }
}

#[inline]
pub(crate) fn polygon<G: GXGraphics + ?Sized>(g: &mut G, points: &[Point], color: Color) {
    let (top, bottom) = extremes(points, |point| point.y);
    let (clip, place) = (g.view().clip(), |x, y| g.view().place(Point::new(x, y)));
    if place(0, top).y < clip.bottom() && place(0, bottom).y > clip.y {
        let (left, right) = extremes(points, |point| point.x);
        let (first, last) = (place(left, top), place(right, bottom));
        fill(g, points, clip.within(first.x, first.y, last.x, last.y), color);
    }
}

#[inline(always)]
fn extremes(points: &[Point], axis: impl Fn(&Point) -> i32) -> (i32, i32) {
    points.iter().map(axis).fold((i32::MAX, i32::MIN), |(least, most), at| (least.min(at), most.max(at)))
}

#[inline(never)]
fn fill<G: GXGraphics + ?Sized>(g: &mut G, points: &[Point], area: Rect, color: Color) {
    let offset = g.view().place(Point::default());
    let points = points.iter().map(|point| point.translate(offset.x, offset.y));
    if offer(g, area, Kind::Polygon, (color, Outline(points.clone()))) {
        polygon_runs(
            points,
            area,
            |winding| winding % 2 != 0,
            #[inline(always)]
            |run| g.write_fill(&Fill::solid(run, color)),
        );
    } else if points.len() > MANY_EDGES && !area.is_empty() {
        // A board keeps clear the heap that was asked for while it tracked changes. Lists that grow by doubling can
        // reach over four times their contents.
        let mut room = alloc::vec::Vec::<[(Edge, i32, i8); 4]>::new();
        let _ = room.try_reserve_exact(points.len());
        core::hint::black_box(&room);
    }
}
