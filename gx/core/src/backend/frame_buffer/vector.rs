//! The kernels for processors with vector registers. None has a branch that depends on a pixel.

use super::InstructionSet;
use super::blocks::{RowBit, Stored, apply, copy, fill_ends};
use super::rows::{Source, Target};
use crate::Color;
use crate::backend::{Line, Mix};
use crate::color::{fade, weight};
use crate::raster::{Slope, Walk};

/// From this many pixels on, a copy is bound by the caches, and is made in one piece.
const LONG_COPY: usize = 1024;

/// Runs `apply` with the given instructions. Closures carry those only if they are inlined, hence the attributes.
macro_rules! kernel {
    ($instructions:expr, $target:expr, $planes:expr, $mix:expr) => {{
        let (target, planes) = ($target, $planes);
        $instructions.run(
            #[inline(always)]
            move || {
                apply(
                    target,
                    planes,
                    #[inline(always)]
                    move |below, a, b| $mix(below, a, b),
                )
            },
        )
    }};
}

#[inline(always)]
pub(super) fn fill(instructions: InstructionSet, target: Target<'_>, color: u16, opacity: u8) {
    if opacity == u8::MAX {
        #[cfg(target_arch = "x86_64")]
        if target.width >= super::x86::LONG_FILL && instructions.fills_by_string() {
            let mut target = target;
            return (0..target.height).for_each(|y| super::x86::fill_string(target.row(y), color));
        }
        kernel!(instructions, target, ((), ()), |_, (), ()| color);
    } else {
        kernel!(instructions, target, ((), ()), |below, (), ()| blend(below, color, opacity));
    }
}

/// Fills a run that is too short to repay choosing instructions.
#[inline(always)]
pub(super) fn fill_run(run: &mut [u16], color: u16) {
    let length = run.len();
    match length {
        65.. => run.fill(color),
        32.. => {
            run[..32].fill(color);
            run[length - 32..].fill(color);
        }
        _ => fill_ends(run, color),
    }
}

#[inline(always)]
pub(super) fn blit(instructions: InstructionSet, mut target: Target<'_>, source: Source<'_>) {
    let Source { colors, alpha, walk, mix } = source;
    let colors = Stored(colors, walk);
    match (alpha, mix) {
        (None, Mix::COPY) if target.height == 1 && target.width >= LONG_COPY => {
            let run = target.row(0);
            run.copy_from_slice(&source.colors[walk.start..][..run.len()]);
        }
        (None, Mix::COPY) => copy(instructions, target, colors),
        (None, Mix { key: Some(key), dest_key: None, opacity: u8::MAX }) => {
            let unless_keyed = move |below, color, ()| select(color == key.0, below, color);
            kernel!(instructions, target, (colors, ()), unless_keyed);
        }
        (None, Mix { key: None, dest_key: None, opacity }) => {
            kernel!(instructions, target, (colors, ()), |below, color, ()| blend(below, color, opacity));
        }
        (Some(alpha), Mix { key: None, dest_key: None, opacity }) => {
            let by_alpha = move |below, color, alpha| blend(below, color, fade(alpha, opacity));
            kernel!(instructions, target, (colors, Stored(alpha, walk)), by_alpha);
        }
        _ => instructions.run(
            #[inline(always)]
            move || mix_any(target, source),
        ),
    }
}

/// Every option at once, for the rarer mixtures.
#[inline(always)]
fn mix_any(mut target: Target<'_>, source: Source<'_>) {
    let Mix { key, dest_key, opacity } = source.mix;
    let (has_key, key) = (key.is_some(), key.unwrap_or_default().0);
    let (has_dest_key, dest_key) = (dest_key.is_some(), dest_key.unwrap_or_default().0);
    for y in 0..target.height {
        let (row, start) = (target.row(y), source.walk.row(y));
        let colors = &source.colors[start..][..row.len()];
        let alpha = source.alpha.map(|plane| &plane[start..][..row.len()]);
        for (x, (pixel, &color)) in row.iter_mut().zip(colors).enumerate() {
            let is_kept = (has_key & (color == key)) | (has_dest_key & (*pixel != dest_key));
            let alpha = alpha.map_or(u8::MAX, |alpha| alpha[x]);
            *pixel = select(is_kept, *pixel, blend(*pixel, color, fade(alpha, opacity)));
        }
    }
}

/// Sets the pixels whose bit is set in their column's word. The first row takes bit `first_bit`.
#[inline(always)]
pub(super) fn stencil(target: Target<'_>, columns: &[u16], first_bit: u32, color: u16) {
    apply(
        target,
        (Stored(columns, Walk { start: 0, stride: 0 }), RowBit(1 << first_bit)),
        #[inline(always)]
        |below, column, bit| select(column & bit == 0, below, color),
    );
}

/// Fills `row` with each of `colors` `FACTOR` times over, leaving out the first `skipped` of the first.
#[inline(always)]
pub(super) fn enlarge<const FACTOR: usize>(row: &mut [u16], colors: &[u16], skipped: usize) {
    /// Source pixels in a block.
    const N: usize = 16;
    let (head, row) = row.split_at_mut(((FACTOR - skipped) % FACTOR).min(row.len()));
    head.fill(colors[0]);
    let colors = &colors[usize::from(skipped > 0)..];
    let (groups, tail) = row.as_chunks_mut::<FACTOR>();
    if !tail.is_empty() {
        tail.fill(colors[groups.len()]);
    }
    let Some(last) = groups.len().checked_sub(N) else {
        return groups.iter_mut().zip(colors).for_each(|(group, &color)| *group = [color; FACTOR]);
    };
    for block in 0..groups.len().div_ceil(N) {
        let start = last.min(block * N);
        let colors: [u16; N] = *colors[start..].first_chunk().expect("a block is inside its row");
        for (group, color) in groups[start..][..N].iter_mut().zip(colors) {
            *group = [color; FACTOR];
        }
    }
}

/// Bits after the point in a line's position on its minor axis.
const LINE_FRACTION_BITS: u32 = 48;
/// Up to this length, the rounding of those bits cannot add up to a change of pixel.
pub(super) const LONGEST_LINE: u32 = 1 << 15;

/// Draws a line in fixed point, so that no pixel's place waits on a comparison made for the one before.
#[inline]
pub(super) fn line(words: &mut [u16], line: &Line, start: usize, major: isize, minor: isize) {
    let Slope { remainder, rise, run } = line.slope;
    let unit = (1u64 << LINE_FRACTION_BITS).div_ceil(run.into());
    let (mut along, mut across) = (start, u64::from(remainder) * unit);
    for _ in 0..line.count {
        words[along.wrapping_add_signed((across >> LINE_FRACTION_BITS) as isize * minor)] = line.color.0;
        along = along.wrapping_add_signed(major);
        across += u64::from(rise) * unit;
    }
}

#[inline(always)]
fn select(condition: bool, if_true: u16, if_false: u16) -> u16 {
    let mask = u16::from(condition).wrapping_neg();
    if_true & mask | if_false & !mask
}

/// [`Color::blend`], rearranged to take one multiplication for each channel.
#[inline(always)]
fn blend(below: u16, top: u16, opacity: u8) -> u16 {
    let ((r0, g0, b0), (r1, g1, b1)) = (Color(below).levels(), Color(top).levels());
    let weight = weight(opacity) as i16;
    let change = |from: u16, to: u16| (((to as i16 - from as i16) * weight + 128) >> 8) as u16;
    below.wrapping_add(change(r0, r1) << 11).wrapping_add(change(g0, g1) << 5).wrapping_add(change(b0, b1))
}
