//! Planes, columns and triangles. Each comes down to straight runs across a texture.

#[cfg(all(feature = "armv6m", target_arch = "arm"))]
mod armv6m;
mod columns;
mod ground;
mod painter;
mod paper;
mod plane;
mod sampler;
mod shade;
mod triangle;

pub(crate) use columns::columns;
pub(crate) use plane::plane;
pub(crate) use shade::Shade;
pub(crate) use triangle::{flat_triangle, textured_triangle};

/// Bits after the point in a place on a texture.
const BITS: u32 = 16;

/// A place on a bitmap, and its change from one pixel to the next. The sums wrap. Assembly depends on the order of
/// the fields.
#[derive(Clone, Copy)]
#[repr(C)]
struct Cursor {
    u: u32,
    v: u32,
    du: i32,
    dv: i32,
}

impl Cursor {
    #[inline(always)]
    fn after(self, pixels: usize) -> Self {
        let moved = |at: u32, change: i32| at.wrapping_add((change as u32).wrapping_mul(pixels as u32));
        Self { u: moved(self.u, self.du), v: moved(self.v, self.dv), ..self }
    }

    /// The number of its texel in a bitmap of this width.
    #[inline(always)]
    fn index(self, width: usize) -> usize {
        (self.v >> BITS) as usize * width + (self.u >> BITS) as usize
    }
}
