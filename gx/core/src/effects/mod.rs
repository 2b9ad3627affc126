//! Scopes that change the colours of whatever is drawn in them, or how it meets the screen.

mod blended;
mod palette;
mod recolored;

pub use self::blended::Blended;
pub use self::recolored::Recolored;
use crate::{Color, GXGraphics};

/// A change to every colour that is drawn in a [`recolored`](trait.GXGraphics.html#method.recolored) scope.
///
/// ```
/// use gx::{Bitmap, Color, ColorEffect, GXGraphics, Surface};
///
/// let hero = Bitmap::new(2, 1, &[0xF800, 0x07E0]);
/// let mut surface = Surface::new(4, 1);
/// let g: &mut dyn GXGraphics = &mut surface.graphics();
/// g.recolored(ColorEffect::Swap(&[(Color::RED, Color::BLUE)])).draw_bitmap(&hero, 0, 0);
/// g.recolored(ColorEffect::Flash(Color::WHITE)).draw_bitmap(&hero, 2, 0);
/// assert_eq!(surface.pixels(), [0x001F, 0x07E0, 0xFFFF, 0xFFFF]);
/// ```
///
/// # Which pixels, and with what value
///
/// A call covers the same pixels as outside the scope, at the same opacities. The colour that it would lay on each,
/// after any key, tint or shading, first goes through the effect. Where scopes nest, the innermost effect comes first.
/// What is already on the screen does not change.
///
/// # Cost
///
/// A shape or a text costs one colour. A sprite or a layer of tiles costs its picture's palette, if it has one, as
/// an asset of over 1,024 pixels and up to 256 colours has on a board. Anything else costs each pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorEffect<'a> {
    /// A colour that is the first of a pair becomes the second. The first pair that matches counts.
    Swap(&'a [(Color, Color)]),
    /// Every colour is [seen through](Color::tint) this one, as by night.
    Tint(Color),
    /// Every colour becomes this one, as for a hit or a shadow.
    Flash(Color),
    /// This colour is [laid over](Color::blend) every colour, at this opacity.
    Fade(Color, u8),
}

impl ColorEffect<'_> {
    /// What `color` becomes.
    #[inline]
    pub fn apply(self, color: Color) -> Color {
        let mut colors = [color.0];
        self.apply_to_all(&mut colors);
        Color(colors[0])
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    pub(crate) fn apply_to_all(&self, colors: &mut [u16]) {
        #[inline(always)]
        fn each(colors: &mut [u16], change: impl Fn(Color) -> Color) {
            colors.iter_mut().for_each(|color| *color = change(Color(*color)).0);
        }
        match *self {
            Self::Swap(pairs) => {
                each(colors, |color| pairs.iter().find(|pair| pair.0 == color).map_or(color, |pair| pair.1))
            }
            Self::Tint(filter) => each(colors, |color| color.tint(filter)),
            Self::Flash(color) => colors.fill(color.0),
            Self::Fade(top, opacity) => each(colors, |color| color.blend(top, opacity)),
        }
    }
}

/// How all that is drawn in a [`blended`](trait.GXGraphics.html#method.blended) scope meets the screen.
///
/// ```
/// use gx::{Blend, Color, GXGraphics, Rect, Surface};
///
/// let mut surface = Surface::new(2, 1);
/// let g: &mut dyn GXGraphics = &mut surface.graphics();
/// g.clear(Color::RED);
/// g.blended(Blend::Add).clear(Color::GREEN);
/// g.blended(Blend::Multiply).set_pixel(1, 0, Color::CYAN);
/// assert_eq!(surface.pixels(), [Color::YELLOW.to_rgb565(), Color::GREEN.to_rgb565()]);
/// ```
///
/// # Which pixels, and with what value
///
/// Wherever a call would lay `top` on `below` at some opacity, it lays [`apply(below, top)`](Self::apply) instead.
/// Any [`ColorEffect`] has changed `top` by then. A call's lines, letters and tiles are laid one after another, so a
/// pixel that two of them share is blended twice. Where scopes nest, the innermost blend counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Brightens, as fire and sparks do. Each channel is the sum of the two, or else its greatest level.
    Add,
    /// Darkens, as shadows and stained glass do: `below.tint(top)`.
    Multiply,
}

impl Blend {
    /// The two colours together.
    #[inline(always)]
    pub fn apply(self, below: Color, top: Color) -> Color {
        let sum = |mask: u32| ((u32::from(below.0) & mask) + (u32::from(top.0) & mask)).min(mask);
        match self {
            Self::Add => Color((sum(0xF800) | sum(0x07E0) | sum(0x001F)) as u16),
            Self::Multiply => below.tint(top),
        }
    }
}

impl dyn GXGraphics + '_ {
    /// Changes the colours of all that is drawn through the result. [`ColorEffect`] specifies the pixels.
    #[inline(always)]
    pub fn recolored<'a>(&'a mut self, effect: ColorEffect<'a>) -> Recolored<'a> {
        Recolored::new(self.offset(0, 0), effect)
    }

    /// Adds or multiplies all that is drawn through the result. [`Blend`] specifies the pixels.
    pub fn blended(&mut self, blend: Blend) -> Blended<'_> {
        Blended::new(self.offset(0, 0), blend)
    }
}

/// Lets a scope stand where a `&mut dyn GXGraphics` is wanted, as a [`Scope`](crate::Scope) does.
macro_rules! deref_to_graphics {
    ($scope:ident) => {
        impl<'a> core::ops::Deref for $scope<'a> {
            type Target = dyn GXGraphics + 'a;

            fn deref(&self) -> &Self::Target {
                self
            }
        }

        impl core::ops::DerefMut for $scope<'_> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                self
            }
        }
    };
}

deref_to_graphics!(Blended);
deref_to_graphics!(Recolored);
