//! Cases for clips, offsets, queries, surfaces and whole screens.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Align, Color, Direction, Point, Rect, Size};

use super::sprites::{KEYED, turned};
use super::text::{ODD, REGULAR};
use super::{Cases, INK, MAX, MIN, OTHER_INK, corner, shade};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed, Screen};
use crate::fixtures::Picture;
use crate::op::{Look, Op, Style};

const WINDOW: Rect = Rect::new(5, 4, 21, 15);
const EVERYWHERE: Rect = Rect::new(-100, -100, 300, 300);

pub(super) const SCOPES: Cases = &[
    ("set_clip", Placed(|rect| in_turn([Op::SetClip(rect), medley()]))),
    ("set_clip/replaces", Placed(|rect| in_turn([Op::SetClip(WINDOW), Op::SetClip(rect), Op::Clear(INK)]))),
    ("reset_clip", Placed(|rect| in_turn([Op::SetClip(rect), Op::ResetClip, Op::Clear(INK)]))),
    ("clipped", Placed(|rect| Op::Clipped(WINDOW, vec![Op::Clipped(rect, vec![medley()])]))),
    (
        "clipped/cannot be undone",
        Placed(|rect| Op::Clipped(rect, vec![Op::SetClip(EVERYWHERE), veil(), Op::ResetClip, veil()])),
    ),
    ("clipped/ends", Placed(|rect| in_turn([Op::SetClip(WINDOW), Op::Clipped(rect, vec![veil()]), veil()]))),
    ("offset", Placed(|rect| Op::Offset(corner(rect), vec![medley()]))),
    (
        "offset/keeps the clip",
        Placed(|rect| {
            let inside = vec![Op::SetClip(rect), veil(), Op::ResetClip, veil()];
            in_turn([Op::SetClip(WINDOW), Op::Offset(Point::new(3, -2), inside), Op::DrawRect(rect, INK)])
        }),
    ),
    (
        "offset/saturates",
        Fixed(CANVAS, || {
            let back = vec![
                Op::FillRect(Rect::new(MIN + 5, MAX, 9, 9), INK),
                Op::Line(Point::new(MIN + 30, MAX), Point::new(MAX, -9), OTHER_INK),
                Op::Line(Point::new(MIN + 3, MAX), Point::new(MIN + 3, MIN), OTHER_INK),
            ];
            let far = vec![Op::Offset(Point::new(MAX, 20), back)];
            vec![Op::Offset(Point::new(7, MIN), vec![Op::Offset(Point::new(1, -50), far)])]
        }),
    ),
];

pub(super) const QUERIES: Cases = &[
    ("size", Fixed(CANVAS, || vec![Op::ShowSize(INK)])),
    ("clip", Placed(|rect| Op::Offset(Point::new(2, -3), vec![Op::SetClip(rect), Op::ShowClip(INK)]))),
    ("is_visible", Placed(|rect| Op::Offset(Point::new(-1, 2), vec![Op::FillIfVisible(rect, INK)]))),
    (
        "is_visible/each pixel",
        Fixed(CANVAS, || {
            let ops = vec![Op::SetClip(WINDOW), Op::ShowVisible(WINDOW.inflate(2), INK)];
            vec![Op::Offset(Point::new(2, 1), ops)]
        }),
    ),
    (
        "measure",
        Fixed(CANVAS, || {
            vec![
                Op::ShowMeasure("a\nbé\n".into(), Point::new(1, 1), ODD),
                Op::ShowMeasure("b?".into(), Point::new(9, 9), Style { scale: 2, color: OTHER_INK, ..ODD }),
                Op::ShowMeasure("Hi".into(), Point::new(4, 3), REGULAR),
            ]
        }),
    ),
    ("overlaps/keyed", Fixed(CANVAS, || overlap(Picture::Small, KEYED))),
    ("overlaps/alpha", Fixed(CANVAS, || overlap(Picture::SmallAlpha, Look { mirror_x: true, ..KEYED }))),
    ("overlaps/rotated", Fixed(CANVAS, || overlap(Picture::Small, turned(40)))),
];

pub(super) const SCENES: Cases = &[
    ("surface", Placed(|rect| Op::Surface(Size::new(19, 14), vec![medley()], Look::PLAIN, corner(rect)))),
    (
        "surface/of a surface",
        Fixed(CANVAS, || {
            let keyed = Look { key: Some(Color::BLACK), ..turned(90) };
            let inner = Op::Surface(Size::new(19, 14), vec![medley()], keyed, Point::new(2, 3));
            vec![Op::Surface(Size::new(25, 21), vec![Op::Clear(OTHER_INK), inner], keyed, Point::new(4, 1))]
        }),
    ),
];

/// None is larger than 240x320, which is all that a backend or a display need hold to pass the named cases.
pub(super) const SCREENS: Cases = &[
    ("whole screen", Screen(gx::SCREEN.size())),
    ("whole screen/96x64", Screen(gx::MIN_SCREEN)),
    ("whole screen/161x129", Screen(Size::new(161, 129))),
    ("whole screen/240x240", Screen(Size::new(240, 240))),
    ("whole screen/239x65", Screen(Size::new(239, 65))),
    ("whole screen/97x319", Screen(Size::new(97, 319))),
];

/// Several calls as one.
fn in_turn<const N: usize>(ops: [Op; N]) -> Op {
    Op::Offset(Point::default(), ops.into())
}

/// Shows the clip, and lets earlier drawing show through.
fn veil() -> Op {
    Op::BlendRect(EVERYWHERE, INK, 90)
}

/// One of each kind of job that a backend is given.
fn medley() -> Op {
    in_turn([
        Op::BlendRect(Rect::new(-1, -1, 36, 28), OTHER_INK, 60),
        Op::FillEllipse(Rect::new(12, 9, 24, 18), shade(1)),
        Op::Gradient(Rect::new(-2, 19, 20, 8), INK, OTHER_INK, Direction::Horizontal),
        Op::Bitmap(Picture::Small, Point::new(-2, -1)),
        Op::Sprite(Picture::SmallAlpha, KEYED, Point::new(22, -2)),
        Op::Line(Point::new(-4, 27), Point::new(35, -1), INK),
        Op::Text("abé".into(), Point::new(2, 9), ODD),
    ])
}

fn overlap(picture: Picture, look: Look) -> Vec<Op> {
    let moving = (picture, Look { source: Some(Rect::new(2, 1, 3, 2)), ..look });
    vec![Op::ShowOverlap { fixed: (picture, look, Point::new(9, 7)), moving, area: WINDOW, color: INK }]
}

/// Each kind of job at the edges and corners of a screen.
pub(crate) fn whole_screen(Size { width, height }: Size) -> Vec<Op> {
    let (screen, title) =
        (Rect::new(0, 0, width, height), Style { align: Align::Center, scale: 2, ..REGULAR });
    vec![
        Op::Gradient(
            Rect::new(0, height * 5 / 8, width, height - height * 5 / 8),
            INK,
            OTHER_INK,
            Direction::Vertical,
        ),
        Op::Bitmap(Picture::ScreenWide, Point::new(width - gx::WIDTH, height - 3)),
        Op::Sprite(
            Picture::Indexed4,
            Look { stretch: Some(Size::new(90, 60)), ..turned(20) },
            Point::new(width - 70, 9),
        ),
        Op::DrawEllipse(screen, Color::YELLOW),
        Op::Offset(Point::new(width - 25, height - 20), vec![medley()]),
        Op::Text("GX".into(), Point::new(width / 2, height / 2 - 10), title),
        Op::DrawRect(screen, Color::GREEN),
    ]
}
