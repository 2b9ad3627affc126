//! Adds and multiplies.

use super::{FrameBuffer, scalar};
use crate::backend::{Mix, Span};
use crate::color::{fade, weight};
use crate::{Blend, Color};

impl FrameBuffer<'_> {
    #[inline(never)]
    pub(super) fn blend_span(&mut self, span: &Span<'_>) {
        let start = self.index(span.x, span.y);
        match (span.blend, span.mix.dest_key, self.x_step) {
            (Some(Blend::Add), None, 1) => {
                combine(&mut self.words[start..], span, |below, top| Blend::Add.apply(below, top))
            }
            (Some(Blend::Multiply), None, 1) => combine(&mut self.words[start..], span, Color::tint),
            _ => self.lay_pixel_by_pixel(span, span.y),
        }
    }
}

#[inline(never)]
fn combine(row: &mut [u16], span: &Span<'_>, together: impl Fn(Color, Color) -> Color) {
    let (pixels, Mix { key, opacity, .. }) = (row.iter_mut().zip(span.colors), span.mix);
    let lay = |pixel: &mut u16, color: u16, opacity: u8| {
        if opacity > 0 && key != Some(Color(color)) {
            let Color(top) = together(Color(*pixel), Color(color));
            *pixel =
                if opacity == u8::MAX { top } else { scalar::blend(*pixel, top, weight(opacity).into()) };
        }
    };
    match span.alpha {
        None if span.mix == Mix::COPY => {
            pixels.for_each(|(pixel, &color)| *pixel = together(Color(*pixel), Color(color)).0)
        }
        None => pixels.for_each(|(pixel, &color)| lay(pixel, color, opacity)),
        Some(alpha) => {
            pixels.zip(alpha).for_each(|((pixel, &color), &alpha)| lay(pixel, color, fade(alpha, opacity)))
        }
    }
}
