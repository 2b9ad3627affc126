//! Cases for layers of tiles.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Point, Rect, Size};

use super::{BAND, Cases, corner};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed};
use crate::fixtures::Picture::{self, *};
use crate::fixtures::TILE;
use crate::op::{Layer, Op};

const ORIGIN: Point = Point::new(-3, -2);

pub(super) const TILES: Cases = &[
    ("draw_tiles", Placed(|rect| Op::Tiles(vec![layer(Cutout4, 3, corner(rect))]))),
    ("draw_tiles/every storage", Fixed(BAND, || storages(|layer| layer))),
    ("draw_tiles/flips", Fixed(BAND, || storages(flipped))),
    ("draw_tiles/opacity", Fixed(BAND, || storages(|layer| Layer { opacity: 150, ..layer }))),
    (
        "draw_tiles/square flips",
        Fixed(BAND, || storages(|layer| flipped(Layer { sheet: (layer.sheet.0, Size::new(5, 5)), ..layer }))),
    ),
    ("draw_tiles/changes and swaps", Fixed(CANVAS, || one(patched(layer(Cutout8, 5, ORIGIN))))),
    (
        "draw_tiles/changes in any order",
        Fixed(CANVAS, || {
            let changes = vec![(18, 4), (2, 1), (99, 1), (7, 0), (18, 3), (0, 9), (11, 0x8004)];
            one(Layer { changes, ..layer(Cutout8, 5, ORIGIN) })
        }),
    ),
    ("draw_tiles/scrolled rows", Placed(|rect| stack(waved(flipped(layer(Cutout8, 4, corner(rect))))))),
    ("draw_tiles/scrolled rows of every storage", Fixed(BAND, || storages(|layer| waved(patched(layer))))),
    ("draw_tiles/tall flips", Placed(|rect| Op::Tiles(vec![tall(corner(rect))]))),
    ("draw_tiles/no whole row", Fixed(CANVAS, || [0, 26, u32::MAX, 7].map(in_rows_of).into())),
    ("draw_tiles/stack", Placed(|rect| stack(layer(Cutout8, 4, corner(rect))))),
    ("draw_tiles/stack with a faded front", Fixed(CANVAS, || vec![stack(Layer { opacity: 254, ..wall() })])),
    ("draw_tiles/stack with a changed front", Fixed(CANVAS, || vec![stack(patched(wall()))])),
    ("draw_tiles/stack with a flipped front", Fixed(CANVAS, || vec![stack(flipped(wall()))])),
    (
        "draw_tiles/deep stack",
        Fixed(CANVAS, || {
            vec![Op::Tiles((0..11).map(|at| layer(Cutout, 2, Point::new(3 * at - 4, 2 * at))).collect())]
        }),
    ),
    (
        "draw_tiles/clipped",
        Fixed(CANVAS, || {
            vec![Op::Offset(
                Point::new(2, -1),
                vec![Op::Clipped(Rect::new(4, 5, 19, 13), vec![stack(wall())])],
            )]
        }),
    ),
];

/// A square of cells that holds every kind of frame, empty cells, and numbers past the sheet's end.
pub(super) fn layer(picture: Picture, side: u16, at: Point) -> Layer {
    let cells = (0..side * side).map(|index| (index * 3 + 1) % 13).collect();
    let (changes, swaps, shifts) = (Vec::new(), Vec::new(), Vec::new());
    Layer { sheet: (picture, TILE), columns: side.into(), cells, changes, swaps, shifts, at, opacity: 255 }
}

/// Opaque tiles with two gaps.
fn wall() -> Layer {
    let cells = (0..25).map(|index| if index % 12 == 1 { 0 } else { 1 }).collect();
    Layer { cells, ..layer(Cutout4, 5, ORIGIN) }
}

fn one(layer: Layer) -> Vec<Op> {
    vec![Op::Tiles(vec![layer])]
}

fn stack(front: Layer) -> Op {
    let back = Layer { sheet: (Indexed8, Size::new(3, 4)), ..layer(Indexed8, 9, Point::new(1, -1)) };
    Op::Tiles(vec![back, layer(SoftCutout, 4, Point::new(2, 3)), front])
}

fn storages(change: fn(Layer) -> Layer) -> Vec<Op> {
    let pictures = [Cutout, Cutout4, Cutout8, SoftCutout, Indexed4, Indexed8Alpha, Small];
    let places = (-1..).step_by(35).map(|x| Point::new(x, -3));
    pictures.into_iter().zip(places).flat_map(|(picture, at)| one(change(layer(picture, 4, at)))).collect()
}

pub(super) fn flipped(mut layer: Layer) -> Layer {
    layer.cells.iter_mut().zip(0..).for_each(|(cell, flips)| *cell |= (flips % 8) << 13);
    layer
}

fn waved(layer: Layer) -> Layer {
    Layer { shifts: vec![0, 2, 2, 2, -9, i16::MAX, 1], ..layer }
}

pub(super) fn patched(layer: Layer) -> Layer {
    let changes = vec![(0, 0), (1, 4), (2, 0x8003), (6, 2), (7, 0), (18, 0x6009), (24, 7), (99, 1)];
    Layer { changes, swaps: vec![(0, 1), (4, 3), (3, 4), (7, 0), (4, 1), (9, 0xE005)], ..layer }
}

fn in_rows_of(columns: u32) -> Op {
    Op::Tiles(vec![Layer { columns, ..layer(Cutout, 5, ORIGIN) }])
}

/// Tiles that reach past their cells once they are flipped diagonally.
fn tall(at: Point) -> Layer {
    flipped(Layer { sheet: (Indexed4Alpha, Size::new(3, 8)), ..layer(Small, 4, at) })
}
