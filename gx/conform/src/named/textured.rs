//! Cases for rows, planes, columns and triangles.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Eye, Point, Rect, Size};

use super::tiles::{flipped, layer, patched};
use super::{BAND, Cases, INK, MAX, MIN, OTHER_INK, corner, shade};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed};
use crate::fixtures::Picture::{self, *};
use crate::fixtures::TILE;
use crate::op::{Layer, Op};
use crate::textured::{Column, Columns, Face, Ground, Plane, Triangle};

const WHOLE: Rect = Rect::new(0, 0, CANVAS.width, CANVAS.height);
/// Opaque, keyed and soft, in 16, 8 and 4 bits.
const STORAGES: [Picture; 8] =
    [Small, Indexed8, Indexed4, Cutout, Cutout8, Cutout4, Indexed4Alpha, SmallAlpha];
/// A step in each quarter, and along two axes.
const WAYS: [(i16, i16); 6] =
    [(5604, -15_396), (14_189, 8192), (-11_585, 11_585), (-16_135, -2845), (0, -Eye::UNIT), (Eye::UNIT, 0)];

pub(super) const ROWS: Cases = &[
    ("draw_rows", Placed(Op::Rows)),
    ("draw_rows/long rows", Fixed(Size::new(600, 3), || vec![Op::Rows(Rect::new(1, 1, 598, 2))])),
    ("draw_rows/clipped", Fixed(CANVAS, || scoped(Op::Rows(WHOLE)))),
    (
        "draw_rows/at the end of i32",
        Fixed(CANVAS, || {
            vec![Op::Offset(
                Point::new(MIN + 12, MIN + 9),
                vec![Op::Rows(Rect::new(MAX - 9, MAX - 5, 20, 20))],
            )]
        }),
    ),
];

pub(super) const PLANES: Cases = &[
    ("draw_plane", Placed(|rect| Op::Plane(rect, floor(Ground::Picture(Indexed4))))),
    ("draw_plane/centre", Placed(|rect| seen(|eye| Eye { center: corner(rect), ..eye }))),
    ("draw_plane/ceiling", Placed(|rect| seen(|eye| Eye { center: rect.center(), height: -900, ..eye }))),
    ("draw_plane/place", Placed(|rect| seen(|eye| Eye { over: corner(rect), height: rect.height, ..eye }))),
    ("draw_plane/every storage", Fixed(BAND, || panels(|picture| floor(Ground::Picture(picture))))),
    ("draw_plane/fog", Fixed(BAND, || panels(|picture| foggy(floor(Ground::Picture(picture)))))),
    (
        "draw_plane/ends",
        Fixed(BAND, || panels(|picture| Plane { wraps: false, ..floor(Ground::Picture(picture)) })),
    ),
    ("draw_plane/every way", Fixed(BAND, every_way)),
    ("draw_plane/no texels", Fixed(CANVAS, || vec![Op::Plane(WHOLE, foggy(floor(Ground::Picture(Empty))))])),
    ("draw_plane/one texel", Fixed(CANVAS, || vec![Op::Plane(WHOLE, foggy(floor(Ground::Picture(Dot))))])),
    ("draw_plane/tiles", Fixed(BAND, || panels(|picture| tiled(picture, |layer| layer)))),
    ("draw_plane/tiles in fog", Fixed(BAND, || panels(|picture| foggy(tiled(picture, flipped))))),
    (
        "draw_plane/square flips",
        Fixed(BAND, || {
            panels(|picture| {
                tiled(picture, |layer| flipped(Layer { sheet: (layer.sheet.0, Size::new(4, 4)), ..layer }))
            })
        }),
    ),
    (
        "draw_plane/changed, faded tiles that end",
        Fixed(BAND, || {
            panels(|picture| Plane {
                wraps: false,
                ..tiled(picture, |layer| patched(Layer { opacity: 150, ..layer }))
            })
        }),
    ),
    ("draw_plane/clipped", Fixed(CANVAS, || scoped(Op::Plane(WHOLE, tiled(Cutout8, |layer| layer))))),
];

pub(super) const COLUMNS: Cases = &[
    (
        "draw_columns",
        Placed(|rect| Op::Columns(wall(Indexed4, |x| (-x, rect.height.saturating_add(x))), corner(rect))),
    ),
    (
        "draw_columns/tops",
        Placed(|rect| Op::Columns(wall(Indexed8, |_| (rect.y, rect.height)), Point::new(2, 1))),
    ),
    ("draw_columns/every storage", Fixed(BAND, || walls(|columns| columns))),
    ("draw_columns/fog", Fixed(BAND, || walls(|columns| Columns { fog: Some(OTHER_INK), ..columns }))),
    (
        "draw_columns/clipped",
        Fixed(CANVAS, || scoped(Op::Columns(wall(Small, |x| (x / 4, 22)), Point::default()))),
    ),
];

pub(super) const TRIANGLES: Cases = &[
    (
        "draw_triangle/flat",
        Placed(|rect| Op::Triangle(Triangle { face: Face::Flat(INK), ..within(rect, Dot, 0) })),
    ),
    ("draw_triangle/textured", Placed(|rect| Op::Triangle(within(rect, Indexed4, 0)))),
    ("draw_triangle/repeating", Placed(|rect| Op::Triangle(within(rect, Small, 20)))),
    ("draw_triangle/far texels", Placed(|rect| Op::Triangle(within(rect, Indexed8, MAX - 200)))),
    ("draw_triangle/every storage", Fixed(BAND, || triangles(None))),
    ("draw_triangle/shade", Fixed(BAND, || triangles(Some((OTHER_INK, 100))))),
    ("draw_triangle/shared edges", Fixed(CANVAS, fan)),
    ("draw_triangle/clipped", Fixed(CANVAS, || scoped(Op::Triangle(within(WHOLE, Cutout4, 0))))),
];

fn scoped(op: Op) -> Vec<Op> {
    vec![Op::Offset(Point::new(2, -1), vec![Op::Clipped(Rect::new(4, 5, 19, 13), vec![op])])]
}

/// Side by side along the band.
fn places() -> impl Iterator<Item = Rect> {
    (0..).step_by(30).map(|x| Rect::new(x, 0, 29, BAND.height))
}

/// Its texels are shrunk in the top rows, and enlarged in the bottom ones.
fn floor(ground: Ground) -> Plane {
    let (over, center) = (Point::new(1000, 2500), Point::new(14, 1));
    Plane {
        ground,
        eye: Eye { over, height: 1100, forward: WAYS[0], focus: 12, center },
        wraps: true,
        fog: None,
    }
}

fn seen(change: impl Fn(Eye) -> Eye) -> Op {
    let plane = floor(Ground::Picture(Indexed8));
    Op::Plane(WHOLE, Plane { eye: change(plane.eye), ..plane })
}

fn foggy(plane: Plane) -> Plane {
    Plane { fog: Some((OTHER_INK, 4, 30)), ..plane }
}

fn tiled(picture: Picture, change: fn(Layer) -> Layer) -> Plane {
    floor(Ground::Tiles(change(layer(picture, 5, Point::new(-9, -4)))))
}

fn panel(rect: Rect, mut plane: Plane) -> Op {
    plane.eye.center.x += rect.x;
    Op::Plane(rect, plane)
}

fn panels(plane: fn(Picture) -> Plane) -> Vec<Op> {
    STORAGES.into_iter().zip(places()).map(|(picture, rect)| panel(rect, plane(picture))).collect()
}

/// Each opaque storage, enlarged, in runs of every length up to 13.
fn every_way() -> Vec<Op> {
    let pairs = STORAGES[..3].iter().flat_map(|&picture| WAYS.map(|forward| (picture, forward)));
    let op = |((picture, forward), number): ((Picture, (i16, i16)), i32)| {
        let plane = floor(Ground::Picture(picture));
        let eye = Eye { forward, height: 700, center: Point::new(6, -2), ..plane.eye };
        panel(Rect::new(13 * number, 0, 13 - number % 5, BAND.height), Plane { eye, ..plane })
    };
    pairs.zip(0..).map(op).collect()
}

/// 29 columns with the tops and heights that `extent` gives, of which the first few are not shaded.
fn wall(picture: Picture, extent: impl Fn(i32) -> (i32, i32)) -> Columns {
    let column = |x: i32| {
        let ((top, height), shade) = (extent(x), (x / 2 * 24 - 70).clamp(0, 255) as u8);
        Column { top, height, frame: x as u16 / 3, across: (x * 9001) as u16, shade }
    };
    Columns { sheet: (picture, TILE), columns: (0..29).map(column).collect(), fog: None }
}

fn walls(change: fn(Columns) -> Columns) -> Vec<Op> {
    let op = |(picture, rect)| Op::Columns(change(wall(picture, |x| (7 - x / 2, x))), corner(rect));
    STORAGES.into_iter().zip(places()).map(op).collect()
}

/// A triangle that touches the sides of `rect`, and whose texels reach `margin` beyond the picture.
fn within(rect: Rect, picture: Picture, margin: i32) -> Triangle {
    let (middle, Size { width, height }) = (rect.center(), picture.size());
    let corners =
        [Point::new(middle.x, rect.y), Point::new(rect.right(), rect.bottom()), Point::new(rect.x, middle.y)];
    let texels = [(width.min(16) - 1 + margin, 0), (0, height - 1 + margin), (-margin, -margin)];
    Triangle { corners, face: Face::Textured(picture, texels.map(|(x, y)| Point::new(x, y))), shade: None }
}

fn triangles(shade: Option<(gx::Color, u8)>) -> Vec<Op> {
    let op = |(picture, rect)| Op::Triangle(Triangle { shade, ..within(rect, picture, 0) });
    STORAGES.into_iter().zip(places()).map(op).collect()
}

/// Triangles around one point, which run both ways. Half are soft, so a pixel that is drawn twice shows.
fn fan() -> Vec<Op> {
    let rim = [(1, 1), (16, -3), (31, 2), (35, 12), (30, 23), (16, 23), (2, 24), (2, 12), (1, 1)];
    let (rim, hub) = (rim.map(|(x, y)| Point::new(x, y)), Point::new(16, 12));
    let op = |(&[a, b], number): (&[Point; 2], i32)| {
        let corners = if number % 3 == 0 { [hub, a, b] } else { [b, a, hub] };
        let face =
            if number % 2 == 0 { Face::Textured(SmallAlpha, corners) } else { Face::Flat(shade(number)) };
        Op::Triangle(Triangle { corners, face, shade: Some((INK, 30 * number as u8)) })
    };
    rim.array_windows().zip(0..).map(op).collect()
}
