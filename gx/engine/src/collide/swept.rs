//! Boxes that move.

use gx::Rect;

use crate::Vec2;

/// An upright box, in fractions of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

/// Where a sweep first touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the step comes before it, from 0 to 1.
    pub time: f32,
    /// The way that the struck face looks. It is one pixel long, along an axis.
    pub normal: Vec2,
}

impl Aabb {
    /// A box from its top-left corner and its size.
    pub const fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: Vec2::new(corner.x + size.x, corner.y + size.y) }
    }

    /// Whether the two share any area. Touching is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        let across = self.min.x < other.max.x && other.min.x < self.max.x;
        across && self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// The first touch as this box moves by `step` into `target`.
    ///
    /// Sliding along a face, moving away, and starting inside are not hits. Where corners meet exactly, the top or
    /// bottom face is struck.
    pub fn sweep(self, step: Vec2, target: Self) -> Option<Hit> {
        let (enter_x, exit_x) = overlap_times(target.min.x - self.max.x, target.max.x - self.min.x, step.x)?;
        let (enter_y, exit_y) = overlap_times(target.min.y - self.max.y, target.max.y - self.min.y, step.y)?;
        let (time, normal) = if enter_x > enter_y {
            (enter_x, Vec2::new(-step.x.signum(), 0.0))
        } else {
            (enter_y, Vec2::new(0.0, -step.y.signum()))
        };
        ((0.0..=1.0).contains(&time) && time < exit_x.min(exit_y)).then_some(Hit { time, normal })
    }
}

/// When a point that moves from 0 by `step` enters and leaves the span between `low` and `high`.
fn overlap_times(low: f32, high: f32, step: f32) -> Option<(f32, f32)> {
    // Comparing first spares the divisions for boxes that are far apart.
    if step > 0.0 {
        (low <= step && high > 0.0).then(|| (low / step, high / step))
    } else if step < 0.0 {
        (high >= step && low < 0.0).then(|| (high / step, low / step))
    } else {
        (low < 0.0 && high > 0.0).then_some((f32::NEG_INFINITY, f32::INFINITY))
    }
}

impl From<Rect> for Aabb {
    fn from(rect: Rect) -> Self {
        Self::new(Vec2::new(rect.x as f32, rect.y as f32), Vec2::new(rect.width as f32, rect.height as f32))
    }
}
