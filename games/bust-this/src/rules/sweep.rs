//! Finds the first face that a moving ball meets.
//!
//! Obstacles are grown by the ball's size, so that the ball is a point: its top-left corner. Every face then
//! lies on a whole number, which an `f32` holds exactly, and a ball that is put on one is never inside.

use gx::Rect;

/// How far inside a face, in pixels, rounding can leave a ball that has yet to bounce off it. A ball that is
/// any deeper started there, and passes out freely.
const SKIN: f32 = 1.0 / 256.0;

/// A position in pixels, or a velocity in pixels a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Vector {
    pub(super) fn along(&mut self, axis: Axis) -> &mut f32 {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
        }
    }
}

/// The meeting of the ball and a face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// Seconds from the start of the path.
    pub(super) time: f32,
    /// The coordinate that the face stops.
    pub(super) axis: Axis,
    /// That coordinate's value at the face.
    pub(super) face: f32,
}

/// The ball's straight way, if nothing is in it.
pub(super) struct Path {
    pub(super) from: Vector,
    pub(super) velocity: Vector,
    pub(super) seconds: f32,
    pub(super) ball_width: i32,
    pub(super) ball_height: i32,
}

impl Path {
    pub(super) fn at(&self, time: f32) -> Vector {
        Vector { x: self.from.x + self.velocity.x * time, y: self.from.y + self.velocity.y * time }
    }

    /// Covers all that the ball could touch. Testing against it takes no floating point, which a small
    /// processor has to do in software.
    pub(super) fn bounds(&self) -> Rect {
        let to = self.at(self.seconds);
        let (x0, x1, y0, y1) = (self.from.x as i32, to.x as i32, self.from.y as i32, to.y as i32);
        let (width, height) = ((x1 - x0).abs() + self.ball_width, (y1 - y0).abs() + self.ball_height);
        Rect::new(x0.min(x1) - 1, y0.min(y1) - 1, width + 3, height + 3)
    }

    /// Where the ball meets a side of `room` from within.
    pub(super) fn leaves(&self, room: Rect) -> Option<Contact> {
        let across = self.crossing(Axis::X, room.x, room.right() - self.ball_width);
        let down = self.crossing(Axis::Y, room.y, room.bottom() - self.ball_height);
        let first = if across.exit.time <= down.exit.time { across.exit } else { down.exit };
        (first.time <= self.seconds).then_some(Contact { time: first.time.max(0.0), ..first })
    }

    /// Where the ball meets `block` from outside. An exact corner counts as the top or the bottom.
    pub(super) fn enters(&self, block: Rect) -> Option<Contact> {
        let across = self.crossing(Axis::X, block.x - self.ball_width, block.right());
        let down = self.crossing(Axis::Y, block.y - self.ball_height, block.bottom());
        let (entry, speed) = if across.entry.time > down.entry.time {
            (across.entry, self.velocity.x)
        } else {
            (down.entry, self.velocity.y)
        };
        let time = entry.time.max(0.0);
        let overlaps = time < across.exit.time.min(down.exit.time);
        let from_outside = -entry.time * speed.abs() <= SKIN;
        (overlaps && from_outside && time <= self.seconds).then_some(Contact { time, ..entry })
    }

    /// When one coordinate is between `low` and `high`.
    fn crossing(&self, axis: Axis, low: i32, high: i32) -> Crossing {
        let (from, speed) = match axis {
            Axis::X => (self.from.x, self.velocity.x),
            Axis::Y => (self.from.y, self.velocity.y),
        };
        let (low, high) = (low as f32, high as f32);
        if speed == 0.0 {
            let never = Contact { time: f32::INFINITY, axis, face: from };
            let always = Contact { time: f32::NEG_INFINITY, ..never };
            return Crossing { entry: if low < from && from < high { always } else { never }, exit: never };
        }
        let reach = |face: f32| Contact { time: (face - from) / speed, axis, face };
        let (near, far) = if speed > 0.0 { (low, high) } else { (high, low) };
        Crossing { entry: reach(near), exit: reach(far) }
    }
}

struct Crossing {
    entry: Contact,
    exit: Contact,
}
