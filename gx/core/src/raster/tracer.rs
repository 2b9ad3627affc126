//! Follows a sprite of any size along a row of the screen, with no division for each pixel.

use super::placement::{Axis, FRACTION_BITS};
use super::{Slope, div_rem};

const PIXEL: i32 = 1 << FRACTION_BITS;

/// Follows one axis. No column of the screen moves it by more than one drawn pixel.
///
/// It counts down to its next move in the bitmap. If the axis is shrunk, that comes at each drawn pixel, and the slope
/// says how far it goes. If it is enlarged, each move is of one pixel, and the slope says how long the next wait is.
#[derive(Clone, Copy)]
pub(super) struct Tracer {
    place: i32,
    left: i32,
    pace: i32,
    slope: Slope,
    /// The move and the wait after it, without a carry and with one.
    moves: [(i32, i32); 2],
}

impl Tracer {
    /// The most columns that one can go for. A longer wait is cut short, so as to fit 32 bits.
    pub(super) const LONGEST: usize = 4096;

    /// For a position that starts on a covered pixel, and moves by `change`. The axis's pixels are `stride` apart.
    pub(super) fn new(axis: &Axis, position: i64, change: i32, stride: i32) -> Self {
        let (drawn, fraction) = ((position >> FRACTION_BITS) as i32, position as i32 & (PIXEL - 1));
        let drawn = if axis.mirrored { axis.length - 1 - drawn } else { drawn };
        // Each drawn pixel adds `rise` to a numerator over `run`.
        let (rise, run) = (2 * axis.source_length as u32, 2 * axis.length as u32);
        let (source, remainder) = div_rem((2 * drawn as u64 + 1) * u64::from(rise / 2) - 1, run);
        let (step, remainder) =
            if (change < 0) == axis.mirrored { (stride, remainder) } else { (-stride, run - 1 - remainder) };
        let wait = |pixels: u32| pixels.min(Self::LONGEST as u32 + 1) as i32 * PIXEL;
        let (first_wait, slope, moves) = if rise >= run {
            let whole = step.wrapping_mul((rise / run) as i32);
            (
                1,
                Slope { remainder, rise: rise % run, run },
                [(whole, PIXEL), (whole.wrapping_add(step), PIXEL)],
            )
        } else {
            let (gap, least) = (run - 1 - remainder, run / rise);
            let slope = Slope { remainder: gap % rise, rise: run % rise, run: rise };
            (gap / rise + 1, slope, [(step, wait(least)), (step, wait(least + 1))])
        };
        Self {
            place: (axis.source_start + source as i32) * stride,
            left: wait(first_wait) - 1 - if change < 0 { PIXEL - 1 - fraction } else { fraction },
            pace: change.abs(),
            slope,
            moves,
        }
    }

    /// Gives its place in the bitmap, and moves on by a column.
    #[inline(always)]
    pub(super) fn step(&mut self) -> i32 {
        let place = self.place;
        self.left -= self.pace;
        if self.left < 0 {
            core::hint::cold_path();
            let (by, wait) = if self.slope.step() { self.moves[1] } else { self.moves[0] };
            (self.place, self.left) = (place.wrapping_add(by), self.left + wait);
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use crate::raster::Placement;
    use crate::{Bitmap, GXGraphics, Point, Random, Sprite, Surface};

    #[test]
    fn a_long_row_of_a_vast_sprite_is_exact() {
        let (mut random, pixels) = (Random::new(1), alloc::vec::Vec::from_iter(1..=5000 * 13));
        for round in 0..60 {
            let bitmap = [Bitmap::new(5000, 13, &pixels), Bitmap::new(3, 2, &pixels[..6])][round % 2];
            let (width, height) = (random.range(725..30_000), random.range(1..30_000));
            let sprite = Sprite::new(&bitmap).stretch(width, height).mirror_x(round % 3 == 0);
            let sprite = sprite.rotate([0, 90, 180, random.range(0..360)][round / 2 % 4]);
            let (mut row, at) = (Surface::new(10_000, 1), Point::new(5000 - width / 2, -height / 2));
            row.graphics().draw_sprite(&sprite, at.x, at.y);
            let placement = Placement::new(&sprite, at).unwrap();
            let expected = (0..10_000).map(|x| placement.source_index(x, 0).map_or(0, |index| pixels[index]));
            assert!(expected.eq(row.pixels().iter().copied()), "round {round}");
        }
    }
}
