//! The words of a font. Like the rest of [`crate::packed`], they are not public API.

use alloc::vec::Vec;

use bytemuck::must_cast;

use super::kerning::{self, Kerning, Pair};
use super::{BAND_ROWS, Font, FontHeader, GlyphRecord, SHADE_BITS, band_of, blank, code_of};

/// In place of a glyph count, this starts the header of a font that is smoothed or kerned.
const FINE: u16 = 0;
/// A tab is as wide as this many spaces.
const TAB_SPACES: u16 = 4;

/// One character of a font, before packing.
#[derive(Clone, Debug)]
pub struct Glyph<I = bool> {
    /// The character.
    pub code: char,
    /// How far the pen moves on.
    pub advance: u8,
    /// From the pen to the picture's left edge.
    pub left: i16,
    /// From the top of the line to the picture's top edge.
    pub top: i16,
    /// The picture's columns.
    pub width: u8,
    /// The picture's rows.
    pub height: u8,
    /// Each pixel, row by row.
    pub ink: Vec<I>,
}

/// A glyph's pixel: whether it is inked, or in a smoothed font a shade from 0 to 15.
pub trait Ink: Sized {
    /// Whether it is a shade.
    const IS_SMOOTH: bool;

    /// Packs a glyph's pixels.
    fn picture(glyph: &Glyph<Self>) -> Vec<u16>;
}

impl Ink for bool {
    const IS_SMOOTH: bool = false;

    /// Columns, 16 rows to a word.
    fn picture(glyph: &Glyph) -> Vec<u16> {
        let width = usize::from(glyph.width);
        let row = |y: usize| y as i32 + i32::from(glyph.top).rem_euclid(BAND_ROWS);
        let bands = band_of(row(glyph.height.into()) + BAND_ROWS - 1);
        let mut columns = alloc::vec![0; bands as usize * width];
        for (index, &is_inked) in glyph.ink.iter().enumerate() {
            let (x, row) = (index % width, row(index / width));
            columns[band_of(row) as usize * width + x] |= u16::from(is_inked) << (row % BAND_ROWS);
        }
        columns
    }
}

impl Ink for u8 {
    const IS_SMOOTH: bool = true;

    /// Rows, 4 pixels to a word, lowest bits first.
    fn picture(glyph: &Glyph<u8>) -> Vec<u16> {
        let word =
            |four: &[u8]| four.iter().rev().fold(0, |word, &shade| word << SHADE_BITS | u16::from(shade));
        glyph.ink.chunks(4).map(word).collect()
    }
}

/// Packs a font: a header, glyph records in code order, then each glyph's picture.
///
/// A character that it lacks is drawn as U+FFFD, or else as `?`, or else as its first glyph.
///
/// # Panics
/// If there are no glyphs, or more than 65,535.
pub fn font<I: Ink>(line_height: u16, glyphs: &[Glyph<I>]) -> Vec<u16> {
    kerned_font(line_height, glyphs, &[])
}

/// The same as [`font`], with kerning. No pair may shift left by more than its first glyph's advance.
pub fn kerned_font<I: Ink>(line_height: u16, glyphs: &[Glyph<I>], pairs: &[Pair]) -> Vec<u16> {
    let mut glyphs = Vec::from_iter(glyphs);
    glyphs.sort_by_key(|glyph| glyph.code);
    glyphs.dedup_by_key(|glyph| glyph.code);
    let (mut body, mut pictures) = (Vec::new(), Vec::new());
    for glyph in &glyphs {
        body.extend(must_cast::<[u32; 2], [u16; 4]>([glyph.code.into(), pictures.len() as u32]));
        body.push(u16::from_le_bytes([glyph.width, glyph.height]));
        body.extend([glyph.advance.into(), glyph.left as u16, glyph.top as u16]);
        pictures.extend(I::picture(glyph));
    }
    body.extend(pictures);
    let furthest = |reach: fn(&Glyph<I>) -> i32| {
        glyphs.iter().map(|glyph| reach(glyph)).max().expect("a font needs a glyph").max(0) as u16
    };
    let tightest = pairs.iter().map(|pair| pair.shift.min(0).unsigned_abs()).max().unwrap_or(0);
    let find = |code| glyphs.iter().position(|glyph| glyph.code == code);
    let header = [
        u16::try_from(glyphs.len()).expect("a font holds at most 65,535 glyphs"),
        line_height,
        find('\u{FFFD}').or(find('?')).unwrap_or(0) as u16,
        furthest(|glyph| -i32::from(glyph.left)),
        furthest(|glyph| i32::from(glyph.left) + i32::from(glyph.width) - i32::from(glyph.advance))
            + u16::from(tightest),
        furthest(|glyph| -i32::from(glyph.top)),
        furthest(|glyph| i32::from(glyph.top) + i32::from(glyph.height)),
    ];
    let mut fine = Vec::new();
    if I::IS_SMOOTH || !pairs.is_empty() {
        let table = kerning::pack(&Vec::from_iter(glyphs.iter().map(|glyph| glyph.code)), pairs);
        fine.extend([FINE, I::IS_SMOOTH.into()]);
        fine.extend(must_cast::<u32, [u16; 2]>(table.len() as u32));
        fine.extend(table);
    }
    let id = crate::hash::identity(fine.iter().chain(&header).chain(&body).map(|&word| word.into()));
    [&fine[..], &header, &must_cast::<u64, [u16; 4]>(id), &body].concat()
}

/// Reads what [`font`] or [`kerned_font`] wrote.
pub const fn read_font(words: &[u16]) -> Font<'_> {
    let (is_smooth, (table, words)) = match *words {
        [FINE, is_smooth, low, high, ref rest @ ..] => {
            (is_smooth != 0, rest.split_at(must_cast::<_, u32>([low, high]) as usize))
        }
        _ => (false, words.split_at(0)),
    };
    let (&[count, line_height, fallback, left, right, above, below, id @ ..], rest) =
        words.split_first_chunk::<11>().expect("a packed font is cut short");
    let (records, columns) = rest.split_at(count as usize * size_of::<GlyphRecord>() / 2);
    let records = records.as_chunks().0;
    let header =
        FontHeader { id: must_cast(id), line_height, fallback, left, right, above, below, is_smooth };
    let tab = blank(TAB_SPACES * space_advance(records, fallback));
    Font { header, records, columns, kerning: Kerning::read(table, count), tab }
}

const fn space_advance(records: &[GlyphRecord], fallback: u16) -> u16 {
    let mut index = 0;
    while index < records.len() && code_of(&records[index]) <= ' ' as u32 {
        if code_of(&records[index]) == ' ' as u32 {
            return records[index][5];
        }
        index += 1;
    }
    records[fallback as usize][5]
}
