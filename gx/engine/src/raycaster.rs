//! Walls on a grid, found by casting a ray for each column of the screen.

use alloc::vec::Vec;

use gx::{Color, Column, Columns, Eye, GXGraphics, Point, Rect, Sprite, SpriteSheet};

use crate::{Billboard, GroundCamera};

/// Bits after the point in a length in cells, and in a ray's direction.
const BITS: u32 = Eye::UNIT.ilog2();
const CELL: u32 = 1 << BITS;
/// A wall that is nearer than this is drawn as if it were here.
const NEAREST: u32 = CELL / 64;
/// How much more shade the walls that face up or down the map get, which makes corners show.
const SIDE_SHADE: u32 = 40;

/// Draws a maze of cubes as a [`GroundCamera`] sees it, and hides the sprites that are behind them.
///
/// It works in integers, so a ray for every column fits in a board's tick.
///
/// ```
/// use gx::{Bitmap, Color, Point, Rect, SpriteSheet, Surface};
/// use gx_engine::{GroundCamera, Raycaster, Vec2};
///
/// static WALLS: SpriteSheet = SpriteSheet::new(Bitmap::new(1, 1, &[0xF800]), 1, 1);
///
/// let mut camera = GroundCamera::new(Rect::new(0, 0, 40, 40)).focus(40);
/// camera.look(Vec2::new(32.0, 0.0), 32.0, 90.0);
/// let mut raycaster = Raycaster::new(&camera, 64, 200);
/// raycaster.cast(&camera, |cell| (cell.x == 2).then_some(0));
///
/// let mut screen = Surface::new(40, 40);
/// raycaster.draw(&mut screen.graphics(), &WALLS);
/// assert_eq!([6, 7, 32, 33].map(|y| screen.pixel(9, y) == Some(Color::RED)), [false, true, true, false]);
/// ```
#[derive(Clone, Debug)]
pub struct Raycaster {
    view: Rect,
    /// A cell's side in texels, and how many cells ahead a ray goes.
    side: u16,
    reach: u8,
    fog: Color,
    columns: Vec<Column>,
    /// How far ahead each column's wall is.
    distances: Vec<u32>,
}

impl Raycaster {
    /// For `camera`'s view of cubes that are `side` texels long, with cell `(0, 0)` at the origin. Walls fade with
    /// distance, and none is seen from `reach` cells ahead.
    pub fn new(camera: &GroundCamera, side: u16, reach: u8) -> Self {
        let (view, side, reach) = (camera.view(), side.max(1), reach.max(1));
        let width = view.width.clamp(0, u16::MAX.into()) as usize;
        let (columns, distances) = (alloc::vec![Column::default(); width], alloc::vec![u32::MAX; width]);
        Self { view, side, reach, fog: Color::BLACK, columns, distances }
    }

    /// Fades walls into this colour, in place of black.
    #[must_use]
    pub fn fog(self, color: Color) -> Self {
        Self { fog: color, ..self }
    }

    /// Finds the wall in each column. `wall` gives the frame of the sheet that a cell shows, or `None` if it is
    /// open. Call this in `update`.
    pub fn cast(&mut self, camera: &GroundCamera, wall: impl Fn(Point) -> Option<u16>) {
        let Eye { over, height: rise, forward, focus, center } = camera.eye();
        let (side, focus) = (i32::from(self.side), i32::from(focus).max(1));
        let [x, y] = [over.x, over.y].map(|at| (i64::from(at) << (BITS - 8)).div_euclid(side.into()));
        let (forward, rise) = ([forward.0, forward.1].map(|part| i32::from(part) << 8), rise / side);
        let right = [-forward[1] / focus, forward[0] / focus];
        let (end, shade_per_cell) = (u32::from(self.reach) * CELL, 256 * 256 / u32::from(self.reach));

        let first = self.view.x.saturating_sub(center.x);
        for (index, (column, seen)) in self.columns.iter_mut().zip(&mut self.distances).enumerate() {
            let aside = first.wrapping_add(index as i32);
            let ray = |axis: usize| forward[axis].wrapping_add(right[axis].wrapping_mul(aside)) >> 8;
            let (mut across, mut down) = (Crossings::new(x, ray(0)), Crossings::new(y, ray(1)));
            (*column, *seen) = loop {
                let is_across = across.next < down.next;
                let distance = if is_across { across.cross() } else { down.cross() };
                if distance >= end {
                    break (Column::default(), u32::MAX);
                }
                let Some(frame) = wall(Point::new(across.cell, down.cell)) else { continue };
                // Every face is textured from its left, as it is seen.
                let (along, shade) = match is_across {
                    true => (down.fraction_at(distance) ^ across.mirror(), 0),
                    false => (across.fraction_at(distance) ^ !down.mirror(), SIDE_SHADE),
                };
                let shade = (shade + ((distance / 256 * shade_per_cell) >> BITS)).min(255);
                let height = (focus as u32 * CELL / distance.max(NEAREST)) as i32;
                let top = center.y.saturating_add(height.saturating_mul(rise) / 256 - height);
                break (Column::new(top, height).texture(frame, along).shade(shade as u8), distance);
            };
        }
    }

    /// Draws the walls that the last [`cast`](Self::cast) found.
    pub fn draw(&self, g: &mut dyn GXGraphics, sheet: &SpriteSheet<'_>) {
        g.clipped(self.view).draw_columns(&Columns::new(sheet, &self.columns).fog(self.fog), self.view.x, 0);
    }

    /// Draws `sprite` over `billboard`, in the columns where no wall is nearer.
    pub fn draw_billboard(&self, g: &mut dyn GXGraphics, billboard: &Billboard, sprite: Sprite<'_>) {
        let area = billboard.rect.intersection(self.view).intersection(g.clip());
        if area.is_empty() {
            return;
        }
        let distance = (billboard.distance * CELL as f32) as u32 / u32::from(self.side);
        let (walls, mut x) =
            (self.distances.get((area.x - self.view.x) as usize..).unwrap_or_default(), area.x);
        for run in walls[..walls.len().min(area.width as usize)].split(|&wall| wall < distance) {
            if !run.is_empty() {
                billboard.draw(&mut *g.clipped(Rect { x, width: run.len() as i32, ..area }), sprite);
            }
            x = x.saturating_add(run.len() as i32 + 1);
        }
    }
}

/// Where a ray crosses the grid's lines along one axis. Distances are straight ahead of the camera.
struct Crossings {
    cell: i32,
    /// The distance to the next line, and from each line to the one after.
    next: u32,
    gap: u32,
    /// Where the ray starts within its first cell, and how far it goes for each cell ahead.
    start: u32,
    ray: i32,
}

impl Crossings {
    #[inline(always)]
    fn new(from: i64, ray: i32) -> Self {
        let (start, gap) = (from as u32 % CELL, CELL * CELL / ray.unsigned_abs().max(1));
        let room = if ray < 0 { start } else { CELL - start };
        // In two halves, the product needs only 32 bits.
        let next = if ray == 0 { u32::MAX } else { gap / CELL * room + gap % CELL * room / CELL };
        Self { cell: (from >> BITS) as i32, next, gap: gap.max(1), start, ray }
    }

    /// Enters the next cell, and gives the distance at which that is.
    #[inline(always)]
    fn cross(&mut self) -> u32 {
        let distance = self.next;
        (self.cell, self.next) =
            (self.cell.wrapping_add(self.ray >> 31 | 1), distance.wrapping_add(self.gap));
        distance
    }

    /// How far into its cell the ray is at a distance, in 65,536ths.
    #[inline(always)]
    fn fraction_at(&self, distance: u32) -> u16 {
        ((self.start << BITS).wrapping_add(distance.wrapping_mul(self.ray as u32)) >> (2 * BITS - 16)) as u16
    }

    /// What turns such a fraction round if the ray runs backward.
    #[inline(always)]
    fn mirror(&self) -> u16 {
        (self.ray >> 31) as u16
    }
}
