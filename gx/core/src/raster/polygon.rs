//! Polygons, a row at a time.

use core::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::{Kind, Slope, div_rem, offer};
use crate::backend::Fill;
use crate::{Color, GXGraphics, Point, Rect};

/// Edges that fit on the stack.
const INLINE_EDGES: usize = 32;

/// An edge, followed down the visible rows. Wrapping arithmetic is exact, since `x` stays between the ends.
struct Edge {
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
    fn new(from: Point, to: Point, area: Rect) -> Option<Self> {
        let (upper, lower, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let (top, bottom) = (upper.y.max(area.y), lower.y.min(area.bottom()));
        if top >= bottom {
            return None;
        }
        let (across, run) = (upper.x.abs_diff(lower.x), upper.y.abs_diff(lower.y));
        // Rounding x up means rounding the distance up when going right, and down when going left.
        let (sign, bias) = if lower.x >= upper.x { (1, run - 1) } else { (-1, 0) };
        let (moved, remainder) =
            div_rem(u64::from(top.abs_diff(upper.y)) * u64::from(across) + u64::from(bias), run);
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

    /// The crossing on this row. The edge then moves to the next.
    #[inline]
    fn cross(&mut self) -> i32 {
        let x = self.x;
        self.x =
            x.wrapping_add(self.whole).wrapping_add(if self.slope.step() { self.carry.into() } else { 0 });
        x
    }
}

/// Gives each run of pixels in `area` that is inside the polygon, going by the sum of the windings to its left.
pub(crate) fn for_each_run(
    points: impl Iterator<Item = Point> + Clone,
    area: Rect,
    is_inside: impl Fn(i32) -> bool,
    mut write: impl FnMut(Rect),
) {
    let sides = points.clone().zip(points.cycle().skip(1));
    let mut edges = SmallVec::<[Edge; INLINE_EDGES]>::new();
    edges.extend(sides.filter_map(|(from, to)| Edge::new(from, to, area)));
    let mut crossings = SmallVec::<[(i32, i8); INLINE_EDGES]>::new();
    for y in area.y..area.bottom() {
        crossings.clear();
        for edge in edges.iter_mut().filter(|edge| (edge.top..edge.bottom).contains(&y)) {
            let x = edge.cross().clamp(area.x, area.right());
            crossings.insert(crossings.partition_point(|&(other, _)| other <= x), (x, edge.winding));
        }
        let mut winding = 0;
        for pair in crossings.windows(2) {
            let [(left, turn), (right, _)] = [pair[0], pair[1]];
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

pub(crate) fn polygon<G: GXGraphics + ?Sized>(g: &mut G, points: &[Point], color: Color) {
    let view = g.view().clone();
    let points = points.iter().map(|&point| view.place(point));
    let [left, top, right, bottom] =
        points.clone().fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], |edges, at| {
            [edges[0].min(at.x), edges[1].min(at.y), edges[2].max(at.x), edges[3].max(at.y)]
        });
    let area = view.clip().within(left, top, right, bottom);
    if offer(g, area, Kind::Polygon, (color, Outline(points.clone()))) {
        for_each_run(points, area, |winding| winding % 2 != 0, |run| g.write_fill(&Fill::solid(run, color)));
    }
}
