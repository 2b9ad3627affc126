//! A waving cloth of 300 textured and shaded triangles, which covers the screen.

use gx::{Color, GXGraphics, Point, Triangle};
use gx_engine::math::sin_cos;

use crate::{Scene, assets};

const COLUMNS: usize = 10;
const ROWS: usize = 15;
/// The texels along each square.
const SIDE: i32 = 32;

pub(crate) struct Mesh {
    wave: [i8; 64],
    knots: [[Point; COLUMNS + 1]; ROWS + 1],
    shades: [[u8; COLUMNS + 1]; ROWS + 1],
}

impl Mesh {
    pub(crate) fn new() -> Self {
        let wave = core::array::from_fn(|step| (sin_cos(step as f32 * 360.0 / 64.0).0 * 56.0) as i8);
        Self { wave, knots: Default::default(), shades: Default::default() }
    }
}

impl Scene for Mesh {
    fn update(&mut self, tick: u32) {
        let wave = |step: usize| i32::from(self.wave[(step + tick as usize) % 64]);
        for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |column| (row, column))) {
            let (across, down) = (wave(7 * row + 3 * column), wave(9 * column + 2 * row));
            let x = column as i32 * gx::WIDTH / COLUMNS as i32
                + if column % COLUMNS == 0 { 0 } else { across / 8 };
            let y = row as i32 * gx::HEIGHT / ROWS as i32 + if row % ROWS == 0 { 0 } else { down / 8 };
            (self.knots[row][column], self.shades[row][column]) = (Point::new(x, y), (64 + down) as u8);
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        let bitmap = assets::WALLS.bitmap();
        for (row, [upper, lower]) in self.knots.array_windows().enumerate() {
            for column in 0..COLUMNS {
                let (x, y) = (column as i32 % 2 * SIDE, row as i32 % 8 * SIDE);
                let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
                    .map(|(u, v)| Point::new(x + u * (SIDE - 1), y + v * (SIDE - 1)));
                let mut draw = |corners, texels| {
                    let triangle = Triangle::textured(corners, bitmap, texels);
                    g.draw_triangle(&triangle.shade(Color::BLACK, self.shades[row][column]));
                };
                draw([upper[column], upper[column + 1], lower[column + 1]], [a, b, c]);
                draw([upper[column], lower[column + 1], lower[column]], [a, c, d]);
            }
        }
    }
}
