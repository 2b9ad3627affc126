//! Planes, columns and triangles. Each comes down to straight runs across a texture.

#[cfg(all(feature = "armv6m", target_arch = "arm"))]
mod armv6m;
mod columns;
mod ground;
mod painter;
mod paper;
mod plane;
mod scan;
mod shade;
mod texture;
mod triangle;

pub(crate) use columns::columns;
pub(crate) use plane::plane;
pub(crate) use shade::Shade;
pub(crate) use triangle::{flat_triangle, textured_triangle};

/// Bits after the point in a place on a texture.
const BITS: u32 = 16;

/// Pixels of the paper that show a straight line across a bitmap.
#[derive(Clone, Copy)]
struct Run {
    /// The number of the first pixel, and its place on the bitmap.
    at: usize,
    u: u32,
    v: u32,
    count: i32,
}

/// How `u` and `v` change from a pixel to the next. The sums wrap.
type Steps = (i32, i32);

impl Run {
    /// What is left of it after some pixels, which are `step` apart on the paper.
    #[inline(always)]
    fn after(self, pixels: i32, step: usize, (du, dv): Steps) -> Self {
        let moved = |at: u32, change: i32| at.wrapping_add_signed(change.wrapping_mul(pixels));
        let at = self.at + pixels as usize * step;
        Self { at, u: moved(self.u, du), v: moved(self.v, dv), count: self.count - pixels }
    }

    /// The number of its first texel in a bitmap of this width.
    #[inline(always)]
    fn texel(self, width: i32) -> usize {
        (self.v >> BITS) as usize * width as usize + (self.u >> BITS) as usize
    }
}
