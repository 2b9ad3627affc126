//! Finds the parts of a frame that differ from the one before.

use std::ops::Range;

use gx::{Color, Rect};

/// Rows that share one patch. Fewer would send fewer unchanged pixels, in more requests.
const BAND: usize = 16;

/// A rectangle of a frame.
#[derive(Debug, PartialEq)]
pub(crate) struct Patch {
    /// From the left.
    pub(crate) columns: Range<usize>,
    /// From the top.
    pub(crate) rows: Range<usize>,
}

/// For each changed band of rows `width` long, the smallest rectangle around its changes.
pub(crate) fn between(old: &[u16], new: &[u16], width: usize) -> Vec<Patch> {
    let mut patches: Vec<Patch> = Vec::new();
    for (y, (old, new)) in old.chunks_exact(width).zip(new.chunks_exact(width)).enumerate() {
        if old == new {
            continue;
        }
        let left = (0..width).take_while(|&x| old[x] == new[x]).count();
        let right = width - (0..width).rev().take_while(|&x| old[x] == new[x]).count();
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

/// The box around all the changes, and its pixels as RGBA, with the unchanged ones clear. An empty `old` differs
/// everywhere. With no change, the box is the first pixel.
pub(crate) fn overlay(old: &[u16], new: &[u16], width: usize) -> (Rect, Vec<u8>) {
    let changed = |index: &usize| old.get(*index) != Some(&new[*index]);
    let dot = |index: usize| Rect::new((index % width) as i32, (index / width) as i32, 1, 1);
    let area = (0..new.len()).filter(changed).map(dot).reduce(Rect::union).unwrap_or(dot(0));
    let rows = (area.y..area.bottom()).map(|y| y as usize * width + area.x as usize);
    let rgba = rows.flat_map(|start| start..start + area.width as usize).flat_map(|index| {
        let [red, green, blue] = Color::from_rgb565(new[index]).to_rgb888();
        if changed(&index) { [red, green, blue, u8::MAX] } else { [0; 4] }
    });
    (area, rgba.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_fit_the_changes_of_each_band() {
        let old = vec![0; 240 * 320];
        let mut new = old.clone();
        assert_eq!(between(&old, &new, 240), []);
        for (x, y) in [(0, 0), (90, 18), (50, 20), (70, 31), (70, 32), (239, 319)] {
            new[y * 240 + x] = 1;
        }
        let expected = [(0..1, 0..1), (50..91, 18..32), (70..71, 32..33), (239..240, 319..320)];
        assert_eq!(between(&old, &new, 240), expected.map(|(columns, rows)| Patch { columns, rows }));
    }
}
