//! The GX backend: direct writes to a raw frame buffer.

#[cfg(all(feature = "armv6m", target_arch = "arm"))]
mod armv6m;
mod bitmaps;
mod blends;
mod blocks;
mod instruction_set;
mod layout;
mod rows;
mod scalar;
mod stamps;
mod strokes;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(all(feature = "armv6m", target_arch = "arm"))]
use armv6m as small;
pub use instruction_set::InstructionSet;
pub use layout::{DisplayProperties, LayoutError};
use rows::Target;
#[cfg(not(all(feature = "armv6m", target_arch = "arm")))]
use scalar as small;

use super::{Backend, Blit, Fill, Line, Span, Strip, Text, View};
use crate::bitmap::Digests;
use crate::raster::{self, TileRow, Walk};
use crate::{Bitmap, Color, Direction, GXGraphics, Point, Rect, Sprite, TileLayer};

/// The longest run that is filled in place, without a call to a kernel.
const SHORT_RUN: i32 = 256;

/// Sets a run of pixels, in the quickest way for a small processor.
#[inline(always)]
pub(crate) fn fill_run(run: &mut [u16], color: u16) {
    small::fill_run(run, color);
}

/// The GX backend, for hosts. It draws straight into the strip through a [`FrameBuffer`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Gx;

impl Backend for Gx {
    fn name(&self) -> &str {
        "gx"
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn render(&mut self, strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        InstructionSet::best().render(strip, scene);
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
    instructions: InstructionSet,
    clearing: Clearing<'a>,
}

/// A host clears before every scene, and most scenes then cover the screen. So while nobody else can see the
/// pixels, a clear of them all waits for the next call, which may make it needless.
#[derive(Clone, Copy, Debug)]
enum Clearing<'a> {
    AtOnce,
    MayWait,
    Waiting(Color),
    /// At once, on a surface, which is told of every write. That shares the test for a waiting clear, and so costs
    /// a screen nothing.
    Noted(&'a Digests),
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

    /// Draws on a surface, and forgets the hashes of the blocks that it writes to.
    pub(crate) fn noting(strip: Strip<'a>, digests: &'a Digests) -> Self {
        Self { clearing: Clearing::Noted(digests), ..Self::from_strip(strip) }
    }

    #[inline]
    fn over(words: &'a mut [u16], properties: DisplayProperties, area: Rect, view: View) -> Self {
        let (x_step, y_step) = (properties.x_pitch() as isize / 2, properties.y_pitch() as isize / 2);
        let origin =
            (properties.byte_offset(0, 0) / 2) as isize - area.x as isize * x_step - area.y as isize * y_step;
        Self {
            words,
            properties,
            area,
            origin,
            x_step,
            y_step,
            view,
            instructions: InstructionSet::best(),
            clearing: Clearing::AtOnce,
        }
    }

    /// The layout of the memory. For a strip, it describes the strip alone.
    pub const fn properties(&self) -> DisplayProperties {
        self.properties
    }

    /// Opens the memory for direct access, as `GXBeginDraw` did.
    pub fn begin_draw(&mut self) -> Pixels<'_, 'a> {
        if let Clearing::Noted(digests) = self.clearing {
            digests.forget(self.area);
        }
        Pixels(self)
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (self.origin + x as isize * self.x_step + y as isize * self.y_step) as usize
    }

    fn render(strip: Strip<'a>, instructions: InstructionSet, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        let mut graphics = Self::from_strip(strip);
        (graphics.instructions, graphics.clearing) = (instructions, Clearing::MayWait);
        scene(&mut graphics);
        graphics.settle_for(|| (Rect::EMPTY, false));
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        matches!(self.clearing, Clearing::AtOnce | Clearing::MayWait)
    }

    /// Comes before every write. `call` gives a rectangle on the screen around it, and whether it replaces all of that.
    #[inline(always)]
    fn settle_for(&mut self, call: impl FnOnce() -> (Rect, bool)) {
        if !self.is_settled() {
            core::hint::cold_path();
            let (Rect { x, y, width, height }, is_opaque) = call();
            self.settle((x, y), (width, height), is_opaque);
        }
    }

    /// Tells a surface of a write, or does a clear that is waiting unless the write replaces every pixel.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn settle(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), is_opaque: bool) {
        let written = Rect::new(x, y, width, height).intersection(self.view.clip());
        match self.clearing {
            Clearing::Noted(digests) => digests.forget(written),
            Clearing::Waiting(color) => {
                self.clearing = Clearing::MayWait;
                if !(is_opaque && written == self.area) {
                    let Rect { x, y, width, height } = self.area;
                    self.fill_area((x, y), (width, height), color, u8::MAX);
                }
            }
            Clearing::AtOnce | Clearing::MayWait => {}
        }
    }

    /// The memory of `area`, in a layout whose rows run forward.
    #[inline(always)]
    fn target(&mut self, area: Rect) -> Target<'_> {
        let walk = Walk { start: self.index(area.x, area.y), stride: self.y_step };
        Target { words: self.words, walk, width: area.width as usize, height: area.height as usize }
    }

    #[inline(always)]
    fn fill_run(&mut self, start: usize, length: usize, color: Color) {
        let run = &mut self.words[start..][..length];
        if self.instructions.has_vectors() {
            vector::fill_run(run, color.0)
        } else {
            small::fill_run(run, color.0)
        }
    }

    /// The rectangle comes in pieces, because reading it whole just after it was written stalls a desktop processor.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn fill_area(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), color: Color, opacity: u8) {
        // A fill looks the same from every side, so it runs along whichever axis is unbroken in memory.
        let (start, stride, length, count) = match (self.x_step, self.y_step) {
            (1, down) => (self.index(x, y), down, width, height),
            (-1, down) => (self.index(x + width - 1, y), down, width, height),
            (across, 1) => (self.index(x, y), across, height, width),
            (across, -1) => (self.index(x, y + height - 1), across, height, width),
            _ => return self.fill_scattered(&Fill { area: Rect::new(x, y, width, height), color, opacity }),
        };
        let (walk, width, height) = (Walk { start, stride }, length as usize, count as usize);
        if self.instructions.has_vectors() {
            vector::fill(
                self.instructions,
                Target { words: self.words, walk, width, height }.joined(stride),
                color.0,
                opacity,
            );
        } else {
            small::fill(Target { words: self.words, walk, width, height }.joined(stride), color.0, opacity);
        }
    }

    #[cold]
    fn fill_scattered(&mut self, fill: &Fill) {
        fill.for_each_span(|span| self.lay_span(span, 1));
    }
}

impl GXGraphics for FrameBuffer<'_> {
    #[inline]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn view(&self) -> &View {
        &self.view
    }

    #[inline]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn clear(&mut self, color: Color) {
        let clip = self.view.clip();
        if matches!(self.clearing, Clearing::MayWait | Clearing::Waiting(_))
            && clip == self.area
            && !clip.is_empty()
        {
            self.clearing = Clearing::Waiting(color);
        } else {
            raster::fill(self, clip, color, u8::MAX);
        }
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn fill_gradient(&mut self, rect: Rect, from: Color, to: Color, direction: Direction) {
        let visible = self.view.visible(rect);
        self.settle_for(|| (visible, true));
        raster::gradient(self, rect, from, to, direction);
    }

    #[inline]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn draw_sprite(&mut self, sprite: &Sprite<'_>, x: i32, y: i32) {
        if self.instructions.has_vectors() {
            raster::sprite(self, sprite, Point::new(x, y));
        } else if !self.view.misses_rows(y, sprite.size().height) || sprite.degrees != 0 {
            self.sprite_near_clip(sprite, x, y);
        }
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn draw_tiles(&mut self, layers: &[TileLayer<'_>]) {
        raster::tiles(
            self,
            layers,
            if self.instructions.has_vectors() { TileRow::write } else { Self::stamp_tiles },
        );
    }

    fn draw_bitmap(&mut self, bitmap: &Bitmap<'_>, x: i32, y: i32) {
        self.bitmap(bitmap, Point::new(x, y));
    }

    #[inline]
    fn lend(&mut self, area: Rect, is_covered: bool) -> Option<Strip<'_>> {
        if (self.x_step, self.y_step) != (1, self.area.width as isize) {
            return None;
        }
        self.settle_for(|| (area, is_covered));
        let first = self.index(self.area.x, self.area.y);
        Some(Strip::new(self.view.size(), self.area, &mut self.words[first..]))
    }

    #[inline]
    fn write_span(&mut self, span: &Span<'_>) {
        self.settle_for(|| (Rect::new(span.x, span.y, span.colors.len() as i32, 1), false));
        if span.blend.is_some() { self.blend_span(span) } else { self.lay_span(span, 1) }
    }

    #[inline(always)]
    fn write_fill(&mut self, fill: &Fill) {
        let Fill { area, color, opacity } = *fill;
        self.settle_for(|| (area, opacity == u8::MAX));
        if area.height > 1 || area.width > SHORT_RUN {
            self.fill_area((area.x, area.y), (area.width, area.height), color, opacity);
        } else if area.width == 1 {
            let pixel = &mut self.words[self.index(area.x, area.y)];
            *pixel = if opacity == u8::MAX { color.0 } else { Color(*pixel).blend(color, opacity).0 };
        } else if opacity == u8::MAX && self.x_step == 1 {
            self.fill_run(self.index(area.x, area.y), area.width as usize, color);
        } else {
            self.fill_area((area.x, area.y), (area.width, 1), color, opacity);
        }
    }

    #[inline(always)]
    fn write_blit(&mut self, blit: &Blit<'_>) {
        self.blit(blit);
    }

    #[inline]
    fn write_line(&mut self, line: &Line) {
        self.settle_for(|| (line.bounds(), false));
        self.line(line);
    }

    #[inline]
    fn write_text(&mut self, text: &Text<'_>) {
        self.settle_for(|| (text.area, false));
        self.text(text);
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
