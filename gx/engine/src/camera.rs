//! A view of a world that is larger than the screen.

use core::cmp::Ordering;

use gx::{Point, Random, Rect, Size};
use libm::{ceilf, floorf};

use crate::Vec2;
use crate::math::sin_cos;

const ZOOM_LIMIT: f32 = 1024.0;
/// Within this many pixels of its goal, a camera shows exactly that.
const ARRIVED: f32 = 0.05;
/// How far a target's place on the screen may be from the exact one. Under 1, so that a gap which only ever nears a
/// whole number still gets there soon.
const SLACK: f32 = 0.98;

/// Turns places in the world into places on the screen, and back.
///
/// Moving it changes every pixel that it placed, which on a board costs a whole frame of the bus.
///
/// ```
/// use gx_engine::{Camera, Vec2};
///
/// let mut camera = Camera::for_screen(gx::Size::new(240, 320));
/// camera.set_position(Vec2::new(1000.0, 500.0));
/// camera.set_zoom(2.0);
/// assert_eq!(camera.to_screen(Vec2::new(1010.0, 500.0)), Vec2::new(140.0, 160.0));
/// assert_eq!(camera.to_world(Vec2::new(140.0, 160.0)), Vec2::new(1010.0, 500.0));
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    screen_center: Vec2,
    position: Vec2,
    zoom: f32,
    rotation: f32,
    /// Of the rotation.
    sin_cos: (f32, f32),
    /// Half its width and height.
    dead_zone: Vec2,
    /// The [`offset`](Self::offset) that following chose, before any shake, and the pixel that the target was on.
    followed: Option<(Point, Point)>,
    shake_pixels: f32,
    shake_ticks: u32,
    shake_offset: Vec2,
}

impl Camera {
    /// A camera for a 240x320 screen, whatever the game has.
    #[deprecated = "it is off centre on any other screen: use `Camera::for_screen(cx.screen().size())`"]
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self::for_screen(gx::SCREEN.size())
    }

    /// A camera for a screen of this size, such as `cx.screen().size()`, under which world and screen are the same.
    pub const fn for_screen(screen: Size) -> Self {
        let screen_center = Vec2::new(screen.width as f32 / 2.0, screen.height as f32 / 2.0);
        Self {
            screen_center,
            position: screen_center,
            zoom: 1.0,
            rotation: 0.0,
            sin_cos: (0.0, 1.0),
            dead_zone: Vec2::ZERO,
            followed: None,
            shake_pixels: 0.0,
            shake_ticks: 0,
            shake_offset: Vec2::ZERO,
        }
    }

    /// The place in the world that is in the middle of the screen.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// Puts a place in the middle of the screen.
    pub const fn set_position(&mut self, position: Vec2) {
        (self.position, self.followed) = (position, None);
    }

    /// Screen pixels to one of the world's.
    pub const fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Sets the zoom, clamped to between 1/1024 and 1024. NaN is ignored.
    pub const fn set_zoom(&mut self, zoom: f32) {
        if !zoom.is_nan() {
            self.zoom = zoom.clamp(1.0 / ZOOM_LIMIT, ZOOM_LIMIT);
        }
    }

    /// The heading in the world, in degrees, that points up the screen.
    pub const fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Turns the camera clockwise from upright, so that the world seems to turn the other way.
    pub fn set_rotation(&mut self, degrees: f32) {
        self.rotation = degrees;
        self.sin_cos = sin_cos(degrees);
    }

    /// Sets a box around its position, in the world's pixels, within which what it follows does not move it.
    pub const fn set_dead_zone(&mut self, size: Size) {
        const fn half(side: i32) -> f32 {
            if side > 0 { (side / 2) as f32 } else { 0.0 }
        }
        self.dead_zone = Vec2::new(half(size.width), half(size.height));
    }

    /// Closes `share` of the gap between the dead zone and `target`, from 0 to 1. Call it every tick to trail
    /// something.
    ///
    /// A target that moves steadily, drawn at its nearest pixel under the [`offset`](Self::offset), keeps one place
    /// on the screen.
    pub fn follow(&mut self, target: Vec2, share: f32) {
        let (before, gap, zone) = (self.position, target - self.position, self.dead_zone);
        let goal = Vec2::new(
            if gap.x.abs() <= zone.x { before.x } else { target.x - zone.x.copysign(gap.x) },
            if gap.y.abs() <= zone.y { before.y } else { target.y - zone.y.copysign(gap.y) },
        );
        self.position += (goal - before) * share.clamp(0.0, 1.0);

        let pixel = nearest_point(target);
        let (shown, last_pixel) =
            self.followed.unwrap_or((nearest_point(self.screen_center - before), pixel));
        let choose = |axis: fn(Vec2) -> f32, shown: i32, last_pixel: i32, pixel: i32| {
            let (center, now, goal) = (axis(self.screen_center), axis(self.position), axis(goal));
            let (exact, exact_place) = (center - now, center + (axis(target) - now));
            // Either pixel beside the exact offset will do, so take the one that keeps the target in its place.
            let place = shown.saturating_add(last_pixel);
            let place = place.max(ceilf(exact_place - SLACK) as i32).min(floorf(exact_place + SLACK) as i32);
            let chosen = match (goal - now).abs() < ARRIVED {
                true => nearest(center).saturating_sub(nearest(goal)),
                false => place.saturating_sub(pixel).clamp(floorf(exact) as i32, ceilf(exact) as i32),
            };
            // The picture never steps against the camera.
            match now.partial_cmp(&axis(before)) {
                Some(Ordering::Greater) => chosen.min(shown),
                Some(Ordering::Less) => chosen.max(shown),
                _ => shown,
            }
        };
        let x = choose(|vector| vector.x, shown.x, last_pixel.x, pixel.x);
        let y = choose(|vector| vector.y, shown.y, last_pixel.y, pixel.y);
        self.followed = Some((Point::new(x, y), pixel));
    }

    /// Moves just enough that the screen shows nothing outside `world`, or centres a side that is too short for that.
    ///
    /// Call it after [`follow`](Self::follow). It allows for zoom, but not for rotation or shake.
    pub fn keep_within(&mut self, world: Rect) {
        let keep = |middle: f32, start: i32, length: i32, reach: f32| {
            let (start, length) = (start as f32, length as f32);
            let reach = reach.min(length / 2.0);
            middle.max(start + reach).min(start + length - reach)
        };
        let (Vec2 { x, y }, reach) = (self.position, self.screen_center / self.zoom);
        self.position =
            Vec2::new(keep(x, world.x, world.width, reach.x), keep(y, world.y, world.height, reach.y));
        if let Some((shown, _)) = &mut self.followed {
            let edge = nearest_point(self.screen_center - self.position);
            shown.x = if self.position.x == x { shown.x } else { edge.x };
            shown.y = if self.position.y == y { shown.y } else { edge.y };
        }
    }

    /// Where the world's `(0, 0)` is drawn, in whole pixels.
    ///
    /// With no zoom or rotation, give it to `g.offset` and draw in the world's coordinates. Tiles then stay flush
    /// with each other, and a board does no floating-point work for each one.
    pub fn offset(&self) -> Point {
        match self.followed {
            Some((shown, _)) if self.zoom == 1.0 && self.rotation == 0.0 => {
                shown.translate(nearest(self.shake_offset.x), nearest(self.shake_offset.y))
            }
            _ => nearest_point(self.to_screen(Vec2::ZERO)),
        }
    }

    /// The [`offset`](Self::offset) for a backdrop that moves `factor` times as far as the world: 0 stands still, and
    /// 0.5 seems twice as distant. A [`Level`](crate::Level) does this for the layers of its map.
    pub fn parallax_offset(&self, factor: Vec2) -> Point {
        let offset = Vec2::from(self.offset());
        nearest_point(Vec2::new(offset.x * factor.x, offset.y * factor.y))
    }

    /// Jolts the picture by up to `pixels` each way, dying away over `ticks`. It shows only if you call
    /// [`tick`](Self::tick).
    pub const fn shake(&mut self, pixels: f32, ticks: u32) {
        (self.shake_pixels, self.shake_ticks) = (pixels, ticks);
    }

    /// Moves a shake on by one tick.
    pub fn tick(&mut self, random: &mut Random) {
        self.shake_offset = Vec2::ZERO;
        if self.shake_ticks > 0 {
            let reach = self.shake_pixels;
            self.shake_offset = Vec2::new(random.between(-reach, reach), random.between(-reach, reach));
            self.shake_pixels -= reach / self.shake_ticks as f32;
            self.shake_ticks -= 1;
        }
    }

    /// Where a place in the world is drawn.
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        let (sine, cosine) = self.sin_cos;
        let Vec2 { x, y } = (world - self.position) * self.zoom;
        Vec2::new(x * cosine + y * sine, y * cosine - x * sine) + self.screen_center + self.shake_offset
    }

    /// The place in the world that is drawn at `screen`.
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        let (sine, cosine) = self.sin_cos;
        let Vec2 { x, y } = (screen - self.screen_center - self.shake_offset) / self.zoom;
        Vec2::new(x * cosine - y * sine, x * sine + y * cosine) + self.position
    }
}

/// Halves go up, so that steps of one pixel stay steps of one pixel on both sides of zero.
fn nearest(value: f32) -> i32 {
    floorf(value + 0.5) as i32
}

fn nearest_point(vector: Vec2) -> Point {
    Point::new(nearest(vector.x), nearest(vector.y))
}
