//! From the controller's readings to places on the glass.
//!
//! A *fine* place is in sixteenths of the glass's pixels, from the top left of the game's screen as the player sees it.

use gx::Point;

use super::xpt2046::FULL_SCALE;
use crate::layout::Layout;

/// Fine steps to a pixel, as a power of two.
pub(super) const FINE_BITS: u32 = 4;
/// Where a calibration's readings are taken, in eighths of the glass at a rotation of 0.
const MARKS: [Point; 3] = [Point::new(1, 1), Point::new(7, 1), Point::new(1, 7)];
/// A saved reading keeps 10 of its 12 bits, which is a third of a pixel, so that all six fit in one number. A power
/// cut then cannot leave half of a calibration.
const SAVED_BITS: u32 = 10;
const SAVED_STEP: i32 = FULL_SCALE >> SAVED_BITS;
/// The least area that the marks' readings span. A glass whose edges are 1,000 counts apart has a little more.
const LEAST_AREA: i64 = 700 * 700;

/// What the controller reads at three marks on the glass. That covers swapped and mirrored axes and a film that is
/// askew, and holds for every rotation and every game's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration([Point; 3]);

/// The readings at the glass's left and right, and at its top and bottom, as a board file gives them.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Edges {
    /// At the left and at the right.
    pub x: [i32; 2],
    /// At the top and at the bottom.
    pub y: [i32; 2],
    /// Whether it is the controller's Y that changes from left to right.
    pub swap: bool,
}

impl Calibration {
    /// `None` if the edges are out of range, or too near each other.
    pub const fn from_edges(Edges { x, y, swap }: Edges) -> Option<Self> {
        let mut readings = MARKS;
        let mut index = 0;
        while index < MARKS.len() {
            let across = x[0] + (x[1] - x[0]) * MARKS[index].x / 8;
            let down = y[0] + (y[1] - y[0]) * MARKS[index].y / 8;
            readings[index] = if swap { Point::new(down, across) } else { Point::new(across, down) };
            index += 1;
        }
        Self::new(readings)
    }

    const fn new(readings: [Point; 3]) -> Option<Self> {
        let [a, b, c] = readings;
        let is_in_range = (a.x | a.y | b.x | b.y | c.x | c.y) & !(FULL_SCALE - 1) == 0;
        if is_in_range && area(readings).abs() >= LEAST_AREA { Some(Self(readings)) } else { None }
    }

    /// From the readings at any three fine places.
    pub(super) fn through(places: [Point; 3], readings: [Point; 3], layout: &Layout) -> Option<Self> {
        let to_reading = Map::through(places, readings);
        Self::new(marks(layout).map(|mark| to_reading.apply(mark)))
    }

    /// From readings to fine places.
    pub(super) fn map(self, layout: &Layout) -> Map {
        Map::through(self.0, marks(layout))
    }

    pub(super) fn edges(self) -> Edges {
        let [a, b, _] = self.0;
        let swap = (b.y - a.y).abs() > (b.x - a.x).abs();
        let [a, b, c] = self.0.map(|at| if swap { Point::new(at.y, at.x) } else { at });
        // Each is taken at the middle of its edge.
        let ends = |middle: i32, span: i32| [middle - span * 2 / 3, middle + span * 2 / 3];
        Edges { x: ends((b.x + c.x) / 2, b.x - a.x), y: ends((b.y + c.y) / 2, c.y - a.y), swap }
    }

    pub(super) fn to_saved(self) -> i64 {
        let readings = self.0.into_iter().flat_map(|at| [at.x, at.y]);
        readings.fold(0, |saved, reading| saved << SAVED_BITS | i64::from(reading / SAVED_STEP))
    }

    /// `None` for a number that no calibration gives.
    pub(super) fn from_saved(saved: i64) -> Option<Self> {
        let reading = |index: u32| {
            let kept = (saved >> ((5 - index) * SAVED_BITS)) as i32 & ((1 << SAVED_BITS) - 1);
            kept * SAVED_STEP + SAVED_STEP / 2
        };
        let readings = [0, 2, 4].map(|index| Point::new(reading(index), reading(index + 1)));
        Self::new(readings).filter(|_| saved >> (6 * SAVED_BITS) == 0)
    }
}

/// The marks' fine places.
fn marks(layout: &Layout) -> [Point; 3] {
    let glass = layout.glass_around_screen();
    MARKS.map(|mark| {
        let turned = (0..layout.quarter_turns).fold(mark, |mark, _| Point::new(mark.y, 8 - mark.x));
        let fine = |start: i32, length: i32, eighths: i32| (8 * start + length * eighths) << (FINE_BITS - 3);
        Point::new(fine(glass.x, glass.width, turned.x), fine(glass.y, glass.height, turned.y))
    })
}

/// That of the parallelogram with these three corners, negative if they run the other way round.
const fn area([a, b, c]: [Point; 3]) -> i64 {
    (b.x - a.x) as i64 * (c.y - a.y) as i64 - (b.y - a.y) as i64 * (c.x - a.x) as i64
}

/// An affine map, in fixed point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Map {
    from: Point,
    to: Point,
    /// What a step along x, and one along y, add.
    steps: [Point; 2],
}

impl Map {
    const FRACTION_BITS: u32 = 12;
    /// Far more than any glass needs, and little enough that nothing overflows.
    const MOST_STEP: i64 = 1 << 16;

    /// Takes each of `from`, which are not in line, to the same one of `to`.
    fn through(from: [Point; 3], to: [Point; 3]) -> Self {
        let step = |corners: [Point; 3]| {
            ((area(corners) << Self::FRACTION_BITS) / area(from)).clamp(-Self::MOST_STEP, Self::MOST_STEP)
                as i32
        };
        // Cramer's rule.
        let [x, y] = [to.map(|at| at.x), to.map(|at| at.y)].map(|values| {
            let along_x = step([0, 1, 2].map(|n| Point::new(values[n], from[n].y)));
            let along_y = step([0, 1, 2].map(|n| Point::new(from[n].x, values[n])));
            [along_x, along_y]
        });
        Self { from: from[0], to: to[0], steps: [Point::new(x[0], y[0]), Point::new(x[1], y[1])] }
    }

    pub(super) fn apply(&self, at: Point) -> Point {
        let (dx, dy, [along_x, along_y]) = (at.x - self.from.x, at.y - self.from.y, self.steps);
        let sum = |per_x: i32, per_y: i32| (dx * per_x + dy * per_y) >> Self::FRACTION_BITS;
        Point::new(self.to.x + sum(along_x.x, along_y.x), self.to.y + sum(along_x.y, along_y.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_files_edges_come_back_and_impossible_ones_are_refused() {
        for (x, y) in [([3848, 264], [3880, 344]), ([0, 1000], [4095, 3095])] {
            for edges in [false, true].map(|swap| Edges { x, y, swap }) {
                assert_eq!(Calibration::from_edges(edges).unwrap().edges(), edges);
            }
        }
        for x in [[2000, 2000], [0, 9000], [-900, 3000]] {
            assert_eq!(Calibration::from_edges(Edges { x, y: [300, 3800], swap: false }), None);
        }
    }

    #[test]
    fn the_number_that_boards_have_saved_keeps_its_meaning() {
        const SAVED: i64 = 112_755_883_963_956_050;
        let calibration = Calibration([Point::new(402, 602), Point::new(3602, 642), Point::new(442, 3402)]);
        assert_eq!((Calibration::from_saved(SAVED), calibration.to_saved()), (Some(calibration), SAVED));
        assert_eq!(MARKS.map(|mark| (mark.x, mark.y)), [(1, 1), (7, 1), (1, 7)]);
    }
}
