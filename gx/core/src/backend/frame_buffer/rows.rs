//! The rectangles of memory that a kernel reads and writes.

use crate::Color;
use crate::backend::{Mix, Span};
use crate::raster::Walk;

/// A rectangle of pixels to write. It is not empty, and each row's pixels are neighbours in memory.
pub(super) struct Target<'a> {
    pub(super) words: &'a mut [u16],
    pub(super) walk: Walk,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Target<'_> {
    #[inline(always)]
    pub(super) fn row(&mut self, y: usize) -> &mut [u16] {
        &mut self.words[self.walk.row(y)..][..self.width]
    }

    /// The same pixels as a single row, if they follow on in memory both here and in a source of this stride.
    #[inline(always)]
    pub(super) fn joined(self, source_stride: isize) -> Self {
        let is_one_run = self.walk.stride == self.width as isize && source_stride == self.walk.stride;
        let (width, height) =
            if is_one_run { (self.width * self.height, 1) } else { (self.width, self.height) };
        Self { width, height, ..self }
    }
}

/// A rectangle to copy from a bitmap: the index of its first pixel on each side, and its size, which is not empty.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) to: usize,
    pub(super) from: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

/// How a [`Piece`] is copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Every pixel, whatever the key.
    Copy,
    /// All but the key's pixels. There must be a key.
    Keyed,
    /// From right to left, and without the key's pixels if there is one.
    Mirrored,
}

impl Style {
    #[inline(always)]
    pub(super) fn of(key: Option<Color>) -> Self {
        if key.is_some() { Self::Keyed } else { Self::Copy }
    }
}

/// RGB565 pixels to lay on a [`Target`].
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) colors: &'a [u16],
    pub(super) alpha: Option<&'a [u8]>,
    pub(super) walk: Walk,
    pub(super) mix: Mix,
}

impl<'a> Source<'a> {
    /// The same span on every row.
    #[inline(always)]
    pub(super) fn repeating(span: &Span<'a>) -> Self {
        Self { colors: span.colors, alpha: span.alpha, walk: Walk { start: 0, stride: 0 }, mix: span.mix }
    }
}
