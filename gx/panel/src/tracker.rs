//! Finds what changed between two frames without drawing either.

use alloc::vec;
use alloc::vec::Vec;

use gx::backend::{Call, Span, View};
use gx::{GXGraphics, SCREEN};

use crate::changes::{COLUMNS, Changes, ROWS, Tiles};

/// Makes a tile's hash depend on the order of its calls. It is odd, so no earlier call is ever forgotten.
const FOLD_FACTOR: u32 = 0x9E37_79B3;

type HashRow = [u32; COLUMNS];

/// Compares each frame with the one before, by the drawing calls that touch each 8x8 tile.
///
/// It needs no help from the game, and takes 9,600 bytes of heap.
///
/// ```
/// use gx::{Color, Rect};
/// use gx_panel::Tracker;
///
/// let mut tracker = Tracker::new();
/// let mut frame = |x| tracker.compare(&mut |g| g.fill_rect(Rect::new(x, 0, 8, 8), Color::RED));
///
/// assert!(frame(0).regions().eq([gx::SCREEN]));
/// assert!(frame(4).regions().eq([Rect::new(0, 0, 16, 8)]));
/// assert_eq!(frame(4).spi_bytes(), 0);
/// ```
#[derive(Clone, Debug)]
pub struct Tracker {
    last: Vec<HashRow>,
    next: Vec<HashRow>,
    knows_last: bool,
}

impl Default for Tracker {
    fn default() -> Self {
        Self::new()
    }
}

impl Tracker {
    /// A tracker to which the whole of the first frame is new.
    pub fn new() -> Self {
        Self { last: vec![[0; COLUMNS]; ROWS], next: vec![[0; COLUMNS]; ROWS], knows_last: false }
    }

    /// Makes the whole of the next frame count as changed.
    pub fn forget(&mut self) {
        self.knows_last = false;
    }

    /// Calls `scene` once, and returns where its picture may differ from the last one's.
    pub fn compare(&mut self, scene: &mut dyn FnMut(&mut dyn GXGraphics)) -> Changes {
        let view = View::new(SCREEN.size(), SCREEN);
        let mut recorder = Recorder { view, hashes: &mut self.next, backdrop: Some(1) };
        scene(&mut recorder);
        recorder.spread_backdrop();

        core::mem::swap(&mut self.last, &mut self.next);
        if !core::mem::replace(&mut self.knows_last, true) {
            return Changes::everything();
        }
        Changes::from_rows(self.last.iter().zip(&self.next).map(|(new, old)| differences(new, old)))
    }
}

/// A bit for each tile that differs, with the leftmost lowest.
fn differences(new: &HashRow, old: &HashRow) -> u32 {
    let mut bits = 0;
    for column in 0..COLUMNS {
        if new[column] != old[column] {
            bits |= 1 << column;
        }
    }
    bits
}

fn fold(hash: u32, fingerprint: u32) -> u32 {
    hash.wrapping_mul(FOLD_FACTOR).wrapping_add(fingerprint)
}

/// Graphics that note every call and draw none.
struct Recorder<'a> {
    view: View,
    hashes: &'a mut [HashRow],
    /// The hash of every tile, for as long as each call has covered the whole screen.
    backdrop: Option<u32>,
}

impl Recorder<'_> {
    fn spread_backdrop(&mut self) {
        if let Some(hash) = self.backdrop.take() {
            self.hashes.fill([hash; COLUMNS]);
        }
    }
}

impl GXGraphics for Recorder<'_> {
    fn view(&self) -> &View {
        &self.view
    }

    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    /// No call gets this far.
    fn write_span(&mut self, _: &Span<'_>) {}

    #[inline]
    fn accept(&mut self, call: &Call<'_>) -> bool {
        self.note(Tiles::around(call.area()), call.fingerprint());
        false
    }
}

impl Recorder<'_> {
    #[inline(never)]
    fn note(&mut self, tiles: Tiles, fingerprint: u32) {
        if let Some(hash) = &mut self.backdrop {
            if tiles == Tiles::ALL {
                *hash = fold(*hash, fingerprint);
                return;
            }
            self.spread_backdrop();
        }
        for row in &mut self.hashes[tiles.rows()] {
            for hash in &mut row[tiles.columns()] {
                *hash = fold(*hash, fingerprint);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gx::{Color, Rect};

    use super::*;

    #[test]
    fn the_order_of_calls_counts_only_where_they_overlap() {
        let mut tracker = Tracker::new();
        let mut frame = |fills: [(i32, Color); 2]| {
            tracker.compare(&mut |g| {
                fills.iter().for_each(|&(x, color)| g.fill_rect(Rect::new(x, 0, 16, 8), color));
            })
        };
        frame([(0, Color::RED), (8, Color::BLUE)]);
        assert!(frame([(8, Color::BLUE), (0, Color::RED)]).regions().eq([Rect::new(8, 0, 8, 8)]));
    }

    #[test]
    fn a_new_background_or_forgetting_changes_everything() {
        let mut tracker = Tracker::new();
        tracker.compare(&mut |g| g.clear(Color::RED));
        assert!(tracker.compare(&mut |g| g.clear(Color::BLUE)).regions().eq([SCREEN]));
        assert_eq!(tracker.compare(&mut |g| g.clear(Color::BLUE)).regions().count(), 0);
        tracker.forget();
        assert_eq!(tracker.compare(&mut |g| g.clear(Color::BLUE)).spi_bytes(), 153_611);
    }
}
