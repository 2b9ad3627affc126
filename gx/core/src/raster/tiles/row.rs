//! Turns a row of tiles into blits.

use crate::raster::Blit;
use crate::{GXGraphics, Point, Rect, Size, TileLayer};

/// Up to 32 neighbouring cells, with the layer's changes and swaps made.
pub(crate) struct TileRow<'a> {
    pub(crate) layer: &'a TileLayer<'a>,
    /// The first one's corner on the screen.
    pub(crate) corner: Point,
    pub(crate) cells: &'a [u16],
    /// A bit for each that need not be drawn, with the first lowest.
    pub(crate) hidden: u32,
}

impl TileRow<'_> {
    #[inline(always)]
    pub(crate) fn corner_of(&self, column: usize) -> Point {
        Point::new(self.corner.x + column as i32 * self.layer.sheet.frame_size().width, self.corner.y)
    }

    /// Gives each tile to `write_blit`.
    pub(crate) fn write<G: GXGraphics + ?Sized>(g: &mut G, row: &TileRow<'_>) {
        for (column, &cell) in row.cells.iter().enumerate() {
            if cell != 0 && row.hidden >> column & 1 == 0 {
                row.write_tile(g, column);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn write_tile<G: GXGraphics + ?Sized>(&self, g: &mut G, column: usize) {
        let (sheet, cell, corner) = (self.layer.sheet, self.cells[column], self.corner_of(column));
        let frame = u32::from(cell & TileLayer::NUMBER).wrapping_sub(1);
        if frame >= sheet.frame_count() {
            return;
        }
        let (flip_x, flip_y) = (cell & TileLayer::FLIP_X != 0, cell & TileLayer::FLIP_Y != 0);
        let (sprite, Size { width, height }) =
            (sheet.frame(frame).opacity(self.layer.opacity), sheet.frame_size());
        let (sprite, rect, at) = if cell & TileLayer::FLIP_DIAGONAL == 0 {
            (sprite.mirror_x(flip_x).mirror_y(flip_y), Rect::new(corner.x, corner.y, width, height), corner)
        } else {
            // A sprite turns about its centre, so `at` is where it has to start in order to end up in `rect`.
            let (rect, shift) =
                (Rect::new(corner.x, corner.y + height - width, height, width), (width - height + 1) >> 1);
            (
                sprite.rotate(90).mirror_x(flip_y).mirror_y(!flip_x),
                rect,
                Point::new(rect.x - shift, rect.y + shift),
            )
        };
        let area = rect.intersection(g.view().clip());
        if !area.is_empty() {
            g.write_blit(&Blit { area, sprite: &sprite, at });
        }
    }
}
