//! Turns a stack of tile layers into rows of the tiles that show.

mod grid;
mod row;

use self::grid::Grid;
pub(crate) use self::row::TileRow;
use super::{Kind, offer, offer_about, saturate};
use crate::backend::Subject;
use crate::{GXGraphics, Rect, TileLayer};

/// A layer is hidden only by those in the same group of this many.
const GROUP: usize = 8;
/// The most cells in a [`TileRow`].
const CHUNK: usize = 32;

#[inline(always)]
pub(crate) fn tiles<G: GXGraphics + ?Sized>(
    g: &mut G,
    layers: &[TileLayer<'_>],
    write: fn(&mut G, &TileRow<'_>),
) {
    let mut rest = layers;
    while let Some(first) = rest.first() {
        let count = rest.iter().take(GROUP).take_while(|layer| layer.row_shifts.is_empty()).count();
        if count == 0 {
            scrolled(g, first, write);
        } else {
            let mut grids = heapless::Vec::<Grid<'_>, GROUP>::new();
            grids.extend(rest[..count].iter().filter_map(|layer| Grid::new(layer, g.view())));
            let mut in_front = &grids[..];
            while let Some(grid) = in_front.split_off_first() {
                tile_layer(g, grid, in_front, write);
            }
        }
        rest = &rest[count.max(1)..];
    }
}

/// Draws each band of rows that share a shift as a layer of its own, clipped to the band.
#[inline(never)]
fn scrolled<G: GXGraphics + ?Sized>(g: &mut G, layer: &TileLayer<'_>, write: fn(&mut G, &TileRow<'_>)) {
    let (clip, top, shifts) = (g.view().clip(), g.view().place(layer.at).y, layer.row_shifts);
    let (cell, rows) =
        (layer.sheet.frame_size(), layer.cells.len().checked_div(layer.columns as usize).unwrap_or(0));
    let bottom = saturate(i64::from(top) + rows as i64 * i64::from(cell.height));
    // A tile that is flipped diagonally may reach above its cell.
    let area =
        clip.within(clip.x, top.saturating_sub((cell.width - cell.height).max(0)), clip.right(), bottom);
    let (mut y, mut row) =
        (area.y, (i64::from(area.y) - i64::from(top)).rem_euclid(shifts.len() as i64) as usize);
    while y < area.bottom() {
        let (start, shift) = (y, shifts[row]);
        while y < area.bottom() && shifts[row] == shift {
            (y, row) = (y + 1, if row + 1 == shifts.len() { 0 } else { row + 1 });
        }
        g.view_mut().narrow(Rect { y: start, height: y - start, ..clip });
        let moved = TileLayer { at: layer.at.translate(shift.into(), 0), ..*layer };
        if let Some(grid) = Grid::new(&moved, g.view()) {
            tile_layer(g, &grid, &[], write);
        }
    }
    g.view_mut().narrow(clip);
}

/// The stored cells are one call, however many they are.
#[inline(never)]
#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
fn tile_layer<G: GXGraphics + ?Sized>(
    g: &mut G,
    grid: &Grid<'_>,
    in_front: &[Grid<'_>],
    write: fn(&mut G, &TileRow<'_>),
) {
    let (layer, clip, size) = (grid.layer, g.view().clip(), grid.layer.sheet.frame_size());
    let (area, bitmap) = (grid.reached(clip, grid.corner, grid.columns, grid.rows), layer.sheet.bitmap());
    let is_wanted = if bitmap.is_dear(bitmap.bounds(), area) {
        offer_about(g, area, Subject::Unknown, ())
    } else {
        offer(g, area, Kind::Tiles, grid)
    };
    if !is_wanted && !layer.is_patched() {
        return;
    }
    let mut buffer = [0; CHUNK];
    for row in 0..grid.rows {
        let (mut index, mut rest) = grid.row(row);
        let mut corner = grid.corner;
        corner.y += row as i32 * size.height;
        while let Some(stored) = rest.split_off(..rest.len().min(CHUNK)).filter(|stored| !stored.is_empty()) {
            let mut tiles = TileRow { layer, corner, cells: stored, hidden: 0 };
            if layer.is_patched() {
                patch(g, grid, index, &tiles, &mut buffer);
                tiles.cells = &buffer[..stored.len()];
            }
            if is_wanted {
                for front in in_front {
                    tiles.hidden |= front.hides(&tiles, &clip);
                }
                write(g, &tiles);
            }
            index += CHUNK;
            corner.x += CHUNK as i32 * size.width;
        }
    }
}

/// Applies the changes and swaps to cells from `index` on. Each cell that they alter is a small call of its own, so
/// that a coin which spins or goes does not count as changing the whole layer.
#[inline(never)]
fn patch<G: GXGraphics + ?Sized>(
    g: &mut G,
    grid: &Grid<'_>,
    index: usize,
    stored: &TileRow<'_>,
    shown: &mut [u16],
) {
    let shown = &mut shown[..stored.cells.len()];
    grid.layer.patch(index, stored.cells, shown);
    for (column, (shown, _)) in
        shown.iter_mut().zip(stored.cells).enumerate().filter(|(_, (a, b))| **a != **b)
    {
        let corner = stored.corner_of(column);
        if !offer(g, grid.reached(g.view().clip(), corner, 1, 1), Kind::Tiles, (corner, *shown)) {
            *shown = 0;
        }
    }
}
