//! Triangles, a row at a time. The steps are those in the docs of [`Triangle`].

use super::ground::{Course, Ground, LONGEST_STEP};
use super::painter::Painter;
use super::paper::{Paper, paint};
use super::{BITS, Cursor};
use crate::backend::Fill;
use crate::raster::polygon::Edge;
use crate::raster::{Canvas, Kind, div_rem};
use crate::triangle::Face;
use crate::{Bitmap, Color, Point, Rect, Triangle};

/// While corners and texels are nearer than this to the first, a product of two differences is under 2²⁸. Rounding
/// then moves no pixel by half a texel.
const MODEST: u32 = 1 << 14;
const HALF: i64 = 1 << (BITS - 1);

pub(crate) fn flat_triangle(g: &mut dyn Canvas, triangle: &Triangle<'_>) {
    let (Face::Flat(color), (corners, area)) = (triangle.face, place(g, triangle)) else { return };
    let color = Color(triangle.shade.mixer().one(color.0));
    if g.offer(area, Kind::Triangle, (corners, color)) {
        for_each_run(corners, area, |x, y, count| {
            g.write_fill(&Fill::solid(Rect::new(x, y, count, 1), color))
        });
    }
}

pub(crate) fn textured_triangle(g: &mut dyn Canvas, triangle: &Triangle<'_>) {
    let (Face::Textured(bitmap, texels), (corners, area)) = (triangle.face, place(g, triangle)) else {
        return;
    };
    if !g.offer_textured(area, Kind::Triangle, bitmap, (corners, texels, triangle.shade)) {
        return;
    }
    let Some(mapping) = Mapping::new(corners, texels, bitmap, area) else { return };
    let mut painter = Painter::new(bitmap, 1, u8::MAX);
    painter.set_shade(triangle.shade);
    paint(g, area, false, &mut |paper| {
        if mapping.is_inside {
            draw_inside(paper, &painter, corners, &mapping, !bitmap.has_alpha());
        } else {
            draw_repeating(paper, &painter, corners, &mapping, bitmap);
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

/// Gives the first column, the row and the length of each run of pixels in `area` that the triangle covers.
#[inline(always)]
fn for_each_run([a, b, c]: [Point; 3], area: Rect, mut write: impl FnMut(i32, i32, i32)) {
    let in_order = |a: Point, b: Point| if a.y <= b.y { (a, b) } else { (b, a) };
    let (a, b) = in_order(a, b);
    let (b, bottom) = in_order(b, c);
    let (top, middle) = in_order(a, b);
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

/// Every sum ends up inside the bitmap, so 32 bits that wrap are exact.
#[inline(always)]
fn draw_inside(
    paper: &mut Paper<'_>,
    painter: &Painter<'_>,
    corners: [Point; 3],
    mapping: &Mapping,
    is_opaque: bool,
) {
    let at_origin = |ramp: &Ramp| {
        let [start, across, down] = [ramp.start as i32, ramp.across as i32, ramp.down as i32];
        let Point { x, y } = mapping.anchor;
        [start.wrapping_sub(across.wrapping_mul(x)).wrapping_sub(down.wrapping_mul(y)), across, down]
    };
    let (u, v) = (at_origin(&mapping.u), at_origin(&mapping.v));
    let mut cursor = Cursor { u: 0, v: 0, du: u[1], dv: v[1] };
    for_each_run(
        corners,
        paper.area,
        #[inline(always)]
        |x, y, count| {
            let at = |[start, across, down]: [i32; 3]| {
                start.wrapping_add(across.wrapping_mul(x)).wrapping_add(down.wrapping_mul(y)) as u32
            };
            (cursor.u, cursor.v) = (at(u), at(v));
            painter.run(paper, paper.index(x, y), count as usize, &cursor, is_opaque);
        },
    );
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
        let courses = [course(&mapping.u, steps.0), course(&mapping.v, steps.1)];
        ground.line(painter, paper, paper.index(x, y), count as usize, courses);
    });
}

/// Step 1, from a pixel near the visible ones.
struct Mapping {
    anchor: Point,
    u: Ramp,
    v: Ramp,
    /// Whether no pixel needs the picture to repeat.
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
    fn new(corners: [Point; 3], texels: [Point; 3], bitmap: &Bitmap<'_>, area: Rect) -> Option<Self> {
        let (Some([x1, y1, x2, y2]), Some([u1, v1, u2, v2])) = (sides(&corners), sides(&texels)) else {
            return Self::vast(&corners, &texels, bitmap, Point::new(area.x, area.y));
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
        Some(Self { anchor: corners[0], u, v, is_inside: texels.iter().all(holds) })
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
