//! The kernels for the Cortex-M0+. With eight registers to hand, a compiler's loops take up to twice as long.
//!
//! Each function checks once that a whole rectangle is inside its slices, and then lets assembly loose on it.
//! Whatever has no kernel here goes to the portable ones.

#![expect(unsafe_code, reason = "docs/speed.md has the measurements")]

mod kernels;

use core::ptr;

use self::kernels::*;
use super::rows::{Source, Stamp, Target};
use super::scalar;
pub(super) use super::scalar::{copy_run, fill_run};
use crate::Color;
use crate::backend::Mix;
use crate::bitmap::Colors;
use crate::color::weight;
use crate::raster::Walk;

/// From this many pixels on, a row is worth finding word boundaries for.
const LONG_ROW: usize = 64;
/// Equals no colour.
const NO_KEY: u32 = 1 << 16;

#[inline(always)]
pub(super) fn fill(mut target: Target<'_>, color: u16, opacity: u8) {
    if opacity != u8::MAX {
        veil(target, color, opacity);
    } else if target.width < LONG_ROW
        && let Some(job) = job(&mut target)
    {
        // SAFETY: `job` has checked the target, and this kernel reads nothing.
        unsafe { run(FILL, Job { value: color.into(), ..job }, target.width, [2, 0, 0]) };
    } else {
        scalar::fill(target, color, opacity);
    }
}

#[inline(never)]
fn veil(target: Target<'_>, color: u16, opacity: u8) {
    let (colors, mix) = ([color; LONG_ROW], Mix { opacity, ..Mix::COPY });
    let Target { words, walk, width, height } = target;
    for x in (0..width).step_by(LONG_ROW) {
        let part = Target { words, walk: walk.right(x), width: LONG_ROW.min(width - x), height };
        blit(part, Source { colors: &colors, alpha: None, walk: Walk { start: 0, stride: 0 }, mix });
    }
}

#[inline(never)]
pub(super) fn blit(mut target: Target<'_>, source: Source<'_>) {
    let Source { colors, alpha, walk, mix } = source;
    if let (None, Mix { key, dest_key: None, opacity: u8::MAX }) = (alpha, mix) {
        return stamp(target, Stamp { colors: Colors::Rgb565(colors), walk, key, is_mirrored: false });
    }
    let (Some(job), true) = (job(&mut target), holds(colors.len(), walk, &target)) else {
        return scalar::blit(target, source);
    };
    let job = Job { from: colors[walk.start..].as_ptr().cast(), from_stride: 2 * walk.stride, ..job };
    match (alpha, mix) {
        (Some(plane), Mix::COPY) if holds(plane.len(), walk, &target) => {
            // SAFETY: the target, the colours and the plane have all been checked.
            unsafe {
                run(ALPHA, Job { table: plane[walk.start..].as_ptr(), ..job }, target.width, [2, 2, 1])
            };
        }
        (None, Mix { key: None, dest_key: None, opacity })
            if target.height == 1 || job.to_stride % 4 == 0 =>
        {
            let (head, weight) = (job.to.addr() / 2 % 2, weight(opacity));
            let (pairs, tail) = ((target.width - head) / 2, (target.width - head) % 2);
            let job = Job {
                from: job.from.wrapping_add(2 * head),
                value: weight.into(),
                ..job.moved(2 * head as isize)
            };
            // SAFETY: both have been checked, and each row of the job starts on a word.
            unsafe { run(FADED_PAIRS, job, pairs, [4, 4, 0]) };
            for x in edges(head, tail, target.width) {
                column(&mut target, x, walk.right(x), |below, index| {
                    scalar::blend(below, colors[index], weight.into())
                });
            }
        }
        _ => scalar::blit(target, source),
    }
}

#[inline(always)]
pub(super) fn stamp(mut target: Target<'_>, stamp: Stamp<'_>) {
    let Stamp { colors, walk, key, is_mirrored } = stamp;
    let (width, is_copy) = (target.width, key.is_none() && !is_mirrored);
    if is_copy && width >= LONG_ROW {
        return long_rows(target, colors, walk);
    }
    let (Some(job), true) = (job(&mut target), holds(colors.len(), walk, &target)) else {
        return scalar::stamp(target, stamp);
    };
    let job = Job { value: key.map_or(NO_KEY, |Color(key)| key.into()), ..job };
    let choose = |copy, keyed, mirrored| {
        if is_copy {
            copy
        } else if is_mirrored {
            mirrored
        } else {
            keyed
        }
    };
    // A mirroring kernel's row is 16 pixels, and its first unit is at the right.
    let (mut shift, step) = if is_mirrored { (2 * width as isize - 32, -2) } else { (0, 2) };
    let (kernel, job, units, steps) = match colors {
        Colors::Rgb565(pixels) => {
            let job = Job { from: pixels[walk.start..].as_ptr().cast(), from_stride: 2 * walk.stride, ..job };
            if !is_copy
                && !is_mirrored
                && (job.from.addr() | job.from_stride as usize | (2 * width)).is_multiple_of(4)
            {
                let table = ptr::without_provenance(job.value as usize * 0x1_0001);
                (KEYED_PAIRS, Job { table, ..job }, width / 2, [4, 4, 0])
            } else {
                (choose(COPY_16, KEYED_16, MIRRORED_16), job, width, [step, 2, 0])
            }
        }
        Colors::Indexed8(palette, bytes) => {
            let (from, table) = (bytes[walk.start..].as_ptr(), palette.as_ptr().cast());
            let job = Job { from, from_stride: walk.stride, table, ..job };
            (choose(COPY_8, KEYED_8, MIRRORED_8), job, width, [step, 1, 0])
        }
        Colors::Indexed4(palette, bytes) if walk.stride % 2 == 0 => {
            let head = walk.start % 2;
            if (head | width) % 2 != 0 {
                odd_nibbles(&mut target, stamp);
            }
            shift += step * head as isize;
            let (from, table) =
                (bytes.as_ptr().wrapping_add(walk.start.div_ceil(2)), palette.as_ptr().cast());
            let to = target.words.as_mut_ptr().wrapping_add(target.walk.start);
            let end = to.wrapping_offset(target.walk.stride * target.height as isize);
            let job = Job { to, end, from, from_stride: walk.stride / 2, table, ..job };
            (choose(COPY_4, KEYED_4, MIRRORED_4), job, (width - head) / 2, [2 * step, 1, 0])
        }
        Colors::Indexed4(..) => return scalar::stamp(target, stamp),
    };
    // SAFETY: the target and the source have been checked, and a palette has a colour for every index.
    unsafe { run(kernel, job.moved(shift), units, steps) };
}

/// Writes the first and last columns of a 4-bit source, if they have only half of a byte.
#[inline(never)]
fn odd_nibbles(target: &mut Target<'_>, Stamp { colors, walk, key, is_mirrored }: Stamp<'_>) {
    let (width, head) = (target.width, walk.start % 2);
    let (Colors::Indexed4(..), key) = (colors, key.map_or(NO_KEY, |key| key.0.into())) else { return };
    for x in edges(head, (width - head) % 2, width) {
        column(target, if is_mirrored { width - 1 - x } else { x }, walk.right(x), |below, index| {
            Some(colors.at(index)).filter(|&color| u32::from(color) != key).unwrap_or(below)
        });
    }
}

/// The first column if `head` is 1, and the last if `tail` is.
#[inline(always)]
fn edges(head: usize, tail: usize, width: usize) -> impl Iterator<Item = usize> {
    (1 - head..1 + tail).map(move |side| side * (width - 1))
}

/// Gives each pixel of column `x` the result of `mix` on it and the number of its source pixel.
#[inline(always)]
fn column(target: &mut Target<'_>, x: usize, from: Walk, mix: impl Fn(u16, usize) -> u16) {
    let (mut to, mut index) = (target.walk.start + x, from.start);
    for _ in 0..target.height {
        target.words[to] = mix(target.words[to], index);
        (to, index) = (to.wrapping_add_signed(target.walk.stride), index.wrapping_add_signed(from.stride));
    }
}

#[inline(never)]
fn long_rows(mut target: Target<'_>, colors: Colors<'_>, walk: Walk) {
    for y in 0..target.height {
        let (row, start) = (target.row(y), walk.row(y));
        let (palette, bytes, per_byte, kernels): (&[u16], _, _, [LongRow; 2]) = match colors {
            Colors::Rgb565(pixels) => {
                copy_run(row, &pixels[start..][..row.len()]);
                continue;
            }
            Colors::Indexed8(palette, bytes) => (palette, bytes, 0, [bytes_on_word, bytes_off_word]),
            Colors::Indexed4(palette, bytes) => (palette, bytes, 1, [nibbles_on_word, nibbles_off_word]),
        };
        let head = (bytes.as_ptr().addr() << per_byte).wrapping_add(start).wrapping_neg() % 4;
        let end = head + (row.len() - head) / 4 * 4;
        for x in (0..head).chain(end..row.len()) {
            row[x] = colors.at(start + x);
        }
        let from = &bytes[(start + head) >> per_byte..(start + end) >> per_byte];
        let to = row[head..end].as_mut_ptr_range();
        // SAFETY: `from` is aligned, and has a group for each four pixels of `to`, which is not empty.
        unsafe { kernels[to.start.addr() / 2 % 2](to.start, from.as_ptr(), palette.as_ptr(), to.end) };
    }
}

/// Whether a slice of `length` holds every row of a rectangle of the target's size. It also refuses the vast ones,
/// whose sums might overflow.
#[inline(always)]
fn holds(length: usize, walk: Walk, target: &Target<'_>) -> bool {
    let is_modest = (target.height.wrapping_sub(1) | walk.stride.unsigned_abs()) < 1 << 14;
    is_modest
        && target.width <= length
        && walk.start.max(walk.row(target.height - 1)) <= length - target.width
}

/// A job with no source yet, if all of the target is inside its memory.
#[inline(always)]
fn job(target: &mut Target<'_>) -> Option<Job> {
    holds(target.words.len(), target.walk, target).then(|| {
        let (to, stride) = (target.words.as_mut_ptr().wrapping_add(target.walk.start), target.walk.stride);
        let (end, nothing) = (to.wrapping_offset(stride * target.height as isize), ptr::null());
        Job {
            to,
            from: nothing,
            to_stride: 2 * stride,
            from_stride: 0,
            table: nothing,
            value: 0,
            end,
            skipped: 0,
        }
    })
}

impl Job {
    #[inline(always)]
    fn moved(self, bytes: isize) -> Self {
        Self { to: self.to.wrapping_byte_offset(bytes), end: self.end.wrapping_byte_offset(bytes), ..self }
    }
}

/// Calls `kernel` until it has covered `units`. `steps` are a unit's bytes in the target, the source and the table.
///
/// # Safety
/// The kernel must be able to write and read that many units on each of the job's rows.
#[inline(always)]
unsafe fn run(kernel: Kernel, mut job: Job, mut units: usize, steps: [isize; 3]) {
    while units > kernel.units {
        // SAFETY: these are the first of the caller's units.
        unsafe { (kernel.code)(&job) };
        let [to, from, table] = steps.map(|step| step * kernel.units as isize);
        job = Job {
            from: job.from.wrapping_offset(from),
            table: job.table.wrapping_offset(table),
            ..job.moved(to)
        };
        units -= kernel.units;
    }
    job.skipped = kernel.units - units;
    // SAFETY: these are the last of them. With none left, the kernel enters each row at its end.
    unsafe { (kernel.code)(&job) };
}
