//! Proportional bitmap fonts.

use crate::{include_words, packed};

/// A proportional font of 1-bit glyphs, read in place.
///
/// A character that it lacks is drawn as U+FFFD, or as `?` if it lacks that too.
///
/// ```
/// use gx::Font;
///
/// assert!(Font::REGULAR.width("Wá") > Font::REGULAR.width("il"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    pub(crate) header: FontHeader,
    pub(crate) records: &'a [GlyphRecord],
    pub(crate) columns: &'a [u16],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FontHeader {
    pub(crate) id: u64,
    pub(crate) line_height: u16,
    /// The record that stands in for a missing character.
    pub(crate) fallback: u16,
    /// The furthest that any ink reaches left of the pen, and right of the next glyph's pen.
    pub(crate) left: u16,
    pub(crate) right: u16,
    /// The furthest that any ink reaches above and below the top of the line.
    pub(crate) above: u16,
    pub(crate) below: u16,
}

/// Code (two words), offset of the columns (two), width and height, advance, left, top.
pub(crate) type GlyphRecord = [u16; 8];

/// A line of text is cut into bands of this many rows, counted from its top. A band's column is one word.
pub(crate) const BAND_ROWS: i32 = u16::BITS as i32;

/// The band that holds the row `y` below the top of the line.
#[inline]
pub(crate) const fn band_of(y: i32) -> i32 {
    y >> BAND_ROWS.ilog2()
}

/// One character's picture and its place relative to the pen, which is at the top of the line.
#[derive(Clone, Copy)]
pub(crate) struct Letter<'a> {
    pub(crate) advance: i32,
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// The columns of each band that it reaches, with bit 0 at the top. Other glyphs' columns follow.
    columns: &'a [u16],
}

static REGULAR: Font<'static> = packed::read_font(include_words!("../fonts/regular.gxfont"));
static BOLD: Font<'static> = packed::read_font(include_words!("../fonts/bold.gxfont"));

impl Font<'static> {
    /// The built-in font. It covers Latin-1.
    pub const REGULAR: &'static Self = &REGULAR;
    /// The built-in font in bold.
    pub const BOLD: &'static Self = &BOLD;
}

impl<'a> Font<'a> {
    /// The distance from the top of one line to the top of the next.
    #[inline]
    pub const fn line_height(&self) -> i32 {
        self.header.line_height as i32
    }

    /// How far the pen moves over one line of `text`.
    #[inline]
    pub fn width(&self, text: &str) -> i32 {
        text.chars().fold(0, |width, code| width.saturating_add(self.record(code)[5].into()))
    }

    /// Whether the font has a glyph of its own for `code`.
    pub fn contains(&self, code: char) -> bool {
        code_of(self.record(code)) == u32::from(code)
    }

    /// Whether the glyph for `code` inks the pixel `x` right of the pen and `y` below the top of the line.
    pub fn is_inked(&self, code: char, x: i32, y: i32) -> bool {
        let letter = self.letter(code);
        let (x, y) = (x.saturating_sub(letter.left), y.saturating_sub(letter.top));
        (0..letter.width).contains(&x) && (0..letter.height).contains(&y) && letter.is_inked(x, y)
    }

    #[inline]
    pub(crate) fn letter(&self, code: char) -> Letter<'a> {
        let &[_, _, offset_low, offset_high, size, advance, left, top] = self.record(code);
        Letter {
            advance: advance.into(),
            left: (left as i16).into(),
            top: (top as i16).into(),
            width: (size & 0xFF).into(),
            height: (size >> 8).into(),
            columns: &self.columns[usize::from(offset_low) | usize::from(offset_high) << 16..],
        }
    }

    #[inline]
    fn record(&self, code: char) -> &'a GlyphRecord {
        // Most fonts begin with all of printable ASCII, so a guess saves the search.
        match self.records.get((code as usize).wrapping_sub(' ' as usize)) {
            Some(record) if code_of(record) == u32::from(code) => record,
            _ => self.search(code),
        }
    }

    #[cold]
    fn search(&self, code: char) -> &'a GlyphRecord {
        let found = self.records.binary_search_by_key(&u32::from(code), code_of);
        &self.records[found.unwrap_or(self.header.fallback.into())]
    }
}

#[inline]
fn code_of(record: &GlyphRecord) -> u32 {
    u32::from(record[0]) | u32::from(record[1]) << 16
}

impl<'a> Letter<'a> {
    /// Its columns in a band, and whatever follows them. `None` if it does not reach the band.
    #[inline]
    pub(crate) fn band(&self, band: i32) -> Option<&'a [u16]> {
        let index = band - band_of(self.top);
        let is_reached = ((index * BAND_ROWS) as u32) < (self.top.rem_euclid(BAND_ROWS) + self.height) as u32;
        is_reached.then(|| &self.columns[(index * self.width) as usize..])
    }

    /// Whether a pixel of its picture is inked.
    #[inline]
    pub(crate) fn is_inked(&self, x: i32, y: i32) -> bool {
        let row = y + self.top.rem_euclid(BAND_ROWS);
        self.columns[(band_of(row) * self.width + x) as usize] >> row.rem_euclid(BAND_ROWS) & 1 != 0
    }
}
