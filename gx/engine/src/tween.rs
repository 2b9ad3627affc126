//! Values that move smoothly from one to another.

use gx::{Color, Point};

use crate::Vec2;
use crate::math::{round, sin_cos};

/// How a [`Tween`] gathers and loses speed. `In` starts slowly, `Out` ends slowly, and `InOut` does both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// One speed.
    #[default]
    Linear,
    /// Along a square, as a thing falls.
    QuadIn,
    /// Along a square, as a thing slides to rest.
    QuadOut,
    /// Along two squares.
    QuadInOut,
    /// Along a cube.
    CubicIn,
    /// Along a cube.
    CubicOut,
    /// Along two cubes.
    CubicInOut,
    /// Along a quarter of a sine wave.
    SineIn,
    /// Along a quarter of a sine wave.
    SineOut,
    /// Along half a sine wave.
    SineInOut,
    /// Drawing back first.
    BackIn,
    /// Going too far, and coming back.
    BackOut,
    /// Drawing back first, and going too far.
    BackInOut,
    /// Bouncing ever higher off the start.
    BounceIn,
    /// Bouncing to rest on the end.
    BounceOut,
    /// Bouncing at both ends.
    BounceInOut,
    /// Swinging ever wider about the start.
    ElasticIn,
    /// Swinging to rest about the end.
    ElasticOut,
    /// Swinging at both ends.
    ElasticInOut,
}

impl Easing {
    /// How far along the way a tween is when `time` of its length has passed. Both run from exactly 0 to exactly 1.
    pub fn apply(self, time: f32) -> f32 {
        use Easing::*;
        if !(time > 0.0 && time < 1.0) {
            return if time >= 1.0 { 1.0 } else { 0.0 };
        }
        let curve: fn(f32) -> f32 = match self {
            Linear => return time,
            QuadIn | QuadOut | QuadInOut => |time| time * time,
            CubicIn | CubicOut | CubicInOut => |time| time * time * time,
            SineIn | SineOut | SineInOut => |time| 1.0 - sin_cos(time * 90.0).1,
            BackIn | BackOut | BackInOut => back,
            BounceIn | BounceOut | BounceInOut => bounce,
            ElasticIn | ElasticOut | ElasticInOut => elastic,
        };
        match self {
            QuadIn | CubicIn | SineIn | BackIn | BounceIn | ElasticIn => curve(time),
            QuadOut | CubicOut | SineOut | BackOut | BounceOut | ElasticOut => 1.0 - curve(1.0 - time),
            _ if time < 0.5 => 0.5 * curve(2.0 * time),
            _ => 1.0 - 0.5 * curve(2.0 - 2.0 * time),
        }
    }
}

fn back(time: f32) -> f32 {
    /// Makes the curve dip by a tenth.
    const PULL: f32 = 1.701_58;
    time * time * (time + PULL * (time - 1.0))
}

/// Arches under one gravity, each twice as long as the one before, and then half of another.
fn bounce(time: f32) -> f32 {
    let elevenths = time * 11.0;
    let (start, length) = match elevenths {
        ..1.0 => (0.0, 1.0),
        ..3.0 => (1.0, 2.0),
        ..7.0 => (3.0, 4.0),
        _ => (7.0, 8.0),
    };
    (elevenths - start) * (start + length - elevenths) / 16.0
}

fn elastic(time: f32) -> f32 {
    const SWINGS: f32 = 3.25;
    let square = time * time;
    square * square * time * sin_cos(time * SWINGS * 360.0).0
}

/// A value that a [`Tween`] can move.
pub trait Lerp: Copy {
    /// The value `amount` of the way to `to`. Some easings go a little outside 0 to 1.
    #[must_use]
    fn lerp(self, to: Self, amount: f32) -> Self;
}

impl Lerp for f32 {
    fn lerp(self, to: Self, amount: f32) -> Self {
        self + (to - self) * amount
    }
}

impl Lerp for i32 {
    fn lerp(self, to: Self, amount: f32) -> Self {
        self.saturating_add(round((to as f32 - self as f32) * amount))
    }
}

impl Lerp for Vec2 {
    fn lerp(self, to: Self, amount: f32) -> Self {
        self + (to - self) * amount
    }
}

impl Lerp for Point {
    fn lerp(self, to: Self, amount: f32) -> Self {
        Self::new(self.x.lerp(to.x, amount), self.y.lerp(to.y, amount))
    }
}

impl Lerp for Color {
    fn lerp(self, to: Self, amount: f32) -> Self {
        self.blend(to, (amount * 255.0 + 0.5) as u8)
    }
}

/// A value on its way from one to another. [`tick`](Self::tick) does the work, so reading it in `draw` is free.
///
/// ```
/// use gx_engine::{Easing, Tween};
///
/// let mut y = Tween::new(0, 100, 2, Easing::QuadIn);
/// y.tick();
/// assert_eq!(y.value(), 25);
/// y.tick();
/// assert!(y.value() == 100 && y.is_done());
/// ```
#[derive(Clone, Debug)]
pub struct Tween<T> {
    from: T,
    to: T,
    value: T,
    elapsed: u32,
    ticks: u32,
    easing: Easing,
    /// Whether a tick has yet to say that it arrives.
    is_due: bool,
}

impl<T: Lerp> Tween<T> {
    /// Goes from `from` to exactly `to` in `ticks`. With 0 it is there at once, and says so on its first tick.
    pub const fn new(from: T, to: T, ticks: u32, easing: Easing) -> Self {
        Self { from, to, value: if ticks == 0 { to } else { from }, elapsed: 0, ticks, easing, is_due: true }
    }

    /// Rests at `value`, and never says that it arrives.
    pub const fn at(value: T) -> Self {
        Self { is_due: false, ..Self::new(value, value, 0, Easing::Linear) }
    }

    /// Sets off from wherever it is now.
    pub const fn go_to(&mut self, to: T, ticks: u32, easing: Easing) {
        *self = Self::new(self.value, to, ticks, easing);
    }

    /// Moves on by one tick, and says whether it arrives on this one.
    pub fn tick(&mut self) -> bool {
        if !self.is_done() {
            self.elapsed += 1;
            self.value = if self.is_done() {
                self.to
            } else {
                self.from.lerp(self.to, self.easing.apply(self.elapsed as f32 / self.ticks as f32))
            };
        }
        self.is_done() && core::mem::take(&mut self.is_due)
    }

    /// Where it is.
    pub const fn value(&self) -> T {
        self.value
    }

    /// Whether it has arrived.
    pub const fn is_done(&self) -> bool {
        self.elapsed == self.ticks
    }
}
