//! The kernels for microcontrollers, shaped for the Cortex-M0+.
//!
//! It takes two cycles for any load, store or taken branch, and cannot load a word from an odd pixel. So these move
//! two pixels at a time where they can, unroll their loops, and branch round pixels that need no work.

#![cfg_attr(
    all(feature = "armv6m", target_arch = "arm"),
    expect(dead_code, reason = "it has its own for some")
)]

use bytemuck::{pod_align_to, pod_align_to_mut};

use super::blocks::fill_ends;
use super::rows::{Piece, Source, Style, Target};
use crate::Color;
use crate::backend::Mix;
use crate::bitmap::Colors;
use crate::color::{fade, weight};
use crate::raster::Walk;
use crate::unrolled::zip_unrolled;

/// Below these many pixels, finding word boundaries costs more than it saves.
const SHORT_FILL: usize = 32;
const SHORT_COPY: usize = 80;

#[inline(never)]
pub(super) fn fill(mut target: Target<'_>, color: u16, opacity: u8) {
    for y in 0..target.height {
        if opacity == u8::MAX {
            fill_run(target.row(y), color);
        } else {
            blend_run(target.row(y), color, weight(opacity).into());
        }
    }
}

#[inline(never)]
pub(super) fn fill_run(run: &mut [u16], color: u16) {
    if run.len() < SHORT_FILL {
        return fill_ends(run, color);
    }
    // The ends are set first, since the words between may leave out either.
    (run[0], run[run.len() - 1]) = (color, color);
    let (words, block) = (pod_align_to_mut::<u16, u32>(run).1, [u32::from(color) * 0x1_0001; 8]);
    *words.last_chunk_mut().expect("the run is long") = block;
    words.as_chunks_mut().0.iter_mut().for_each(|words| *words = block);
}

#[inline(never)]
fn blend_run(run: &mut [u16], color: u16, weight: i32) {
    run.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color, weight));
}

#[inline(never)]
pub(super) fn blit(target: Target<'_>, source: Source<'_>) {
    match (source.alpha, source.mix) {
        (None, Mix::COPY) => match target.width {
            SHORT_COPY.. => each_row(target, source, |row, colors, _| copy_run(row, colors)),
            16.. => copy_columns::<16>(target, source),
            8.. => copy_columns::<8>(target, source),
            3.. => copy_columns::<3>(target, source),
            _ => copy_columns::<1>(target, source),
        },
        (None, Mix { key: Some(key), dest_key: None, opacity: u8::MAX }) => {
            each_row(target, source, |row, colors, _| copy_keyed(row, colors, key.0));
        }
        (None, Mix { key: None, dest_key: None, opacity }) => {
            each_row(target, source, |row, colors, _| copy_faded(row, colors, weight(opacity).into()));
        }
        (Some(alpha), Mix::COPY) => {
            each_row(target, source, |row, colors, start| copy_by_alpha(row, colors, &alpha[start..]));
        }
        (alpha, mix) => each_row(target, source, |row, colors, start| {
            copy_any(row, colors, alpha.map(|plane| &plane[start..]), mix);
        }),
    }
}

#[inline(always)]
pub(super) fn copy(target: Target<'_>, colors: &[u16], walk: Walk) {
    blit(target.joined(walk.stride), Source { colors, alpha: None, walk, mix: Mix::COPY });
}

/// Copies pieces of one bitmap, of any storage, with no blending.
pub(super) struct Stamper<'a> {
    pub(super) words: &'a mut [u16],
    to_stride: isize,
    colors: &'a Colors<'a>,
    from_stride: isize,
    key: Option<Color>,
}

impl<'a> Stamper<'a> {
    #[inline(always)]
    pub(super) fn new(
        words: &'a mut [u16],
        to_stride: isize,
        colors: &'a Colors<'a>,
        from_stride: isize,
        key: Option<Color>,
    ) -> Self {
        Self { words, to_stride, colors, from_stride, key }
    }

    #[inline(never)]
    pub(super) fn put(&mut self, &Piece { to, from, width, height }: &Piece, style: Style) {
        let (walk, key) =
            (Walk { start: from, stride: self.from_stride }, self.key.filter(|_| style != Style::Copy));
        let target =
            Target { words: self.words, walk: Walk { start: to, stride: self.to_stride }, width, height };
        let is_mirrored = style == Style::Mirrored;
        let mut target = if is_mirrored { target } else { target.joined(walk.stride) };
        if let (Colors::Rgb565(colors), false) = (*self.colors, is_mirrored) {
            return blit(target, Source { colors, alpha: None, walk, mix: Mix { key, ..Mix::COPY } });
        }
        for y in 0..target.height {
            let row = target.row(y);
            if is_mirrored {
                row.reverse();
            }
            match key {
                None => self.colors.read(walk.row(y), row),
                Some(key) => self.colors.read_except(walk.row(y), row, key),
            }
            if is_mirrored {
                row.reverse();
            }
        }
    }
}

/// Fills `run` with its first `period` pixels, over and over.
#[inline(never)]
pub(super) fn repeat_run(run: &mut [u16], period: usize) {
    (period..run.len()).for_each(|x| run[x] = run[x - period]);
}

/// Gives each row, its source colours, and where in the source they start. It stays a function of its own for each
/// kernel, which then has all eight low registers.
#[inline(never)]
fn each_row(mut target: Target<'_>, source: Source<'_>, write: impl Fn(&mut [u16], &[u16], usize)) {
    for y in 0..target.height {
        let (row, start) = (target.row(y), source.walk.row(y));
        write(row, &source.colors[start..][..row.len()], start);
    }
}

/// Copies `N` columns at a time, so that a row needs no loop of its own. The last columns may be copied twice.
#[inline(never)]
fn copy_columns<const N: usize>(target: Target<'_>, source: Source<'_>) {
    let mut x = 0;
    while x < target.width {
        let left = x.min(target.width - N);
        let (mut to, mut from) = (target.walk.start + left, source.walk.start + left);
        for _ in 0..target.height {
            zip_unrolled(&mut target.words[to..][..N], &source.colors[from..], |pixel, color| *pixel = color);
            to = to.wrapping_add_signed(target.walk.stride);
            from = from.wrapping_add_signed(source.walk.stride);
        }
        x += N;
    }
}

/// Copies by words. The system's `memcpy` is several times slower, above all from an odd pixel to an even one.
#[inline(never)]
pub(super) fn copy_run(row: &mut [u16], colors: &[u16]) {
    let length = row.len();
    (row[0], row[length - 1]) = (colors[0], colors[length - 1]);
    let (head, words, _) = pod_align_to_mut::<u16, u32>(row);
    let colors = &colors[head.len()..];
    match pod_align_to::<u16, u32>(colors) {
        ([], pairs, _) => zip_unrolled(words, pairs, |word, pair| *word = pair),
        (&[first, ..], pairs, _) => copy_shifted(words, first, pairs, colors),
    }
}

/// Fills `words` from `colors`, which is `first` and then `pairs`, so that each word takes half of two others.
#[inline(always)]
fn copy_shifted(words: &mut [u32], first: u16, pairs: &[u32], colors: &[u16]) {
    let Some((last, words)) = words.split_last_mut() else { return };
    *last = bytemuck::must_cast([colors[2 * words.len()], colors[2 * words.len() + 1]]);
    let mut held = first;
    zip_unrolled(words, pairs, |word, pair| {
        let [early, late] = bytemuck::must_cast(pair);
        *word = bytemuck::must_cast([held, early]);
        held = late;
    });
}

#[inline(always)]
fn copy_keyed(row: &mut [u16], colors: &[u16], key: u16) {
    zip_unrolled(row, colors, |pixel, color| {
        if color != key {
            *pixel = color;
        }
    });
}

#[inline(never)]
fn copy_faded(row: &mut [u16], colors: &[u16], weight: i32) {
    row.iter_mut().zip(colors).for_each(|(pixel, &color)| *pixel = blend(*pixel, color, weight));
}

#[inline(never)]
fn copy_by_alpha(row: &mut [u16], colors: &[u16], alpha: &[u8]) {
    for ((pixel, &color), &alpha) in row.iter_mut().zip(colors).zip(alpha) {
        match alpha {
            u8::MAX => *pixel = color,
            0 => {}
            _ => *pixel = blend(*pixel, color, weight(alpha).into()),
        }
    }
}

#[inline(never)]
fn copy_any(row: &mut [u16], colors: &[u16], alpha: Option<&[u8]>, mix: Mix) {
    for (x, (pixel, &color)) in row.iter_mut().zip(colors).enumerate() {
        let alpha = alpha.map_or(u8::MAX, |alpha| alpha[x]);
        if alpha > 0 && mix.key != Some(Color(color)) && mix.dest_key.is_none_or(|key| key.0 == *pixel) {
            *pixel = blend(*pixel, color, weight(fade(alpha, mix.opacity)).into());
        }
    }
}

/// [`Color::blend`] in whole registers, with one multiplication for each channel.
#[inline(always)]
pub(super) fn blend(below: u16, top: u16, weight: i32) -> u16 {
    const RED_AND_BLUE: i32 = 0xF81F;
    let (below, top) = (i32::from(below), i32::from(top));
    // Each channel's difference, in that channel's place.
    let outer = (top & RED_AND_BLUE) - (below & RED_AND_BLUE);
    let (green, blue) = (top - below - outer, i32::from(outer as i8));
    let change = |difference: i32| (difference * weight + 128) >> 8;
    (below + (((change((outer - blue) >> 11) << 6) + change(green >> 5)) << 5) + change(blue)) as u16
}
