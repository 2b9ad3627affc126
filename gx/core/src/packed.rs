//! The form in which the converter hands assets to this crate: 16-bit words that are used in place.
//!
//! This is not public API, and no file in this form is kept between builds. The converter's version must equal
//! this crate's. The readers trust their input, and panic on words that the writers did not make.

mod picture;

use alloc::vec::Vec;

pub use bytemuck::{must_cast, must_cast_slice};

pub use self::picture::{Storage, bitmap, read_bitmap, read_sheet, rgb565, sheet};
use crate::font::{BAND_ROWS, FontHeader, GlyphRecord, band_of};
use crate::{Asset, AssetFile, Bitmap, Data, Font, SpriteSheet};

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

/// Starts a value on a line of the RP2040's flash cache, which also lets kernels read it by words.
#[repr(C, align(8))]
pub struct Aligned<T>(pub T);

/// Includes a file of little-endian words as a `&'static [u16]`. Assign it to a `static`, so that it is stored once.
#[doc(hidden)]
#[macro_export]
macro_rules! include_words {
    ($path:expr) => {
        &const {
            &$crate::packed::Aligned($crate::packed::must_cast::<_, [u16; include_bytes!($path).len() / 2]>(
                *include_bytes!($path),
            ))
        }
        .0
    };
}
