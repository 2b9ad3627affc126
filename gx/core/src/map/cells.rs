//! Where a map's cells are, in each orientation.

use core::ops::Range;

use super::Map;
use crate::records::MapHeader;
use crate::{Point, Rect};

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles, in rows and columns.
    Orthogonal,
    /// Diamonds. A row runs down to the right, and a column down to the left.
    Isometric,
    /// Diamonds, with every other row or column shifted by half a cell.
    Staggered,
    /// Hexagons, shifted in the same way.
    Hexagonal,
}

impl Map {
    /// How its cells are laid out.
    #[inline]
    pub const fn orientation(&self) -> Orientation {
        use Orientation::{Hexagonal, Isometric, Orthogonal, Staggered};
        [Orthogonal, Isometric, Staggered, Hexagonal][self.header.orientation as usize & 3]
    }

    /// Its columns and rows, as Tiled numbers them. Only an infinite map's can start anywhere but at 0.
    pub const fn cells(&self) -> Rect {
        let MapHeader { first_column, first_row, columns, rows, .. } = self.header;
        Rect::new(first_column, first_row, columns, rows)
    }

    /// The box around the cell in column `cell.x` and row `cell.y`, or `None` if the map has no such cell.
    pub fn cell_rect(&self, cell: Point) -> Option<Rect> {
        let MapHeader { x, y, first_column, first_row, .. } = self.header;
        self.cells()
            .contains(cell)
            .then(|| self.box_of(cell.x - first_column, cell.y - first_row).translate(x, y))
    }

    /// The column and row of the cell under a pixel, going by its true shape and not by its box.
    pub fn cell_at(&self, pixel: Point) -> Option<Point> {
        let MapHeader { x, y, first_column, first_row, .. } = self.header;
        Some(self.cell_under(pixel.translate(-x, -y))?.translate(first_column, first_row))
    }
}

/// For the engine. Here cells count from 0, and pixels from the corner of the map's bounds.
#[doc(hidden)]
impl Map {
    #[inline]
    pub fn box_of(&self, column: i32, row: i32) -> Rect {
        let MapHeader { tile_width: width, tile_height: height, .. } = self.header;
        match self.orientation() {
            Orientation::Orthogonal => Rect::new(column * width, row * height, width, height),
            _ => self.slanted_box_of(column, row),
        }
    }

    #[inline(never)]
    fn slanted_box_of(&self, column: i32, row: i32) -> Rect {
        let MapHeader { tile_width: width, tile_height: height, rows, step_x, step_y, .. } = self.header;
        if self.orientation() == Orientation::Isometric {
            return Rect::new(
                (column - row + rows - 1) * width / 2,
                (column + row) * height / 2,
                width,
                height,
            );
        }
        // Tiled rounds the sides down to even numbers.
        let cell = Rect::new(column * step_x, row * step_y, width & !1, height & !1);
        match (self.header.shifts_columns != 0, self.is_shifted(column), self.is_shifted(row)) {
            (true, true, _) => cell.translate(0, height / 2),
            (false, _, true) => cell.translate(width / 2, 0),
            _ => cell,
        }
    }

    pub const fn is_shifted(&self, line: i32) -> bool {
        line & 1 == self.header.shifted_parity
    }

    /// Columns and rows that take in every cell whose box shares a pixel with `area`. On an orthogonal map they take in
    /// no other.
    #[inline]
    pub fn cells_near(&self, area: Rect) -> (Range<i32>, Range<i32>) {
        let MapHeader { width, height, tile_width, tile_height, .. } = self.header;
        let area = area.intersection(Rect::new(0, 0, width, height));
        let span = |start: i32, length: i32, side: i32| start / side..(start + length - 1) / side + 1;
        match self.orientation() {
            _ if area.is_empty() => (0..0, 0..0),
            Orientation::Orthogonal => {
                (span(area.x, area.width, tile_width), span(area.y, area.height, tile_height))
            }
            _ => self.slanted_cells_near(area),
        }
    }

    #[inline(never)]
    fn slanted_cells_near(&self, area: Rect) -> (Range<i32>, Range<i32>) {
        let MapHeader { columns, rows, tile_width, tile_height, step_x, step_y, .. } = self.header;
        let (across, down) = if self.orientation() == Orientation::Isometric {
            // In half cells, the first is the column less the row, and the second their sum.
            let (left, right) =
                (2 * area.x / tile_width - rows - 1, 2 * area.right() / tile_width - rows + 2);
            let (top, bottom) = (2 * area.y / tile_height - 2, 2 * area.bottom() / tile_height + 1);
            ((top + left) / 2..(bottom + right) / 2 + 1, (top - right) / 2..(bottom - left) / 2 + 1)
        } else {
            (area.x / step_x - 2..area.right() / step_x + 1, area.y / step_y - 2..area.bottom() / step_y + 1)
        };
        let (across, down) =
            (across.start.max(0)..across.end.min(columns), down.start.max(0)..down.end.min(rows));
        if across.is_empty() { (0..0, 0..0) } else { (across, down) }
    }

    #[inline]
    pub fn cell_under(&self, pixel: Point) -> Option<Point> {
        let (mut columns, mut rows) = self.cells_near(Rect::new(pixel.x, pixel.y, 1, 1));
        match self.orientation() {
            Orientation::Orthogonal => Some(Point::new(columns.next()?, rows.next()?)),
            _ => self.cell_among(columns, rows, pixel),
        }
    }

    /// A cell is its box with the corners cut off. A diamond is a hexagon with two sides of no length.
    #[inline(never)]
    fn cell_among(&self, columns: Range<i32>, rows: Range<i32>, pixel: Point) -> Option<Point> {
        let MapHeader { step_x, step_y, shifts_columns, .. } = self.header;
        rows.flat_map(|row| columns.clone().map(move |column| Point::new(column, row))).find(|cell| {
            let area @ Rect { x, y, width, height } = self.box_of(cell.x, cell.y);
            // All of these are doubled. The first two are from the middle of the box to the middle of the pixel.
            let (across, down) =
                ((2 * (pixel.x - x) + 1 - width).abs(), (2 * (pixel.y - y) + 1 - height).abs());
            let (cut_width, cut_height) = match (self.orientation(), shifts_columns) {
                (Orientation::Isometric, _) => (width, height),
                (_, 0) => (width, 2 * (height - step_y)),
                _ => (2 * (width - step_x), height),
            };
            let margin = (width - across) * cut_height + (height - down) * cut_width - cut_width * cut_height;
            // A pixel that is just on an edge goes to the cell below.
            area.contains(pixel) && margin >= i32::from(2 * (pixel.y - y) >= height)
        })
    }
}
