//! Which source pixel of a sprite lands on each screen pixel.

use core::ops::Range;

use super::angle::sin_cos;
use super::{div_rem, saturate};
use crate::{Point, Rect, Sprite};

/// A sprite at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement<'a> {
    pub(crate) sprite: &'a Sprite<'a>,
    pub(crate) at: Point,
    pub(crate) columns: Axis,
    pub(crate) rows: Axis,
}

/// Maps the drawn columns or rows of a sprite, before rotation, to its bitmap's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub(super) source_start: i32,
    pub(super) source_length: i32,
    pub(super) length: i32,
    pub(super) mirrored: bool,
    /// The drawn pixels from `first` up to `end` come from inside the bitmap.
    pub(crate) first: i32,
    pub(crate) end: i32,
}

impl Axis {
    #[inline]
    fn new(source_start: i32, source_length: i32, length: i32, mirrored: bool, limit: i32) -> Option<Self> {
        if source_length <= 0 || length <= 0 {
            return None;
        }
        let axis = Self { source_start, source_length, length, mirrored, first: 0, end: 0 };
        let Range { start: first, end } = axis.drawn(0..limit);
        (first < end).then_some(Self { first, end, ..axis })
    }

    /// The drawn pixels that come from these of the bitmap's.
    #[inline(always)]
    fn drawn(&self, source: Range<i32>) -> Range<i32> {
        let Self { source_start, source_length, length, mirrored, .. } = *self;
        let first_to_reach = |edge: i32| match edge.saturating_sub(source_start) {
            ..=0 => 0,
            inside if inside >= source_length => length,
            inside if source_length == length => inside,
            inside => div_rem(2 * length as u64 * inside as u64, source_length as u32).0.div_ceil(2) as i32,
        };
        let (first, end) = (first_to_reach(source.start), first_to_reach(source.end));
        if mirrored { length - end..length - first } else { first..end }
    }

    /// The first of the bitmap's pixels that `count` drawn ones from `first` on come from, and how far they reach.
    fn sources(&self, first: i32, count: i32) -> (i32, i32) {
        let (a, b) = (self.source(first), self.source(first + count - 1));
        (a.min(b), (a - b).abs() + 1)
    }

    #[inline]
    pub(crate) fn is_unstretched(&self) -> bool {
        self.source_length == self.length
    }

    /// How many drawn pixels each source pixel fills, if that is a whole number and there is no mirroring.
    #[inline]
    pub(crate) fn enlargement(&self) -> Option<i32> {
        (!self.mirrored && self.length % self.source_length == 0).then(|| self.length / self.source_length)
    }

    /// Whether a drawn pixel comes from inside the bitmap.
    #[inline(always)]
    pub(crate) fn covers(&self, drawn: i32) -> bool {
        (drawn.wrapping_sub(self.first) as u32) < (self.end - self.first) as u32
    }

    /// [`source`](Self::source) without a division, if the lengths are short enough for that to be exact.
    pub(crate) fn ramp(&self) -> Option<Ramp> {
        let (source_length, length) = (self.source_length as u32, self.length as u32);
        if source_length > Ramp::LONGEST_SOURCE || length > Ramp::LONGEST {
            return None;
        }
        let (mut start, mut step) = (0, 1 << Ramp::BITS);
        if !self.is_unstretched() {
            start = ((source_length - 1) << Ramp::BITS).div_ceil(2 * length);
            step = (source_length << Ramp::BITS).div_ceil(length);
        }
        if self.mirrored {
            (start, step) = (start + (length - 1) * step, step.wrapping_neg());
        }
        Some(Ramp { origin: self.source_start, start, step })
    }

    /// The bitmap's column or row for a drawn one from `first` up to `end`.
    #[inline]
    pub(crate) fn source(&self, drawn: i32) -> i32 {
        let drawn = if self.mirrored { self.length - 1 - drawn } else { drawn };
        if self.source_length == self.length {
            return self.source_start + drawn;
        }
        let centre = (2 * drawn as u64 + 1) * self.source_length as u64 - 1;
        self.source_start + div_rem(centre, 2 * self.length as u32).0 as i32
    }

    /// The drawn pixel at a position, if it comes from inside the bitmap.
    #[inline]
    pub(crate) fn covering(&self, position: i64) -> Option<i32> {
        i32::try_from(position >> FRACTION_BITS).ok().filter(|drawn| (self.first..self.end).contains(drawn))
    }
}

/// An [`Axis`] in fixed point.
///
/// Both terms are rounded up, by less than `length / 2^BITS` in all. The exact value is a multiple of
/// `1 / (2 * length)`, so that cannot carry it to the next pixel while `2 * length² <= 2^BITS`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub(crate) origin: i32,
    pub(crate) start: u32,
    pub(crate) step: u32,
}

impl Ramp {
    pub(crate) const BITS: u32 = 20;
    const LONGEST: u32 = (1u32 << (Self::BITS - 1)).isqrt();
    const LONGEST_SOURCE: u32 = u32::MAX >> Self::BITS;

    #[inline(always)]
    pub(crate) fn source(self, drawn: i32) -> usize {
        let within = self.start.wrapping_add(self.step.wrapping_mul(drawn as u32)) >> Self::BITS;
        (self.origin + within as i32) as u32 as usize
    }
}

/// Bits after the point in a position within the sprite.
pub(crate) const FRACTION_BITS: u32 = 17;

/// A position within the sprite as drawn before rotation, and its change from one screen column to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub(crate) u: i64,
    pub(crate) v: i64,
    pub(crate) du: i32,
    pub(crate) dv: i32,
}

impl<'a> Placement<'a> {
    /// `None` if the sprite has no pixels.
    #[inline]
    pub(crate) fn new(sprite: &'a Sprite<'a>, at: Point) -> Option<Self> {
        let (source, size, bitmap) = (sprite.source, sprite.size(), sprite.bitmap);
        let rows = Axis::new(source.y, source.height, size.height, sprite.mirror_y, bitmap.height)?;
        let columns = Axis::new(source.x, source.width, size.width, sprite.mirror_x, bitmap.width)?;
        Some(Self { sprite, at, columns, rows })
    }

    /// The left, top, right and bottom of a box around its pixels. With no rotation the box is full.
    #[inline]
    pub(crate) fn edges(&self) -> [i32; 4] {
        let Self { at, columns, rows, .. } = self;
        if self.sprite.degrees == 0 {
            let (first, end) = (at.translate(columns.first, rows.first), at.translate(columns.end, rows.end));
            return [first.x, first.y, end.x, end.y];
        }
        let (sine, cosine) = sin_cos(self.sprite.degrees);
        let (sine, cosine) = (i64::from(sine.abs()), i64::from(cosine.abs()));
        let around = |start: i32, own: i32, other: i32| {
            let doubled_centre = 2 * i64::from(start) + i64::from(own);
            let extent = (i64::from(own) * cosine + i64::from(other) * sine) >> 16;
            // The rounded sine and cosine are not quite a unit vector, which shows on a vast sprite.
            let extent = extent + (extent >> 14) + 2;
            (saturate((doubled_centre - extent) >> 1), saturate((doubled_centre + extent + 1) >> 1))
        };
        let (left, right) = around(at.x, columns.length, rows.length);
        let (top, bottom) = around(at.y, rows.length, columns.length);
        [left, top, right, bottom]
    }

    /// A rectangle of the bitmap around all that shows in `area`, which is within the [edges](Self::edges).
    pub(crate) fn source_of(&self, area: Rect) -> Rect {
        let Self { sprite, at, columns, rows } = self;
        let drawn = match sprite.degrees {
            0 => Rect { x: area.x - at.x, y: area.y - at.y, ..area },
            _ => Rect::new(columns.first, rows.first, columns.end - columns.first, rows.end - rows.first),
        };
        let ((x, width), (y, height)) =
            (columns.sources(drawn.x, drawn.width), rows.sources(drawn.y, drawn.height));
        Rect::new(x, y, width, height)
    }

    /// The part of `area` that comes from `source` of the bitmap, if there is no rotation. It may be empty.
    #[inline(always)]
    pub(crate) fn part_from(&self, source: Rect, area: Rect) -> Rect {
        let along = |axis: &Axis, source: Range<i32>, at: i32, start: i32, length: i32| {
            let (drawn, visible) = (axis.drawn(source), start - at);
            let (first, end) = (drawn.start.max(visible), drawn.end.min(visible + length));
            (at.wrapping_add(first), end - first)
        };
        let (x, width) =
            along(&self.columns, source.x..source.x + source.width, self.at.x, area.x, area.width);
        let (y, height) =
            along(&self.rows, source.y..source.y + source.height, self.at.y, area.y, area.height);
        Rect::new(x, y, width, height)
    }

    /// Where the centre of a screen pixel falls in the sprite.
    #[inline]
    pub(crate) fn cursor(&self, x: i32, y: i32) -> Cursor {
        let (sine, cosine) = sin_cos(self.sprite.degrees);
        let (width, height) = (i64::from(self.columns.length), i64::from(self.rows.length));
        let dx = 2 * (i64::from(x) - i64::from(self.at.x)) + 1 - width;
        let dy = 2 * (i64::from(y) - i64::from(self.at.y)) + 1 - height;
        Cursor {
            u: dx * i64::from(cosine) + dy * i64::from(sine) + (width << 16),
            v: dy * i64::from(cosine) - dx * i64::from(sine) + (height << 16),
            du: 2 * cosine,
            dv: -2 * sine,
        }
    }

    /// The number of the bitmap's pixel that lands on a screen pixel.
    pub(crate) fn source_index(&self, x: i32, y: i32) -> Option<usize> {
        let Cursor { u, v, .. } = self.cursor(x, y);
        let (x, y) = (self.columns.covering(u)?, self.rows.covering(v)?);
        Some(self.sprite.bitmap.index(self.columns.source(x), self.rows.source(y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_is_exact_up_to_its_limits() {
        let (longest, longest_source) = (Ramp::LONGEST as i32, Ramp::LONGEST_SOURCE as i32);
        for length in (1..40).chain(longest - 40..=longest) {
            for source_length in (1..40).chain([length, 723, 1000, longest_source - 1, longest_source]) {
                for mirrored in [false, true] {
                    let axis = Axis::new(3, source_length, length, mirrored, i32::MAX).unwrap();
                    let ramp = axis.ramp().unwrap();
                    let is_exact = (0..length).all(|drawn| ramp.source(drawn) == axis.source(drawn) as usize);
                    assert!(is_exact, "{source_length} to {length}");
                }
            }
        }
    }
}
