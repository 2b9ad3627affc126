//! Runs a function of one pixel over a rectangle, in blocks of a fixed size that compile to vector instructions.
//!
//! A row that is not a whole number of blocks needs no scalar tail, because its last block overlaps the one before.
//! Overlapping blocks are worked out before either is stored, so no pixel is blended twice.

use super::InstructionSet;
use super::rows::Target;
use crate::raster::Walk;

/// Pixels in the widest block: one AVX-512 register, or a cache line.
const WIDEST: usize = 32;

/// A value for each pixel of a rectangle.
pub(super) trait Plane: Copy {
    type Value: Copy;

    /// A plane whose blocks come from row `y`.
    fn row(self, y: usize, width: usize) -> Self;

    fn block<const N: usize>(self, x: usize) -> [Self::Value; N];
}

/// Values in memory.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a, T>(pub(super) &'a [T], pub(super) Walk);

impl<T: Copy> Plane for Stored<'_, T> {
    type Value = T;

    #[inline(always)]
    fn row(self, y: usize, width: usize) -> Self {
        Self(&self.0[self.1.row(y)..][..width], self.1)
    }

    #[inline(always)]
    fn block<const N: usize>(self, x: usize) -> [T; N] {
        *self.0[x..].first_chunk().expect("a block is inside its row")
    }
}

/// One bit for each row: the given one for the first, and the next higher for each row after it.
#[derive(Clone, Copy)]
pub(super) struct RowBit(pub(super) u16);

impl Plane for RowBit {
    type Value = u16;

    #[inline(always)]
    fn row(self, y: usize, _: usize) -> Self {
        Self(self.0 << y)
    }

    #[inline(always)]
    fn block<const N: usize>(self, _: usize) -> [u16; N] {
        [self.0; N]
    }
}

/// No plane, for a kernel that needs fewer than two.
impl Plane for () {
    type Value = ();

    #[inline(always)]
    fn row(self, _: usize, _: usize) {}

    #[inline(always)]
    fn block<const N: usize>(self, _: usize) -> [(); N] {
        [(); N]
    }
}

/// Replaces each pixel with `mix` of it and the two planes' values.
#[inline(always)]
pub(super) fn apply<A: Plane, B: Plane>(
    target: Target<'_>,
    planes: (A, B),
    mix: impl Fn(u16, A::Value, B::Value) -> u16,
) {
    match target.width {
        WIDEST.. => apply_in::<WIDEST, A, B>(target, planes, mix),
        16.. => apply_in::<16, A, B>(target, planes, mix),
        8.. => apply_in::<8, A, B>(target, planes, mix),
        4.. => apply_in::<4, A, B>(target, planes, mix),
        2.. => apply_in::<2, A, B>(target, planes, mix),
        _ => apply_in::<1, A, B>(target, planes, mix),
    }
}

/// For widths from `N` up to twice that, or any above if `N` is the widest.
#[inline(always)]
fn apply_in<const N: usize, A: Plane, B: Plane>(
    mut target: Target<'_>,
    planes: (A, B),
    mix: impl Fn(u16, A::Value, B::Value) -> u16,
) {
    let width = target.width;
    for y in 0..target.height {
        let (row, planes) = (target.row(y), (planes.0.row(y, width), planes.1.row(y, width)));
        let last = block::<N, A, B>(row, width - N, planes, &mix);
        if N > 1 && width > N {
            let first = block::<N, A, B>(row, 0, planes, &mix);
            if N == WIDEST && width > 2 * N {
                let mut x = next_line(row);
                while x < width - N {
                    let middle = block::<N, A, B>(row, x, planes, &mix);
                    store(row, x, middle);
                    x += N;
                }
            }
            store(row, 0, first);
        }
        store(row, width - N, last);
    }
}

/// Copies pixels. Nothing is read back, so unlike [`apply`] it need not hold any block in hand.
#[inline(always)]
pub(super) fn copy(instructions: InstructionSet, target: Target<'_>, source: Stored<'_, u16>) {
    // Apart, each has enough registers to keep its loop off the stack.
    if target.width >= WIDEST {
        instructions.run(
            #[inline(always)]
            move || copy_in::<WIDEST>(target, source),
        );
    } else {
        instructions.run(
            #[inline(always)]
            move || copy_narrow(target, source),
        );
    }
}

#[inline(always)]
fn copy_narrow(target: Target<'_>, source: Stored<'_, u16>) {
    match target.width {
        16.. => copy_in::<16>(target, source),
        8.. => copy_in::<8>(target, source),
        4.. => copy_in::<4>(target, source),
        2.. => copy_in::<2>(target, source),
        _ => copy_in::<1>(target, source),
    }
}

#[inline(always)]
fn copy_in<const N: usize>(mut target: Target<'_>, source: Stored<'_, u16>) {
    let width = target.width;
    if let (true, Ok(down @ 1..), Ok(source_down @ 1..)) =
        (width == WIDEST, usize::try_from(target.walk.stride), usize::try_from(source.1.stride))
    {
        // Rows that run forward need one check each, which lets more of their stores be under way at once.
        let rows = target.words[target.walk.start..].chunks_mut(down).take(target.height);
        let colors = source.0[source.1.start..].chunks(source_down);
        return rows.zip(colors).for_each(|(row, colors)| row[..N].copy_from_slice(&colors[..N]));
    }
    if width == N {
        return (0..target.height).for_each(|y| {
            target.words[target.walk.row(y)..][..N].copy_from_slice(source.row(y, N).0);
        });
    }
    for y in 0..target.height {
        let (row, colors) = (target.row(y), source.row(y, width).0);
        row[..N].copy_from_slice(&colors[..N]);
        if N == WIDEST && width > 2 * N {
            let mut x = next_line(row);
            while x < width - N {
                row[x..][..N].copy_from_slice(&colors[x..][..N]);
                x += N;
            }
        }
        row[width - N..].copy_from_slice(&colors[width - N..]);
    }
}

/// Fills from 1 to 32 pixels with a block at each end, and no loop.
#[inline(always)]
pub(super) fn fill_ends(run: &mut [u16], color: u16) {
    #[inline(always)]
    fn fill<const N: usize>(run: &mut [u16], color: u16) {
        let length = run.len();
        run[..N].fill(color);
        run[length - N..][..N].fill(color);
    }
    match run.len() {
        16.. => fill::<16>(run, color),
        8.. => fill::<8>(run, color),
        4.. => fill::<4>(run, color),
        2.. => fill::<2>(run, color),
        _ => fill::<1>(run, color),
    }
}

/// The first pixel after the row's first that starts a cache line. A store that straddles two costs twice as much.
#[inline(always)]
fn next_line(row: &[u16]) -> usize {
    WIDEST - row.as_ptr().addr() / size_of::<u16>() % WIDEST
}

#[inline(always)]
fn block<const N: usize, A: Plane, B: Plane>(
    row: &[u16],
    x: usize,
    planes: (A, B),
    mix: &impl Fn(u16, A::Value, B::Value) -> u16,
) -> [u16; N] {
    let mut pixels: [u16; N] = *row[x..].first_chunk().expect("a block is inside its row");
    let (a, b) = (planes.0.block::<N>(x), planes.1.block::<N>(x));
    for lane in 0..N {
        pixels[lane] = mix(pixels[lane], a[lane], b[lane]);
    }
    pixels
}

#[inline(always)]
fn store<const N: usize>(row: &mut [u16], x: usize, pixels: [u16; N]) {
    *row[x..].first_chunk_mut().expect("a block is inside its row") = pixels;
}
