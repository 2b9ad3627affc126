//! How much closer or further apart two glyphs stand.
//!
//! Glyphs that kern alike share a row or a column of one table, so a look-up needs no search.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use bytemuck::{must_cast, must_cast_slice};

/// Two characters that are kerned, before packing.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// The one on the left.
    pub first: char,
    /// The one on the right.
    pub second: char,
    /// How far the pen moves between them.
    pub shift: i8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kerning<'a> {
    /// For each glyph, where its row starts (two words), and its column.
    places: &'a [[u16; 3]],
    shifts: &'a [i8],
}

impl<'a> Kerning<'a> {
    /// Reads what [`pack`] wrote for `count` glyphs.
    pub(super) const fn read(words: &'a [u16], count: u16) -> Self {
        let (places, shifts) = words.split_at(if words.is_empty() { 0 } else { 3 * count as usize });
        Self { places: places.as_chunks().0, shifts: must_cast_slice(shifts) }
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The shift between the glyphs with these numbers.
    pub(super) fn between(&self, first: usize, second: usize) -> i32 {
        let ([low, high, _], [_, _, column]) = (self.places[first], self.places[second]);
        self.shifts[must_cast::<_, u32>([low, high]) as usize + usize::from(column)].into()
    }
}

/// Packs the pairs among `codes`, which are sorted.
pub(super) fn pack(codes: &[char], pairs: &[Pair]) -> Vec<u16> {
    if pairs.is_empty() {
        return Vec::new();
    }
    let mut columns = alloc::vec![alloc::vec![0; codes.len()]; codes.len()];
    for pair in pairs {
        if let (Ok(first), Ok(second)) = (codes.binary_search(&pair.first), codes.binary_search(&pair.second))
        {
            columns[second][first] = pair.shift as u8;
        }
    }
    let (columns, column_numbers) = distinct(columns);
    let row = |first: usize| Vec::from_iter(columns.iter().map(|column| column[first]));
    let (rows, row_numbers) = distinct((0..codes.len()).map(row).collect());
    let mut words = Vec::new();
    for (row, column) in row_numbers.into_iter().zip(column_numbers) {
        words.extend(must_cast::<u32, [u16; 2]>((row * columns.len()) as u32));
        words.push(column as u16);
    }
    crate::packed::push_bytes(&mut words, &rows.concat());
    words
}

/// Each different line once, and which of those each line is.
fn distinct(lines: Vec<Vec<u8>>) -> (Vec<Vec<u8>>, Vec<usize>) {
    let (mut kept, mut known) = (Vec::new(), BTreeMap::new());
    let number = |line| {
        *known.entry(line).or_insert_with_key(|line: &Vec<u8>| {
            kept.push(line.clone());
            kept.len() - 1
        })
    };
    let numbers = lines.into_iter().map(number).collect();
    (kept, numbers)
}
