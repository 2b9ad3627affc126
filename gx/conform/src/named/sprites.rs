//! Cases for bitmaps and each option of a sprite.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Color, Point, Rect, Size};

use super::shapes::{LADDER, ladder};
use super::{BAND, Cases, INK, MAX, MIN, corner};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed};
use crate::fixtures::KEY;
use crate::fixtures::Picture::{self, *};
use crate::op::{Look, Op, PAPER};

const PLAIN: Look = Look::PLAIN;
pub(super) const KEYED: Look = Look { key: Some(KEY), ..PLAIN };
const FADED: Look = Look { opacity: Some(150), ..PLAIN };
const TINTED: Look = Look { tint: Some(INK), ..PLAIN };
const MIRRORED: Look = Look { mirror_x: true, ..PLAIN };
const EVERYTHING: Look = Look {
    source: Some(Rect::new(-2, 1, 14, 7)),
    stretch: None,
    degrees: Some(-200),
    key: Some(KEY),
    dest_key: Some(PAPER),
    tint: Some(INK),
    opacity: Some(222),
    mirror_x: true,
    mirror_y: true,
    opaque: false,
};

pub(super) const BITMAPS: Cases = &[
    ("draw_bitmap", Placed(|rect| Op::Bitmap(Small, corner(rect)))),
    ("draw_bitmap/4-bit", Placed(|rect| Op::Bitmap(Indexed4, corner(rect)))),
    ("draw_bitmap/8-bit", Placed(|rect| Op::Bitmap(Indexed8, corner(rect)))),
    ("draw_bitmap/tiny", Fixed(CANVAS, || [Dot, Empty].map(|it| Op::Bitmap(it, Point::new(4, 4))).into())),
    ("draw_bitmap/screen wide", Fixed(BAND, || [-1, 6, 14].map(screen_wide).into())),
    ("draw_bitmap/long rows", Fixed(BAND, || long_rows(Wide, PLAIN))),
    ("source", Placed(|source| part(Indexed4, source))),
    ("source/outside the bitmap", Placed(|source| part(Small, source))),
    ("source/every width", Fixed(LADDER, || ladder(|rect| row(Wide, PLAIN, rect)))),
    ("mirror_x", Placed(|rect| Op::Sprite(Small, MIRRORED, corner(rect)))),
    ("mirror_x/long rows", Fixed(BAND, || long_rows(Wide, MIRRORED))),
    ("mirror_y", Placed(|rect| Op::Sprite(Small, Look { mirror_y: true, ..PLAIN }, corner(rect)))),
    ("sprite sheet", Fixed(CANVAS, || (0..20).map(animation).collect())),
];

pub(super) const KEYS: Cases = &[
    ("key", Placed(|rect| Op::Sprite(Small, KEYED, corner(rect)))),
    ("key/every width", Fixed(LADDER, || ladder(|rect| row(Wide, KEYED, rect)))),
    ("key/long rows", Fixed(BAND, || long_rows(Wide, KEYED))),
    ("key/every storage", Fixed(BAND, || storages(KEYED))),
    ("key/black", Fixed(BAND, || storages(Look { key: Some(Color::BLACK), opaque: true, ..PLAIN }))),
    ("key/with opacity", Fixed(BAND, || storages(Look { key: Some(KEY), ..FADED }))),
    ("key/before tint", Fixed(BAND, || storages(Look { key: Some(KEY), ..TINTED }))),
    ("dest_key", Placed(|rect| Op::Sprite(Small, Look { dest_key: Some(PAPER), ..PLAIN }, corner(rect)))),
    ("dest_key/with key", Fixed(BAND, || storages(Look { dest_key: Some(PAPER), ..KEYED }))),
];

pub(super) const BLENDS: Cases = &[
    ("alpha", Placed(|rect| Op::Bitmap(SmallAlpha, corner(rect)))),
    ("alpha/every width", Fixed(LADDER, || ladder(|rect| row(WideAlpha, PLAIN, rect)))),
    ("alpha/long rows", Fixed(BAND, || long_rows(WideAlpha, PLAIN))),
    ("alpha/every storage", Fixed(BAND, || storages(PLAIN))),
    ("opaque", Fixed(BAND, || storages(Look { opaque: true, ..PLAIN }))),
    ("opacity", Placed(|rect| Op::Sprite(Small, FADED, corner(rect)))),
    ("opacity/every width", Fixed(LADDER, || ladder(|rect| row(Wide, FADED, rect)))),
    ("opacity/every storage", Fixed(BAND, || storages(FADED))),
    (
        "opacity/limits",
        Fixed(BAND, || {
            in_a_row(SmallAlpha, [0, 1, 127, 128, 254, 255].map(|it| Look { opacity: Some(it), ..PLAIN }))
        }),
    ),
    ("tint", Placed(|rect| Op::Sprite(Small, TINTED, corner(rect)))),
    ("stretch/in blocks", Fixed(BAND, || storages(Look { stretch: Some(Size::new(23, 9)), ..PLAIN }))),
    ("tint/every storage", Fixed(BAND, || storages(TINTED))),
    (
        "tint/limits",
        Fixed(BAND, || {
            in_a_row(Small, [Color::BLACK, Color::WHITE, KEY].map(|it| Look { tint: Some(it), ..KEYED }))
        }),
    ),
];

pub(super) const TRANSFORMS: Cases = &[
    ("stretch", Placed(|rect| stretched(Small, PLAIN, rect))),
    ("stretch/shrinking", Placed(|rect| stretched(Indexed4Alpha, MIRRORED, rect))),
    (
        "stretch/source",
        Placed(|rect| stretched(Small, Look { source: Some(rect), ..PLAIN }, Rect::new(2, 1, 29, 22))),
    ),
    ("stretch/every storage", Fixed(BAND, || storages(Look { stretch: Some(Size::new(35, 14)), ..KEYED }))),
    (
        "stretch/long rows",
        Fixed(BAND, || long_rows(Small, Look { stretch: Some(Size::new(250, 5)), ..PLAIN })),
    ),
    ("stretch/odd columns", Fixed(BAND, || resized(0, MIRRORED))),
    ("stretch/odd columns, keyed", Fixed(BAND, || resized(0, KEYED))),
    ("rotate/stretched, every storage", Fixed(BAND, || resized(23, KEYED))),
    ("rotate/stretched and mirrored", Fixed(BAND, || resized(250, Look { mirror_y: true, ..MIRRORED }))),
    ("rotate/vast", Fixed(BAND, || [0, 30, 115, 200, 340].into_iter().zip(0..).map(vast).collect())),
    ("rotate", Placed(|rect| Op::Sprite(Small, turned(30), corner(rect)))),
    ("rotate/stretched", Placed(|rect| stretched(SmallAlpha, turned(100), rect))),
    (
        "rotate/angles",
        Fixed(BAND, || in_a_row(Small, [0, 1, 45, 90, 135, 180, 270, 359, 360, -90, MIN, MAX].map(turned))),
    ),
    ("rotate/every storage", Fixed(BAND, || storages(turned(77)))),
    ("rotate/long rows", Fixed(BAND, || long_rows(Wide, turned(181)))),
    ("every option", Placed(|rect| stretched(SmallAlpha, EVERYTHING, rect))),
];

/// What a converter may have found in a picture, and the ways to draw that follow from it.
pub(super) const STORED_FORMS: Cases = &[
    ("sprite sheet/known rows", Fixed(BAND, || frames(PLAIN))),
    ("sprite sheet/known rows, mirrored", Fixed(BAND, || frames(MIRRORED))),
    ("sprite sheet/known rows, upside down", Fixed(BAND, || frames(Look { mirror_y: true, ..PLAIN }))),
    ("sprite sheet/known rows, opaque", Fixed(BAND, || frames(Look { opaque: true, ..PLAIN }))),
    ("sprite sheet/known rows, keyed", Fixed(BAND, || frames(Look { key: Some(KEY), ..FADED }))),
    (
        "sprite sheet/another source",
        Fixed(BAND, || frames(Look { source: Some(Rect::new(20, 3, 8, 6)), ..PLAIN })),
    ),
    ("mirror_x/every storage", Fixed(BAND, || storages(MIRRORED))),
    ("palettes/every width", Fixed(BAND, || widths(&[Wide4, Wide8], PLAIN))),
    ("palettes/long rows", Fixed(BAND, || (0..16).map(palette_row).collect())),
    ("cutouts/every width", Fixed(BAND, || widths(&[Cutout, Cutout4, Cutout8], PLAIN))),
    ("cutouts/every width, mirrored", Fixed(BAND, || widths(&[Cutout, Cutout4, Cutout8], MIRRORED))),
];

pub(super) fn turned(degrees: i32) -> Look {
    Look { degrees: Some(degrees), ..PLAIN }
}

fn screen_wide(y: i32) -> Op {
    Op::Bitmap(ScreenWide, Point::new(0, y))
}

fn part(picture: Picture, source: Rect) -> Op {
    Op::Sprite(picture, Look { source: Some(source), ..PLAIN }, Point::new(1, 2))
}

/// Fills a rectangle one row high from a row of the picture.
fn row(picture: Picture, look: Look, rect: Rect) -> Op {
    let source = Rect { x: rect.y % 7, y: rect.y % 3, ..rect };
    Op::Sprite(picture, Look { source: Some(source), ..look }, corner(rect))
}

fn stretched(picture: Picture, look: Look, rect: Rect) -> Op {
    Op::Sprite(picture, Look { stretch: Some(rect.size()), ..look }, corner(rect))
}

/// Pieces from odd and even columns of each unblended storage, enlarged one way and shrunk the other.
fn resized(degrees: i32, look: Look) -> Vec<Op> {
    let pieces = [Small, Indexed4, Indexed8, Cutout, Cutout4, Cutout8]
        .into_iter()
        .flat_map(|picture| [(picture, 1, Size::new(19, 5)), (picture, 2, Size::new(8, 13))]);
    let piece = |((picture, column, size), x): ((Picture, i32, Size), i32)| {
        let (source, stretch) = (Some(Rect::new(column, 0, 11, 7)), Some(size));
        Op::Sprite(picture, Look { source, stretch, degrees: Some(degrees), ..look }, Point::new(x, 2))
    };
    pieces.zip((-2..).step_by(21)).map(piece).collect()
}

/// Three rows from the middle of a sprite that is too large for any fixed point.
fn vast((degrees, band): (i32, i32)) -> Op {
    let look = Look { mirror_x: band % 2 == 1, ..turned(degrees) };
    let sprite = stretched(Wide8, look, Rect::new(-281, -12, 803, 41));
    Op::Clipped(Rect::new(0, 3 * band, gx::WIDTH, 3), vec![sprite])
}

fn long_rows(picture: Picture, look: Look) -> Vec<Op> {
    vec![Op::Sprite(picture, look, Point::new(-7, 1)), Op::Sprite(picture, look, Point::new(3, 7))]
}

fn in_a_row<const N: usize>(picture: Picture, looks: [Look; N]) -> Vec<Op> {
    let places = (2..).step_by(19).map(|x| Point::new(x, 3));
    looks.into_iter().zip(places).map(|(look, at)| Op::Sprite(picture, look, at)).collect()
}

/// A piece of each kind of bitmap, side by side.
fn storages(look: Look) -> Vec<Op> {
    let look = Look { source: Some(Rect::new(1, 0, 34, 13)), ..look };
    let pictures =
        [Small, SmallAlpha, Indexed4, Indexed4Alpha, Indexed8, Indexed8Alpha, Cutout, Cutout4, Cutout8];
    let places = (1..).step_by(25).map(|x| Point::new(x, 1));
    pictures.into_iter().zip(places).map(|(picture, at)| Op::Sprite(picture, look, at)).collect()
}

/// Each kind of frame in each kind of cutout, some of them cut by the screen's top or bottom.
fn frames(look: Look) -> Vec<Op> {
    let all = [Cutout, Cutout4, Cutout8, SoftCutout]
        .into_iter()
        .flat_map(|picture| (0..5).map(move |frame| (picture, frame)));
    let rows = |((picture, frame), x)| {
        [-2 - x % 3, 5, 12 + x % 3].map(|y| Op::Frame(picture, frame, look, Point::new(x, y)))
    };
    all.zip((1..).step_by(11)).flat_map(rows).collect()
}

/// Two rows of each picture at each width up to 19, from odd and even columns.
fn widths(pictures: &[Picture], look: Look) -> Vec<Op> {
    let piece = move |(picture, y), width: i32| {
        let source = Some(Rect::new(9 + width / 2 % 4 + y % 2, 1, width, 2));
        Op::Sprite(picture, Look { source, ..look }, Point::new(width * (width + 1) / 2, y))
    };
    let rows = pictures.iter().flat_map(|&picture| [picture; 2]).zip([0, 3, 6, 9, 12, 15]);
    rows.flat_map(|row| (1..20).map(move |width| piece(row, width))).collect()
}

/// Long rows that start at each place in a word, both in the picture and on the screen.
fn palette_row(y: i32) -> Op {
    let source = Some(Rect::new(y % 4, y % 7, 120 + y, 1));
    Op::Sprite([Wide4, Wide8][y as usize / 8], Look { source, ..PLAIN }, Point::new(y / 4 % 2, y))
}

/// A loop that runs past the last of the sheet's six frames.
fn animation(tick: u32) -> Op {
    let at = Point::new(tick as i32 % 5 * 6, tick as i32 / 5 * 6);
    Op::Animate { sheet: Small, frame: Size::new(4, 4), frames: 2..9, ticks_per_frame: 2, tick, at }
}
