//! The named cases, by feature.

mod effects;
mod scenes;
mod shapes;
mod sprites;
mod text;
mod textured;
mod tiles;

use gx::{Color, Point, Rect, Size};

pub(crate) use self::scenes::whole_screen;
use crate::case::Script;

type Cases = &'static [(&'static str, Script)];

pub(crate) const SCREEN_SIZES: &str = "screen sizes";

pub(crate) const FEATURES: [(&str, Cases); 24] = [
    ("fills", shapes::FILLS),
    ("translucent fills", shapes::BLENDS),
    ("gradients", shapes::GRADIENTS),
    ("lines", shapes::LINES),
    ("polygons", shapes::POLYGONS),
    ("ellipses", shapes::ELLIPSES),
    ("bitmaps", sprites::BITMAPS),
    ("colour keys", sprites::KEYS),
    ("alpha and tint", sprites::BLENDS),
    ("stretch and rotate", sprites::TRANSFORMS),
    ("stored forms", sprites::STORED_FORMS),
    ("tiles", tiles::TILES),
    ("rows", textured::ROWS),
    ("planes", textured::PLANES),
    ("columns", textured::COLUMNS),
    ("triangles", textured::TRIANGLES),
    ("text", text::TEXT),
    ("colour effects", effects::RECOLORED),
    ("add and multiply", effects::BLENDED),
    ("lights", effects::LIGHTS),
    ("clip and offset", scenes::SCOPES),
    ("queries", scenes::QUERIES),
    ("surfaces and scenes", scenes::SCENES),
    (SCREEN_SIZES, scenes::SCREENS),
];

/// Colours whose three channels and two bytes all differ.
const INK: Color = Color::from_rgb565(0xED23);
const OTHER_INK: Color = Color::from_rgb565(0x17B9);

const MIN: i32 = i32::MIN;
const MAX: i32 = i32::MAX;

/// A screen for cases about long rows.
const BAND: Size = Size::new(gx::WIDTH, 16);

fn corner(rect: Rect) -> Point {
    Point::new(rect.x, rect.y)
}

/// A different colour for each number.
fn shade(number: i32) -> Color {
    Color::from_rgb565((number as u16).wrapping_mul(0x3D4B) ^ 0xA5A5)
}
