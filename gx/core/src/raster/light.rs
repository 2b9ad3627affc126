//! Round lights, a row at a time.

use super::{Kind, fill, offer};
use crate::backend::{Fill, Mix, Span};
use crate::color::fade;
use crate::{Blend, GXGraphics, Light, Rect};

/// The most pixels in a span.
const CHUNK: usize = 96;
/// Bits after the point in the factor from nearness to brightness.
const BITS: u32 = 24;

pub(crate) fn light<G: GXGraphics + ?Sized>(g: &mut G, light: &Light) {
    let Light { color, opacity, is_lamp, .. } = *light;
    let (center, clip, radius) =
        (g.view().place(light.center), g.view().clip(), light.radius.clamp(0, Light::MAX_RADIUS));
    let (first, end) = (center.translate(1 - radius, 1 - radius), center.translate(radius, radius));
    let area = clip.within(first.x, first.y, end.x, end.y);
    if is_lamp && area.is_empty() {
        fill(g, clip, color, opacity);
    } else if is_lamp {
        // Each side is a call of its own, so that a flicker does not count as changing the whole screen.
        let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
        let (min, max) = (i32::MIN, i32::MAX);
        for [left, top, right, bottom] in [
            [min, min, max, top],
            [min, top, left, bottom],
            [right, top, max, bottom],
            [min, bottom, max, max],
        ] {
            fill(g, clip.within(left, top, right, bottom), color, opacity);
        }
    }
    if !offer(g, area, Kind::Light, Light { center, ..*light }) {
        return;
    }
    let most = radius.pow(2) - light.core.clamp(0, radius - 1).pow(2);
    let shader = Shader {
        most,
        factor: (255u32 << BITS).div_ceil(most as u32),
        opacity,
        flip: if is_lamp { u8::MAX } else { 0 },
    };
    let (colors, mut alpha, blend) = ([color.0; CHUNK], [0; CHUNK], (!is_lamp).then_some(Blend::Add));
    for y in area.y..area.bottom() {
        let nearest = radius.pow(2) - (y - center.y).pow(2);
        let reach = (nearest - 1).isqrt();
        let (left, right) = (
            (center.x - reach).clamp(area.x, area.right()),
            (center.x + reach + 1).clamp(area.x, area.right()),
        );
        for (from, to) in [(area.x, left), (right, area.right())] {
            if is_lamp && from < to {
                g.write_fill(&Fill { area: Rect::new(from, y, to - from, 1), color, opacity });
            }
        }
        // The two sides are alike, so each distance from the centre is shaded once.
        let least = (left - center.x).max(center.x - (right - 1)).max(0);
        let most = if left < right { (center.x - left).max(right - 1 - center.x) } else { -1 };
        for dx in (least..=most).step_by(CHUNK) {
            let alpha = &mut alpha[..CHUNK.min((most + 1 - dx) as usize)];
            shader.shade(alpha, nearest, dx);
            let mut write = |alpha: &[u8], start: i32, from: i32, to: i32| {
                let (x, end) = (start.max(from), (start + alpha.len() as i32).min(to));
                if x < end {
                    let alpha = &alpha[(x - start) as usize..(end - start) as usize];
                    g.write_span(&Span {
                        x,
                        y,
                        colors: &colors[..alpha.len()],
                        alpha: Some(alpha),
                        mix: Mix::COPY,
                        blend,
                    });
                }
            };
            write(alpha, center.x + dx, left, right);
            alpha.reverse();
            write(alpha, center.x + 1 - dx - alpha.len() as i32, left, right.min(center.x));
        }
    }
}

struct Shader {
    most: i32,
    factor: u32,
    opacity: u8,
    /// All ones, to turn brightness into darkness.
    flip: u8,
}

impl Shader {
    /// Finds the opacities of lit pixels from `dx` rightward, on a row whose nearness at the centre is `nearest`.
    #[inline(never)]
    fn shade(&self, alpha: &mut [u8], nearest: i32, dx: i32) {
        for (alpha, dx) in alpha.iter_mut().zip(dx..) {
            let level = ((nearest - dx * dx).min(self.most) as u32 * self.factor) >> BITS;
            *alpha = ((level * level + 255) >> 8) as u8 ^ self.flip;
        }
        if self.opacity != u8::MAX {
            alpha.iter_mut().for_each(|alpha| *alpha = fade(*alpha, self.opacity));
        }
    }
}
