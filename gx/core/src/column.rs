//! Walls for a raycaster.

use crate::raster::{self, Canvas, Shade};
use crate::{Color, ColorEffect, Point, SpriteSheet};

/// One column of a texture, stretched over part of one column of the screen. The default draws nothing.
///
/// Making one takes a division, so cast the rays in `update` and keep the columns for `draw`. See [`Columns`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Column {
    pub(crate) top: i32,
    pub(crate) height: i32,
    /// The share of the texture's height that each pixel covers, in 2³²nds.
    pub(crate) share: u32,
    pub(crate) frame: u16,
    pub(crate) across: u16,
    pub(crate) level: u8,
}

impl Column {
    /// Covers `height` rows from `top`, with the left edge of the first frame.
    #[inline]
    pub const fn new(top: i32, height: i32) -> Self {
        let share = if height > 0 { u32::MAX / height as u32 } else { 0 };
        Self { top, height, share, frame: 0, across: 0, level: 0 }
    }

    /// Shows this frame of the sheet, `across` 65,536ths of the way from its left edge to its right. A number past
    /// the last frame wraps round.
    #[inline]
    pub const fn texture(self, frame: u16, across: u16) -> Self {
        Self { frame, across, ..self }
    }

    /// Fades it into the [fog's colour](Columns::fog), from 0 (not at all) to 255 (wholly).
    #[inline]
    pub const fn shade(self, amount: u8) -> Self {
        Self { level: Shade::level_of(amount), ..self }
    }
}

/// [`Column`]s side by side, and their textures, for [`draw_columns`](crate::GXGraphics::draw_columns).
///
/// ```
/// use gx::{Bitmap, Column, Columns, GXGraphics, SpriteSheet, Surface};
///
/// static WALLS: SpriteSheet = SpriteSheet::new(Bitmap::new(2, 2, &[1, 2, 3, 4]), 2, 2);
///
/// let columns = [Column::new(0, 4), Column::new(1, 2).texture(0, 40_000)];
/// let mut surface = Surface::new(2, 4);
/// surface.graphics().draw_columns(&Columns::new(&WALLS, &columns), 0, 0);
/// assert_eq!(surface.pixels(), [1, 0, 1, 2, 3, 4, 3, 0]);
/// ```
///
/// # Which pixels, and with what value
///
/// Drawn at `(x, y)`, column number `k` covers the pixels `(x + k, y + top + i)` with `0 <= i < height`. Let the
/// sheet's frames be `w` by `h`. In exact arithmetic, with every division rounding down:
///
/// 1. **The texel.** With `s = (2³² - 1) / height * h / 65536`, it is in the frame's column `across * w / 65536` and
///    row `(s / 2 + s * i) / 65536`.
/// 2. **Shade.** With `n = (amount + 4) / 8`, each of its channels becomes `(fog * n + texel * (32 - n) + 16) / 32`.
/// 3. That is laid on by [`Color::blend`] with the texel's alpha.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Columns<'a> {
    pub(crate) sheet: &'a SpriteSheet<'a>,
    pub(crate) columns: &'a [Column],
    pub(crate) fog: Color,
    pub(crate) draw: fn(&mut dyn Canvas, Option<&ColorEffect<'_>>, &Columns<'_>, Point),
}

impl<'a> Columns<'a> {
    /// `columns` from left to right, each of which shows a frame of `sheet`.
    #[inline]
    pub const fn new(sheet: &'a SpriteSheet<'a>, columns: &'a [Column]) -> Self {
        Self { sheet, columns, fog: Color::BLACK, draw: raster::columns }
    }

    /// The colour that [shaded](Column::shade) columns fade into, in place of black.
    #[inline]
    pub const fn fog(self, color: Color) -> Self {
        Self { fog: color, ..self }
    }
}
