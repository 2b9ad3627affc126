//! What happens in the cave. Nothing here draws or makes a sound.

use gx::{GXInput, Key, Keys, Point, Rect};
use gx_engine::{TileMap, Vec2, tap_every};

pub(crate) const TILE_SIZE: u8 = 16;
const MINER_START: Rect = Rect::new(179, 834, 10, 14);
const DRILL_REACH_PIXELS: i32 = 8;
const DEMO_SIGHT_PIXELS: i32 = 96;

// Speeds are in pixels a tick, and forces are what a tick adds to them.
const TOP_SPEED: f32 = 3.0;
const STEERING: f32 = 0.4;
const GRIP: f32 = 0.85;
const GRAVITY: f32 = 0.16;
const THRUST: f32 = 0.36;
const LAVA_SPEED: f32 = 0.4;
const LAVA_SPEED_PER_CAVE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tile {
    Air,
    Rock,
    Moss,
    Dirt,
    Gem,
    Ruby,
}

impl Tile {
    fn from_letter(letter: char) -> Self {
        match letter {
            '#' => Self::Rock,
            '=' => Self::Moss,
            '%' => Self::Dirt,
            '*' => Self::Gem,
            'R' => Self::Ruby,
            _ => Self::Air,
        }
    }

    fn is_solid(self) -> bool {
        matches!(self, Self::Rock | Self::Moss | Self::Dirt)
    }
}

/// What the player should see and hear.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Collected(Point),
    Drilled(Point),
    Escaped,
}

pub(crate) struct Cave {
    pub(crate) map: TileMap<Tile>,
    pub(crate) miner: Rect,
    pub(crate) velocity: Vec2,
    pub(crate) is_thrusting: bool,
    pub(crate) lava_y: f32,
    pub(crate) number: u32,
    pub(crate) score: u32,
}

impl Cave {
    pub(crate) fn new(number: u32, score: u32) -> Self {
        let map = TileMap::from_text(include_str!("cave.txt"), TILE_SIZE, Tile::from_letter);
        let lava_y = (map.bounds().bottom() + 2 * i32::from(TILE_SIZE)) as f32;
        Self { map, miner: MINER_START, velocity: Vec2::ZERO, is_thrusting: false, lava_y, number, score }
    }

    pub(crate) fn update(&mut self, input: &GXInput, mut report: impl FnMut(Event)) {
        self.fly(input);
        while let Some(at) = self.take(self.miner, Tile::Gem) {
            self.score += 1;
            report(Event::Collected(at));
        }
        while let Some(at) = self.take(self.miner, Tile::Ruby) {
            self.score += 5;
            report(Event::Collected(at));
        }
        if input.just_pressed(Key::B) {
            while let Some(at) = self.take(self.miner.inflate(DRILL_REACH_PIXELS), Tile::Dirt) {
                report(Event::Drilled(at));
            }
        }
        self.lava_y -= LAVA_SPEED + LAVA_SPEED_PER_CAVE * self.number as f32;
        if self.miner.bottom() < 0 {
            *self = Self::new(self.number + 1, self.score);
            report(Event::Escaped);
        }
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.miner.center().y as f32 > self.lava_y
    }

    /// Heads for the lowest gem in sight, or else straight up.
    pub(crate) fn demo(&self, tick: u32) -> Keys {
        let here = self.miner.center();
        let in_sight = self.map.tiles_in(self.miner.inflate(DEMO_SIGHT_PIXELS));
        let gem = in_sight.filter(|&(_, tile)| tile == Tile::Gem).last();
        let goal = gem.map_or(here.translate(0, -DEMO_SIGHT_PIXELS), |(square, _)| square.center());
        tap_every(20, Key::B, tick)
            .with_if(Key::Left, goal.x < here.x - 4)
            .with_if(Key::Right, goal.x > here.x + 4)
            .with_if(Key::A, goal.y < here.y)
    }

    fn fly(&mut self, input: &GXInput) {
        let held = |key| f32::from(input.is_down(key));
        self.is_thrusting = input.is_down(Key::A);
        let x = (self.velocity.x + STEERING * (held(Key::Right) - held(Key::Left))) * GRIP;
        let y = (self.velocity.y + GRAVITY - THRUST * held(Key::A)).clamp(-TOP_SPEED, TOP_SPEED);
        let step = Vec2::new(x, y).to_point();
        let goal = self.miner.translate(step.x, step.y);
        self.miner = self.map.slide(self.miner, step.x, step.y, Tile::is_solid);
        self.velocity = Vec2::new(x, if self.miner.y == goal.y { y } else { 0.0 });
    }

    /// Removes one tile of a kind from `area`, and says where it was.
    fn take(&mut self, area: Rect, kind: Tile) -> Option<Point> {
        let (square, _) = self.map.tiles_in(area).find(|&(_, tile)| tile == kind)?;
        self.map.set(square.center(), Tile::Air);
        Some(square.center())
    }
}
