//! The GX backend: direct writes to a raw frame buffer.

mod kernels;
mod layout;

pub use layout::{DisplayProperties, LayoutError};

use super::{Backend, Blit, Fill, Line, Mix, Span, Strip, Text, View};
use crate::{Color, GXGraphics, Point, Rect};

/// The GX backend, for hosts. It draws straight into the strip through a [`FrameBuffer`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Gx;

impl Backend for Gx {
    fn name(&self) -> &str {
        "gx"
    }

    fn render(&mut self, strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        scene(&mut FrameBuffer::from_strip(strip));
    }
}

/// Graphics over raw RGB565 memory in any of GAPI's layouts.
///
/// ```
/// use gx::backend::{DisplayProperties, FrameBuffer};
/// use gx::{Color, GXGraphics};
///
/// let mut memory = vec![0; 240 * 320];
/// let ipaq = DisplayProperties::new(240, 320).with_pitches(640, -2, 638);
/// let mut screen = FrameBuffer::new(&mut memory, ipaq)?;
/// screen.set_pixel(1, 319, Color::RED);
///
/// let mut pixels = screen.begin_draw();
/// let offset = pixels.properties().byte_offset(1, 319);
/// assert_eq!((offset, pixels.words()[offset as usize / 2]), (640, 0xF800));
/// pixels.end_draw();
/// # Ok::<(), gx::backend::LayoutError>(())
/// ```
#[derive(Debug)]
pub struct FrameBuffer<'a> {
    words: &'a mut [u16],
    properties: DisplayProperties,
    /// The part of the screen that the buffer holds.
    area: Rect,
    /// The index that the screen's pixel (0, 0) has or would have, and the pitches, in words.
    origin: isize,
    x_step: isize,
    y_step: isize,
    view: View,
}

/// Direct access to a [`FrameBuffer`]'s memory, between begin-draw and end-draw. The clip does not apply.
#[derive(Debug)]
pub struct Pixels<'b, 'a>(&'b mut FrameBuffer<'a>);

impl<'a> FrameBuffer<'a> {
    /// Draws on a whole screen. Words that belong to no pixel are never touched.
    ///
    /// # Errors
    /// If `properties` do not give each pixel a word of its own in `words`.
    pub fn new(words: &'a mut [u16], properties: DisplayProperties) -> Result<Self, LayoutError> {
        properties.check(words.len())?;
        let size = properties.size();
        let area = Rect::new(0, 0, size.width, size.height);
        Ok(Self::over(words, properties, area, View::new(size, area)))
    }

    /// Draws on part of a screen. Whatever falls outside it is clipped.
    #[inline]
    pub fn from_strip(strip: Strip<'a>) -> Self {
        let (area, view) = (strip.area(), strip.view());
        Self::over(strip.into_pixels(), DisplayProperties::new(area.width, area.height), area, view)
    }

    #[inline]
    fn over(words: &'a mut [u16], properties: DisplayProperties, area: Rect, view: View) -> Self {
        let (x_step, y_step) = (properties.x_pitch() as isize / 2, properties.y_pitch() as isize / 2);
        let origin =
            (properties.byte_offset(0, 0) / 2) as isize - area.x as isize * x_step - area.y as isize * y_step;
        Self { words, properties, area, origin, x_step, y_step, view }
    }

    /// The layout of the memory. For a strip, it describes the strip alone.
    pub const fn properties(&self) -> DisplayProperties {
        self.properties
    }

    /// Opens the memory for direct access, as `GXBeginDraw` did.
    pub fn begin_draw(&mut self) -> Pixels<'_, 'a> {
        Pixels(self)
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (self.origin + x as isize * self.x_step + y as isize * self.y_step) as usize
    }

    #[inline]
    fn row(&mut self, x: i32, y: i32, length: usize) -> &mut [u16] {
        let start = self.index(x, y);
        &mut self.words[start..][..length]
    }

    /// Writes a span whose pixels are not neighbours in memory.
    fn write_scattered(&mut self, span: &Span<'_>) {
        for (offset, x) in (0..span.colors.len()).zip(span.x..) {
            let pixel = &mut self.words[self.index(x, span.y)];
            *pixel = if span.is_copy() { span.colors[offset] } else { span.over(offset, Color(*pixel)).0 };
        }
    }
}

impl GXGraphics for FrameBuffer<'_> {
    #[inline]
    fn view(&self) -> &View {
        &self.view
    }

    #[inline]
    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    #[inline]
    fn write_span(&mut self, span: &Span<'_>) {
        if self.x_step == 1 {
            kernels::span(self.row(span.x, span.y, span.colors.len()), span);
        } else {
            self.write_scattered(span);
        }
    }

    fn write_fill(&mut self, fill: &Fill) {
        let Fill { area, color, opacity } = *fill;
        if self.x_step != 1 {
            fill.for_each_span(|span| self.write_scattered(span));
        } else if area.width as isize == self.y_step {
            kernels::fill(
                self.row(area.x, area.y, area.width as usize * area.height as usize),
                color,
                opacity,
            );
        } else {
            for y in area.y..area.bottom() {
                kernels::fill(self.row(area.x, y, area.width as usize), color, opacity);
            }
        }
    }

    fn write_blit(&mut self, blit: &Blit<'_>) {
        let (area, sprite) = (blit.area, blit.placement.sprite);
        let is_copy = sprite.mix == Mix::COPY && sprite.alpha().is_none() && blit.has_plain_rows();
        if !is_copy || self.x_step != 1 {
            return blit.for_each_span(|span| self.write_span(span));
        }
        let is_one_run = blit.placement.rows.is_plain()
            && area.width == sprite.bitmap.width
            && area.width as isize == self.y_step;
        let (runs, length) =
            if is_one_run { (1, area.width * area.height) } else { (area.height, area.width) };
        for y in area.y..area.y + runs {
            sprite.bitmap.read_colors(blit.source_index(area.x, y), self.row(area.x, y, length as usize));
        }
    }

    fn write_line(&mut self, line: &Line) {
        for point in line.points() {
            self.words[self.index(point.x, point.y)] = line.color.0;
        }
    }

    fn write_text(&mut self, text: &Text<'_>) {
        for glyph in text.glyphs() {
            for y in glyph.area.y..glyph.area.bottom() {
                for x in glyph.area.x..glyph.area.right() {
                    if glyph.letter.is_inked(x - glyph.corner.x, y - glyph.corner.y) {
                        self.words[self.index(x, y)] = text.color.0;
                    }
                }
            }
        }
    }
}

impl Pixels<'_, '_> {
    /// The layout of [`words`](Self::words).
    pub const fn properties(&self) -> DisplayProperties {
        self.0.properties
    }

    /// The whole buffer.
    pub fn words(&mut self) -> &mut [u16] {
        self.0.words
    }

    /// The word for a screen pixel, or `None` if the buffer does not hold it.
    pub fn pixel_mut(&mut self, x: i32, y: i32) -> Option<&mut u16> {
        let index = self.0.area.contains(Point::new(x, y)).then(|| self.0.index(x, y))?;
        self.0.words.get_mut(index)
    }

    /// Ends the access, as `GXEndDraw` did. Dropping it does the same.
    pub fn end_draw(self) {}
}
