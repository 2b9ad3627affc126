//! What a body can meet.

use gx::{Point, Rect};

/// How a rectangle stops a [`Body`](crate::Body).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// From every side.
    Solid,
    /// Only when it comes down on the top edge.
    OneWay,
    /// It is solid below a straight line. A body can walk on one that rises by up to 2 pixels in each.
    Slope {
        /// The line's height above the rectangle's bottom at its left edge, in pixels.
        left: i32,
        /// The same at its right edge.
        right: i32,
    },
}

impl Block {
    /// Whether `body` has one of the solid pixels of this block, when that is at `area`.
    fn overlaps(self, area: Rect, body: Rect) -> bool {
        let shared = area.intersection(body);
        match self {
            _ if shared.is_empty() => false,
            Self::Solid => true,
            Self::OneWay => false,
            Self::Slope { left, right } => {
                // Each column is as high as its higher edge. Both sides are multiplied by the width.
                let [left, right] = [left, right].map(|height| i64::from(height.clamp(0, area.height)));
                let highest = if right > left { shared.right() } else { shared.x };
                let ground = left * i64::from(area.width) + (right - left) * i64::from(highest - area.x);
                ground > i64::from(area.bottom() - shared.bottom()) * i64::from(area.width)
            }
        }
    }

    /// Whether it stops a move of one pixel. It lets out a body that is already inside it.
    pub(super) fn stops(self, area: Rect, from: Rect, to: Rect) -> bool {
        match self {
            Self::OneWay => from.bottom() <= area.y && to.intersects(area),
            _ => self.overlaps(area, to) && !self.overlaps(area, from),
        }
    }
}

/// A box that moves by the game's own rule, whatever is in its way. It carries a [`Body`](crate::Body) that stands
/// on it, and a solid one pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    pub(super) rect: Rect,
    /// Where it was before its last move.
    pub(super) before: Rect,
    pub(super) block: Block,
}

impl Platform {
    /// One that is solid on every side.
    pub const fn solid(rect: Rect) -> Self {
        Self { rect, before: rect, block: Block::Solid }
    }

    /// One that a body can jump up through.
    pub const fn one_way(rect: Rect) -> Self {
        Self { block: Block::OneWay, ..Self::solid(rect) }
    }

    /// Where it is.
    pub const fn rect(&self) -> Rect {
        self.rect
    }

    /// Moves its top-left corner. Once it has moved, call this on every tick, even to stand still, and then step the
    /// bodies.
    pub const fn move_to(&mut self, corner: Point) {
        self.before = self.rect;
        (self.rect.x, self.rect.y) = (corner.x, corner.y);
    }
}
