//! Gathers changed tiles into a few rectangles.

use core::ops::Range;

use gx::{Rect, Size};

/// The side of a tile in pixels.
const TILE: u32 = 8;

/// Each region costs another run of the game's `draw`, so there is a limit to them.
const MAX_REGIONS: usize = 16;
/// Unchanged tiles that are worth sending to save a region.
const SPARE_TILES: i32 = 2;

/// Three commands and four coordinates.
const WINDOW_BYTES: u32 = 11;
const PIXEL_BYTES: u32 = 2;

/// A rectangle of tiles. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Tiles {
    left: u8,
    top: u8,
    right: u8,
    bottom: u8,
}

impl Tiles {
    pub(crate) fn covering(screen: Size) -> Self {
        Self::around(Rect::new(0, 0, screen.width, screen.height))
    }

    /// The tiles that `area`, which is on the screen, touches.
    #[inline]
    pub(crate) fn around(area: Rect) -> Self {
        let first = |start: i32| (start as u32 / TILE) as u8;
        let end = |start: i32, length: i32| first(start + length - 1) + 1;
        Self {
            left: first(area.x),
            top: first(area.y),
            right: end(area.x, area.width),
            bottom: end(area.y, area.height),
        }
    }

    pub(crate) fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    pub(crate) fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    fn count(self) -> i32 {
        i32::from(self.right - self.left) * i32::from(self.bottom - self.top)
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// How many more tiles are sent if the two become one. It is negative for some that overlap.
    fn waste(self, other: Self) -> i32 {
        self.union(other).count() - self.count() - other.count()
    }

    /// The last row and column of tiles may be cut short by the screen's edge.
    fn pixels(self, screen: Size) -> Rect {
        let [left, top, right, bottom] =
            [self.left, self.top, self.right, self.bottom].map(|tiles| i32::from(tiles) * TILE as i32);
        Rect::new(left, top, right.min(screen.width) - left, bottom.min(screen.height) - top)
    }
}

/// The parts of a frame that a panel has to be sent. [`Tracker`](crate::Tracker) has an example.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    regions: heapless::Vec<Tiles, MAX_REGIONS>,
    screen: Size,
}

impl Changes {
    /// Rectangles that between them hold every changed pixel. They may overlap.
    pub fn regions(&self) -> impl Iterator<Item = Rect> {
        self.regions.iter().map(|tiles| tiles.pixels(self.screen))
    }

    /// The bytes that the regions take on the bus, with their commands. A [`Panel`](crate::Panel) also resends
    /// one row with each frame.
    pub fn spi_bytes(&self) -> u32 {
        self.regions().map(|region| WINDOW_BYTES + PIXEL_BYTES * (region.width * region.height) as u32).sum()
    }

    pub(crate) fn everything(screen: Size) -> Self {
        Self { regions: [Tiles::covering(screen)].into(), screen }
    }

    /// The tiles whose hashes differ. Each slice has one for each tile, row by row.
    pub(crate) fn between(old: &[u32], new: &[u32], screen: Size) -> Self {
        let (mut changes, all) = (Self { screen, ..Self::default() }, Tiles::covering(screen));
        let columns = all.columns().end;
        for top in 0..all.bottom {
            let start = usize::from(top) * columns;
            let mut pairs = old[start..][..columns].iter().zip(&new[start..][..columns]);
            while pairs.any(|(old, new)| old != new) {
                let left = columns - pairs.len() - 1;
                let more = pairs.by_ref().take_while(|(old, new)| old != new).count();
                changes.add(Tiles { left: left as u8, top, right: (left + 1 + more) as u8, bottom: top + 1 });
            }
        }
        let tiles: i32 = changes.regions.iter().map(|region| region.count()).sum();
        if tiles >= all.count() { Self::everything(screen) } else { changes }
    }

    /// Joins `tiles` to the region that suits it best, for as long as that is cheap or there is no room for it.
    fn add(&mut self, mut tiles: Tiles) {
        loop {
            let wastes = self.regions.iter().map(|region| region.waste(tiles));
            match wastes.enumerate().min_by_key(|&(_, waste)| waste) {
                Some((index, waste)) if waste <= SPARE_TILES || self.regions.is_full() => {
                    tiles = tiles.union(self.regions.swap_remove(index));
                }
                _ => return self.regions.extend([tiles]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gx::{Point, Random};

    use super::*;

    const COLUMNS: usize = 30;
    const ROWS: usize = 40;

    /// From a bit for each changed tile of a 240x320 screen, a row to a word.
    fn from_rows(rows: &[u32]) -> Changes {
        let hash = |tile: usize| rows.get(tile / COLUMNS).map_or(0, |bits| bits >> (tile % COLUMNS) & 1);
        Changes::between(
            &[0; COLUMNS * ROWS],
            &core::array::from_fn::<_, { COLUMNS * ROWS }, _>(hash),
            gx::SCREEN.size(),
        )
    }

    #[test]
    fn near_tiles_join_and_far_ones_do_not() {
        let changes = from_rows(&[0b101, 0b111, 0, 1 << 29]);
        assert!(changes.regions().eq([Rect::new(0, 0, 24, 16), Rect::new(232, 24, 8, 8)]));
        assert_eq!(changes.spi_bytes(), 2 * 11 + 7 * 128);
    }

    #[test]
    fn any_scatter_is_covered_for_no_more_than_a_whole_frame() {
        let mut random = Random::new(1);
        for density in 1..100 {
            let mut rows = [0u32; ROWS];
            for _ in 0..density * density / 4 {
                rows[random.below(ROWS as u32) as usize] |= 1 << random.below(COLUMNS as u32);
            }
            let changes = from_rows(&rows);
            for (y, bits) in (0..).zip(rows) {
                for x in (0..COLUMNS as i32).filter(|x| bits >> x & 1 == 1) {
                    assert!(changes.regions().any(|region| region.contains(Point::new(x * 8, y * 8))));
                }
            }
            assert!(changes.spi_bytes() <= 153_600 + 11 * MAX_REGIONS as u32);
        }
    }
}
