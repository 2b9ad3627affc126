//! Works out which pixels each call covers, once for all backends. Writing them is each backend's own work.

mod angle;
mod blit;
mod canvas;
mod ellipse;
mod fine_text;
mod light;
mod line;
mod placement;
mod polygon;
mod rectangle;
mod rows;
mod sampler;
mod text;
mod textured;
mod tiles;
mod tracer;

use core::hash::Hash;

pub use blit::Blit;
pub(crate) use blit::{Walk, is_near_clip, sprite};
pub(crate) use canvas::{Canvas, Through};
pub use ellipse::ellipse_inset;
pub(crate) use ellipse::{Part, ellipse};
pub(crate) use light::light;
pub use line::Line;
pub(crate) use line::{line, offer_polyline, smooth_line};
pub(crate) use placement::Placement;
pub(crate) use polygon::polygon;
pub use polygon::polygon_runs;
pub(crate) use rectangle::{fill, gradient, outline_rect};
pub(crate) use rows::rows;
pub(crate) use sampler::Sampler;
pub use text::{Glyph, Text};
pub(crate) use text::{STENCIL_WIDTH, is_text_below_clip, text};
pub(crate) use textured::{Shade, columns, flat_triangle, plane, textured_triangle};
pub(crate) use tiles::{TileRow, tiles};
#[cfg(all(feature = "armv6m", target_arch = "arm"))]
pub(crate) use {placement::FRACTION_BITS, placement::Ramp, sampler::Spot};

use crate::backend::{Call, Subject};
use crate::{GXGraphics, Rect};

/// Keeps calls with equal arguments apart in a fingerprint.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Kind {
    Blended,
    Recolored,
    Light,
    Fill,
    Gradient,
    Line,
    Polyline,
    SmoothLine,
    Polygon,
    Ellipse,
    Sprite,
    Text,
    Tiles,
    Plane,
    Columns,
    Triangle,
}

/// Whether a call that stays within `area` should go on to write its pixels.
#[inline]
fn offer<G: GXGraphics + ?Sized>(g: &mut G, area: Rect, kind: Kind, arguments: impl Hash) -> bool {
    offer_about(g, area, Subject::Arguments, (kind, arguments))
}

/// The same for a call whose arguments may not be all that decides its pixels.
#[inline(always)]
fn offer_about<G: GXGraphics + ?Sized>(
    g: &mut G,
    area: Rect,
    subject: Subject<'_>,
    arguments: impl Hash,
) -> bool {
    !area.is_empty() && g.accept(&Call { area, arguments: &|hasher| arguments.hash(hasher), subject })
}

/// Divides in 32 bits where it can, since a 64-bit division takes a Cortex-M0+ several times as long.
#[inline]
fn div_rem(dividend: u64, divisor: u32) -> (u64, u32) {
    match u32::try_from(dividend) {
        Ok(small) => ((small / divisor).into(), small % divisor),
        Err(_) => (dividend / u64::from(divisor), (dividend % u64::from(divisor)) as u32),
    }
}

#[inline]
fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// Walks `rise / run` a step at a time in whole numbers, for `rise <= run`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    pub(crate) remainder: u32,
    pub(crate) rise: u32,
    pub(crate) run: u32,
}

impl Slope {
    /// Takes a step, and says whether the quotient went up.
    #[inline]
    pub(crate) fn step(&mut self) -> bool {
        let gap = self.run - self.rise;
        let carry = self.remainder >= gap;
        self.remainder = if carry { self.remainder - gap } else { self.remainder + self.rise };
        carry
    }
}
