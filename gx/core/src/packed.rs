//! The form in which the converter hands assets to this crate: 16-bit words that are used in place.
//!
//! This is not public API, and no file in this form is kept between builds. The converter's version must equal
//! this crate's. The readers trust their input, and panic on words that the writers did not make.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

pub use bytemuck::{must_cast, must_cast_slice};

use crate::bitmap::Colors;
use crate::font::{BAND_ROWS, FontHeader, GlyphRecord, band_of};
use crate::{Asset, AssetFile, Bitmap, Data, Font, Size, SpriteSheet};

/// Which of two forms with the same pixels a bitmap takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Plain RGB565, which draws by copying.
    Fast,
    /// A palette, wherever that is smaller.
    Compact,
}

/// Below this many pixels a palette saves too little flash to pay for its slower drawing.
const SMALLEST_INDEXED: usize = 1025;

/// Packs a bitmap: width, height, bits a pixel, whether it has alpha, its id, then palette, pixels and alpha.
pub fn bitmap(width: i32, height: i32, colors: &[u16], alpha: Option<&[u8]>, storage: Storage) -> Vec<u16> {
    let opaque = Bitmap::new(width, height, colors);
    let id = alpha.map_or(opaque, |alpha| opaque.with_alpha(alpha)).id();
    let indexed = storage == Storage::Compact && colors.len() >= SMALLEST_INDEXED;
    let palette: BTreeSet<u16> = if indexed { colors.iter().copied().collect() } else { BTreeSet::new() };
    let palette = Vec::from_iter(palette);
    let bits = match palette.len() {
        1..=16 => 4,
        17..=256 => 8,
        _ => 16,
    };
    let mut words = Vec::from([width as u16, height as u16, bits, alpha.is_some().into()]);
    words.extend(must_cast::<u64, [u16; 4]>(id));
    if bits == 16 {
        words.extend(colors);
    } else {
        words.extend(palette.iter().copied().chain(core::iter::repeat(0)).take(1 << bits));
        let index = |color: &u16| palette.partition_point(|entry| entry < color) as u16;
        let word = |group: &[u16]| group.iter().rev().fold(0, |word, color| word << bits | index(color));
        words.extend(colors.chunks(usize::from(16 / bits)).map(word));
    }
    push_bytes(&mut words, alpha.unwrap_or_default());
    words
}

/// Reads what [`bitmap`] wrote.
#[inline]
pub const fn read_bitmap(words: &[u16]) -> Bitmap<'_> {
    let (&[width, height, bits, has_alpha, id @ ..], rest) = split::<8>(words);
    let count = width as usize * height as usize;
    let (colors, rest) = match bits {
        4 => {
            let (palette, rest) = split(rest);
            let (indices, rest) = rest.split_at(count.div_ceil(4));
            (Colors::Indexed4(palette, must_cast_slice(indices)), rest)
        }
        8 => {
            let (palette, rest) = split(rest);
            let (indices, rest) = rest.split_at(count.div_ceil(2));
            (Colors::Indexed8(palette, must_cast_slice(indices)), rest)
        }
        _ => {
            let (pixels, rest) = rest.split_at(count);
            (Colors::Rgb565(pixels), rest)
        }
    };
    let alpha = if has_alpha == 0 { None } else { Some(must_cast_slice::<u16, u8>(rest).split_at(count).0) };
    Bitmap { width: width as i32, height: height as i32, colors, alpha, known_id: Some(must_cast(id)) }
}

/// A bitmap's colours where they lie, if they are plain RGB565.
pub const fn rgb565<'a>(bitmap: &Bitmap<'a>) -> Option<&'a [u16]> {
    if let Colors::Rgb565(pixels) = bitmap.colors { Some(pixels) } else { None }
}

/// Packs a sprite sheet: the size of a frame, then the packed bitmap.
pub fn sheet(frame: Size, bitmap: &[u16]) -> Vec<u16> {
    [&[frame.width as u16, frame.height as u16], bitmap].concat()
}

/// Reads what [`sheet`] wrote.
pub const fn read_sheet(words: &[u16]) -> SpriteSheet<'_> {
    let (&[width, height], bitmap) = split(words);
    SpriteSheet::new(read_bitmap(bitmap), width as i32, height as i32)
}

/// One character of a font, before packing.
#[derive(Clone, Debug)]
pub struct Glyph {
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
    /// Whether each pixel is inked, row by row.
    pub ink: Vec<bool>,
}

impl Glyph {
    fn columns(&self) -> Vec<u16> {
        let width = usize::from(self.width);
        let row = |y: usize| y as i32 + i32::from(self.top).rem_euclid(BAND_ROWS);
        let bands = band_of(row(self.height.into()) + BAND_ROWS - 1);
        let mut columns = alloc::vec![0; bands as usize * width];
        for (index, &is_inked) in self.ink.iter().enumerate() {
            let (x, row) = (index % width, row(index / width));
            columns[band_of(row) as usize * width + x] |= u16::from(is_inked) << (row % BAND_ROWS);
        }
        columns
    }
}

/// Packs a font: a header, glyph records in code order, then each glyph's columns, 16 rows to a word.
///
/// A character that it lacks is drawn as U+FFFD, or else as `?`, or else as its first glyph.
///
/// # Panics
/// If there are no glyphs, or more than 65,535.
pub fn font(line_height: u16, glyphs: &[Glyph]) -> Vec<u16> {
    let mut glyphs = Vec::from_iter(glyphs);
    glyphs.sort_by_key(|glyph| glyph.code);
    glyphs.dedup_by_key(|glyph| glyph.code);
    let (mut body, mut columns) = (Vec::new(), Vec::new());
    for glyph in &glyphs {
        body.extend(must_cast::<[u32; 2], [u16; 4]>([glyph.code.into(), columns.len() as u32]));
        body.push(u16::from_le_bytes([glyph.width, glyph.height]));
        body.extend([glyph.advance.into(), glyph.left as u16, glyph.top as u16]);
        columns.extend(glyph.columns());
    }
    body.extend(columns);
    let furthest = |reach: fn(&Glyph) -> i32| {
        glyphs.iter().map(|glyph| reach(glyph)).max().expect("a font needs a glyph").max(0) as u16
    };
    let find = |code| glyphs.iter().position(|glyph| glyph.code == code);
    let header = [
        u16::try_from(glyphs.len()).expect("a font holds at most 65,535 glyphs"),
        line_height,
        find('\u{FFFD}').or(find('?')).unwrap_or(0) as u16,
        furthest(|glyph| -i32::from(glyph.left)),
        furthest(|glyph| i32::from(glyph.left) + i32::from(glyph.width) - i32::from(glyph.advance)),
        furthest(|glyph| -i32::from(glyph.top)),
        furthest(|glyph| i32::from(glyph.top) + i32::from(glyph.height)),
    ];
    let id = crate::hash::identity(header.iter().chain(&body).map(|&word| word.into()));
    [&header[..], &must_cast::<u64, [u16; 4]>(id), &body].concat()
}

/// Reads what [`font`] wrote.
pub const fn read_font(words: &[u16]) -> Font<'_> {
    let (&[count, line_height, fallback, left, right, above, below, id @ ..], rest) = split::<11>(words);
    let (records, columns) = rest.split_at(count as usize * size_of::<GlyphRecord>() / 2);
    let header = FontHeader { id: must_cast(id), line_height, fallback, left, right, above, below };
    Font { header, records: records.as_chunks().0, columns }
}

/// Wraps words whose meaning only the game knows.
pub const fn read_data(words: &'static [u16]) -> Data {
    Data(words)
}

/// A type that an [`Asset`] can hold.
pub trait Unpack: Sync + Send + 'static {
    /// Reads packed words.
    fn unpack(words: &'static [u16]) -> Self;
}

impl Unpack for Bitmap<'static> {
    fn unpack(words: &'static [u16]) -> Self {
        read_bitmap(words)
    }
}

impl Unpack for SpriteSheet<'static> {
    fn unpack(words: &'static [u16]) -> Self {
        read_sheet(words)
    }
}

impl Unpack for Font<'static> {
    fn unpack(words: &'static [u16]) -> Self {
        read_font(words)
    }
}

impl Unpack for Data {
    fn unpack(words: &'static [u16]) -> Self {
        read_data(words)
    }
}

/// Lists an asset for a cartridge. `path` is the file that it was converted from, and `words` the result.
pub const fn file<T: Unpack>(
    asset: &'static Asset<T>,
    path: &'static str,
    words: &'static [u16],
) -> AssetFile {
    AssetFile::new(asset, path, words)
}

/// Appends bytes, padded to a whole word.
pub fn push_bytes(words: &mut Vec<u16>, bytes: &[u8]) {
    words.extend(bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], *pair.get(1).unwrap_or(&0)])));
}

const fn split<const N: usize>(words: &[u16]) -> (&[u16; N], &[u16]) {
    words.split_first_chunk().expect("a packed asset is cut short")
}

/// Includes a file of little-endian words as a `&'static [u16]`. Assign it to a `static`, so that it is stored once.
#[doc(hidden)]
#[macro_export]
macro_rules! include_words {
    ($path:expr) => {
        &const { $crate::packed::must_cast::<_, [u16; include_bytes!($path).len() / 2]>(*include_bytes!($path)) }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_storage_gives_the_same_pixels_and_id() {
        for (shades, bits) in [(1, 4), (16, 4), (17, 8), (256, 8), (257, 16)] {
            let colors = Vec::from_iter((0..37 * 31u16).map(|index| index % shades * 199));
            let alpha = Vec::from_iter((0..37 * 31).map(|index| index as u8));
            let original = Bitmap::new(37, 31, &colors).with_alpha(&alpha);
            let words = bitmap(37, 31, &colors, Some(&alpha), Storage::Compact);
            let compact = read_bitmap(&words);
            assert_eq!((words[2], compact.id()), (bits, original.id()));
            for (x, y, length) in [(0, 0, 37), (0, 1, 37), (1, 2, 4), (3, 30, 34), (36, 30, 1), (37, 30, 0)] {
                let (mut row, mut row_alpha) = (std::vec![0; length], std::vec![0; length]);
                compact.read_row(x, y, &mut row, &mut row_alpha);
                assert_eq!(row, colors[original.index(x, y)..][..length]);
                assert_eq!(row_alpha, alpha[original.index(x, y)..][..length]);
            }
        }
    }

    #[test]
    fn the_id_follows_colour_alpha_and_shape() {
        let id = Bitmap::new(2, 1, &[1, 2]).id();
        assert_ne!(id, Bitmap::new(2, 1, &[1, 3]).id());
        assert_ne!(id, Bitmap::new(1, 2, &[1, 2]).id());
        assert_ne!(id, Bitmap::new(2, 1, &[1, 2]).with_alpha(&[255, 254]).id());
    }
}
