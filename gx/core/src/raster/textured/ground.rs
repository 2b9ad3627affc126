//! Cuts a straight line across a grid of tiles into runs that each stay in one tile. A picture is a single tile.

use super::painter::Painter;
use super::paper::Paper;
use super::{BITS, Run};
use crate::divisor::Divisor;
use crate::raster::div_rem;
use crate::{Bitmap, Point, TileLayer};

/// The longest step along a line: 16,384 texels.
pub(super) const LONGEST_STEP: i32 = 1 << 30;

/// A picture or a layer of tiles, with its top-left corner at `(0, 0)`. It is not empty.
pub(super) struct Ground<'a> {
    bitmap: &'a Bitmap<'a>,
    pub(super) layer: Option<&'a TileLayer<'a>>,
    pub(super) cells: &'a [u16],
    pub(super) across: Axis,
    pub(super) down: Axis,
    pub(super) wraps: bool,
    #[cfg(all(feature = "armv6m", target_arch = "arm"))]
    pub(super) known: super::armv6m::Known,
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// A cell's length in texels.
    side: Divisor,
    pub(super) cells: u32,
}

/// One coordinate of a line, in 65,536ths of a texel: where it starts, and its change from a pixel to the next.
pub(super) type Course = (i64, i32);

/// Where a course is on the grid.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) cell: u32,
    /// The cell's length, how much further the course can go in it, and how far it goes with each pixel.
    pub(super) side: u32,
    pub(super) room: u32,
    pub(super) pace: u32,
    pub(super) is_backward: bool,
}

/// What a cell shows.
pub(super) struct Tile {
    /// Where its frame is in the bitmap.
    pub(super) corner: Point,
    /// Its cell's, but with no diagonal flip unless it is square.
    pub(super) flips: u16,
    pub(super) is_opaque: bool,
}

impl<'a> Ground<'a> {
    /// `None` if it has no texel.
    pub(super) fn new(bitmap: &'a Bitmap<'a>, layer: Option<&'a TileLayer<'a>>, wraps: bool) -> Option<Self> {
        let (sides, cells, columns) = match layer {
            Some(layer) => (layer.sheet.frame_sides(), layer.cells, layer.columns),
            None if bitmap.bounds().is_empty() => return None,
            None => ((Divisor::new(bitmap.width), Divisor::new(bitmap.height)), &[1][..], 1),
        };
        let rows = cells.len().checked_div(columns as usize).filter(|&rows| rows > 0)? as u32;
        let (across, down) = (Axis { side: sides.0, cells: columns }, Axis { side: sides.1, cells: rows });
        Some(Self {
            bitmap,
            layer,
            cells,
            across,
            down,
            wraps,
            #[cfg(all(feature = "armv6m", target_arch = "arm"))]
            known: Default::default(),
        })
    }

    /// Paints `count` pixels of a row from number `at`.
    #[inline(always)]
    pub(super) fn line(
        &self,
        painter: &Painter<'_>,
        paper: &mut Paper<'_>,
        mut at: usize,
        mut count: usize,
        courses: &mut [Course; 2],
    ) {
        loop {
            let done = self.start_line(painter, paper, at, count, courses);
            if done >= count {
                return;
            }
            (at, count) = (at + done, count - done);
            courses.iter_mut().for_each(|(place, step)| *place += i64::from(*step) * done as i64);
        }
    }

    /// Deals with at least the first of `most` pixels, and says with how many.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn start_line(
        &self,
        painter: &Painter<'_>,
        paper: &mut Paper<'_>,
        at: usize,
        most: usize,
        courses: &[Course; 2],
    ) -> usize {
        let (across, down) =
            match (self.across.find(&courses[0], self.wraps), self.down.find(&courses[1], self.wraps)) {
                (Ok(across), Ok(down)) => (across, down),
                (Err(wait), _) | (_, Err(wait)) => return wait,
            };
        #[cfg(all(feature = "armv6m", target_arch = "arm"))]
        {
            let is_direct = painter.is_direct(paper);
            let done = self.read_tiles(
                &painter.texture(),
                &mut paper.pixels[at..][..most],
                &across,
                &down,
                is_direct,
            );
            if !is_direct {
                painter.finish(paper, at, done);
            }
            if done > 0 {
                return done;
            }
        }
        self.paint_in_cell(painter, paper, at, most, &{ across }, &{ down })
    }

    #[inline(never)]
    fn paint_in_cell(
        &self,
        painter: &Painter<'_>,
        paper: &mut Paper<'_>,
        at: usize,
        most: usize,
        across: &Place,
        down: &Place,
    ) -> usize {
        let stay = |place: &Place| place.room.checked_div(place.pace).map_or(most, |more| more as usize + 1);
        let count = stay(across).min(stay(down)).min(most);
        if let Some(tile) = self.tile(self.index(across, down)) {
            let has = |flip: u16| tile.flips & flip != 0;
            let (x, y) = (across.in_tile(has(TileLayer::FLIP_X)), down.in_tile(has(TileLayer::FLIP_Y)));
            let ((u, du), (v, dv)) = if has(TileLayer::FLIP_DIAGONAL) { (y, x) } else { (x, y) };
            let (u, v) = (u + ((tile.corner.x as u32) << BITS), v + ((tile.corner.y as u32) << BITS));
            painter.row(paper, Run { at, u, v, count: count as i32 }, (du, dv), tile.is_opaque);
        }
        count
    }

    #[inline(always)]
    pub(super) fn index(&self, across: &Place, down: &Place) -> usize {
        down.cell as usize * self.across.cells as usize + across.cell as usize
    }

    /// What the cell of this number shows, if anything, with the layer's changes and swaps made.
    #[inline(always)]
    pub(super) fn tile(&self, index: usize) -> Option<Tile> {
        let Some(layer @ TileLayer { sheet, opacity, .. }) = self.layer else {
            let (corner, is_opaque) = (Point::default(), !self.bitmap.has_alpha());
            return Some(Tile { corner, flips: 0, is_opaque });
        };
        let cell = if layer.is_patched() { patched(layer, index) } else { self.cells[index] };
        let frame = u32::from(cell & TileLayer::NUMBER).wrapping_sub(1);
        let source = (frame < sheet.frame_count()).then(|| sheet.source(frame))?;
        let turn = if source.width == source.height { TileLayer::FLIP_DIAGONAL } else { 0 };
        Some(Tile {
            corner: Point::new(source.x, source.y),
            flips: cell & (TileLayer::FLIP_X | TileLayer::FLIP_Y | turn),
            is_opaque: *opacity == u8::MAX && sheet.is_opaque(frame),
        })
    }
}

#[inline(never)]
fn patched(layer: &TileLayer<'_>, index: usize) -> u16 {
    let mut shown = [0];
    layer.patch(index, &layer.cells[index..=index], &mut shown);
    shown[0]
}

impl Axis {
    /// Where a course is, or else for how many pixels it stays off the grid.
    #[inline(always)]
    fn find(&self, &(start, step): &Course, wraps: bool) -> Result<Place, usize> {
        let (side, texel) = (self.side.get() as u32, start >> BITS);
        let near = u32::try_from(texel).ok().map(|texel| (self.side.quotient(texel), texel));
        let (cell, within) = match near {
            Some((cell, texel)) if cell < self.cells => (cell, texel - cell * side),
            _ if wraps => self.wrap(texel),
            _ => return Err(self.wait(start, step)),
        };
        let (side, within, is_backward) = (side << BITS, within << BITS | u32::from(start as u16), step < 0);
        let room = if is_backward { within } else { side - 1 - within };
        Ok(Place { cell, side, room, pace: step.unsigned_abs(), is_backward })
    }

    /// The cell of a texel on a grid that repeats, and how far into it that is.
    #[inline(never)]
    fn wrap(&self, texel: i64) -> (u32, u32) {
        // Counted from -1 downward, the texels before the grid mirror those after its start.
        let (side, is_before) = (self.side.get() as u32, texel < 0);
        let (cell, within) = div_rem(if is_before { !texel } else { texel } as u64, side);
        let cell = div_rem(cell, self.cells).1;
        if is_before { (self.cells - 1 - cell, side - 1 - within) } else { (cell, within) }
    }

    #[inline(never)]
    fn wait(&self, start: i64, step: i32) -> usize {
        if step == 0 || (start < 0) == (step < 0) {
            return usize::MAX;
        }
        let room = if start < 0 {
            !start
        } else {
            start - ((i64::from(self.cells) * i64::from(self.side.get())) << BITS)
        };
        usize::try_from(div_rem(room as u64, step.unsigned_abs()).0 + 1).unwrap_or(usize::MAX)
    }
}

impl Place {
    /// How far it is from a tile's first edge, and its step there.
    #[inline(always)]
    fn in_tile(&self, is_flipped: bool) -> (u32, i32) {
        match self.is_backward != is_flipped {
            true => (self.room, -(self.pace as i32)),
            false => (self.side - 1 - self.room, self.pace as i32),
        }
    }
}
