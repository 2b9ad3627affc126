//! Fills and copies single rows by words.

use super::kernels::{
    LongRow, bytes_off_word, bytes_on_word, copy_words, fill_words, nibbles_off_word, nibbles_on_word,
};
use super::scalar;
use crate::backend::frame_buffer::blocks::fill_ends;
use crate::bitmap::Colors;

/// Whether a pixel is the second half of a word, as 0 or 1.
#[inline(always)]
fn parity(pixel: *const u16) -> usize {
    pixel.addr() / 2 % 2
}

#[inline(never)]
#[unsafe(link_section = ".text.gx_ram")]
pub(in super::super) fn fill_run(run: &mut [u16], color: u16) {
    let [first, .., last] = run else { return run.fill(color) };
    (*first, *last) = (color, color);
    if run.len() < 8 {
        return fill_ends(run, color);
    }
    let head = parity(run.as_ptr());
    // SAFETY: these are the whole words of `run`.
    unsafe {
        fill_words(run.as_mut_ptr().wrapping_add(head), u32::from(color) * 0x1_0001, (run.len() - head) / 2)
    };
}

#[inline(never)]
pub(in super::super) fn copy_run(row: &mut [u16], colors: &[u16]) {
    let (head, length, colors) = (parity(row.as_ptr()), row.len(), &colors[..row.len()]);
    if head != parity(colors.as_ptr()) {
        return scalar::copy_run(row, colors);
    }
    (row[0], row[length - 1]) = (colors[0], colors[length - 1]);
    // SAFETY: these are the whole words of both, which are equally long.
    unsafe {
        copy_words(
            row.as_mut_ptr().wrapping_add(head),
            colors.as_ptr().wrapping_add(head),
            (length - head) / 2,
        )
    };
}

/// Fills `run` with its first `period` pixels, over and over.
#[inline(always)]
pub(in super::super) fn repeat_run(run: &mut [u16], period: usize) {
    let (head, length) = (parity(run.as_ptr()), run.len());
    // The kernel reads four words before it writes any.
    if !period.is_multiple_of(2) || period < 8 || length <= period {
        return scalar::repeat_run(run, period);
    }
    run[period] = run[0];
    let from = run.as_mut_ptr().wrapping_add(head);
    // SAFETY: these are the whole words of `run` from `period` on, and those that lie `period` before them.
    unsafe { copy_words(from.wrapping_add(period), from, (length - period - head) / 2) };
    run[length - 1] = run[length - 1 - period];
}

/// Fills a long row with the colours from pixel number `start` on.
#[inline(never)]
pub(super) fn long_row(row: &mut [u16], colors: &Colors<'_>, start: usize) {
    let (palette, bytes, halves, kernels): (&[u16], _, _, [LongRow; 2]) = match *colors {
        Colors::Rgb565(pixels) => return copy_run(row, &pixels[start..]),
        Colors::Indexed8(palette, bytes) => (palette, bytes, 0, [bytes_on_word, bytes_off_word]),
        Colors::Indexed4(palette, bytes) => (palette, bytes, 1, [nibbles_on_word, nibbles_off_word]),
    };
    let head = (bytes.as_ptr().addr() << halves).wrapping_add(start).wrapping_neg() % 4;
    let end = head + (row.len() - head) / 4 * 4;
    for x in (0..head).chain(end..row.len()) {
        row[x] = colors.at(start + x);
    }
    let (from, to) =
        (&bytes[(start + head) >> halves..(start + end) >> halves], row[head..end].as_mut_ptr_range());
    if !to.is_empty() {
        // SAFETY: `from` is aligned, and has a group for each four pixels of `to`.
        unsafe { kernels[parity(to.start)](to.start, from.as_ptr(), palette.as_ptr(), to.end) };
    }
}
