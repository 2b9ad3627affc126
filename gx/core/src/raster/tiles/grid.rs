//! Which cells of a tile layer can reach the clip.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::{CHUNK, TileRow};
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
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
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

    /// A bit for each cell of `behind` whose pixels in the clip are all replaced by this grid's tiles.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    pub(crate) fn hides(&self, behind: &TileRow<'_>, clip: &Rect) -> u32 {
        let (size, (width, height)) = (behind.layer.sheet.frame_size(), self.layer.sheet.frame_sides());
        let top = behind.corner.y.max(clip.y) - self.corner.y;
        let bottom = (behind.corner.y + size.height).min(clip.y + clip.height) - self.corner.y;
        if self.layer.opacity != u8::MAX || top < 0 || bottom <= top {
            return 0;
        }
        let mut opaque = u32::MAX;
        for row in height.quotient(top as u32)..height.quotient(bottom as u32 - 1) + 1 {
            opaque &= self.opaque_columns(row as usize);
            if opaque == 0 {
                return 0;
            }
        }
        let mut hidden = 0;
        for (column, &cell) in behind.cells.iter().enumerate() {
            let x = behind.corner_of(column).x;
            let (left, right) =
                (x.max(clip.x) - self.corner.x, (x + size.width).min(clip.x + clip.width) - self.corner.x);
            if cell != 0 && cell & TileLayer::FLIP_DIAGONAL == 0 && left >= 0 && right > left {
                let (first, last) = (width.quotient(left as u32), width.quotient(right as u32 - 1));
                let is_hidden = last < u32::BITS && !opaque >> first << (31 - (last - first)) == 0;
                hidden |= u32::from(is_hidden) << column;
            }
        }
        hidden
    }

    /// A bit for each of a row's first cells that is known to be covered by an opaque tile.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn opaque_columns(&self, row: usize) -> u32 {
        if row >= self.rows {
            return 0;
        }
        let ((index, cells), sheet) = (self.row(row), self.layer.sheet);
        let (mut cells, mut buffer) = (&cells[..cells.len().min(CHUNK)], None);
        if self.layer.is_patched() {
            let shown = &mut buffer.insert([0; CHUNK])[..cells.len()];
            self.layer.patch(index, cells, shown);
            cells = shown;
        }
        // Unless it is square, a tile that is flipped diagonally no longer fits its cell.
        let ruled_out = if self.reach == Size::default() { 0 } else { TileLayer::FLIP_DIAGONAL };
        cells.iter().rfold(0, |bits, &cell| {
            let frame = u32::from(cell & TileLayer::NUMBER).wrapping_sub(1);
            bits << 1 | u32::from(cell != 0 && cell & ruled_out == 0 && sheet.is_opaque(frame))
        })
    }
}

/// All that decides the pixels but the changes and swaps.
impl Hash for Grid<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let TileLayer { sheet, opacity, .. } = self.layer;
        (self.corner, self.columns, opacity, sheet.frame_size()).hash(state);
        sheet.bitmap().hash_part(sheet.bitmap().bounds(), state);
        for row in 0..self.rows {
            let (pairs, rest) = self.row(row).1.as_chunks::<2>();
            pairs.iter().for_each(|&pair| state.write_u32(bytemuck::must_cast(pair)));
            rest.iter().for_each(|&cell| state.write_u16(cell));
        }
    }
}
