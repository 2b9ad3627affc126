//! Cases for colour effects, blends and lights.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Align, Blend, Color, Direction, Point, Rect, Size};

use super::tiles::{flipped, layer};
use super::{BAND, Cases, INK, MAX, OTHER_INK, corner};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed};
use crate::fixtures::Picture::*;
use crate::fixtures::{Face, KEY};
use crate::op::{Effect, Light, Look, Op, PAPER, Style};

const SHEET: Size = Size::new(gx::WIDTH, 30);
const DUSK: Effect = Effect::Tint(Color::from_rgb565(0x6B5B));

pub(super) const RECOLORED: Cases = &[
    ("recolored/tint", Fixed(SHEET, || vec![Op::Recolored(DUSK, sampler())])),
    ("recolored/fade", Fixed(SHEET, || vec![Op::Recolored(Effect::Fade(INK, 100), sampler())])),
    ("recolored/swap", Fixed(SHEET, || vec![Op::Recolored(swap(), sampler())])),
    // Every colour then equals the key, or what a palette would first try as one.
    ("recolored/flash to the key", Fixed(SHEET, || vec![Op::Recolored(Effect::Flash(KEY), sampler())])),
    (
        "recolored/flash to nearly the key",
        Fixed(SHEET, || vec![Op::Recolored(Effect::Flash(Color::from_rgb565(0xF81E)), sampler())]),
    ),
    ("recolored/nested", Fixed(SHEET, || vec![Op::Recolored(DUSK, vec![Op::Recolored(swap(), sampler())])])),
    (
        "recolored/clip ends with it",
        Fixed(CANVAS, || {
            let inside = vec![Op::SetClip(Rect::new(2, 2, 9, 9)), Op::Clear(INK)];
            vec![Op::Recolored(DUSK, inside), Op::FillRect(Rect::new(8, 8, 9, 9), INK)]
        }),
    ),
];

pub(super) const BLENDED: Cases = &[
    ("blended/add", Fixed(SHEET, || vec![Op::Blended(Blend::Add, sampler())])),
    ("blended/multiply", Fixed(SHEET, || vec![Op::Blended(Blend::Multiply, sampler())])),
    ("blended/outline", Placed(|rect| Op::Blended(Blend::Add, vec![Op::DrawRect(rect, PAPER)]))),
    (
        "blended/around an effect",
        Fixed(SHEET, || vec![Op::Blended(Blend::Add, vec![Op::Recolored(DUSK, sampler())])]),
    ),
    (
        "blended/inside an effect",
        Fixed(SHEET, || vec![Op::Recolored(DUSK, vec![Op::Blended(Blend::Add, sampler())])]),
    ),
    (
        "blended/nested",
        Fixed(CANVAS, || {
            vec![Op::Blended(Blend::Add, vec![Op::Blended(Blend::Multiply, vec![Op::Clear(INK)])])]
        }),
    ),
];

pub(super) const LIGHTS: Cases = &[
    ("draw_light/glow", Placed(|rect| Op::Light(glow(corner(rect), rect.width)))),
    (
        "draw_light/lamp",
        Placed(|rect| Op::Light(Light { core: 3, is_lamp: true, ..glow(corner(rect), rect.height) })),
    ),
    (
        "draw_light/long rows",
        Fixed(BAND, || {
            let wide = Light { core: 40, opacity: 200, ..glow(Point::new(130, 5), 100) };
            vec![Op::Light(wide), Op::Light(Light { color: OTHER_INK, is_lamp: true, ..wide })]
        }),
    ),
    (
        "draw_light/hard edge",
        Fixed(CANVAS, || vec![Op::Light(Light { core: MAX, ..glow(Point::new(-2030, 9), MAX) })]),
    ),
];

fn glow(center: Point, radius: i32) -> Light {
    Light { center, radius, core: 0, color: INK, opacity: 255, is_lamp: false }
}

/// Black is also what a cutout's clear pixels hold.
fn swap() -> Effect {
    let common = Color::from_rgb565(0x9E37);
    Effect::Swap(vec![(KEY, INK), (Color::BLACK, KEY), (INK, common), (common, Color::WHITE), (KEY, PAPER)])
}

/// Shapes and text, and then pictures of every storage, plain and with options.
fn sampler() -> Vec<Op> {
    let star = [(1, 12), (20, 16), (3, 22), (10, 10), (14, 28)].map(|(x, y)| Point::new(x, y));
    let style = Style { face: Face::Smooth, color: INK, align: Align::Left, scale: 1 };
    let mut ops = vec![
        Op::Gradient(Rect::new(0, 0, 90, 3), INK, KEY, Direction::Horizontal),
        Op::Gradient(Rect::new(90, 0, 9, 9), INK, KEY, Direction::Vertical),
        Op::BlendRect(Rect::new(100, 0, 40, 4), INK, 90),
        Op::Rows(Rect::new(141, 0, 90, 2)),
        Op::Polygon(star.into(), INK),
        Op::FillEllipse(Rect::new(20, 20, 9, 9), KEY),
        Op::Text("ab".into(), Point::new(4, 4), style),
        Op::Light(glow(Point::new(24, 9), 6)),
    ];
    let keyed = Look { key: Some(KEY), ..Look::PLAIN };
    let looks = [
        Look::PLAIN,
        keyed,
        Look { tint: Some(OTHER_INK), opacity: Some(180), ..keyed },
        Look { opaque: true, dest_key: Some(PAPER), ..Look::PLAIN },
    ];
    for (picture, x) in
        [SmallAlpha, Indexed4, Indexed8Alpha, Cutout, Cutout4, Cutout8].into_iter().zip((30..).step_by(35))
    {
        for (look, column) in looks.into_iter().zip(0..) {
            let look = Look { source: Some(Rect::new(1, 0, 7, 9)), ..look };
            ops.push(Op::Sprite(picture, look, Point::new(x + 8 * column, 4)));
        }
        ops.push(Op::Tiles(vec![
            flipped(layer(picture, 3, Point::new(x, 13))),
            layer(picture, 2, Point::new(x + 4, 15)),
        ]));
    }
    ops
}
