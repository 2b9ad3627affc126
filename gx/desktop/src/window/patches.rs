//! Finds the parts of a frame that differ from the one before.

use std::ops::Range;

use crate::WIDTH;

/// Rows that share one patch. Fewer would send fewer unchanged pixels, in more requests.
const BAND: usize = 16;

/// A rectangle of a frame.
#[derive(Debug, PartialEq)]
pub(super) struct Patch {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

/// For each band of rows that has changed, the smallest rectangle around its changes.
pub(super) fn between(old: &[u16], new: &[u16]) -> Vec<Patch> {
    let mut patches: Vec<Patch> = Vec::new();
    for (y, (old, new)) in old.chunks_exact(WIDTH).zip(new.chunks_exact(WIDTH)).enumerate() {
        if old == new {
            continue;
        }
        let left = (0..WIDTH).take_while(|&x| old[x] == new[x]).count();
        let right = WIDTH - (0..WIDTH).rev().take_while(|&x| old[x] == new[x]).count();
        match patches.last_mut().filter(|patch| patch.rows.start / BAND == y / BAND) {
            Some(Patch { columns, rows }) => {
                *columns = columns.start.min(left)..columns.end.max(right);
                rows.end = y + 1;
            }
            None => patches.push(Patch { columns: left..right, rows: y..y + 1 }),
        }
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_fit_the_changes_of_each_band() {
        let old = vec![0; WIDTH * 320];
        let mut new = old.clone();
        assert_eq!(between(&old, &new), []);
        for (x, y) in [(0, 0), (90, 18), (50, 20), (70, 31), (70, 32), (239, 319)] {
            new[y * WIDTH + x] = 1;
        }
        let expected = [(0..1, 0..1), (50..91, 18..32), (70..71, 32..33), (239..240, 319..320)];
        assert_eq!(between(&old, &new), expected.map(|(columns, rows)| Patch { columns, rows }));
    }
}
