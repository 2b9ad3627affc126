//! Fonts: what the two decoders give, and its packing.

pub(crate) mod bdf;
mod characters;
mod charset;
mod kerning;
pub(crate) mod outline;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gx::packed::{self, Ink, Pair};

const MAX_GLYPHS: usize = u16::MAX as usize;
/// Pixels, for a line's height and for how far a glyph is from the pen.
const MAX_DISTANCE: i32 = 255;
const DISTANCES: RangeInclusive<i32> = -MAX_DISTANCE..=MAX_DISTANCE;

/// A font at one size, in pixels.
pub(crate) struct Face<I> {
    /// From the top of the line down to the baseline.
    ascent: i32,
    /// From the baseline down to the bottom of the line.
    descent: i32,
    glyphs: BTreeMap<char, Glyph<I>>,
    pairs: Vec<Pair>,
}

struct Glyph<I> {
    advance: i32,
    /// From the pen to the picture's left edge.
    left: i32,
    /// From the baseline up to the picture's top edge.
    rise: i32,
    width: usize,
    /// Row by row.
    pixels: Vec<I>,
}

impl<I: Ink> Face<I> {
    pub(crate) fn pack(self) -> Result<Vec<u16>, String> {
        let line_height = self.ascent.saturating_add(self.descent);
        if !(1..=MAX_DISTANCE).contains(&line_height) {
            return Err(format!("a line is {line_height} pixels high, but must be from 1 to {MAX_DISTANCE}"));
        }
        if !(1..=MAX_GLYPHS).contains(&self.glyphs.len()) {
            let count = self.glyphs.len();
            return Err(format!("the font has {count} characters, but must have from 1 to {MAX_GLYPHS}"));
        }
        let place = |(code, glyph): (char, Glyph<I>)| {
            let too_large = || format!("{code:?} reaches past the limit of {MAX_DISTANCE} pixels");
            glyph.place(code, self.ascent).ok_or_else(too_large)
        };
        let glyphs: Vec<_> = self.glyphs.into_iter().map(place).collect::<Result<_, _>>()?;
        Ok(packed::kerned_font(line_height as u16, &glyphs, &self.pairs))
    }
}

impl<I> Glyph<I> {
    /// Measures from the top of the line, as the packed form does. Returns `None` if a number is too large.
    fn place(self, code: char, ascent: i32) -> Option<packed::Glyph<I>> {
        let distance = |pixels: i32| DISTANCES.contains(&pixels).then_some(pixels as i16);
        Some(packed::Glyph {
            code,
            advance: self.advance.try_into().ok()?,
            left: distance(self.left)?,
            top: distance(ascent.saturating_sub(self.rise))?,
            width: self.width.try_into().ok()?,
            height: self.pixels.len().checked_div(self.width).unwrap_or(0).try_into().ok()?,
            ink: self.pixels,
        })
    }
}
