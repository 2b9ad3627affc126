//! The built-in player, for `--demo` and the tests. It runs right, and looks a little way ahead.

use gx::{Key, Keys, Rect};

use crate::assets::HILLS::{class, layer};
use crate::rules::Hills;

/// How far a jump carries, in pixels.
const LEAP: i32 = 56;

pub(crate) fn keys(hills: &Hills, tick: u32) -> Keys {
    let (hero, is_on_ground) = (hills.hero.rect(), hills.hero.is_on_ground());
    let ahead =
        |distance: i32, depth: i32| Rect::new(hero.right() + distance, hero.y, 1, hero.height + depth);
    let has_ground = |distance| hills.level.tiles_in(layer::GROUND, ahead(distance, 200)).next().is_some();
    let lift_at = |distance| hills.lifts.iter().any(|lift| lift.rect().intersects(ahead(distance, 8)));

    let near = Rect { x: hero.right(), width: 28, ..hero };
    let sees_danger = hills.beetles.iter().any(|beetle| beetle.body.rect().intersects(near))
        || hills.level.tiles_in(layer::ITEMS, near).any(|(_, tile)| tile.class() == class::HAZARD);
    let is_at_edge = is_on_ground && !has_ground(8) && !lift_at(8);
    let can_leap = has_ground(LEAP) && has_ground(LEAP + 16) && !lift_at(-8) && !lift_at(LEAP);
    let is_at_wall =
        hills.level.tiles_in(layer::GROUND, ahead(4, -12)).any(|(_, tile)| tile.class() == class::SOLID);

    let jumps = is_on_ground && (sees_danger || is_at_wall || (is_at_edge && can_leap));
    // A jump needs a new press, so it taps until it is off the ground.
    let holds_a = (jumps && tick.is_multiple_of(2)) || hills.hero.velocity.y < 0.0;
    Keys::NONE.with_if(Key::Right, !is_at_edge || can_leap).with_if(Key::A, holds_a)
}
