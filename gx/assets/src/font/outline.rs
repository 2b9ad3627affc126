//! TTF and OTF fonts, drawn at one size with one bit a pixel or smoothed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScaleFont, ScaleFont, point};
use gx::packed::{Ink, Pair};

use super::{Face, Glyph, characters, kerning};

/// Pixels to the em.
pub(crate) const SIZES: RangeInclusive<u16> = 4..=96;
/// An outline that is larger than this comes from a damaged file.
const MAX_GLYPH_SIDE: f32 = 255.0;

/// Sideways shifts to try, in pixels, so that stems fall on whole columns. The first wins a tie.
const SHIFTS: [f32; 7] = [0.0, 0.125, -0.125, 0.25, -0.25, 0.375, -0.375];
/// A pixel that is covered this much is ink.
const INK: f32 = 0.5;
/// A pixel that is covered less than this is untouched.
const PAPER: f32 = 0.05;
/// A stroke that covers this much of two neighbouring pixels together must not vanish.
const THIN_STROKE: f32 = 0.45;
/// The darkest shade of a smoothed font.
const FULL_SHADE: f32 = 15.0;

/// What a font's options file may ask for, in the order that [`convert`] takes them.
pub(crate) const OPTIONS: [&str; 2] = ["smooth", "kern"];

pub(crate) fn convert(
    bytes: &[u8],
    size: u16,
    [is_smooth, is_kerned]: [bool; 2],
) -> Result<Vec<u16>, String> {
    crate::guard::catch(|| match is_smooth {
        true => decode(bytes, size, is_kerned, &[0.0], Coverage::shades)?.pack(),
        false => decode(bytes, size, is_kerned, &SHIFTS, Coverage::ink)?.pack(),
    })
}

fn decode<I: Ink>(
    bytes: &[u8],
    size: u16,
    is_kerned: bool,
    shifts: &[f32],
    pixels: fn(&Coverage) -> Vec<I>,
) -> Result<Face<I>, String> {
    if !SIZES.contains(&size) {
        let (least, most) = SIZES.into_inner();
        return Err(format!("the size in the name is {size}, but must be from {least} to {most} pixels"));
    }
    let damaged = || "this is not a TTF or OTF font, or it is damaged".to_owned();
    let font = FontRef::try_from_slice(bytes).map_err(|_| damaged())?;
    let tables = ttf_parser::Face::parse(bytes, 0).map_err(|_| damaged())?;
    let em = font.units_per_em().filter(|_| font.height_unscaled() > 0.0).ok_or_else(damaged)?;
    // The library's scale is the line's height, where editors and font designers quote the em.
    let font = font.as_scaled(f32::from(size) * font.height_unscaled() / em);

    let (characters, mut glyphs) = (characters::of(&tables), BTreeMap::new());
    for &(character, id) in &characters {
        let too_large = || format!("{character:?} is past the limit of {MAX_GLYPH_SIDE} pixels a side");
        glyphs.insert(character, glyph(&font, GlyphId(id.0), shifts, pixels).ok_or_else(too_large)?);
    }
    if glyphs.values().all(|glyph| glyph.pixels.is_empty()) {
        return Err("the font has no outlines for any character".to_owned());
    }
    let mut pairs = Vec::new();
    if is_kerned {
        kerning::for_each_pair(&tables, &characters, |first, second, units| {
            // The pen never goes backwards.
            let shift =
                (units as f32 * f32::from(size) / em).round().max(-glyphs[&first].advance as f32) as i8;
            pairs.extend((shift != 0).then_some(Pair { first, second, shift }));
        });
    }
    // Some fonts leave the room for accents to the gap between lines.
    let ascent = (font.ascent() + font.line_gap().max(0.0)).round() as i32;
    Ok(Face { ascent, descent: -font.descent().round() as i32, glyphs, pairs })
}

/// Returns `None` if the glyph is too large.
fn glyph<I>(
    font: &PxScaleFont<&FontRef<'_>>,
    id: GlyphId,
    shifts: &[f32],
    pixels: fn(&Coverage) -> Vec<I>,
) -> Option<Glyph<I>> {
    let advance = font.h_advance(id).round() as i32;
    let outline = |shift| font.outline_glyph(id.with_scale_and_position(font.scale, point(shift, 0.0)));
    let tries: Vec<_> =
        shifts.iter().copied().filter_map(outline).map(Coverage::of).collect::<Option<_>>()?;
    Some(match tries.iter().min_by_key(|coverage| coverage.blur()) {
        Some(best) => {
            Glyph { advance, left: best.left, rise: best.rise, width: best.width, pixels: pixels(best) }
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

    /// Least when every pixel is fully covered or not at all. Rounded, so that noise does not break a tie.
    fn blur(&self) -> u32 {
        const STEPS: f32 = 64.0;
        (STEPS * self.cells.iter().map(|covered| covered * (1.0 - covered)).sum::<f32>()).round() as u32
    }

    fn at(&self, x: isize, y: isize) -> f32 {
        let is_inside = (0..self.width as isize).contains(&x) && y >= 0;
        let cell = is_inside.then(|| self.cells.get(y as usize * self.width + x as usize)).flatten();
        cell.copied().unwrap_or(0.0)
    }

    fn shades(&self) -> Vec<u8> {
        self.cells.iter().map(|covered| (covered * FULL_SHADE).round() as u8).collect()
    }

    fn ink(&self) -> Vec<bool> {
        let is_ink = |index: usize| {
            let (x, y) = ((index % self.width) as isize, (index / self.width) as isize);
            let row = [-2, -1, 0, 1, 2].map(|step| self.at(x + step, y));
            let column = [-2, -1, 0, 1, 2].map(|step| self.at(x, y + step));
            self.at(x, y) >= INK || is_thin_stroke(row, column) || is_thin_stroke(column, row)
        };
        (0..self.cells.len()).map(is_ink).collect()
    }
}

/// Whether a pixel is the one to show a stroke that is too thin to ink any, given the five pixels
/// centred on it `across` the stroke and `along` it.
fn is_thin_stroke(across: [f32; 5], along: [f32; 5]) -> bool {
    let [far_before, before, middle, after, far_after] = across;
    let is_peak = middle > before && middle >= after && middle + before.max(after) >= THIN_STROKE;
    // Coverage that stays level belongs to a stroke that runs the other way.
    let is_level = before.min(far_before).max(after.min(far_after)) > middle - PAPER;
    let is_spike_on_curve = along[1].max(along[3]) >= INK && along[1].min(along[3]) < PAPER;
    is_peak && !is_level && !is_spike_on_curve
}
