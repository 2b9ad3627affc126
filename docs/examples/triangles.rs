//! A spinning cube of twelve lit triangles, with pictures on its sides and a flat lid and base.

use gx::{Cartridge, Color, Context, Direction, GXGraphics, Game, Point, Triangle};
use gx_engine::Vec2;

gx::include_assets!();

static CARTRIDGE: Cartridge = Cartridge::new::<Cube>("triangles", "Triangles").with_assets(assets::ALL);

gx_desktop::main!(CARTRIDGE);

/// Each face's corners, clockwise from its top left as seen from outside. A corner's bits say right, down and far.
const FACES: [[usize; 4]; 6] =
    [[0, 1, 3, 2], [1, 5, 7, 3], [5, 4, 6, 7], [4, 0, 2, 6], [4, 5, 1, 0], [2, 3, 7, 6]];
/// The corner texels of the second tile in the picture.
const TEXELS: [Point; 4] = [Point::new(16, 0), Point::new(31, 0), Point::new(31, 15), Point::new(16, 15)];
const LIDS: [Color; 2] = [Color::rgb(104, 200, 88), Color::rgb(136, 88, 56)];
/// From the eye to the cube's middle, in halves of its side, and the pixels that such a half takes at 1.
const DISTANCE: f32 = 6.0;
const FOCUS: f32 = 380.0;

/// All the arithmetic is done in `update`, since `draw` runs many times a frame on a board.
struct Cube {
    corners: [Point; 8],
    shades: [u8; 6],
}

impl Game for Cube {
    fn new(_: &mut Context) -> Self {
        Self { corners: Default::default(), shades: [0; 6] }
    }

    fn update(&mut self, cx: &mut Context) {
        let degrees = (cx.tick() % 720) as f32;
        let turned: [(Vec2, f32); 8] = core::array::from_fn(|corner| {
            let [x, y, z] = [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
            let flat = Vec2::new(x, z).rotated(degrees);
            let tipped = Vec2::new(y, flat.y).rotated(degrees / 2.0 + 10.0);
            (Vec2::new(flat.x, tipped.x), tipped.y)
        });
        let middle = Vec2::from(cx.screen().center());
        self.corners = turned.map(|(at, depth)| (middle + at * (FOCUS / (DISTANCE + depth))).to_point());
        // The light is at the eye, so a face is the darker the further back its middle is.
        self.shades = FACES.map(|[a, _, c, _]| (80.0 * (turned[a].1 + turned[c].1 + 2.0)) as u8);
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.fill_gradient(gx::SCREEN, Color::rgb(24, 32, 96), Color::rgb(152, 216, 248), Direction::Vertical);
        for (number, (face, &shade)) in FACES.iter().zip(&self.shades).enumerate() {
            for half in [[0, 1, 2], [0, 2, 3]] {
                let corners @ [a, b, c] = half.map(|corner| self.corners[face[corner]]);
                // A face whose corners now run anticlockwise is at the back.
                if (b.x - a.x) * (c.y - a.y) <= (c.x - a.x) * (b.y - a.y) {
                    continue;
                }
                let triangle = match number {
                    ..4 => Triangle::textured(corners, &assets::TILES, half.map(|corner| TEXELS[corner])),
                    _ => Triangle::flat(corners, LIDS[number - 4]),
                };
                g.draw_triangle(&triangle.shade(Color::BLACK, shade));
            }
        }
    }
}
