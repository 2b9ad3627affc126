//! Cuts a straight line across a grid of tiles into runs that each stay in one tile. A picture is a single tile.

use super::painter::Painter;
use super::paper::Paper;
use super::{BITS, Cursor};
use crate::divisor::Divisor;
use crate::{Bitmap, Point, TileLayer};

/// The longest step along a line: 16,384 texels.
pub(super) const LONGEST_STEP: i32 = 1 << 30;
/// No line is long enough to reach the grid from this many cells away, or to overflow from there.
const FAR_AWAY: i64 = 1 << 30;

/// A picture or a layer of tiles, with its top-left corner at `(0, 0)`. It is not empty.
pub(super) struct Ground<'a> {
    bitmap: &'a Bitmap<'a>,
    layer: Option<&'a TileLayer<'a>>,
    sides: (Divisor, Divisor),
    columns: u32,
    rows: u32,
    wraps: bool,
}

/// One coordinate of a line, as a cursor counts: where it starts, and its change from a pixel to the next.
pub(super) type Course = (i64, i32);

impl<'a> Ground<'a> {
    /// `None` if it has no texel.
    pub(super) fn new(bitmap: &'a Bitmap<'a>, layer: Option<&'a TileLayer<'a>>, wraps: bool) -> Option<Self> {
        let (sides, columns, rows) = match layer {
            Some(layer) => {
                let rows = layer.cells.len().checked_div(layer.columns as usize)?;
                (layer.sheet.frame_sides(), layer.columns, rows as u32)
            }
            None if bitmap.bounds().is_empty() => return None,
            None => ((Divisor::new(bitmap.width), Divisor::new(bitmap.height)), 1, 1),
        };
        (rows > 0).then_some(Self { bitmap, layer, sides, columns, rows, wraps })
    }

    /// Paints `count` pixels of a row from number `at`.
    #[inline(never)]
    pub(super) fn line(
        &self,
        painter: &Painter<'_>,
        paper: &mut Paper<'_>,
        mut at: usize,
        count: usize,
        courses: [Course; 2],
    ) {
        let mut across = Axis::new(courses[0], self.sides.0, self.columns, self.wraps);
        let mut down = Axis::new(courses[1], self.sides.1, self.rows, self.wraps);
        let (mut tile, end) = (Tile::NONE, at + count);
        loop {
            let count = (across.left.min(down.left) as usize).min(end - at);
            if (across.cell as u32) < self.columns && (down.cell as u32) < self.rows {
                let cell = self.cell(down.cell as usize * self.columns as usize + across.cell as usize);
                if cell != tile.cell {
                    self.find(cell, &across, &down, &mut tile);
                }
                if tile.is_shown {
                    let rooms =
                        if tile.is_turned { (down.room, across.room) } else { (across.room, down.room) };
                    (tile.cursor.u, tile.cursor.v) = (tile.u.of(rooms.0), tile.v.of(rooms.1));
                    painter.run(paper, at, count, &tile.cursor, tile.is_opaque);
                }
            }
            at += count;
            if at == end {
                return;
            }
            across.advance(count as u32);
            down.advance(count as u32);
        }
    }

    /// What a cell shows, with the layer's changes and swaps made.
    #[inline(always)]
    fn cell(&self, index: usize) -> u16 {
        let Some(layer) = self.layer else { return 1 };
        let mut shown = [layer.cells[index]];
        if layer.is_patched() {
            layer.patch(index, &[shown[0]], &mut shown);
        }
        shown[0]
    }

    /// Works out how a line runs through the bitmap while it is in such a cell.
    #[inline(always)]
    fn find(&self, cell: u16, across: &Axis, down: &Axis, tile: &mut Tile) {
        tile.cell = cell;
        let mut corner = Point::default();
        if let Some(TileLayer { sheet, opacity, .. }) = self.layer {
            let frame = u32::from(cell & TileLayer::NUMBER).wrapping_sub(1);
            tile.is_shown = frame < sheet.frame_count();
            if !tile.is_shown {
                return;
            }
            let source = sheet.source(frame);
            (corner, tile.is_opaque) =
                (Point::new(source.x, source.y), *opacity == u8::MAX && sheet.is_opaque(frame));
        } else {
            (tile.is_shown, tile.is_opaque) = (true, !self.bitmap.has_alpha());
        }
        tile.is_turned = cell & TileLayer::FLIP_DIAGONAL != 0 && across.side == down.side;
        let (x, y) = ((across, cell & TileLayer::FLIP_X != 0), (down, cell & TileLayer::FLIP_Y != 0));
        let (u, v) = if tile.is_turned { (y, x) } else { (x, y) };
        (tile.u, tile.cursor.du) = u.0.through(corner.x, u.1);
        (tile.v, tile.cursor.dv) = v.0.through(corner.y, v.1);
    }
}

/// How a line runs through the tile of the last cell. Its neighbours are often the same.
struct Tile {
    cell: u16,
    is_shown: bool,
    is_opaque: bool,
    /// Whether the line's coordinates swap.
    is_turned: bool,
    u: Place,
    v: Place,
    cursor: Cursor,
}

impl Tile {
    const NONE: Self = Self {
        cell: 0,
        is_shown: false,
        is_opaque: false,
        is_turned: false,
        u: Place { start: 0, mask: 0 },
        v: Place { start: 0, mask: 0 },
        cursor: Cursor { u: 0, v: 0, du: 0, dv: 0 },
    };
}

/// Turns an axis's room into a coordinate in the bitmap, by adding it to one edge or taking it from the other.
struct Place {
    start: u32,
    mask: u32,
}

impl Place {
    #[inline(always)]
    fn of(&self, room: i32) -> u32 {
        self.start.wrapping_add(room as u32 ^ self.mask)
    }
}

/// Follows one coordinate of a line from cell to cell, with no division after the first.
struct Axis {
    cell: i32,
    /// How much further it can go in this cell, and how many pixels it has there.
    room: i32,
    left: u32,
    /// A cell's length.
    side: i32,
    /// A step is this many whole cells and this much more, in the way of 1 or -1.
    leap: i32,
    pace: i32,
    way: i32,
    /// The pixels in a whole cell, which has one more if it is entered with this much room.
    stay: u32,
    ample: i32,
    /// The number of cells if they wrap, and otherwise 0.
    period: u32,
}

impl Axis {
    #[inline(never)]
    fn new((start, step): Course, side: Divisor, cells: u32, wraps: bool) -> Self {
        let period = if wraps { cells } else { 0 };
        let (cell, within) = locate(start >> BITS, side, period);
        let (side, within) = (side.get() << BITS, within << BITS | i32::from(start as u16));
        let (way, room) = if step < 0 { (-1, within) } else { (1, side - 1 - within) };
        let (leap, pace, left, stay) = match step.unsigned_abs() {
            0 => (0, 0, u32::MAX, 0),
            pace if pace < side as u32 => (0, pace, room as u32 / pace + 1, (side as u32 - 1) / pace),
            pace => (pace / side as u32, pace % side as u32, 1, 0),
        };
        let (leap, ample) = (leap as i32 * way, (stay * pace) as i32);
        Self { cell, room, left, side, leap, pace: pace as i32, way, stay, ample, period }
    }

    /// Moves on by no more pixels than are left.
    #[inline(always)]
    fn advance(&mut self, pixels: u32) {
        self.room = self.room.wrapping_sub(self.pace.wrapping_mul(pixels as i32));
        self.left -= pixels;
        if self.left == 0 {
            self.cell += self.leap;
            if self.room < 0 {
                (self.cell, self.room) = (self.cell + self.way, self.room + self.side);
            }
            self.left = self.stay + u32::from(self.room >= self.ample);
            if self.cell as u32 >= self.period && self.period != 0 {
                self.cell = self.cell.rem_euclid(self.period as i32);
            }
        }
    }

    /// The place and the step in a tile whose edge is at this texel of the bitmap.
    #[inline(always)]
    fn through(&self, edge: i32, is_flipped: bool) -> (Place, i32) {
        let edge = (edge as u32) << BITS;
        if (self.way < 0) != is_flipped {
            (Place { start: edge, mask: 0 }, -self.pace)
        } else {
            (Place { start: edge + self.side as u32, mask: u32::MAX }, self.pace)
        }
    }
}

/// The cell of a texel, and how far into it that is.
#[inline(always)]
fn locate(texel: i64, side: Divisor, period: u32) -> (i32, i32) {
    let Ok(near) = i32::try_from(texel) else { return locate_far(texel, side.get().into(), period.into()) };
    let cell = if near < 0 { !side.quotient(!near as u32) } else { side.quotient(near as u32) } as i32;
    let within = near.wrapping_sub(cell.wrapping_mul(side.get()));
    match period {
        0 => (cell.clamp(-FAR_AWAY as i32, FAR_AWAY as i32), within),
        _ if (cell as u32) < period => (cell, within),
        _ => (cell.rem_euclid(period as i32), within),
    }
}

#[cold]
fn locate_far(texel: i64, side: i64, period: i64) -> (i32, i32) {
    let cell = texel.div_euclid(side);
    let cell = if period == 0 { cell.clamp(-FAR_AWAY, FAR_AWAY) } else { cell.rem_euclid(period) };
    (cell as i32, texel.rem_euclid(side) as i32)
}
