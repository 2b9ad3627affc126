//! A maze in the first person: textured walls, a floor, and sprites that the walls hide. The arrows walk.

use gx::{Bitmap, Cartridge, Color, Context, GXGraphics, Game, Key, Plane, Point, Rect, Sprite, SpriteSheet};
use gx_engine::{Billboards, GroundCamera, Raycaster, Vec2};

gx::include_assets!();

static CARTRIDGE: Cartridge = Cartridge::new::<Maze>("raycaster", "Raycaster").with_assets(assets::ALL);

gx_desktop::main!(CARTRIDGE);

/// Walls of two kinds, and gems.
const MAP: [&[u8; 10]; 8] = [
    b"##########",
    b"#   %  * #",
    b"# * %  % #",
    b"#   * *% #",
    b"# ##  %% #",
    b"#  # *  *#",
    b"#* #  #  #",
    b"##########",
];
/// The side of a cell in texels, and how many cells away the fog hides all.
const CELL: i32 = 32;
const REACH: u8 = 10;
const FOG: Color = Color::rgb(16, 16, 32);
/// Where the first of a gem's four frames is among the tiles.
const GEM: Rect = Rect::new(192, 0, 16, 16);

/// Bricks above stone. A game would have these as `assets/walls.32x32.png`.
static MASONRY: [u16; 32 * 64] = {
    let (mut texels, mut index) = ([0; 32 * 64], 0);
    while index < texels.len() {
        let (y, is_brick) = (index / 32, index < 32 * 32);
        let (x, course) = if is_brick { (index + y / 8 * 8, 8) } else { (index, 16) };
        let color = if is_brick { Color::rgb(192, 88, 64) } else { Color::rgb(128, 144, 168) };
        let grain = if x % 16 == 0 || y % course == 0 { 170 } else { index * index / 7 % 5 * 10 };
        texels[index] = color.blend(FOG, grain as u8).to_rgb565();
        index += 1;
    }
    texels
};
static WALLS: SpriteSheet = SpriteSheet::new(Bitmap::new(32, 64, &MASONRY), 32, 32);
static FLOOR: Bitmap = Bitmap::new(32, 32, MASONRY.split_at(32 * 32).1);

fn letter(cell: Point) -> Option<u8> {
    MAP.get(cell.y as usize)?.get(cell.x as usize).copied()
}

fn wall(cell: Point) -> Option<u16> {
    match letter(cell)? {
        b'#' => Some(0),
        b'%' => Some(1),
        _ => None,
    }
}

struct Maze {
    position: Vec2,
    heading: f32,
    camera: GroundCamera,
    raycaster: Raycaster,
    /// The gems in view, each with the frame that it shows.
    gems: Billboards<Rect>,
}

impl Game for Maze {
    fn new(cx: &mut Context) -> Self {
        let camera = GroundCamera::new(cx.screen());
        let raycaster = Raycaster::new(&camera, CELL as u16, REACH).fog(FOG);
        Self { position: Vec2::new(48.0, 112.0), heading: 96.0, camera, raycaster, gems: Billboards::new(8) }
    }

    fn update(&mut self, cx: &mut Context) {
        self.heading += 2.0 * cx.input().axis(Key::Left, Key::Right) as f32;
        let step = Vec2::from_heading(self.heading) * cx.input().axis(Key::Down, Key::Up) as f32;
        // One axis at a time, so that the player slides along a wall.
        for step in [Vec2::new(step.x, 0.0), Vec2::new(0.0, step.y)] {
            let ahead = (self.position + step.normalized() * 8.0).to_point();
            if wall(Point::new(ahead.x / CELL, ahead.y / CELL)).is_none() {
                self.position += step;
            }
        }

        self.camera.look(self.position, CELL as f32 / 2.0, self.heading);
        self.raycaster.cast(&self.camera, wall);
        self.gems.clear();
        let frame = GEM.translate((cx.tick() / 8 % 4) as i32 * GEM.width, 0);
        let cells = (0..8).flat_map(|y| (0..10).map(move |x| Point::new(x, y)));
        for cell in cells.filter(|&cell| letter(cell) == Some(b'*')) {
            let middle = (Vec2::from(cell) + Vec2::new(0.5, 0.5)) * CELL as f32;
            self.gems.add(self.camera.place(middle, Vec2::new(12.0, 12.0), 3.0), frame);
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.clear(FOG);
        let floor = Plane::new(&FLOOR, self.camera.eye()).wrap();
        g.draw_plane(self.camera.view(), &floor.fog(FOG, -CELL, CELL * i32::from(REACH) / 2));
        self.raycaster.draw(g, &WALLS);
        for (billboard, frame) in self.gems.within(g.clip()) {
            self.raycaster.draw_billboard(g, billboard, Sprite::new(&assets::TILES).source(*frame));
        }
    }
}
