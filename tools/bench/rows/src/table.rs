//! The rows.

use gx::{Point, Size};

use crate::Step::{
    self, Alpha, Clear, Copy, Faded, Fill, Keyed, Line, Plane, Rotated, Stretched, Text, Textured, Triangle,
    Zoomed,
};
use crate::art::*;
use crate::textured::{LARGE, MESH};
use crate::{Placed, Row, Tolerance, Work};

const EXACT: Tolerance = Tolerance { levels: 0, reach: 0 };
/// SDL blends with 5 bits of alpha, and both peers round down.
const BLENDED: Tolerance = Tolerance { levels: 2, reach: 0 };
/// SDL widens by scaling, where we repeat the high bits.
const WIDENED: Tolerance = Tolerance { levels: 1, reach: 0 };
/// Each library has its own rule for edges and end points.
const OUTLINED: Tolerance = Tolerance { levels: 0, reach: 2 };
/// SDL puts the corners of a triangle on whole texels.
const NEXT_TEXEL: Tolerance = Tolerance { levels: 1, reach: 0 };
/// The peers take a texel from the middle of a pixel, and have their own rules for edges. A pixel can span over
/// two texels, each of two levels of green.
const TEXTURED: Tolerance = Tolerance { levels: 8, reach: 2 };
const SAMPLED: Tolerance = Tolerance { levels: 2, reach: 2 };

const FULL: (i32, i32) = (gx::WIDTH, gx::HEIGHT);
const BLOCKS: usize = 40;

/// A row of one call.
macro_rules! single {
    ($name:literal, $step:expr, $size:expr, $tolerance:expr) => {
        row($name, Work::Draw(&[($step, None)]), $size, $tolerance)
    };
}

/// The rows that every contender runs if it can.
pub static ROWS: [Row; 20] = [
    single!("clear", Clear, FULL, EXACT),
    single!("fill-32x12", Fill(Size::new(32, 12)), (32, 12), EXACT),
    single!("blit-full", Copy(&BACKDROP), FULL, EXACT),
    single!("blit-32", Copy(&TILE), (32, 32), EXACT),
    single!("blit-8", Copy(&SPECK), (8, 8), EXACT),
    single!("key-32", Keyed(&DISC), (32, 32), EXACT),
    single!("opacity-32", Faded(&TILE), (32, 32), BLENDED),
    single!("opacity-full", Faded(&BACKDROP), FULL, BLENDED),
    single!("alpha-32", Alpha(&GLOW), (32, 32), BLENDED),
    single!("stretch-2x", Stretched(&QUARTER), FULL, EXACT),
    single!("rotate-32", Rotated(&TILE), (32, 32), SAMPLED),
    single!("line-100", Line, (100, 37), OUTLINED),
    single!("triangle", Triangle, (100, 100), OUTLINED),
    Row { target: 2.0, ..single!("plane-full", Plane(&BACKDROP), FULL, NEXT_TEXEL) },
    Row { target: 2.0, ..single!("triangle-textured", Textured(&TILE, &LARGE), (100, 100), TEXTURED) },
    Row { target: 2.0, ..single!("triangles-full", Textured(&TILE, &MESH), FULL, TEXTURED) },
    single!("text-20", Text("Pocket GX, 1234 pts!"), (120, 10), EXACT),
    row("present-1x", Work::Present(1), FULL, WIDENED),
    row("present-3x", Work::Present(3), FULL, WIDENED),
    Row { target: 1.4, ..row("frame", Work::Draw(&FRAME), (8, 8), EXACT) },
];

/// Further rows for the board, where large pictures are indexed.
pub static BOARD_ROWS: [Row; 6] = [
    single!("blit-full-8bit", Copy(&BACKDROP_8_BIT), FULL, EXACT),
    single!("blit-full-4bit", Copy(&BACKDROP_4_BIT), FULL, EXACT),
    single!("blit-full-noise", Copy(&NOISE_8_BIT), FULL, EXACT),
    single!("key-40-4bit", Keyed(&DISC_4_BIT), (40, 40), EXACT),
    single!("rotate-stretch-32", Zoomed(&SPECK, 32), (32, 32), EXACT),
    single!("rotate-stretch-full", Zoomed(&QUARTER, 2000), FULL, EXACT),
];

static FRAME: [Placed; BLOCKS + 5] = {
    const fn at(step: Step, x: i32, y: i32) -> Placed {
        (step, Some(Point::new(x, y)))
    }
    let mut steps = [at(Copy(&BACKDROP), 0, 0); _];
    let mut block = 0;
    while block < BLOCKS as i32 {
        steps[1 + block as usize] = at(Copy(&BLOCK), 4 + block % 8 * 29, 40 + block / 8 * 14);
        block += 1;
    }
    steps[BLOCKS + 1] = (Keyed(&BALL), None);
    steps[BLOCKS + 2] = at(Text("Level 3"), 20, 302);
    steps[BLOCKS + 3] = at(Text("Score 1250"), 90, 302);
    steps[BLOCKS + 4] = at(Text("Lives 2"), 175, 302);
    steps
};

/// Its target is to keep up with the fastest peer.
const fn row(name: &'static str, work: Work, size: (i32, i32), tolerance: Tolerance) -> Row {
    Row { name, work, target: 1.0, tolerance, size: Size::new(size.0, size.1) }
}
