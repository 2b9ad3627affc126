//! TTF and OTF fonts, drawn at one size with one bit a pixel.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScaleFont, ScaleFont, point};

use super::{Face, Glyph};

/// Pixels to the em.
const SIZES: RangeInclusive<u16> = 4..=96;
/// An outline that is larger than this comes from a damaged file.
const MAX_GLYPH_SIDE: f32 = 255.0;

/// A font with no more characters than this keeps them all.
const SMALL_FONT: usize = 1024;
/// What a larger font keeps: Latin, Greek, Cyrillic, punctuation, the euro, arrows and card suits.
const COMMON: [RangeInclusive<char>; 8] = [
    ' '..='\u{17f}',
    '\u{384}'..='\u{3ce}',
    '\u{400}'..='\u{45f}',
    '\u{2010}'..='\u{2026}',
    '€'..='€',
    '←'..='↓',
    '♠'..='♧',
    '\u{fffd}'..='\u{fffd}',
];

/// Sideways shifts to try, in pixels, so that stems fall on whole columns. The first wins a tie.
const SHIFTS: [f32; 7] = [0.0, 0.125, -0.125, 0.25, -0.25, 0.375, -0.375];
/// A pixel that is covered this much is ink.
const INK: f32 = 0.5;
/// A pixel that is covered less than this is untouched.
const PAPER: f32 = 0.05;
/// A stroke that covers this much of two neighbouring pixels together must not vanish.
const THIN_STROKE: f32 = 0.45;

pub(crate) fn decode(bytes: &[u8], size: u16) -> Result<Face, String> {
    if !SIZES.contains(&size) {
        let (least, most) = SIZES.into_inner();
        return Err(format!("the size in the name is {size}, but must be from {least} to {most} pixels"));
    }
    let damaged = || "this is not a TTF or OTF font, or it is damaged".to_owned();
    let font = FontRef::try_from_slice(bytes).map_err(|_| damaged())?;
    let em = font.units_per_em().filter(|_| font.height_unscaled() > 0.0).ok_or_else(damaged)?;
    // The library's scale is the line's height, where editors and font designers quote the em.
    let font = font.as_scaled(f32::from(size) * font.height_unscaled() / em);

    let mut glyphs = BTreeMap::new();
    for (character, id) in characters(font.font) {
        let too_large = || format!("{character:?} is past the limit of {MAX_GLYPH_SIDE} pixels a side");
        glyphs.insert(character, glyph(&font, id).ok_or_else(too_large)?);
    }
    if glyphs.values().all(|glyph| glyph.pixels.is_empty()) {
        return Err("the font has no outlines for Unicode characters".to_owned());
    }
    // Some fonts leave the room for accents to the gap between lines.
    let ascent = (font.ascent() + font.line_gap().max(0.0)).round() as i32;
    Ok(Face { ascent, descent: -font.descent().round() as i32, glyphs })
}

fn characters(font: &FontRef<'_>) -> Vec<(char, GlyphId)> {
    let mapped = (' '..='\u{1ffff}').filter(|c| !c.is_control()).map(|c| (c, font.glyph_id(c)));
    let mut all: Vec<_> = mapped.filter(|&(_, id)| id != GlyphId(0)).collect();
    if all.len() > SMALL_FONT {
        all.retain(|(character, _)| COMMON.iter().any(|range| range.contains(character)));
    }
    all
}

/// Returns `None` if the glyph is too large.
fn glyph(font: &PxScaleFont<&FontRef<'_>>, id: GlyphId) -> Option<Glyph> {
    let advance = font.h_advance(id).round() as i32;
    let outline = |shift| font.outline_glyph(id.with_scale_and_position(font.scale, point(shift, 0.0)));
    let tries: Vec<_> = SHIFTS.into_iter().filter_map(outline).map(Coverage::of).collect::<Option<_>>()?;
    Some(match tries.iter().min_by_key(|coverage| coverage.blur()) {
        Some(best) => {
            Glyph { advance, left: best.left, rise: best.rise, width: best.width, pixels: best.ink() }
        }
        None => Glyph { advance, left: 0, rise: 0, width: 0, pixels: Vec::new() },
    })
}

/// How much of each pixel an outline covers, from 0 to 1.
struct Coverage {
    left: i32,
    rise: i32,
    width: usize,
    cells: Vec<f32>,
}

impl Coverage {
    fn of(outline: OutlinedGlyph) -> Option<Self> {
        let bounds = outline.px_bounds();
        let fits = |side: f32| (0.0..=MAX_GLYPH_SIDE).contains(&side).then_some(side as usize);
        let (width, height) = (fits(bounds.width())?, fits(bounds.height())?);
        let mut cells = vec![0.0; width * height];
        outline.draw(|x, y, covered| cells[y as usize * width + x as usize] = covered.min(1.0));
        Some(Self { left: bounds.min.x as i32, rise: -bounds.min.y as i32, width, cells })
    }

    /// What rounding every pixel to ink or paper would change, in sixteenths of a pixel.
    fn blur(&self) -> u32 {
        (16.0 * self.cells.iter().map(|covered| covered.min(1.0 - covered)).sum::<f32>()) as u32
    }

    fn ink(&self) -> Vec<bool> {
        let cell = |index: Option<usize>| index.and_then(|index| self.cells.get(index)).map_or(0.0, |&c| c);
        let is_ink = |(index, &covered): (usize, &f32)| {
            let column = index % self.width;
            let left = cell((column > 0).then(|| index - 1));
            let right = cell((column + 1 < self.width).then_some(index + 1));
            let (above, below) = (cell(index.checked_sub(self.width)), cell(Some(index + self.width)));
            covered >= INK
                || (is_thin_stroke(left, covered, right) && !is_stub(above, below))
                || (is_thin_stroke(above, covered, below) && !is_stub(left, right))
        };
        self.cells.iter().enumerate().map(is_ink).collect()
    }
}

/// Whether the middle pixel of three is the one to show a stroke that is too thin to ink any.
fn is_thin_stroke(before: f32, middle: f32, after: f32) -> bool {
    middle > before && middle >= after && middle + before.max(after) >= THIN_STROKE
}

/// Whether a pixel between these neighbours would only be a spike on the edge of a curve.
fn is_stub(before: f32, after: f32) -> bool {
    before.max(after) >= INK && before.min(after) < PAPER
}
