//! Turns a stack of tile layers into blits.

mod grid;

use self::grid::Grid;
use super::{Blit, Kind, offer};
use crate::{GXGraphics, Point, Rect, Size, Sprite, TileLayer};

/// A layer is hidden only by those in the same group of this many.
const GROUP: usize = 8;

pub(crate) fn tiles<G: GXGraphics + ?Sized>(g: &mut G, layers: &[TileLayer<'_>]) {
    for group in layers.chunks(GROUP) {
        let mut grids = heapless::Vec::<Grid<'_>, GROUP>::new();
        grids.extend(group.iter().filter_map(|layer| Grid::new(layer, g.view())));
        let mut in_front = &grids[..];
        while let Some(grid) = in_front.split_off_first() {
            tile_layer(g, grid, in_front);
        }
    }
}

/// The stored cells are one call. Each cell that shows something else is a small call of its own, so that a coin
/// which spins or goes does not count as changing the whole layer.
#[inline(never)]
fn tile_layer<G: GXGraphics + ?Sized>(g: &mut G, grid: &Grid<'_>, in_front: &[Grid<'_>]) {
    let (layer, clip, cell) = (grid.layer, g.view().clip(), grid.layer.sheet.frame_size());
    let is_wanted = offer(g, grid.reached(clip, grid.corner, grid.columns, grid.rows), Kind::Tiles, grid);
    if !is_wanted && !layer.is_patched() {
        return;
    }
    let mut changes = layer.changes;
    for row in 0..grid.rows {
        let ((start, cells), y) = (grid.row(row), grid.corner.y + row as i32 * cell.height);
        if !changes.is_empty() {
            changes = &changes[changes.partition_point(|&(index, _)| (index as usize) < start)..];
        }
        let mut next_change = changes.first().map_or(usize::MAX, |&(index, _)| index as usize);
        for (index, &stored) in (start..).zip(cells) {
            let mut shown = stored;
            if index == next_change {
                (shown, changes) = (changes[0].1, &changes[1..]);
                next_change = changes.first().map_or(usize::MAX, |&(index, _)| index as usize);
            } else if stored == 0 {
                continue;
            }
            shown = layer.swapped(shown);
            let corner = Point::new(grid.corner.x + (index - start) as i32 * cell.width, y);
            let is_accepted =
                shown == stored || offer(g, grid.reached(clip, corner, 1, 1), Kind::Tiles, (corner, shown));
            if is_wanted && is_accepted {
                tile(g, layer, shown, corner, in_front);
            }
        }
    }
}

/// Draws what the cell at `corner` shows.
#[inline(always)]
fn tile<G: GXGraphics + ?Sized>(
    g: &mut G,
    layer: &TileLayer<'_>,
    cell: u16,
    corner: Point,
    in_front: &[Grid<'_>],
) {
    let (sheet, clip) = (layer.sheet, g.view().clip());
    let frame = u32::from(cell & TileLayer::NUMBER).wrapping_sub(1);
    if frame >= sheet.frame_count() {
        return;
    } else if cell & TileLayer::FLIP_DIAGONAL != 0 {
        return diagonal_tile(g, sheet.frame(frame).opacity(layer.opacity), cell, corner);
    }
    let size = sheet.frame_size();
    let (left, top) = (corner.x.max(clip.x), corner.y.max(clip.y));
    let right = (corner.x + size.width).min(clip.x + clip.width);
    let area = Rect::new(left, top, right - left, (corner.y + size.height).min(clip.y + clip.height) - top);
    if !area.is_empty() && !in_front.iter().any(|grid| grid.layer.opacity == u8::MAX && grid.hides(area)) {
        let sprite = sheet.frame(frame).opacity(layer.opacity);
        let sprite = sprite.mirror_x(cell & TileLayer::FLIP_X != 0).mirror_y(cell & TileLayer::FLIP_Y != 0);
        g.write_blit(&Blit { area, sprite: &sprite, at: corner });
    }
}

/// A diagonal flip is a quarter turn and a mirroring.
#[inline(never)]
fn diagonal_tile<G: GXGraphics + ?Sized>(g: &mut G, sprite: Sprite<'_>, cell: u16, corner: Point) {
    let Size { width, height } = sprite.size();
    let rect = Rect::new(corner.x, corner.y + height - width, height, width);
    let area = rect.intersection(g.view().clip());
    if !area.is_empty() {
        // A sprite turns about its centre, so this is where it has to start in order to end up in `rect`.
        let shift = (width - height + 1) >> 1;
        let sprite =
            sprite.rotate(90).mirror_x(cell & TileLayer::FLIP_Y != 0).mirror_y(cell & TileLayer::FLIP_X == 0);
        g.write_blit(&Blit { area, sprite: &sprite, at: Point::new(rect.x - shift, rect.y + shift) });
    }
}
