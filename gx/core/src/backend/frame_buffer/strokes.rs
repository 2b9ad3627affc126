//! Writes lines and text.

use super::{FrameBuffer, vector};
use crate::backend::{Line, Text};
use crate::font::BAND_ROWS;
use crate::raster::STENCIL_WIDTH;
use crate::{Point, Rect};

impl FrameBuffer<'_> {
    #[inline]
    pub(super) fn line(&mut self, line: &Line) {
        let step = |by: Point| by.x as isize * self.x_step + by.y as isize * self.y_step;
        let (start, major, minor) =
            (self.index(line.start.x, line.start.y), step(line.major), step(line.minor));
        if major.abs() == 1 && line.slope.rise == 0 {
            let length = line.count as usize;
            self.fill_run(if major > 0 { start } else { start + 1 - length }, length, line.color);
        } else if self.instructions.has_vectors() && line.slope.run <= vector::LONGEST_LINE {
            vector::line(self.words, line, start, major, minor);
        } else {
            step_line(self.words, line, start, major, minor);
        }
    }

    #[inline]
    pub(super) fn text(&mut self, text: &Text<'_>) {
        if self.instructions.has_vectors() && self.x_step == 1 {
            self.instructions.run(
                #[inline(always)]
                || self.stencil_text(text),
            );
        } else {
            self.plot_text(text);
        }
    }

    /// Joins the glyphs into one stencil first, so that each pixel is written once and in wide blocks.
    #[inline(always)]
    fn stencil_text(&mut self, text: &Text<'_>) {
        for band in text.bands() {
            let rows =
                Rect { y: text.band_top(band), height: BAND_ROWS, ..text.area }.intersection(text.area);
            let mut x = rows.x;
            while x < rows.right() {
                let area = Rect { x, width: STENCIL_WIDTH.min(rows.right() - x), ..rows };
                let first_bit = (area.y - text.band_top(band)) as u32;
                let mut stencil = [0; _];
                text.cut_stencil(band, x, &mut stencil);
                vector::stencil(self.target(area), &stencil, first_bit, text.color.0);
                x += area.width;
            }
        }
    }

    #[inline(never)]
    fn plot_text(&mut self, text: &Text<'_>) {
        for glyph in text.glyphs() {
            glyph.for_each_band(|y, columns, shift, mask| {
                let pen = Pen { x_step: self.x_step, y_step: self.y_step, color: text.color.0, shift, mask };
                pen.plot(self.index(glyph.area.x, y), columns, self.words);
            });
        }
    }
}

#[inline(never)]
fn step_line(words: &mut [u16], line: &Line, mut index: usize, major: isize, minor: isize) {
    let mut slope = line.slope;
    for _ in 0..line.count {
        words[index] = line.color.0;
        index = index.wrapping_add_signed(major);
        if slope.step() {
            index = index.wrapping_add_signed(minor);
        }
    }
}

/// Sets a glyph's pixels one by one. A column's visible ink is `(column >> shift) & mask`.
struct Pen {
    x_step: isize,
    y_step: isize,
    color: u16,
    shift: u32,
    mask: u32,
}

impl Pen {
    #[inline(never)]
    fn plot(&self, mut top: usize, columns: &[u16], words: &mut [u16]) {
        for &column in columns {
            let (mut ink, mut index) = (u32::from(column) >> self.shift & self.mask, top);
            while ink != 0 {
                if ink & 1 != 0 {
                    words[index] = self.color;
                }
                ink >>= 1;
                index = index.wrapping_add_signed(self.y_step);
            }
            top = top.wrapping_add_signed(self.x_step);
        }
    }
}
