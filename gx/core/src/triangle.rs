//! Flat and textured triangles.

use crate::backend::View;
use crate::raster::{self, Canvas, Shade};
use crate::{Bitmap, Color, ColorEffect, Point};

/// A triangle in one colour or with a texture, for [`draw_triangle`](crate::GXGraphics::draw_triangle).
///
/// ```
/// use gx::{Bitmap, Color, GXGraphics, Point, Surface, Triangle};
///
/// let picture = Bitmap::new(2, 2, &[1, 2, 3, 4]);
/// let [a, b, c, d] = [(0, 0), (2, 0), (2, 2), (0, 2)].map(|(x, y)| Point::new(x, y));
/// let mut surface = Surface::new(2, 2);
/// surface.graphics().draw_triangle(&Triangle::textured([a, b, c], &picture, [a, b, c]));
/// surface.graphics().draw_triangle(&Triangle::flat([a, c, d], Color::from_rgb565(9)));
/// assert_eq!(surface.pixels(), [1, 2, 9, 4]);
/// ```
///
/// # Which pixels, and with what value
///
/// It covers the pixels that [`fill_polygon`](crate::GXGraphics::fill_polygon) does, whichever way its corners run.
/// So triangles that share an edge share no pixel, and leave none out. In exact arithmetic:
///
/// 1. **The texel.** The texture is stretched evenly, with no perspective. Count `x`, `y` and the texel's column `u`
///    from the first corner's, so that the other two have `(x1, y1, u1)` and `(x2, y2, u2)`. With
///    `d = x1 * y2 - x2 * y1`, let `p = 65536 * (u1 * y2 - u2 * y1) / d` and `q = 65536 * (u2 * x1 - u1 * x2) / d`,
///    both rounded toward zero. The pixel `(x, y)` has `u = (p * x + q * y + 32768) / 65536`, rounded down. The
///    texel's row is found alike. The picture repeats on every side, and an empty one draws nothing.
/// 2. **Shade.** With `n = (amount + 4) / 8`, each channel of the texel or the flat colour becomes
///    `(shade * n + own * (32 - n) + 16) / 32`. Both round down.
/// 3. That is laid on by [`Color::blend`] with the texel's alpha.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Triangle<'a> {
    pub(crate) corners: [Point; 3],
    pub(crate) face: Face<'a>,
    pub(crate) shade: Shade,
    pub(crate) draw: fn(&mut dyn Canvas, Option<&ColorEffect<'_>>, &Triangle<'_>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Face<'a> {
    Flat(Color),
    Textured(&'a Bitmap<'a>, [Point; 3]),
}

impl<'a> Triangle<'a> {
    /// A triangle of one colour.
    #[inline]
    pub const fn flat(corners: [Point; 3], color: Color) -> Self {
        Self { corners, face: Face::Flat(color), shade: Shade::NONE, draw: raster::flat_triangle }
    }

    /// A triangle whose corners show these `texels` of a picture of any size.
    ///
    /// A corner is at the middle of its texel. So a whole picture of 64x64 runs from `(0, 0)` to `(63, 63)`, and a
    /// part of one never shows its neighbours. Texels beyond the picture repeat it.
    #[inline]
    pub const fn textured(corners: [Point; 3], bitmap: &'a Bitmap<'a>, texels: [Point; 3]) -> Self {
        let face = Face::Textured(bitmap, texels);
        Self { corners, face, shade: Shade::NONE, draw: raster::textured_triangle }
    }

    /// Whether it reaches the rows of the clip. On a board most calls miss their strip, and end here.
    #[inline(always)]
    pub(crate) fn is_near_clip(&self, view: &View) -> bool {
        let ([a, b, c], clip) = (&self.corners, view.clip());
        let place = |y| view.place(Point::new(0, y)).y;
        place(a.y.max(b.y).max(c.y)) > clip.y && place(a.y.min(b.y).min(c.y)) < clip.y + clip.height
    }

    /// Fades it into `color`, from 0 (not at all) to 255 (wholly), for light or fog.
    #[inline]
    pub const fn shade(self, color: Color, amount: u8) -> Self {
        Self { shade: Shade { color, level: Shade::level_of(amount) }, ..self }
    }
}
