//! A map from Tiled, with parallax and animated tiles. Fly over it with the d-pad, and take the gems.

use assets::HILLS::{class, layer, object, property};
use gx::{Cartridge, Color, Context, GXGraphics, Game, Key, Point, Rect, TextStyle};
use gx_engine::{Camera, Level};

gx::include_assets!();

static CARTRIDGE: Cartridge = Cartridge::new::<Tour>("map", "Tour").with_assets(assets::ALL);

gx_desktop::main!(CARTRIDGE);

struct Tour {
    level: Level,
    camera: Camera,
    firefly: Point,
    score: i32,
}

impl Game for Tour {
    fn new(cx: &mut Context) -> Self {
        let level = Level::new(&assets::HILLS, 128); // sets memory aside for 128 changed tiles
        let start = level.map().object(object::START).map_or(Point::new(0, 0), |start| start.rect().center());
        Self {
            level,
            camera: Camera::for_screen(cx.screen().size()),
            firefly: start.translate(0, -24),
            score: 0,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let Self { level, camera, firefly, score } = self;
        let input = cx.input();
        *firefly =
            firefly.translate(2 * input.axis(Key::Left, Key::Right), 2 * input.axis(Key::Up, Key::Down));

        level.tick(); // animates the tiles
        if let Some(tile) = level.get(layer::ITEMS, *firefly)
            && tile.class() == class::GEM
        {
            *score += tile.get(property::WORTH).unwrap_or(1);
            level.set(layer::ITEMS, *firefly, None);
        }

        camera.follow((*firefly).into(), 0.15);
        camera.keep_within(level.map().bounds());
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        // The closure draws at the map's object layer, in the map's own pixels.
        self.level.draw_with(g, self.camera.offset(), |_, g| {
            g.fill_ellipse(Rect::new(self.firefly.x, self.firefly.y, 0, 0).inflate(4), Color::YELLOW);
        });

        g.draw_formatted(format_args!("Score {}", self.score), 6, 4, &TextStyle::new(Color::BLACK));
    }
}
