//! Reads the source pixels of a sprite that is mirrored, stretched or rotated.

use core::ops::Range;

use super::placement::{Axis, Cursor, FRACTION_BITS, Ramp};
use super::tracer::Tracer;
use super::{Blit, Placement};
use crate::{Rect, Sprite};

/// Reads a [`Blit`]'s pixels a row at a time, as they land on the screen but before any tint.
pub(crate) struct Sampler<'a> {
    area: Rect,
    placement: Placement<'a>,
    /// For columns and rows. A vast sprite has none, and is traced instead.
    ramps: Option<(Ramp, Ramp)>,
    /// Where the area's top-left pixel falls in a rotated sprite that has ramps.
    corner: Option<Spot>,
    /// The columns that it takes to move by 2^31 along the corner's `u` and `v`, or 0 if that axis never moves.
    paces: (i32, i32),
}

/// A [`Cursor`] in 32 bits, which is enough in and around a sprite that has ramps.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) u: i32,
    pub(crate) v: i32,
    pub(crate) du: i32,
    pub(crate) dv: i32,
}

impl From<Cursor> for Spot {
    #[inline(always)]
    fn from(Cursor { u, v, du, dv }: Cursor) -> Self {
        Self { u: u as i32, v: v as i32, du, dv }
    }
}

impl Spot {
    #[inline(always)]
    pub(crate) fn moved(self, right: i32, down: i32) -> Self {
        let Self { u, v, du, dv } = self;
        Self { u: u + right * du - down * dv, v: v + right * dv + down * du, du, dv }
    }

    /// The same place and direction along a row, in the sprite's source rectangle.
    #[inline(always)]
    pub(crate) fn mirrored(self, sprite: &Sprite<'_>) -> Self {
        let flip = |is_mirrored, length: i32, at: i32, change: i32| {
            if is_mirrored { ((length << FRACTION_BITS) - 1 - at, -change) } else { (at, change) }
        };
        let (u, du) = flip(sprite.mirror_x, sprite.source.width, self.u, self.du);
        let (v, dv) = flip(sprite.mirror_y, sprite.source.height, self.v, self.dv);
        Self { u, v, du, dv }
    }

    /// A place before the sprite's start comes out as one far past its end.
    #[inline(always)]
    fn pixel(self) -> (i32, i32) {
        ((self.u as u32 >> FRACTION_BITS) as i32, (self.v as u32 >> FRACTION_BITS) as i32)
    }
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(blit: &Blit<'a>) -> Option<Self> {
        let (area, placement) = (blit.area, blit.placement()?);
        let ramps = placement.columns.ramp().zip(placement.rows.ramp());
        let corner = (ramps.is_some() && blit.sprite.degrees != 0)
            .then(|| Spot::from(placement.cursor(area.x, area.y)));
        let pace = |change: i32| i32::MAX.checked_div(change).unwrap_or(0);
        let paces = corner.map_or((0, 0), |corner| (pace(corner.du), pace(corner.dv)));
        Some(Self { area, placement, ramps, corner, paces })
    }

    /// How many screen columns each source column fills, if that is a whole number and they run left to right.
    #[inline]
    pub(crate) fn enlargement(&self) -> Option<i32> {
        self.placement.columns.enlargement().filter(|_| self.is_upright())
    }

    /// The bitmap's column for a screen column, if there is no rotation.
    #[inline]
    pub(crate) fn column(&self, x: i32) -> usize {
        let drawn = x - self.placement.at.x;
        self.ramps
            .map_or_else(|| self.placement.columns.source(drawn) as usize, |ramps| ramps.0.source(drawn))
    }

    /// The number of the first pixel in the bitmap's row for a screen row, if there is no rotation.
    #[inline(always)]
    pub(crate) fn row_start(&self, y: i32) -> usize {
        let drawn = y - self.placement.at.y;
        let row = match self.ramps {
            Some((_, rows)) => rows.source(drawn),
            None => self.placement.rows.source(drawn) as usize,
        };
        row * self.placement.sprite.bitmap.width as usize
    }

    /// Gives the covered pixels as rectangles, each of whose rows are alike.
    #[inline]
    pub(crate) fn for_each_band(&self, mut write: impl FnMut(Rect)) {
        let (mut y, bottom) = (self.area.y, self.area.bottom());
        while y < bottom {
            let band = if self.is_upright() {
                let start = self.row_start(y);
                let alike = (y + 1..bottom).take_while(|&below| self.row_start(below) == start).count();
                Rect { y, height: 1 + alike as i32, ..self.area }
            } else {
                let run = self.rotated_run(y);
                Rect::new(self.area.x + run.start, y, run.end - run.start, 1)
            };
            if !band.is_empty() {
                write(band);
            }
            y += band.height;
        }
    }

    /// Reads covered pixels from `(x, y)` rightward. `alpha` is as long as `colors`, or empty if it is not wanted.
    pub(crate) fn read(&self, x: i32, y: i32, colors: &mut [u16], alpha: &mut [u8]) {
        let Placement { sprite, at, columns, .. } = &self.placement;
        let bitmap = sprite.bitmap;
        match (self.ramps, self.corner) {
            (_, Some(corner)) if sprite.size() == sprite.source.size() => {
                let first = corner.moved(x - self.area.x, y - self.area.y).mirrored(sprite);
                let Rect { x: left, y: top, .. } = sprite.source;
                let stride = bitmap.width as usize;
                let origin = (top as usize).wrapping_mul(stride).wrapping_add(left as usize);
                bitmap.pick(colors, alpha, |step| {
                    let (u, v) = first.moved(step as i32, 0).pixel();
                    origin.wrapping_add(v as u32 as usize * stride + u as u32 as usize)
                });
            }
            (Some((across, down)), Some(corner)) => {
                let (first, stride) = (corner.moved(x - self.area.x, y - self.area.y), bitmap.width as usize);
                bitmap.pick(colors, alpha, |step| {
                    let (u, v) = first.moved(step as i32, 0).pixel();
                    down.source(v) * stride + across.source(u)
                });
            }
            _ if self.is_upright() && columns.is_unstretched() => {
                let leftmost = if sprite.mirror_x { x + colors.len() as i32 - 1 } else { x };
                bitmap.read(self.row_start(y) + self.column(leftmost), colors, alpha);
                if sprite.mirror_x {
                    colors.reverse();
                    alpha.reverse();
                }
            }
            (Some((across, _)), None) => {
                let (start, first) = (self.row_start(y), x - at.x);
                bitmap.pick(colors, alpha, |step| start + across.source(first + step as i32));
            }
            (None, _) => {
                let mut alpha = alpha.chunks_mut(Tracer::LONGEST);
                for (colors, x) in colors.chunks_mut(Tracer::LONGEST).zip((x..).step_by(Tracer::LONGEST)) {
                    self.trace(x, y, colors, alpha.next().unwrap_or_default());
                }
            }
        }
    }

    #[inline(never)]
    fn trace(&self, x: i32, y: i32, colors: &mut [u16], alpha: &mut [u8]) {
        let (Placement { sprite, columns, rows, .. }, Cursor { u, v, du, dv }) =
            (&self.placement, self.placement.cursor(x, y));
        let (mut across, mut down) =
            (Tracer::new(columns, u, du, 1), Tracer::new(rows, v, dv, sprite.bitmap.width));
        sprite.bitmap.pick(colors, alpha, move |_| (across.step() + down.step()) as usize);
    }

    #[inline]
    fn is_upright(&self) -> bool {
        self.placement.sprite.degrees == 0
    }

    /// The covered pixels of a row, counted from the area's left. A rotated rectangle is convex, so they are one run.
    fn rotated_run(&self, y: i32) -> Range<i32> {
        let Rect { x, width, .. } = self.area;
        let Some(corner) = self.corner else {
            let (Cursor { u, v, du, dv }, Placement { columns, rows, .. }) =
                (self.placement.cursor(x, y), &self.placement);
            let moved = |at: i64, change: i32, step: i32| at + i64::from(change) * i64::from(step);
            return trim(0..width, |step| {
                columns.covering(moved(u, du, step)).is_some() && rows.covering(moved(v, dv, step)).is_some()
            });
        };
        let (first, Placement { columns, rows, .. }) = (corner.moved(0, y - self.area.y), &self.placement);
        let mut near = 0..width;
        for (axis, at, pace) in [(columns, first.u, self.paces.0), (rows, first.v, self.paces.1)] {
            if pace != 0 {
                let within = steps_within(axis, at, pace);
                near = near.start.max(within.start)..near.end.min(within.end);
            }
        }
        trim(near, |step| {
            let (u, v) = first.moved(step, 0).pixel();
            columns.covers(u) && rows.covers(v)
        })
    }
}

/// The steps from `at` that stay on `axis`, and perhaps one or two more at each end.
#[inline(always)]
fn steps_within(axis: &Axis, at: i32, pace: i32) -> Range<i32> {
    let steps_to = |edge: i32| ((i64::from((edge << FRACTION_BITS) - at) * i64::from(pace)) >> 31) as i32;
    let (a, b) = (steps_to(axis.first), steps_to(axis.end));
    a.min(b)..a.max(b) + 2
}

/// The steps from the first that passes `test` to the last.
#[inline(always)]
fn trim(mut steps: Range<i32>, test: impl Fn(i32) -> bool) -> Range<i32> {
    let Some(first) = steps.find(|&step| test(step)) else { return 0..0 };
    first..steps.rfind(|&step| test(step)).unwrap_or(first) + 1
}
