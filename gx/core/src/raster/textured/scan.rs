//! The rows between two straight edges, across which a texture is stretched evenly.

use super::{Run, Steps};

/// Bits after the point in an edge's column.
pub(super) const EDGE_BITS: u32 = 20;

/// What changes from one row to the next. The sums wrap. Assembly depends on the order of the fields.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Level {
    /// A row's pixels are from this column up to `right`, both rounded down.
    pub(super) left: i32,
    /// The place on the bitmap that column 0 would show.
    pub(super) u: i32,
    pub(super) v: i32,
    pub(super) right: i32,
}

impl Level {
    #[inline(always)]
    pub(super) fn after(&self, rows: i32, change: &Self) -> Self {
        let moved = |at: i32, change: i32| at.wrapping_add(change.wrapping_mul(rows));
        Self {
            left: moved(self.left, change.left),
            u: moved(self.u, change.u),
            v: moved(self.v, change.v),
            right: moved(self.right, change.right),
        }
    }
}

/// Some rows of the paper, of which there is at least one.
pub(super) struct Scan {
    /// The number of the pixel in column 0 of the first, and the pixels from a row to the next.
    pub(super) at: usize,
    pub(super) stride: usize,
    /// Each row is cut to this many columns.
    pub(super) width: i32,
    pub(super) rows: i32,
    pub(super) first: Level,
    pub(super) change: Level,
    pub(super) steps: Steps,
}

impl Scan {
    /// Each row's run, if it has any pixel.
    #[inline(always)]
    pub(super) fn runs(&self) -> impl Iterator<Item = Run> {
        (0..self.rows).filter_map(|row| {
            let Level { left, u, v, right } = self.first.after(row, &self.change);
            let (at, count) = (self.at + row as usize * self.stride, (right >> EDGE_BITS).min(self.width));
            let run =
                Run { at, u: u as u32, v: v as u32, count }.after((left >> EDGE_BITS).max(0), 1, self.steps);
            (run.count > 0).then_some(run)
        })
    }
}
