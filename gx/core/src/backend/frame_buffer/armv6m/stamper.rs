//! Copies rectangles from a bitmap of any storage, perhaps with a key or mirrored.

use core::ptr;

use super::kernels::{KEYED_PAIRS, Kernel, STAMPS_4, STAMPS_8, STAMPS_16, Setup};
use super::runs::long_row;
use super::{LONG_ROW, MODEST, are_small_and_inside, column, edges, holds, run, scalar};
use crate::Color;
use crate::backend::frame_buffer::rows::{Piece, Style};
use crate::bitmap::Colors;
use crate::raster::Walk;

/// Equals no colour.
const NO_KEY: u32 = 1 << 16;

/// What stays the same from one piece of a bitmap to the next. The portable one says what it does.
pub(in super::super) struct Stamper<'a> {
    setup: Setup,
    pub(in super::super) words: &'a mut [u16],
    to_stride: isize,
    from_stride: isize,
    colors: &'a Colors<'a>,
    /// Where the pixels are, how many, and the shift from their number to half-bytes.
    source: *const u8,
    length: usize,
    shift: u32,
    /// For each [`Style`].
    kernels: &'static [Kernel; 3],
}

impl<'a> Stamper<'a> {
    #[inline(always)]
    pub(in super::super) fn new(
        words: &'a mut [u16],
        to_stride: isize,
        colors: &'a Colors<'a>,
        from_stride: isize,
        key: Option<Color>,
    ) -> Self {
        let value = key.map_or(NO_KEY, |Color(key)| key.into());
        let (source, length, shift, table, kernels) = match *colors {
            Colors::Rgb565(pixels) => {
                let keys = ptr::without_provenance((value << 16 | value) as usize);
                (pixels.as_ptr().cast(), pixels.len(), 2, keys, &STAMPS_16)
            }
            Colors::Indexed8(palette, bytes) => {
                (bytes.as_ptr(), bytes.len(), 1, palette.as_ptr().cast(), &STAMPS_8)
            }
            Colors::Indexed4(palette, bytes) => {
                (bytes.as_ptr(), 2 * bytes.len(), 0, palette.as_ptr().cast(), &STAMPS_4)
            }
        };
        let setup = Setup { to_stride: 2 * to_stride, from_stride: from_stride << shift >> 1, table, value };
        Self { setup, words, to_stride, from_stride, colors, source, length, shift, kernels }
    }

    #[inline(never)]
    #[unsafe(link_section = ".text.gx_ram")]
    pub(in super::super) fn put(&mut self, piece: &Piece, style: Style) {
        let Piece { to, from, width, height } = *piece;
        let to = (self.words.len(), Walk { start: to, stride: self.to_stride });
        let is_odd = !(from | width | self.from_stride as usize).is_multiple_of(2);
        let from = (self.length, Walk { start: from, stride: self.from_stride });
        if !are_small_and_inside([to, from], width, height) || (is_odd && self.shift == 0) {
            return self.put_rare(piece, style);
        }
        // SAFETY: it is inside both, and on whole bytes.
        unsafe { self.put_unchecked(piece, style, is_odd) };
    }

    /// # Safety
    /// The piece must be inside the target and the source. In a 4-bit source, its rows must be whole bytes.
    #[inline(always)]
    unsafe fn put_unchecked(
        &mut self,
        &Piece { to, from, width, height }: &Piece,
        style: Style,
        is_odd: bool,
    ) {
        let (mut to, from) =
            (self.words.as_mut_ptr().wrapping_add(to), self.source.wrapping_add(from << self.shift >> 1));
        let mut kernel = &self.kernels[style as usize];
        match style {
            Style::Mirrored => to = to.wrapping_add(width).wrapping_sub(kernel.columns),
            Style::Keyed if self.shift == 2 && !is_odd && from.addr().is_multiple_of(4) => {
                kernel = &KEYED_PAIRS
            }
            _ => {}
        }
        // SAFETY: the caller's promise, and a palette has a colour for every index.
        unsafe { run(kernel, to, from, &self.setup, width, height) };
    }

    /// For a piece that is long, upside down, or starts or ends in the middle of a byte.
    #[inline(never)]
    fn put_rare(&mut self, piece: &Piece, style: Style) {
        let (to, from) = (
            Walk { start: piece.to, stride: self.to_stride },
            Walk { start: piece.from, stride: self.from_stride },
        );
        let Piece { width, height, .. } = *piece;
        let is_inside = holds(self.words.len(), to, width, height) && holds(self.length, from, width, height);
        let key = u16::try_from(self.setup.value).ok().map(Color);
        if style == Style::Copy && width >= LONG_ROW {
            let is_one_run = to.stride == width as isize && from.stride == to.stride && height < MODEST;
            let (width, height) = if is_one_run { (width * height, 1) } else { (width, height) };
            (0..height)
                .for_each(|y| long_row(&mut self.words[to.row(y)..][..width], self.colors, from.row(y)));
        } else if !is_inside || width == 0 || (self.shift == 0 && from.stride % 2 != 0) {
            scalar::Stamper::new(self.words, to.stride, self.colors, from.stride, key).put(piece, style);
        } else {
            let (head, tail) =
                if self.shift == 0 { (from.start % 2, (from.start + width) % 2) } else { (0, 0) };
            let (colors, key) = (*self.colors, if style == Style::Copy { NO_KEY } else { self.setup.value });
            for x in edges(head, tail, width) {
                let to = to.right(if style == Style::Mirrored { width - 1 - x } else { x });
                column(self.words, to, from.right(x), height, |below, index| {
                    Some(colors.at(index)).filter(|&color| u32::from(color) != key).unwrap_or(below)
                });
            }
            let to = to.start + if style == Style::Mirrored { tail } else { head };
            let middle = Piece { to, from: from.start + head, width: width - head - tail, height };
            // SAFETY: it is inside both, and its half bytes have been cut off.
            unsafe { self.put_unchecked(&middle, style, true) };
        }
    }
}
