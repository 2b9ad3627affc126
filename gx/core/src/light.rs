//! Round lights.

use crate::{Color, Point};

/// A round light with a soft edge, for [`draw_light`](crate::GXGraphics::draw_light).
///
/// A glow brightens what is near it. A lamp darkens all that is not, so draw it over the scene and under the score.
///
/// ```
/// use gx::{Color, GXGraphics, Light, Point, Surface};
///
/// let mut cave = Surface::new(99, 99);
/// cave.graphics().clear(Color::RED);
/// cave.graphics().draw_light(&Light::glow(Point::new(50, 50), 9, Color::GREEN));
/// cave.graphics().draw_light(&Light::lamp(Point::new(50, 50), 40, Color::BLACK).core(20));
/// assert_eq!([50, 65, 90].map(|x| cave.pixel(x, 50).unwrap()), [Color::YELLOW, Color::RED, Color::BLACK]);
/// ```
///
/// # Which pixels, and with what value
///
/// Let `r` be the radius, kept from 0 to [`MAX_RADIUS`](Self::MAX_RADIUS), and `c` the core, kept from 0 to `r - 1`.
/// For a pixel that is `dx` and `dy` from the centre, with every division rounding down:
///
/// 1. **Nearness.** `n = r² - dx² - dy²`, kept from 0 to `m = r² - c²`. If `r` is 0, the brightness is 0.
/// 2. **Brightness.** With `k = (255 * 2²⁴ + m - 1) / m` and `t = n * k / 2²⁴`, it is `b = (t² + 255) / 256`.
/// 3. **Blending.** With `o` the opacity, a glow [adds](crate::Blend::Add) its colour at an opacity of
///    `b * (o + 1) / 256`. A lamp lays its colour on by [`Color::blend`] with `(255 - b) * (o + 1) / 256`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Light {
    pub(crate) center: Point,
    pub(crate) radius: i32,
    pub(crate) core: i32,
    pub(crate) color: Color,
    pub(crate) opacity: u8,
    pub(crate) is_lamp: bool,
}

impl Light {
    /// A greater radius acts as this one.
    pub const MAX_RADIUS: i32 = 2047;

    /// Adds `color` to the pixels around `center`: all of it there, and none from `radius` on.
    pub const fn glow(center: Point, radius: i32, color: Color) -> Self {
        Self { center, radius, core: 0, color, opacity: u8::MAX, is_lamp: false }
    }

    /// Lays `darkness` over the whole clip: none of it at `center`, and all of it from `radius` on.
    pub const fn lamp(center: Point, radius: i32, darkness: Color) -> Self {
        Self { is_lamp: true, ..Self::glow(center, radius, darkness) }
    }

    /// Keeps it at its brightest out to this radius.
    pub const fn core(self, radius: i32) -> Self {
        Self { core: radius, ..self }
    }

    /// Fades the glow or the darkness, from 0 (unseen) to 255.
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }
}
