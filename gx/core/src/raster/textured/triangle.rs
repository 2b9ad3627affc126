//! Triangles, a row at a time. The steps are those in the docs of [`Triangle`].

use super::BITS;
use super::ground::{Course, Ground, LONGEST_STEP};
use super::painter::{Painter, Palette, changed};
use super::paper::{Paper, paint};
use super::scan::{EDGE_BITS, Level, Scan};
use crate::backend::Fill;
use crate::raster::polygon::Edge;
use crate::raster::{Canvas, Kind, div_rem};
use crate::triangle::Face;
use crate::{Bitmap, ColorEffect, Point, Rect, Triangle};

/// While corners and texels are nearer than this to the first, a product of two differences is under 2²⁸.
const MODEST: u32 = 1 << 14;
/// A triangle is small if its corners are nearer than this to the first, and so nearer than 2¹⁰ to each other. Rounding
/// then moves no pixel by half a texel. Nor does it carry an edge, in fixed point, to another multiple of 1 / its height.
const SMALL: i32 = 1 << 9;
const HALF: i64 = 1 << (BITS - 1);

pub(crate) fn flat_triangle(g: &mut dyn Canvas, effect: Option<&ColorEffect<'_>>, triangle: &Triangle<'_>) {
    let (Face::Flat(color), (corners, area)) = (triangle.face, place(g, triangle)) else { return };
    let color = changed(color, triangle.shade, effect);
    if g.offer(area, Kind::Triangle, (corners, color)) {
        for_each_run(corners, area, |x, y, count| {
            g.write_fill(&Fill::solid(Rect::new(x, y, count, 1), color))
        });
    }
}

pub(crate) fn textured_triangle(
    g: &mut dyn Canvas,
    effect: Option<&ColorEffect<'_>>,
    triangle: &Triangle<'_>,
) {
    let (Face::Textured(bitmap, texels), (corners, area)) = (&triangle.face, &place(g, triangle)) else {
        return;
    };
    if !g.offer_textured(*area, Kind::Triangle, bitmap, (corners, texels, &triangle.shade)) {
        return;
    }
    let area = *area;
    let Some(mapping) = Mapping::new(corners, texels, bitmap, area) else { return };
    let mut palette = Palette::new();
    let mut painter = Painter::new(bitmap, effect, area.width * area.height / 2, &mut palette);
    painter.set_shade(triangle.shade);
    paint(g, area, false, &mut |paper| {
        if mapping.is_inside {
            draw_inside(paper, &painter, corners, &mapping, !bitmap.has_alpha());
        } else {
            draw_repeating(paper, &painter, *corners, &mapping, bitmap);
        }
    });
}

/// The corners on the screen, and the visible part of the box around them.
#[inline(always)]
fn place(g: &dyn Canvas, triangle: &Triangle<'_>) -> ([Point; 3], Rect) {
    let (view, [a, b, c]) = (g.view(), triangle.corners);
    let [a, b, c] = [view.place(a), view.place(b), view.place(c)];
    let (left, right) = (a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x));
    ([a, b, c], view.clip().within(left, a.y.min(b.y).min(c.y), right, a.y.max(b.y).max(c.y)))
}

#[inline(always)]
fn downward([a, b, c]: [Point; 3]) -> [Point; 3] {
    let in_order = |a: Point, b: Point| if a.y <= b.y { (a, b) } else { (b, a) };
    let (a, b) = in_order(a, b);
    let (b, bottom) = in_order(b, c);
    let (top, middle) = in_order(a, b);
    [top, middle, bottom]
}

/// Gives the first column, the row and the length of each run of pixels in `area` that the triangle covers.
#[inline(always)]
fn for_each_run(corners: [Point; 3], area: Rect, mut write: impl FnMut(i32, i32, i32)) {
    let [top, middle, bottom] = downward(corners);
    let (Some(mut long), limit) = (Edge::new(top, bottom, area), area.right()) else { return };
    for (from, to) in [(top, middle), (middle, bottom)] {
        let Some(mut short) = Edge::new(from, to, area) else { continue };
        for y in short.rows() {
            let (a, b) = (long.cross(), short.cross());
            let (left, right) = (a.min(b).max(area.x), a.max(b).min(limit));
            if left < right {
                write(left, y, right - left);
            }
        }
    }
}

/// For a small triangle whose texels are all in the bitmap. Its sums end up there, so 32 bits that wrap are exact.
#[inline(never)]
#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
fn draw_inside(
    paper: &mut Paper<'_>,
    painter: &Painter<'_>,
    corners: &[Point; 3],
    mapping: &Mapping,
    is_opaque: bool,
) {
    let (area, [top, middle, bottom]) = (paper.area, downward(*corners));
    let (mut y, last) = (top.y.max(area.y), bottom.y.min(area.y + area.height));
    if y >= last {
        return;
    }
    // An edge's crossing of this row, from the paper's left, and its move on each row.
    let edge = |from: Point, to: Point, y: i32| {
        let step = ((to.x - from.x) << EDGE_BITS).div_euclid(to.y - from.y);
        (((from.x - area.x + 1) << EDGE_BITS) - 1 + step * (y - from.y), step)
    };
    let place = |ramp: &Ramp, y: i32| {
        let across = (ramp.across as i32).wrapping_mul(area.x - mapping.anchor.x);
        (ramp.start as i32)
            .wrapping_add(across)
            .wrapping_add((ramp.down as i32).wrapping_mul(y - mapping.anchor.y))
    };
    let Mapping { u, v, .. } = mapping;
    let bends_right = (middle.x - top.x) * (bottom.y - top.y) > (bottom.x - top.x) * (middle.y - top.y);
    let mut long = edge(top, bottom, y);
    while y < last {
        let (from, to) = if y < middle.y { (top, middle) } else { (middle, bottom) };
        let (short, rows) = (edge(from, to, y), to.y.min(last) - y);
        let (left, right) = if bends_right { (long, short) } else { (short, long) };
        let scan = Scan {
            at: paper.index(area.x, y),
            stride: paper.stride,
            width: area.width,
            rows,
            first: Level { left: left.0, u: place(u, y), v: place(v, y), right: right.0 },
            change: Level { left: left.1, u: u.down as i32, v: v.down as i32, right: right.1 },
            steps: (u.across as i32, v.across as i32),
        };
        painter.scan(paper, &scan, is_opaque);
        (y, long.0) = (y + rows, long.0 + long.1 * rows);
    }
}

#[inline(never)]
fn draw_repeating(
    paper: &mut Paper<'_>,
    painter: &Painter<'_>,
    corners: [Point; 3],
    mapping: &Mapping,
    bitmap: &Bitmap<'_>,
) {
    let Some(ground) = Ground::new(bitmap, None, true) else { return };
    let steps = (mapping.u.step(bitmap.width), mapping.v.step(bitmap.height));
    for_each_run(corners, paper.area, |x, y, count| {
        let (right, down) = (i64::from(x - mapping.anchor.x), i64::from(y - mapping.anchor.y));
        let course =
            |ramp: &Ramp, step| -> Course { (ramp.start + ramp.across * right + ramp.down * down, step) };
        let mut courses = [course(&mapping.u, steps.0), course(&mapping.v, steps.1)];
        ground.line(painter, paper, paper.index(x, y), count as usize, &mut courses);
    });
}

/// Step 1, from a pixel near the visible ones.
struct Mapping {
    anchor: Point,
    u: Ramp,
    v: Ramp,
    /// Whether the triangle is small, and no pixel needs the picture to repeat.
    is_inside: bool,
}

/// A coordinate on the texture at the anchor, and its change with each column and row.
struct Ramp {
    start: i64,
    across: i64,
    down: i64,
}

impl Mapping {
    /// `None` if there is nothing to draw.
    #[inline(always)]
    fn new(corners: &[Point; 3], texels: &[Point; 3], bitmap: &Bitmap<'_>, area: Rect) -> Option<Self> {
        let (Some([x1, y1, x2, y2]), Some([u1, v1, u2, v2])) = (sides(corners), sides(texels)) else {
            return Self::vast(corners, texels, bitmap, Point::new(area.x, area.y));
        };
        let d = x1 * y2 - x2 * y1;
        if d == 0 {
            return None;
        }
        let ramp = |first: i32, u1: i32, u2: i32| Ramp {
            start: (i64::from(first) << BITS) + HALF,
            across: fraction(u1 * y2 - u2 * y1, d),
            down: fraction(u2 * x1 - u1 * x2, d),
        };
        let holds =
            |texel: &Point| (texel.x as u32) < bitmap.width as u32 && (texel.y as u32) < bitmap.height as u32;
        let (u, v) = (ramp(texels[0].x, u1, u2), ramp(texels[0].y, v1, v2));
        let is_small = (x1.abs() | y1.abs() | x2.abs() | y2.abs()) < SMALL;
        Some(Self { anchor: corners[0], u, v, is_inside: is_small && texels.iter().all(holds) })
    }

    /// The same in 128 bits. The picture repeats, so each result can drop whole lengths of it.
    #[cold]
    fn vast(corners: &[Point; 3], texels: &[Point; 3], bitmap: &Bitmap<'_>, anchor: Point) -> Option<Self> {
        let between = |from: Point, to: Point| {
            (i128::from(to.x) - i128::from(from.x), i128::from(to.y) - i128::from(from.y))
        };
        let ((x1, y1), (x2, y2)) = (between(corners[0], corners[1]), between(corners[0], corners[2]));
        let ((u1, v1), (u2, v2)) = (between(texels[0], texels[1]), between(texels[0], texels[2]));
        let (d, (x, y)) = (x1 * y2 - x2 * y1, between(corners[0], anchor));
        if d == 0 || bitmap.bounds().is_empty() {
            return None;
        }
        let ramp = |first: i32, u1: i128, u2: i128, length: i32| {
            let (p, q) = (((u1 * y2 - u2 * y1) << BITS) / d, ((u2 * x1 - u1 * x2) << BITS) / d);
            let start = (i128::from(first) << BITS) + i128::from(HALF) + p * x + q * y;
            let [start, across, down] = [start, p, q].map(|term| (term % i128::from(length << BITS)) as i64);
            Ramp { start, across, down }
        };
        let (u, v) = (ramp(texels[0].x, u1, u2, bitmap.width), ramp(texels[0].y, v1, v2, bitmap.height));
        Some(Self { anchor, u, v, is_inside: false })
    }
}

impl Ramp {
    /// A step that is short enough for a line, and shows the same texels of a picture of this length.
    fn step(&self, length: i32) -> i32 {
        if self.across.abs() <= LONGEST_STEP.into() {
            return self.across as i32;
        }
        let (step, length) = (self.across.rem_euclid(i64::from(length) << BITS) as i32, length << BITS);
        if step > LONGEST_STEP { step - length } else { step }
    }
}

/// From the first point to the second and to the third, if those are modest.
#[inline(always)]
fn sides([a, b, c]: &[Point; 3]) -> Option<[i32; 4]> {
    let side = |from: i32, to: i32| (from.abs_diff(to) < MODEST).then(|| to - from);
    Some([side(a.x, b.x)?, side(a.y, b.y)?, side(a.x, c.x)?, side(a.y, c.y)?])
}

/// `65536 * dividend / divisor`, rounded toward zero.
#[inline(never)]
fn fraction(dividend: i32, divisor: i32) -> i64 {
    let size = div_rem(u64::from(dividend.unsigned_abs()) << BITS, divisor.unsigned_abs()).0 as i64;
    if (dividend < 0) == (divisor < 0) { size } else { -size }
}
