//! A floor or a ceiling in perspective.

use crate::raster::{self, Canvas};
use crate::{Bitmap, Color, ColorEffect, Point, Rect, TileLayer};

/// Where a [`Plane`] is seen from. The engine's `GroundCamera` makes one from an angle and a place in `f32`.
///
/// Lengths in the world are in texels, which are the pixels of the plane's picture or tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eye {
    /// The point of the plane that is straight below it, in 256ths of a texel.
    pub over: Point,
    /// How far above the plane it is, in 256ths of a texel. If this is negative, the plane is a ceiling.
    pub height: i32,
    /// The way that it looks along the plane: a step to the right and down, of length [`Eye::UNIT`].
    pub forward: (i16, i16),
    /// The distance at which a texel is one pixel wide. Half of the picture's width gives a view of 90 degrees.
    pub focus: u16,
    /// The pixel that is straight ahead and just below the horizon.
    pub center: Point,
}

impl Eye {
    /// The length of [`forward`](Self::forward).
    pub const UNIT: i16 = 1 << 14;
}

/// A picture or a tile map that lies flat and is seen in perspective, as in the SNES's Mode 7. It is drawn by
/// [`draw_plane`](crate::GXGraphics::draw_plane).
///
/// ```
/// use gx::{Bitmap, Color, Eye, GXGraphics, Plane, Point, Surface};
///
/// let checks = Bitmap::new(2, 2, &[0xFFFF, 0xF800, 0xF800, 0xFFFF]);
/// let (over, center) = (Point::new(128, 128), Point::new(120, 100));
/// let eye = Eye { over, height: 512, forward: (0, -Eye::UNIT), focus: 120, center };
///
/// let mut screen = Surface::new(240, 320);
/// screen.graphics().draw_plane(gx::SCREEN, &Plane::new(&checks, eye).wrap().fog(Color::GRAY, 5, 40));
/// assert_eq!([99, 100, 319].map(|y| screen.pixel(120, y).unwrap()), [Color::BLACK, Color::GRAY, Color::RED]);
/// ```
///
/// # Which pixels, and with what value
///
/// The pixel `(px, py)` goes through these steps in exact arithmetic, with every division rounding down:
///
/// 1. **The row.** Let `d = 2 * (py - center.y) + 1`. The pixel is left alone unless `d * height > 0`. A pixel of
///    this row is `s = min(512 * height / d, 2²⁹)` wide, in 65,536ths of a texel.
/// 2. **Fog.** The row is `z = s * focus / 65536` texels away. Its level is 0 if there is no fog or `z <= near`.
///    Otherwise it is 32 if `z >= far`, and else `32 * (z - near) / (far - near)`. At level 32 the pixel takes the
///    fog's colour, and no more steps follow.
/// 3. **The texel.** With `a = s * forward.0 / 16384`, `b = s * forward.1 / 16384` and `i = px - center.x`, it is in
///    column `(256 * over.x + a * focus - b * i) / 65536` and row `(256 * over.y + b * focus + a * i) / 65536`.
/// 4. **The edge.** A picture's top-left texel is `(0, 0)`, and a layer's is where it is [at](TileLayer::at). If
///    the plane wraps, it repeats on every side. If not, a texel outside it leaves the pixel alone.
/// 5. **Tiles.** Steps 1 to 4 of [`TileLayer`] say what each cell shows, but only square tiles flip diagonally.
/// 6. **Colour.** At level `n`, each channel of the texel becomes `(fog * n + texel * (32 - n) + 16) / 32`. That is
///    laid on as a [`Sprite`](crate::Sprite)'s pixel is, by the texel's alpha and the layer's opacity.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Plane<'a> {
    pub(crate) bitmap: &'a Bitmap<'a>,
    pub(crate) layer: Option<TileLayer<'a>>,
    pub(crate) eye: Eye,
    pub(crate) wraps: bool,
    pub(crate) fog: Fog,
    pub(crate) draw: fn(&mut dyn Canvas, Option<&ColorEffect<'_>>, Rect, &Plane<'_>),
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Fog {
    pub(crate) color: Color,
    pub(crate) near: i32,
    pub(crate) far: i32,
}

impl<'a> Plane<'a> {
    /// A picture of any size, with nothing beyond its edges.
    #[inline]
    pub const fn new(bitmap: &'a Bitmap<'a>, eye: Eye) -> Self {
        let fog = Fog { color: Color::BLACK, near: i32::MAX, far: i32::MAX };
        Self { bitmap, layer: None, eye, wraps: false, fog, draw: raster::plane }
    }

    /// A layer of tiles, with nothing beyond its edges.
    ///
    /// A board does not compare the cells from one frame to the next, and so sends such a plane in every frame.
    #[inline]
    pub const fn tiles(layer: TileLayer<'a>, eye: Eye) -> Self {
        Self { layer: Some(layer), ..Self::new(layer.sheet.bitmap(), eye) }
    }

    /// Repeats it on every side, without end.
    #[inline]
    pub const fn wrap(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Fades it into `color`, starting `near` texels ahead of the eye. From `far` on there is only that colour.
    #[inline]
    pub const fn fog(self, color: Color, near: i32, far: i32) -> Self {
        Self { fog: Fog { color, near, far }, ..self }
    }
}
