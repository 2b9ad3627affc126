//! How the cave looks and sounds. Nothing here changes the rules.

use gx::{Align, Color, Context, Direction, Font, GXGraphics, Point, Random, Rect, TextStyle};
use gx_engine::{Burst, Camera, Particles, math};

use crate::assets;
use crate::rules::{Cave, Event, TILE_SIZE, Tile};

const DARK: Color = Color::rgb(8, 8, 24);
const GLOW: Color = Color::rgb(48, 16, 40);
const LAVA: Color = Color::rgb(240, 88, 24);
const SPARKLE: Burst = Burst::new(10).speed(30.0, 80.0).colors(Color::WHITE, Color::CYAN).size(2);
const RUBBLE: Burst = Burst::new(8).gravity(300.0).colors(Color::rgb(200, 144, 88), DARK).size(3);
const MAX_PARTICLES: usize = 48;
const CAMERA_SHARE_PER_TICK: f32 = 0.12;
const TICKS_PER_FRAME: u32 = 8;
const SCORE_BAR: Rect = Rect::new(0, 0, gx::WIDTH, 18);
const PLAYFIELD: Rect = Rect::new(0, SCORE_BAR.height, gx::WIDTH, gx::HEIGHT - SCORE_BAR.height);

pub(crate) struct View {
    camera: Camera,
    offset: Point,
    particles: Particles,
    random: Random,
    ticks: u32,
}

impl View {
    pub(crate) fn new(cave: &Cave, mut random: Random) -> Self {
        let particles = Particles::new(MAX_PARTICLES, random.fork());
        let mut view = Self { camera: Camera::new(), offset: Point::new(0, 0), particles, random, ticks: 0 };
        view.camera.set_position(cave.miner.center().into());
        view.update(cave);
        view
    }

    pub(crate) fn show(&mut self, event: Event, cx: &mut Context) {
        let sound = match event {
            Event::Collected(at) => {
                self.particles.emit(at.into(), &SPARKLE);
                &assets::GEM
            }
            Event::Drilled(at) => {
                self.particles.emit(at.into(), &RUBBLE);
                self.camera.shake(3.0, 8);
                &assets::DRILL
            }
            Event::Escaped => &assets::ESCAPE,
        };
        cx.audio().play(sound);
    }

    pub(crate) fn update(&mut self, cave: &Cave) {
        self.ticks += 1;
        self.particles.tick();
        self.camera.follow(cave.miner.center().into(), CAMERA_SHARE_PER_TICK);
        self.camera.keep_within(cave.map.bounds());
        self.camera.tick(&mut self.random);
        self.offset = self.camera.offset();
    }

    pub(crate) fn draw(&self, cave: &Cave, g: &mut dyn GXGraphics) {
        g.fill_gradient(PLAYFIELD, DARK, GLOW, Direction::Vertical);
        self.draw_cave(cave, &mut *g.clipped(PLAYFIELD).offset(self.offset.x, self.offset.y));
        if g.is_visible(SCORE_BAR) {
            let text = TextStyle::new(Color::CYAN).font(Font::BOLD);
            g.draw_formatted(format_args!("Score {}", cave.score), 6, 2, &text);
            g.draw_formatted(format_args!("Cave {}", cave.number), 234, 2, &text.align(Align::Right));
        }
    }

    /// Every place here is in the cave's own pixels.
    fn draw_cave(&self, cave: &Cave, g: &mut dyn GXGraphics) {
        let gem = assets::GEMS.animate(0..4, TICKS_PER_FRAME, self.ticks);
        let ruby = assets::GEMS.animate(4..8, TICKS_PER_FRAME, self.ticks);
        let [rock, moss, dirt] = [0, 1, 2].map(|frame| assets::TILES.frame(frame));
        for (square, tile) in cave.map.tiles_in(g.clip()) {
            let sprite = match tile {
                Tile::Air => continue,
                Tile::Rock => &rock,
                Tile::Moss => &moss,
                Tile::Dirt => &dirt,
                Tile::Gem => &gem,
                Tile::Ruby => &ruby,
            };
            g.draw_sprite(sprite, square.x, square.y);
        }

        let frames = match (cave.is_thrusting, math::round(cave.velocity.x)) {
            (true, _) => 2..3,
            (false, 0) => 0..1,
            (false, _) => 0..2,
        };
        let miner = assets::MINER.animate(frames, TICKS_PER_FRAME, self.ticks);
        g.draw_sprite(&miner.mirror_x(cave.velocity.x < 0.0), cave.miner.x - 3, cave.miner.y - 2);
        self.particles.draw(g);

        let lava = Rect { y: math::round(cave.lava_y), ..cave.map.bounds() };
        if g.is_visible(lava) {
            g.fill_rect(lava, LAVA);
            let wave = assets::TILES.animate(3..7, TICKS_PER_FRAME, self.ticks);
            for x in (0..lava.width).step_by(TILE_SIZE.into()) {
                g.draw_sprite(&wave, x, lava.y);
            }
        }
    }
}
