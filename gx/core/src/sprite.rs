//! A bitmap with the options that it is drawn with.

use core::hash::{Hash, Hasher};

use crate::backend::Mix;
use crate::raster::Placement;
use crate::sheet::Shape;
use crate::{Bitmap, Color, Point, Rect, Size};

/// A bitmap and how to draw it, for [`draw_sprite`](crate::GXGraphics::draw_sprite).
///
/// ```
/// use gx::{Bitmap, Color, GXGraphics, Sprite, Surface};
///
/// let arrow = Bitmap::new(2, 1, &[0xF81F, 0xFFFF]);
/// let mut surface = Surface::new(4, 1);
/// let sprite = Sprite::new(&arrow).key(Color::MAGENTA).mirror_x(true).stretch(4, 1);
/// surface.graphics().draw_sprite(&sprite, 0, 0);
/// assert_eq!(surface.pixels(), [0xFFFF, 0xFFFF, 0, 0]);
/// ```
///
/// # Which pixels, and with what value
///
/// The order in which options are set does not matter. Let the source rectangle be `(sx, sy, sw, sh)`, and the
/// drawn size `w` by `h`. If any of the four lengths is not positive, nothing is drawn. Drawn at `(x, y)`, the
/// screen pixel `(px, py)` goes through these steps in exact arithmetic, with every division rounding down:
///
/// 1. **Rotation.** Let `c` and `s` be the angle's cosine and sine times 65536, rounded to nearest,
///    `dx = 2 * (px - x) + 1 - w` and `dy = 2 * (py - y) + 1 - h`. Then `u = (dx * c + dy * s + w * 65536) / 131072`
///    and `v = (dy * c - dx * s + h * 65536) / 131072`. With no rotation that is `px - x` and `py - y`. The pixel
///    is left alone unless `0 <= u < w` and `0 <= v < h`.
/// 2. **Mirroring** turns `u` into `w - 1 - u`, or `v` into `h - 1 - v`.
/// 3. **Stretching.** The source column is `sx + ((2 * u + 1) * sw - 1) / (2 * w)`, and the row alike. If that
///    is outside the bitmap, the pixel is left alone.
/// 4. **Keys.** It is left alone if the source colour equals the key, or if there is a destination key and the
///    screen's colour differs from it.
/// 5. **Tint.** The source colour goes through [`Color::tint`].
/// 6. **Blending.** With `a` the source pixel's alpha (255 if the bitmap has none or the sprite is opaque) and `o`
///    the opacity, the colour is laid on by [`Color::blend`] with `a * (o + 1) / 256`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite<'a> {
    pub(crate) bitmap: &'a Bitmap<'a>,
    pub(crate) source: Rect,
    pub(crate) stretch: Option<Size>,
    /// From 0 to 359.
    pub(crate) degrees: u16,
    pub(crate) mirror_x: bool,
    pub(crate) mirror_y: bool,
    pub(crate) opaque: bool,
    pub(crate) tint: Color,
    /// Until a key is given, its key is the bitmap's [stand-in](Bitmap::stand_in).
    pub(crate) mix: Mix,
    /// What is known of the source rectangle's rows.
    pub(crate) shape: Option<&'a Shape>,
}

/// The alpha from which a pixel counts in [`Sprite::overlaps`].
const SOLID_ALPHA: u8 = 128;

impl<'a> Sprite<'a> {
    /// The whole bitmap at its own size, using its alpha if it has one.
    #[inline]
    pub const fn new(bitmap: &'a Bitmap<'a>) -> Self {
        Self {
            bitmap,
            source: bitmap.bounds(),
            stretch: None,
            degrees: 0,
            mirror_x: false,
            mirror_y: false,
            opaque: false,
            tint: Color::WHITE,
            mix: Mix { key: bitmap.stand_in, ..Mix::COPY },
            shape: None,
        }
    }

    /// Draws only this part of the bitmap. What lies outside the bitmap is clear.
    #[inline]
    pub const fn source(self, source: Rect) -> Self {
        Self { source, shape: None, ..self }
    }

    /// Leaves out the source pixels of this colour.
    #[inline]
    pub const fn key(self, key: Color) -> Self {
        Self { mix: Mix { key: Some(key), ..self.mix }, ..self }
    }

    /// Draws only where the screen has this colour.
    #[inline]
    pub const fn dest_key(self, key: Color) -> Self {
        Self { mix: Mix { dest_key: Some(key), ..self.mix }, ..self }
    }

    /// Fades the sprite, from 0 (unseen) to 255.
    #[inline]
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { mix: Mix { opacity, ..self.mix }, ..self }
    }

    /// Ignores the bitmap's alpha.
    #[inline]
    pub const fn opaque(self) -> Self {
        Self { opaque: true, ..self }
    }

    /// Swaps left and right.
    #[inline]
    pub const fn mirror_x(self, mirror_x: bool) -> Self {
        Self { mirror_x, ..self }
    }

    /// Swaps top and bottom.
    #[inline]
    pub const fn mirror_y(self, mirror_y: bool) -> Self {
        Self { mirror_y, ..self }
    }

    /// Draws it at this size, taking the nearest source pixel.
    #[inline]
    pub const fn stretch(self, width: i32, height: i32) -> Self {
        Self { stretch: Some(Size::new(width, height)), ..self }
    }

    /// Turns it clockwise about its centre.
    #[inline]
    pub const fn rotate(self, degrees: i32) -> Self {
        Self { degrees: degrees.rem_euclid(360) as u16, ..self }
    }

    /// Multiplies its colours by `filter`.
    #[inline]
    pub const fn tint(self, filter: Color) -> Self {
        Self { tint: filter, ..self }
    }

    /// The size that it is drawn at, before any rotation.
    #[inline]
    pub const fn size(&self) -> Size {
        match self.stretch {
            Some(size) => size,
            None => self.source.size(),
        }
    }

    /// Whether this sprite at `at` and `other` at `other_at` both have a solid pixel in the same place.
    ///
    /// A pixel is solid if steps 1 to 3 find a source pixel that differs from the key and has an alpha of 128 or
    /// more. The cost is the area that their bounding boxes share, and the screen's edges play no part.
    pub fn overlaps(&self, at: Point, other: &Sprite<'_>, other_at: Point) -> bool {
        let (Some(first), Some(second)) = (Placement::new(self, at), Placement::new(other, other_at)) else {
            return false;
        };
        let (a, b) = (first.edges(), second.edges());
        let (columns, mut rows) = (a[0].max(b[0])..a[2].min(b[2]), a[1].max(b[1])..a[3].min(b[3]));
        let solid = |placement: &Placement<'_>, x, y| {
            placement.source_index(x, y).is_some_and(|index| placement.sprite.is_solid(index))
        };
        !columns.is_empty()
            && rows.any(|y| columns.clone().any(|x| solid(&first, x, y) && solid(&second, x, y)))
    }

    fn is_solid(&self, index: usize) -> bool {
        let (color, alpha) = self.bitmap.pixel_at(index);
        self.mix.key != Some(color) && (self.opaque || alpha >= SOLID_ALPHA)
    }

    /// Whether the bitmap's colours can be drawn as they are stored, with any stand-in left out by the key.
    #[inline(always)]
    pub(crate) fn draws_as_stored(&self) -> bool {
        let Bitmap { stand_in, alpha, .. } = self.bitmap;
        stand_in.is_none() || (self.mix.key == *stand_in && !self.opaque && alpha.is_none())
    }

    /// Whether each of its rows is a run of the bitmap's stored colours, perhaps mirrored.
    #[inline(always)]
    pub(crate) fn is_upright(&self) -> bool {
        self.degrees == 0
            && self.tint == Color::WHITE
            && self.size() == self.source.size()
            && self.draws_as_stored()
    }

    #[inline(always)]
    pub(crate) fn is_source_inside(&self) -> bool {
        let (Rect { x, y, width, height }, bitmap) = (self.source, self.bitmap);
        (x | y) >= 0 && width > 0 && height > 0 && width <= bitmap.width - x && height <= bitmap.height - y
    }

    /// The alpha plane, if drawing uses it.
    #[inline]
    pub(crate) fn alpha(&self) -> Option<&'a [u8]> {
        self.bitmap.alpha.filter(|_| !self.opaque)
    }
}

impl Hash for Sprite<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bitmap.id(), Options(self)).hash(state);
    }
}

/// Hashes all of a sprite but its bitmap.
pub(crate) struct Options<'a>(pub(crate) &'a Sprite<'a>);

impl Hash for Options<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Sprite { bitmap: _, source, stretch, degrees, mirror_x, mirror_y, opaque, tint, mix, shape: _ } =
            *self.0;
        let flags =
            [mirror_x, mirror_y, opaque, mix.key.is_some(), mix.dest_key.is_some(), stretch.is_some()];
        let flags = flags.into_iter().fold(u32::from(degrees), |bits, flag| bits << 1 | u32::from(flag));
        let keys =
            u32::from(mix.key.unwrap_or_default().0) << 16 | u32::from(mix.dest_key.unwrap_or_default().0);
        (source, flags << 16 | u32::from(tint.0), keys, mix.opacity).hash(state);
        stretch.inspect(|size| size.hash(state));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_goes_by_pixels_and_not_by_boxes() {
        let diagonal = Bitmap::new(2, 2, &[1, 0, 0, 1]);
        let sprite = Sprite::new(&diagonal).key(Color::BLACK);
        let origin = Point::new(-500, 0);
        assert!(sprite.overlaps(origin, &sprite, origin.translate(1, 1)));
        assert!(!sprite.overlaps(origin, &sprite, origin.translate(1, 0)));
        assert!(!sprite.overlaps(origin, &sprite.mirror_x(true), origin));
        assert!(!sprite.overlaps(origin, &sprite.rotate(90), origin));
        assert!(sprite.overlaps(origin, &sprite.rotate(180), origin));
    }

    #[test]
    fn a_faint_pixel_does_not_collide() {
        let dot = Bitmap::new(1, 1, &[1]);
        let (faint, firm, at) = (dot.with_alpha(&[127]), dot.with_alpha(&[128]), Point::default());
        assert!(!Sprite::new(&dot).overlaps(at, &Sprite::new(&faint), at));
        assert!(Sprite::new(&dot).overlaps(at, &Sprite::new(&faint).opaque(), at));
        assert!(Sprite::new(&dot).overlaps(at, &Sprite::new(&firm), at));
    }
}
