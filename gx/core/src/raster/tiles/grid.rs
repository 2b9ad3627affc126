//! Which cells of a tile layer can reach the clip.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use crate::backend::View;
use crate::divisor::Divisor;
use crate::{Point, Rect, Size, TileLayer};

/// The cells of a layer whose tiles may reach the clip. There is at least one.
pub(crate) struct Grid<'a> {
    pub(crate) layer: &'a TileLayer<'a>,
    /// The index of the top-left one, and its corner on the screen.
    first: usize,
    pub(crate) corner: Point,
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// How far above and to the right of its cell a tile can reach, once it is flipped diagonally.
    reach: Size,
}

/// Of `count` cells from `start` on, each `side` long, those that share a pixel with `wanted`.
#[inline]
fn cells_in(wanted: Range<i32>, start: i32, side: Divisor, count: u32) -> Range<u32> {
    let cell = |at: i32| side.quotient(at.max(start).abs_diff(start));
    if wanted.end <= start {
        0..0
    } else {
        cell(wanted.start)..cell(wanted.end - 1).saturating_add(1).min(count)
    }
}

impl<'a> Grid<'a> {
    pub(crate) fn new(layer: &'a TileLayer<'a>, view: &View) -> Option<Self> {
        let (clip, at) = (view.clip(), view.place(layer.at));
        let (width, height) = layer.sheet.frame_sides();
        let reach = Size::new((height.get() - width.get()).max(0), (width.get() - height.get()).max(0));
        let row_count = layer.cells.len().checked_div(layer.columns as usize).filter(|_| !clip.is_empty())?;
        let down = clip.y..clip.bottom().saturating_add(reach.height);
        let across = clip.x - reach.width..clip.right();
        let rows = cells_in(down, at.y, height, row_count.try_into().unwrap_or(u32::MAX));
        let columns = cells_in(across, at.x, width, layer.columns);
        // The true values are near the clip, so whatever wraps on the way comes back.
        let moved = |start: i32, cells: u32, side: Divisor| {
            start.wrapping_add_unsigned(cells.wrapping_mul(side.get() as u32))
        };
        (!rows.is_empty() && !columns.is_empty()).then(|| Self {
            layer,
            first: rows.start as usize * layer.columns as usize + columns.start as usize,
            corner: Point::new(moved(at.x, columns.start, width), moved(at.y, rows.start, height)),
            columns: columns.len(),
            rows: rows.len(),
            reach,
        })
    }

    /// The index of a row's first cell, and its cells as they are stored.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> (usize, &'a [u16]) {
        let start = self.first + row * self.layer.columns as usize;
        (start, &self.layer.cells[start..][..self.columns])
    }

    /// The part of `clip` that the tiles of these many cells from `corner` can reach.
    pub(crate) fn reached(&self, clip: Rect, corner: Point, columns: usize, rows: usize) -> Rect {
        let cell = self.layer.sheet.frame_size();
        let end = corner.translate(columns as i32 * cell.width + self.reach.width, rows as i32 * cell.height);
        clip.within(corner.x, corner.y - self.reach.height, end.x, end.y)
    }

    /// Whether its tiles replace every pixel of `area`, which is inside the clip.
    #[inline]
    pub(crate) fn hides(&self, area: Rect) -> bool {
        let (layer, (width, height)) = (self.layer, self.layer.sheet.frame_sides());
        let (x, y) = (area.x - self.corner.x, area.y - self.corner.y);
        if x < 0 || y < 0 {
            return false;
        }
        let cell = |side: Divisor, at: i32| side.quotient(at as u32) as usize;
        let (mut row, left) = (cell(height, y), cell(width, x));
        while row < self.rows {
            let (start, cells) = self.row(row);
            let mut column = left;
            loop {
                let Some(&stored) = cells.get(column) else { return false };
                let shown = if layer.is_patched() { layer.patched(start + column, stored) } else { stored };
                let is_cell_shaped = shown & TileLayer::FLIP_DIAGONAL == 0 || width.get() == height.get();
                if !layer.sheet.is_opaque(u32::from(shown & TileLayer::NUMBER).wrapping_sub(1))
                    || !is_cell_shaped
                {
                    return false;
                }
                column += 1;
                if column as i32 * width.get() >= x + area.width {
                    break;
                }
            }
            row += 1;
            if row as i32 * height.get() >= y + area.height {
                return true;
            }
        }
        false
    }
}

/// All that decides the pixels but the changes and swaps.
impl Hash for Grid<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let TileLayer { sheet, opacity, .. } = self.layer;
        (self.corner, self.columns, opacity, sheet.bitmap().id(), sheet.frame_size()).hash(state);
        for row in 0..self.rows {
            self.row(row).1.iter().for_each(|&cell| state.write_u16(cell));
        }
    }
}
