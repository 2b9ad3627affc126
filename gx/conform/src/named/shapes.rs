//! Cases for rectangles, lines, polygons and ellipses.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Color, Direction, Point, Rect, Size};

use super::{BAND, Cases, INK, MAX, MIN, OTHER_INK, corner, shade};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed};
use crate::op::Op;

pub(super) const FILLS: Cases = &[
    ("clear", Fixed(CANVAS, || vec![Op::Clear(INK)])),
    ("set_pixel", Placed(|rect| Op::SetPixel(corner(rect), INK))),
    ("fill_rect", Placed(|rect| Op::FillRect(rect, INK))),
    ("fill_rect/every width", Fixed(LADDER, || ladder(|rect| Op::FillRect(rect, shade(rect.y))))),
    ("draw_rect", Placed(|rect| Op::DrawRect(rect, INK))),
];

pub(super) const BLENDS: Cases = &[
    ("blend_rect", Placed(|rect| Op::BlendRect(rect, INK, 100))),
    ("blend_rect/every width", Fixed(LADDER, || ladder(|rect| Op::BlendRect(rect, shade(rect.y), 200)))),
    ("blend_rect/opacities to 127", Fixed(OPACITIES, || opacities(0))),
    ("blend_rect/opacities from 128", Fixed(OPACITIES, || opacities(128))),
    ("blend_rect/long rows", Fixed(BAND, || vec![Op::BlendRect(Rect::new(0, 1, 240, 9), INK, 77)])),
];

pub(super) const GRADIENTS: Cases = &[
    ("fill_gradient/horizontal", Placed(|rect| Op::Gradient(rect, INK, OTHER_INK, Direction::Horizontal))),
    ("fill_gradient/vertical", Placed(|rect| Op::Gradient(rect, INK, OTHER_INK, Direction::Vertical))),
    (
        "fill_gradient/long rows",
        Fixed(BAND, || {
            vec![Op::Gradient(Rect::new(-9, 2, 300, 9), Color::BLACK, Color::WHITE, Direction::Horizontal)]
        }),
    ),
];

pub(super) const LINES: Cases = &[
    ("draw_line", Placed(|rect| Op::Line(corner(rect), far_corner(rect), INK))),
    ("draw_line/every direction", Fixed(CANVAS, || fan(Op::Line))),
    ("draw_line/extremes", Fixed(CANVAS, || longest_lines(Op::Line))),
    ("draw_smooth_line", Placed(|rect| Op::SmoothLine(far_corner(rect), corner(rect), INK))),
    ("draw_smooth_line/every direction", Fixed(CANVAS, || fan(Op::SmoothLine))),
    ("draw_smooth_line/extremes", Fixed(CANVAS, || longest_lines(Op::SmoothLine))),
    ("draw_polyline", Placed(|rect| Op::Polyline(star(rect), INK))),
    ("draw_polyline/few points", Fixed(CANVAS, || few_points(Op::Polyline))),
];

pub(super) const POLYGONS: Cases = &[
    ("draw_polygon", Placed(|rect| Op::Polygon(star(rect), INK))),
    ("draw_polygon/few points", Fixed(CANVAS, || few_points(Op::Polygon))),
    ("fill_polygon", Placed(|rect| Op::FillPolygon(star(rect), INK))),
    ("fill_polygon/triangle", Placed(|rect| Op::FillPolygon(star(rect)[..3].into(), INK))),
    ("fill_polygon/few points", Fixed(CANVAS, || few_points(Op::FillPolygon))),
    (
        "fill_polygon/many points",
        Fixed(BAND, || {
            let teeth = (0..70).map(|index| Point::new(index * 7 / 2, if index % 2 == 0 { -1 } else { 17 }));
            vec![Op::FillPolygon(teeth.collect(), INK)]
        }),
    ),
    (
        "fill_polygon/extremes",
        Fixed(CANVAS, || {
            let triangle = |corners: [(i32, i32); 3]| Vec::from(corners.map(|(x, y)| Point::new(x, y)));
            vec![
                Op::FillPolygon(triangle([(MIN, MIN), (MAX, MAX), (MIN, MAX)]), INK),
                Op::FillPolygon(triangle([(MAX, 2), (MIN, 9), (20, MIN)]), OTHER_INK),
            ]
        }),
    ),
];

pub(super) const ELLIPSES: Cases = &[
    ("fill_ellipse", Placed(|rect| Op::FillEllipse(rect, INK))),
    ("fill_ellipse/small sizes", Fixed(CANVAS, || small_ellipses(Op::FillEllipse))),
    ("fill_ellipse/large", Fixed(BAND, || large_ellipses(Op::FillEllipse))),
    ("draw_ellipse", Placed(|rect| Op::DrawEllipse(rect, INK))),
    ("draw_ellipse/small sizes", Fixed(CANVAS, || small_ellipses(Op::DrawEllipse))),
    ("draw_ellipse/large", Fixed(BAND, || large_ellipses(Op::DrawEllipse))),
];

pub(super) const LADDER: Size = Size::new(75, 70);
const OPACITIES: Size = Size::new(128, 12);

/// A row of each width, starting at each alignment in turn.
pub(super) fn ladder(op: fn(Rect) -> Op) -> Vec<Op> {
    (0..LADDER.height).map(|row| op(Rect::new(row % 5, row, row + 1, 1))).collect()
}

fn opacities(first: u8) -> Vec<Op> {
    let column = |x: u8| Op::BlendRect(Rect::new(x.into(), 0, 1, 12), shade(x.into()), first + x);
    (0..128).map(column).collect()
}

fn far_corner(rect: Rect) -> Point {
    Point::new(rect.right(), rect.bottom())
}

/// Five points whose sides cross.
fn star(rect: Rect) -> Vec<Point> {
    let at = |(u, v): (i32, i32)| {
        let part = |length: i32, tenths: i32| (i64::from(length) * i64::from(tenths) / 10) as i32;
        corner(rect).translate(part(rect.width, u), part(rect.height, v))
    };
    [(5, 0), (8, 10), (0, 4), (10, 4), (2, 10)].map(at).into()
}

/// Lines to and from the middle in all eight octants, with ties, and one of no length.
fn fan(line: fn(Point, Point, Color) -> Op) -> Vec<Op> {
    let middle = Point::new(16, 12);
    let ends = (-2..=2).flat_map(|row| (-2..=2).map(move |column| middle.translate(column * 7, row * 7)));
    let spoke = |(end, number)| match number % 3 {
        0 => line(end, middle, shade(number)),
        _ => line(middle, end, shade(number)),
    };
    ends.zip(0..).map(spoke).collect()
}

fn longest_lines(line: fn(Point, Point, Color) -> Op) -> Vec<Op> {
    let ends = [
        [MIN, MIN, MAX, MAX],
        [MAX, MIN + 30, MIN + 30, MAX],
        [MIN, 2, MAX, 5],
        [MAX, 22, MIN, 19],
        [3, MAX, 8, MIN],
        [30, MIN, 30, MAX],
        [10, 20, MAX, MIN / 3],
        [MIN, MAX / 2, 25, 9],
    ];
    let draw = |([x0, y0, x1, y1], number): ([i32; 4], i32)| {
        line(Point::new(x0, y0), Point::new(x1, y1), shade(number))
    };
    ends.into_iter().zip(0..).map(draw).collect()
}

fn few_points(shape: fn(Vec<Point>, Color) -> Op) -> Vec<Op> {
    let (a, b, c) = (Point::new(3, 3), Point::new(9, 20), Point::new(29, 5));
    [vec![], vec![a], vec![b, c], vec![a, a, a], vec![a, a, c, b, b]]
        .into_iter()
        .map(|points| shape(points, INK))
        .collect()
}

fn small_ellipses(ellipse: fn(Rect, Color) -> Op) -> Vec<Op> {
    let start = |length: i32| length * (length + 1) / 2 - 1;
    let sizes = (1..=5).flat_map(|height| (1..=6).map(move |width| (width, height)));
    sizes.map(|(width, height)| ellipse(Rect::new(start(width), start(height), width, height), INK)).collect()
}

/// The tops of ellipses whose arithmetic needs 32, 64 and 128 bits.
fn large_ellipses(ellipse: fn(Rect, Color) -> Op) -> Vec<Op> {
    let top = |(side, y): (i32, i32)| ellipse(Rect::new(120 - side / 2, y, side, side), shade(y));
    [255, 256, 257, 1000, 70_001, MAX].into_iter().zip((0..).step_by(3)).map(top).collect()
}
