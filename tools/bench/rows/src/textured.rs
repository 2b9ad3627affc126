//! The geometry of the plane and of the textured triangles.

use gx::{Eye, Point};

/// Sees the ground over the whole screen, and no edge of a picture of 240x320, since SDL cannot repeat one.
pub const EYE: Eye = Eye {
    over: Point::new(90 * 256, 250 * 256),
    height: 56 * 256,
    forward: (5604, -15_396),
    focus: 200,
    center: Point::new(120, -80),
};

/// A triangle's corners on the screen, and their texels in a picture of 32x32.
pub type Face = ([Point; 3], [Point; 3]);

const UPPER: [Point; 3] = [Point::new(0, 0), Point::new(31, 0), Point::new(31, 31)];
const LOWER: [Point; 3] = [Point::new(0, 0), Point::new(31, 31), Point::new(0, 31)];

pub(crate) static LARGE: [Face; 1] = [(crate::CORNERS, UPPER)];

/// A crumpled grid of 10x15 squares, which covers the screen once.
pub(crate) static MESH: [Face; 300] = {
    const fn knot(column: i32, row: i32) -> Point {
        let (dx, dy) = ((column * 5 + row * 3) % 9 - 4, (column * 2 + row * 7) % 9 - 4);
        let (x, y) = (column * gx::WIDTH / 10, row * gx::HEIGHT / 15);
        Point::new(if column % 10 == 0 { x } else { x + dx }, if row % 15 == 0 { y } else { y + dy })
    }
    let (mut faces, mut square) = ([(UPPER, UPPER); 300], 0);
    while square < 150 {
        let (x, y) = (square as i32 % 10, square as i32 / 10);
        faces[2 * square] = ([knot(x, y), knot(x + 1, y), knot(x + 1, y + 1)], UPPER);
        faces[2 * square + 1] = ([knot(x, y), knot(x + 1, y + 1), knot(x, y + 1)], LOWER);
        square += 1;
    }
    faces
};
