//! The GX backend's inner loops. Each works on a row with no branch in it, so that it vectorises.

use crate::Color;
use crate::backend::{Mix, Span};
use crate::color::fade;

#[inline]
pub(super) fn fill(row: &mut [u16], color: Color, opacity: u8) {
    if opacity == u8::MAX {
        row.fill(color.0);
    } else {
        row.iter_mut().for_each(|pixel| *pixel = Color(*pixel).blend(color, opacity).0);
    }
}

#[inline]
pub(super) fn span(row: &mut [u16], span: &Span<'_>) {
    let pixels = row.iter_mut().zip(span.colors);
    match (span.alpha, span.mix) {
        (None, Mix::COPY) => row.copy_from_slice(span.colors),
        (None, Mix { key: Some(key), dest_key: None, opacity: u8::MAX }) => {
            for (pixel, &color) in pixels {
                let keep = u16::from(color == key.0).wrapping_neg();
                *pixel = *pixel & keep | color & !keep;
            }
        }
        (None, Mix { key: None, dest_key: None, opacity }) => {
            pixels.for_each(|(pixel, &color)| *pixel = Color(*pixel).blend(Color(color), opacity).0);
        }
        (Some(alpha), Mix { key: None, dest_key: None, opacity }) => {
            for ((pixel, &color), &alpha) in pixels.zip(alpha) {
                *pixel = Color(*pixel).blend(Color(color), fade(alpha, opacity)).0;
            }
        }
        _ => row.iter_mut().enumerate().for_each(|(index, pixel)| *pixel = span.over(index, Color(*pixel)).0),
    }
}
