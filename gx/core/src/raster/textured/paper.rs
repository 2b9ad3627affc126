//! The memory that a textured call draws in: the backend's own if it lends that, and otherwise a small block.

use crate::backend::{Mix, Span, fill_run};
use crate::raster::Canvas;
use crate::{Color, Rect};

/// The most columns in a block, and the most pixels. A microcontroller has less stack to spare.
const BLOCK_WIDTH: i32 = if cfg!(target_os = "none") { 32 } else { 128 };
const BLOCK_PIXELS: usize = 8 * BLOCK_WIDTH as usize;

/// Pixels to draw on, each at most once.
pub(super) struct Paper<'a> {
    /// The part of the screen to draw.
    pub(super) area: Rect,
    /// From the area's top-left pixel on.
    pub(super) pixels: &'a mut [u16],
    /// The pixels from a row to the next.
    pub(super) stride: usize,
    /// If the pixels are not the screen's, how each is to be laid on it. They start at 0.
    pub(super) alpha: Option<&'a mut [u8]>,
}

impl Paper<'_> {
    /// Where a screen pixel of the area is.
    #[inline(always)]
    pub(super) fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.y) as usize * self.stride + (x - self.area.x) as usize
    }

    #[inline(always)]
    pub(super) fn put(&mut self, at: usize, color: u16, opacity: u8) {
        let pixel = &mut self.pixels[at];
        match &mut self.alpha {
            Some(alpha) => (*pixel, alpha[at]) = (color, opacity),
            None if opacity == 0 => {}
            None if opacity == u8::MAX => *pixel = color,
            None => *pixel = Color(*pixel).blend(Color(color), opacity).0,
        }
    }

    /// Notes that `count` pixels of a row have been replaced.
    #[inline(always)]
    pub(super) fn cover(&mut self, at: usize, count: usize) {
        if let Some(alpha) = &mut self.alpha {
            alpha[at..][..count].fill(u8::MAX);
        }
    }

    pub(super) fn fill_row(&mut self, y: i32, color: Color) {
        let (at, width) = (self.index(self.area.x, y), self.area.width as usize);
        fill_run(&mut self.pixels[at..][..width], color.0);
        self.cover(at, width);
    }
}

/// Calls `draw` on papers that make up `area`. If `is_covered`, it replaces every pixel of them.
#[inline(always)]
pub(super) fn paint(g: &mut dyn Canvas, area: Rect, is_covered: bool, draw: &mut dyn FnMut(&mut Paper<'_>)) {
    let Some(strip) = g.lend(area, is_covered) else { return paint_in_blocks(g, area, draw) };
    let (whole, stride) = (strip.area(), strip.area().width as usize);
    let first = (area.y - whole.y) as usize * stride + (area.x - whole.x) as usize;
    draw(&mut Paper { area, pixels: &mut strip.into_pixels()[first..], stride, alpha: None });
}

#[inline(never)]
fn paint_in_blocks(g: &mut dyn Canvas, area: Rect, draw: &mut dyn FnMut(&mut Paper<'_>)) {
    let stride = area.width.min(BLOCK_WIDTH) as usize;
    let (rows, mut pixels) = (BLOCK_PIXELS / stride, [0; BLOCK_PIXELS]);
    for y in (area.y..area.bottom()).step_by(rows) {
        for x in (area.x..area.right()).step_by(stride) {
            let area = Rect::new(x, y, stride as i32, rows as i32).intersection(area);
            let mut alpha = [0; BLOCK_PIXELS];
            draw(&mut Paper { area, pixels: &mut pixels, stride, alpha: Some(&mut alpha) });
            for (y, start) in (y..area.bottom()).zip((0..).step_by(stride)) {
                let row = start..start + area.width as usize;
                write_row(g, x, y, &pixels[row.clone()], &alpha[row]);
            }
        }
    }
}

/// Writes each run of pixels that were drawn.
fn write_row(g: &mut dyn Canvas, mut x: i32, y: i32, mut colors: &[u16], alpha: &[u8]) {
    for run in alpha.split(|&alpha| alpha == 0) {
        if !run.is_empty() {
            let alpha = run.iter().any(|&alpha| alpha != u8::MAX).then_some(run);
            g.write_span(&Span { x, y, colors: &colors[..run.len()], alpha, mix: Mix::COPY, blend: None });
        }
        colors = colors.get(run.len() + 1..).unwrap_or_default();
        x += run.len() as i32 + 1;
    }
}
