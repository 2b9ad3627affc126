//! Packed bitmaps and sheets.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::{must_cast, must_cast_slice, push_bytes, split};
use crate::bitmap::{Colors, Identity};
use crate::sheet::Shape;
use crate::{Bitmap, Color, Rect, Size, SpriteSheet};

/// Which of two forms with the same pixels a bitmap takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Plain RGB565 and alpha, which a desktop draws quickest.
    Fast,
    /// What a board draws quickest, since it reads flash slowly: a palette wherever that is smaller, and no plane for
    /// alpha that is only on or off.
    Compact,
}

/// Below this many pixels a palette saves too little flash to pay for its slower drawing.
const SMALLEST_INDEXED: usize = 1025;

/// A bitmap's flags: what follows its pixels.
const HAS_PLANE: u16 = 1;
const HAS_STAND_IN: u16 = 2;
/// Above them is the number of colours in its palette, if it has one.
const FLAG_BITS: u32 = 2;

/// Packs a bitmap: width, height, bits a pixel, flags, its id, palette, pixels, then its alpha or its stand-in.
pub fn bitmap(width: i32, height: i32, colors: &[u16], alpha: Option<&[u8]>, storage: Storage) -> Vec<u16> {
    let opaque = Bitmap::new(width, height, colors);
    let id = alpha.map_or(opaque, |alpha| opaque.with_alpha(alpha)).id();
    let is_compact = storage == Storage::Compact;
    let keyed = alpha.filter(|_| is_compact).and_then(|alpha| with_stand_in(colors, alpha));
    let (colors, flags) = match (&keyed, alpha) {
        (Some((colors, _)), _) => (&colors[..], HAS_STAND_IN),
        (None, Some(_)) => (colors, HAS_PLANE),
        (None, None) => (colors, 0),
    };
    let indexed = is_compact && colors.len() >= SMALLEST_INDEXED;
    let palette: BTreeSet<u16> = if indexed { colors.iter().copied().collect() } else { BTreeSet::new() };
    let palette = Vec::from_iter(palette);
    let bits = match palette.len() {
        1..=16 => 4,
        17..=256 => 8,
        _ => 16,
    };
    let flags = if bits == 16 { flags } else { flags | (palette.len() as u16) << FLAG_BITS };
    let mut words = Vec::from([width as u16, height as u16, bits, flags]);
    words.extend(must_cast::<u64, [u16; 4]>(id));
    if bits == 16 {
        words.extend(colors);
    } else {
        words.extend(palette.iter().copied().chain(core::iter::repeat(0)).take(1 << bits));
        let index = |color: &u16| palette.partition_point(|entry| entry < color) as u16;
        let word = |group: &[u16]| group.iter().rev().fold(0, |word, color| word << bits | index(color));
        words.extend(colors.chunks(usize::from(16 / bits)).map(word));
    }
    match keyed {
        Some((_, stand_in)) => words.push(stand_in),
        None => push_bytes(&mut words, alpha.unwrap_or_default()),
    }
    words
}

/// The colours with an unused one in place of each clear pixel, and that one, if no more is needed to get them back.
fn with_stand_in(colors: &[u16], alpha: &[u8]) -> Option<(Vec<u16>, u16)> {
    let pixels = || colors.iter().copied().zip(alpha.iter().copied());
    if !pixels().all(|pixel| matches!(pixel, (_, u8::MAX) | (0, 0))) {
        return None;
    }
    let used: BTreeSet<u16> = colors.iter().copied().collect();
    let stand_in = (1..=u16::MAX).find(|color| !used.contains(color))?;
    Some((pixels().map(|(color, alpha)| if alpha == 0 { stand_in } else { color }).collect(), stand_in))
}

/// Reads what [`bitmap`] wrote.
#[inline]
pub const fn read_bitmap(words: &[u16]) -> Bitmap<'_> {
    let (&[width, height, bits, flags, id @ ..], rest) = split::<8>(words);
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
    let alpha =
        if flags & HAS_PLANE == 0 { None } else { Some(must_cast_slice::<u16, u8>(rest).split_at(count).0) };
    let stand_in = if flags & HAS_STAND_IN == 0 { None } else { Some(Color(rest[0])) };
    Bitmap {
        width: width as i32,
        height: height as i32,
        colors,
        palette_length: flags >> FLAG_BITS,
        alpha,
        stand_in,
        identity: Identity::Known(must_cast(id)),
    }
}

/// A bitmap's colours where they lie, if they are plain RGB565.
pub const fn rgb565<'a>(bitmap: &Bitmap<'a>) -> Option<&'a [u16]> {
    if let (Colors::Rgb565(pixels), None) = (bitmap.colors, bitmap.stand_in) { Some(pixels) } else { None }
}

/// Packs a sprite sheet: the size of a frame, the packed bitmap's length, that bitmap, and if it has alpha, each
/// frame's shape.
pub fn sheet(frame: Size, bitmap: &[u16]) -> Vec<u16> {
    let length: [u16; 2] = must_cast(bitmap.len() as u32);
    let mut words = [&[frame.width as u16, frame.height as u16], &length, bitmap].concat();
    let sheet = SpriteSheet::new(read_bitmap(bitmap), frame.width, frame.height);
    if sheet.bitmap().has_alpha() {
        words.extend((0..sheet.frame_count()).flat_map(|frame| shape(sheet.bitmap(), sheet.source(frame))));
    }
    words
}

fn shape(bitmap: &Bitmap<'_>, frame: Rect) -> Shape {
    let is_all = |alpha: u8, row: i32| {
        (frame.x..frame.right()).all(|x| bitmap.pixel_at(bitmap.index(x, frame.y + row)).1 == alpha)
    };
    let after_last =
        |rows: i32, alpha: u8| (0..rows).rfind(|&row| !is_all(alpha, row)).map_or(0, |row| row + 1);
    let end = after_last(frame.height, 0);
    let start = (0..end).find(|&row| !is_all(0, row)).unwrap_or(0);
    [start, after_last(end, u8::MAX), end].map(|row| row as u16)
}

/// Reads what [`sheet`] wrote.
pub const fn read_sheet(words: &[u16]) -> SpriteSheet<'_> {
    let (&[width, height, length @ ..], rest) = split::<4>(words);
    let (bitmap, shapes) = rest.split_at(must_cast::<_, u32>(length) as usize);
    SpriteSheet::new(read_bitmap(bitmap), width as i32, height as i32).with_shapes(shapes.as_chunks().0)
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

    #[test]
    fn on_or_off_alpha_takes_one_word_and_reads_back_as_it_was() {
        let (colors, alpha) = ([0, 0, 1, 2], [0, 255, 255, 255]);
        let words = bitmap(4, 1, &colors, Some(&alpha), Storage::Compact);
        assert_eq!(words[8..], [3, 0, 1, 2, 3]);
        let (keyed, mut row, mut row_alpha) = (read_bitmap(&words), [9; 4], [9; 4]);
        keyed.read_row(0, 0, &mut row, &mut row_alpha);
        assert_eq!((row, row_alpha, keyed.has_alpha()), (colors, alpha, true));
        assert_eq!(keyed.with_alpha(&[7; 4]).pixel(0, 0), Some((Color::BLACK, 7)));
        assert_eq!(keyed.with_alpha(&alpha).id(), keyed.id());
    }

    #[test]
    fn a_sheet_knows_the_clear_and_opaque_rows_of_each_frame() {
        let frames = [[0, 0, 0, 0], [255, 255, 255, 255], [0, 9, 255, 0], [255, 0, 255, 9]];
        let words =
            sheet(Size::new(1, 4), &bitmap(1, 16, &[0; 16], Some(frames.as_flattened()), Storage::Compact));
        let sheet = read_sheet(&words);
        let shapes = [0, 1, 2, 3].map(|frame| *sheet.frame(frame).shape.unwrap());
        assert_eq!(shapes, [[0, 0, 0], [0, 0, 4], [1, 2, 3], [0, 4, 4]]);
        assert_eq!([0, 1, 2, 3, 4].map(|frame| sheet.is_opaque(frame)), [false, true, false, false, false]);
    }
}
