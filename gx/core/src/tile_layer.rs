//! A grid of tiles that is drawn where it lies.

use crate::{Point, SpriteSheet};

/// A grid of numbered tiles and how to draw it, for [`draw_tiles`](crate::GXGraphics::draw_tiles).
///
/// It borrows its cells, which usually stay in flash, so make one afresh in each `draw`.
///
/// ```
/// use gx::{Bitmap, GXGraphics, SpriteSheet, Surface, TileLayer};
///
/// static TILES: SpriteSheet = SpriteSheet::new(Bitmap::new(4, 1, &[1, 2, 3, 4]), 2, 1);
/// static LEVEL: [u16; 6] = [
///     0, 1, 0,
///     2, 2, 2 | TileLayer::FLIP_X,
/// ];
///
/// let camera_x = 1;
/// let mut surface = Surface::new(5, 2);
/// surface.graphics().draw_tiles(&[TileLayer::new(&TILES, 3, &LEVEL).at(-camera_x, 0)]);
/// assert_eq!(surface.pixels(), [0, 1, 2, 0, 0, 4, 3, 4, 4, 3]);
/// ```
///
/// # Which pixels, and with what value
///
/// Each cell is the size of the sheet's frames. Cells are drawn along each row and then down, by these steps:
///
/// 1. A cell that is in the [changes](Self::changes) takes the value given there.
/// 2. Its [number](Self::NUMBER) goes through the [swaps](Self::swaps).
/// 3. Number 1 is the sheet's first frame. Number 0, or one past the last frame, draws nothing.
/// 4. The frame is flipped, [diagonally](Self::FLIP_DIAGONAL) first.
/// 5. It is drawn as a [`Sprite`](crate::Sprite) of the layer's opacity, with its bottom-left corner on the cell's.
///
/// With [`scroll_rows`](Self::scroll_rows), each row of pixels first adds its shift to the layer's `x`, with saturation.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TileLayer<'a> {
    pub(crate) sheet: &'a SpriteSheet<'a>,
    pub(crate) columns: u32,
    pub(crate) cells: &'a [u16],
    pub(crate) changes: &'a [(u32, u16)],
    /// Whether the changes' indices rise, so that they can be searched.
    pub(crate) are_changes_sorted: bool,
    pub(crate) swaps: &'a [(u16, u16)],
    pub(crate) row_shifts: &'a [i16],
    pub(crate) at: Point,
    pub(crate) opacity: u8,
}

impl<'a> TileLayer<'a> {
    /// The bits of a cell that hold its tile's number. The other three are flips, in Tiled's order.
    pub const NUMBER: u16 = 0x1FFF;
    /// Swaps a tile's left and right.
    pub const FLIP_X: u16 = 0x8000;
    /// Swaps a tile's top and bottom.
    pub const FLIP_Y: u16 = 0x4000;
    /// Swaps a tile's rows and columns. With `FLIP_X` that is a quarter turn clockwise.
    pub const FLIP_DIAGONAL: u16 = 0x2000;

    /// A layer of `cells`, `columns` to a row, with its top-left corner at `(0, 0)`. Cells after the last whole row
    /// are unused.
    #[inline]
    pub const fn new(sheet: &'a SpriteSheet<'a>, columns: u32, cells: &'a [u16]) -> Self {
        let at = Point::new(0, 0);
        Self {
            sheet,
            columns,
            cells,
            changes: &[],
            are_changes_sorted: true,
            swaps: &[],
            row_shifts: &[],
            at,
            opacity: u8::MAX,
        }
    }

    /// Puts its top-left corner here.
    #[inline]
    pub const fn at(self, x: i32, y: i32) -> Self {
        Self { at: Point::new(x, y), ..self }
    }

    /// Fades each tile, from 0 (unseen) to 255.
    #[inline]
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Shows other values in a few cells. Each pair is an index into the cells and the value to show there.
    ///
    /// The last pair for a cell counts. A long list draws sooner if it is sorted by index.
    #[inline]
    pub const fn changes(self, changes: &'a [(u32, u16)]) -> Self {
        let mut rest = changes;
        while let [first, later @ ..] = rest
            && let [second, ..] = later
            && first.0 <= second.0
        {
            rest = later;
        }
        Self { changes, are_changes_sorted: rest.len() <= 1, ..self }
    }

    /// Shows other tiles in place of a few, which is how tiles are animated. Each pair is a tile's number and the
    /// number to show. The first pair that matches counts, and the cell keeps its flips. An empty cell stays empty.
    #[inline]
    pub const fn swaps(self, swaps: &'a [(u16, u16)]) -> Self {
        Self { swaps, ..self }
    }

    /// Scrolls each row of pixels sideways by a distance of its own, as for water or heat. Row `y` of the layer, counted
    /// from its top, is drawn as if the layer were `shifts[y mod shifts.len()]` further right.
    ///
    /// ```
    /// use gx::{Bitmap, GXGraphics, SpriteSheet, Surface, TileLayer};
    ///
    /// static POST: SpriteSheet = SpriteSheet::new(Bitmap::new(1, 3, &[1, 2, 3]), 1, 3);
    /// let mut surface = Surface::new(2, 3);
    /// surface.graphics().draw_tiles(&[TileLayer::new(&POST, 1, &[1]).scroll_rows(&[0, 1])]);
    /// assert_eq!(surface.pixels(), [1, 0, 0, 2, 3, 0]);
    /// ```
    ///
    /// Neighbouring rows with the same shift are drawn together, so a gentle wave costs less than a jagged one. A
    /// [`Plane`](crate::Plane) takes no notice of them.
    #[inline]
    pub const fn scroll_rows(self, shifts: &'a [i16]) -> Self {
        Self { row_shifts: shifts, ..self }
    }

    /// Whether any cell may show something other than what it holds.
    #[inline(always)]
    pub(crate) fn is_patched(&self) -> bool {
        !self.changes.is_empty() || !self.swaps.is_empty()
    }

    /// Steps 1 and 2 for the cells from `start` on, which hold `stored`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    pub(crate) fn patch(&self, start: usize, stored: &[u16], shown: &mut [u16]) {
        shown.copy_from_slice(stored);
        let is_before = |&(index, _): &(u32, u16)| (index as usize) < start;
        let skipped = if self.are_changes_sorted { self.changes.partition_point(is_before) } else { 0 };
        for &(index, cell) in &self.changes[skipped..] {
            match shown.get_mut((index as usize).wrapping_sub(start)) {
                Some(shown) => *shown = cell,
                None if self.are_changes_sorted => break,
                None => {}
            }
        }
        for cell in shown.iter_mut().filter(|cell| **cell & Self::NUMBER != 0) {
            if let Some(&(_, to)) = self.swaps.iter().find(|&&(from, _)| from == *cell & Self::NUMBER) {
                *cell = *cell & !Self::NUMBER | to & Self::NUMBER;
            }
        }
    }
}
