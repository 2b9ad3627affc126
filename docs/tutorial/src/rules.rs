//! What happens. It reports events, and neither draws nor plays sound.

use alloc::vec::Vec;

use gx::map::{Object, Tile};
use gx::{GXInput, Key, Point, Rect};
use gx_engine::{Block, Body, Level, Platform, math};

use crate::assets::HILLS::{class, layer, object, property};
use crate::assets::{BEETLE, HERO, HILLS};

// Speeds are in pixels a tick, and what changes them in pixels a tick each tick.
const RUN_SPEED: f32 = 1.75;
const GRIP: f32 = 0.25;
const GRAVITY: f32 = 0.25;
const FALL_SPEED: f32 = 5.0;
const JUMP_SPEED: f32 = 5.25;
const SPRING_SPEED: f32 = 8.5;
/// Letting go of A cuts a jump down to this.
const HOP_SPEED: f32 = 2.0;
/// A jump still counts this long after leaving the ground, or this long before landing.
const GRACE_TICKS: u32 = 5;
const LIFT_REST_TICKS: i32 = 30;
const LIVES: u32 = 3;
const BEETLE_POINTS: u32 = 20;
const POINTS_PER_LIFE_LEFT: u32 = 100;
/// Room for each gem that is taken and each flag that is raised.
const CHANGED_TILES: usize = 128;

#[derive(Clone, Copy)]
pub(crate) enum Event {
    Jumped,
    Bounced,
    TookGem(Point),
    Stomped(Point),
    RaisedFlag(Point),
    Hurt,
    Finished,
}

pub(crate) struct Beetle {
    pub(crate) body: Body,
    pub(crate) speed: f32,
    patrol: Rect,
}

pub(crate) struct Hills {
    pub(crate) level: Level,
    pub(crate) hero: Body,
    pub(crate) beetles: Vec<Beetle>,
    pub(crate) lifts: Vec<Platform>,
    pub(crate) score: u32,
    pub(crate) lives: u32,
    /// Where the hero's feet go after losing a life.
    checkpoint: Point,
    ticks: u32,
    ticks_in_air: u32,
    ticks_since_press: u32,
    is_jumping: bool,
}

impl Hills {
    pub(crate) fn new() -> Self {
        let of_class = |class| HILLS.objects().filter(move |object| object.class() == class);
        let beetle = |object: Object| {
            let (patrol, shape) = (object.rect(), BEETLE.slice(BEETLE::slice::BODY, 0));
            let body = standing(shape, Point::new(patrol.center().x, patrol.bottom()));
            Beetle { body, speed: object.get(property::SPEED).unwrap_or(0.5), patrol }
        };
        let start = HILLS.object(object::START).map_or(Point::new(0, 0), |start| start.rect().center());
        Self {
            level: Level::new(&HILLS, CHANGED_TILES),
            hero: standing(HERO.slice(HERO::slice::BODY, 0), start),
            beetles: of_class(class::BEETLE).map(beetle).collect(),
            lifts: of_class(class::LIFT).map(|path| Platform::one_way(lift_at(path, 0))).collect(),
            score: 0,
            lives: LIVES,
            checkpoint: start,
            ticks: 0,
            ticks_in_air: 0,
            ticks_since_press: GRACE_TICKS,
            is_jumping: false,
        }
    }

    pub(crate) fn return_to_checkpoint(&mut self) {
        self.hero = standing(HERO.slice(HERO::slice::BODY, 0), self.checkpoint);
    }

    /// Moves everything but the hero.
    pub(crate) fn update_world(&mut self) {
        self.ticks += 1;
        self.level.tick();
        let paths = HILLS.objects().filter(|object| object.class() == class::LIFT);
        for (lift, path) in self.lifts.iter_mut().zip(paths) {
            let Rect { x, y, .. } = lift_at(path, self.ticks);
            lift.move_to(Point::new(x, y));
        }
        for Beetle { body, speed, patrol } in &mut self.beetles {
            let at_end =
                if *speed > 0.0 { body.rect().right() >= patrol.right() } else { body.rect().x <= patrol.x };
            *speed = if at_end || body.wall() != 0 { -*speed } else { *speed };
            body.velocity.x = *speed;
            fall(body, &self.level, &[]);
        }
    }

    pub(crate) fn update_hero(&mut self, input: &GXInput, mut tell: impl FnMut(Event)) {
        self.steer(input, &mut tell);
        let feet_before = self.hero.rect().bottom();
        fall(&mut self.hero, &self.level, &self.lifts);
        let (hero, bounds) = (self.hero.rect(), HILLS.bounds());

        let mut is_hurt = self.touch_items(&mut tell) || hero.y > bounds.bottom();
        if let Some(index) = self.beetles.iter().position(|beetle| beetle.body.rect().intersects(hero)) {
            let middle = self.beetles[index].body.rect().center();
            if feet_before <= middle.y && self.hero.velocity.y >= 0.0 {
                self.beetles.swap_remove(index);
                self.score += BEETLE_POINTS;
                (self.hero.velocity.y, self.is_jumping) = (-JUMP_SPEED, true);
                tell(Event::Stomped(middle));
            } else {
                is_hurt = true;
            }
        }
        if is_hurt {
            self.lives -= 1;
            tell(Event::Hurt);
        } else if HILLS.object(object::GOAL).is_some_and(|goal| goal.rect().intersects(hero))
            && self.hero.is_on_ground()
        {
            self.score += self.lives * POINTS_PER_LIFE_LEFT;
            tell(Event::Finished);
        }
    }

    fn steer(&mut self, input: &GXInput, tell: &mut impl FnMut(Event)) {
        let wanted = input.axis(Key::Left, Key::Right) as f32 * RUN_SPEED;
        self.hero.velocity.x += (wanted - self.hero.velocity.x).clamp(-GRIP, GRIP);
        let is_standing = self.hero.is_on_ground() && self.hero.velocity.y == 0.0;
        self.ticks_in_air = if is_standing { 0 } else { self.ticks_in_air + 1 };
        self.ticks_since_press = if input.just_pressed(Key::A) { 0 } else { self.ticks_since_press + 1 };
        if self.ticks_in_air < GRACE_TICKS && self.ticks_since_press < GRACE_TICKS {
            (self.ticks_in_air, self.ticks_since_press) = (GRACE_TICKS, GRACE_TICKS);
            (self.hero.velocity.y, self.is_jumping) = (-JUMP_SPEED, true);
            tell(Event::Jumped);
        }
        if self.is_jumping && !input.is_down(Key::A) {
            self.hero.velocity.y = self.hero.velocity.y.max(-HOP_SPEED);
        }
        if input.just_pressed(Key::Down) {
            self.hero.drop_through();
        }
    }

    /// Returns whether one of them hurts.
    fn touch_items(&mut self, tell: &mut impl FnMut(Event)) -> bool {
        let hero = self.hero.rect();
        let find = |level: &Level, class, area| {
            level.tiles_in(layer::ITEMS, area).find(|(_, tile)| tile.class() == class)
        };
        if let Some((cell, gem)) = find(&self.level, class::GEM, hero)
            && self.level.set(layer::ITEMS, cell.center(), None)
        {
            self.score += gem.get(property::WORTH).unwrap_or(0) as u32;
            tell(Event::TookGem(cell.center()));
        }
        if let Some((cell, _)) =
            find(&self.level, class::FLAG, Rect { y: 0, height: HILLS.bounds().height, ..hero })
            && self.level.set(layer::ITEMS, cell.center(), HILLS.tile(class::RAISED_FLAG))
        {
            self.checkpoint = Point::new(cell.center().x, cell.bottom());
            tell(Event::RaisedFlag(cell.center()));
        }
        // Springs and spikes fill only the lower middle of their cells.
        let feet = Rect::new(hero.center().x - 1, hero.bottom() - 8, 2, 1);
        if self.hero.velocity.y >= 0.0 && find(&self.level, class::SPRING, feet).is_some() {
            (self.hero.velocity.y, self.is_jumping, self.ticks_in_air) = (-SPRING_SPEED, false, GRACE_TICKS);
            tell(Event::Bounced);
        }
        find(&self.level, class::HAZARD, feet).is_some()
    }

    /// The words of the sign that the hero is at.
    pub(crate) fn sign(&self) -> Option<&'static str> {
        let mut signs = HILLS.objects().filter(|object| object.class() == class::SIGN);
        signs.find(|sign| sign.rect().intersects(self.hero.rect()))?.get(property::TEXT)
    }
}

/// A body of a slice's size, with the middle of its feet at a point.
fn standing(slice: Option<Rect>, feet: Point) -> Body {
    let Rect { width, height, .. } = slice.unwrap_or(Rect::new(0, 0, 8, 8));
    Body::new(Rect::new(feet.x - width / 2, feet.y - height, width, height))
}

/// Adds gravity, and moves a body among the ground's tiles and between the map's sides.
fn fall(body: &mut Body, level: &Level, lifts: &[Platform]) {
    let Rect { x, width, .. } = HILLS.bounds();
    let sides = [x - 1, x + width].map(|x| (Rect::new(x, -10_000, 1, 20_000), Block::Solid));
    body.velocity.y = (body.velocity.y + GRAVITY).min(FALL_SPEED);
    body.step(|area| level.blocks_in(layer::GROUND, area, block).chain(sides), lifts);
}

fn block(tile: Tile) -> Option<Block> {
    match tile.class() {
        class::SOLID => Some(Block::Solid),
        class::LEDGE => Some(Block::OneWay),
        class::SLOPE => {
            Some(Block::Slope { left: tile.get(property::LEFT)?, right: tile.get(property::RIGHT)? })
        }
        _ => None,
    }
}

/// A lift goes to and fro between the ends of its line, and rests at each.
fn lift_at(path: Object, tick: u32) -> Rect {
    let (from, to) = (path.points().next().unwrap_or_default(), path.points().last().unwrap_or_default());
    let trip = path.get(property::TICKS).unwrap_or(100).max(1);
    let leg = trip + LIFT_REST_TICKS;
    let along = (leg - (tick as i32 % (2 * leg) - leg).abs() - LIFT_REST_TICKS / 2).clamp(0, trip);
    let between = |from: i32, to: i32| from + math::round(((to - from) * along) as f32 / trip as f32);
    Rect::new(between(from.x, to.x), between(from.y, to.y), crate::assets::LIFT.width(), 4)
}
