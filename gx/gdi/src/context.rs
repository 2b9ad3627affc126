//! A device context's state.

use alloc::vec::Vec;
use core::mem::replace;

use crate::device::Device;
use crate::{BackgroundMode, Brush, FillMode, Pen, Region, Rop2};
use gx_core::backend::{Strip, View};
use gx_core::{Align, Color, Font, GXGraphics, Point, Rect, Size, Surface, TextStyle};

/// Pixels, and the objects and modes to draw on them with. The [module](crate) has an example.
///
/// It starts as GDI's does: a black pen, a white brush, black text in [`Font::REGULAR`] on an opaque white
/// background, [`Rop2::COPY_PEN`], [`FillMode::Alternate`] and no clip region. Each `select_` and `set_` method
/// returns the value that it replaces.
///
/// It is also a [`GXGraphics`], and [`set_clip`](GXGraphics::set_clip) confines the GDI calls too.
#[derive(Debug)]
pub struct DeviceContext<'a> {
    pub(crate) device: Device<'a>,
    pub(crate) view: View,
    pub(crate) state: State<'a>,
    saved: Vec<State<'a>>,
}

/// All that [`DeviceContext::save`] keeps.
#[derive(Clone, Debug)]
pub(crate) struct State<'a> {
    pub(crate) pen: Pen,
    pub(crate) brush: Brush<'a>,
    pub(crate) brush_origin: Point,
    pub(crate) position: Point,
    pub(crate) rop2: Rop2,
    pub(crate) fill_mode: FillMode,
    pub(crate) clip: Option<Region>,
    font: &'a Font<'a>,
    text_color: Color,
    align: Align,
    background: Color,
    background_mode: BackgroundMode,
}

impl State<'_> {
    /// The colour behind text and in the gaps of dashes and hatches.
    pub(crate) fn gap_color(&self) -> Option<Color> {
        (self.background_mode == BackgroundMode::Opaque).then_some(self.background)
    }
}

impl<'a> DeviceContext<'a> {
    /// Draws on a surface.
    pub fn new(surface: &'a mut Surface) -> Self {
        Self::from_strip(surface.strip())
    }

    /// Draws on part of a screen. Whatever falls outside it is clipped.
    pub fn from_strip(strip: Strip<'a>) -> Self {
        let state = State {
            pen: Pen::solid(Color::BLACK),
            brush: Brush::Solid(Color::WHITE),
            brush_origin: Point::default(),
            position: Point::default(),
            rop2: Rop2::COPY_PEN,
            fill_mode: FillMode::Alternate,
            clip: None,
            font: Font::REGULAR,
            text_color: Color::BLACK,
            align: Align::Left,
            background: Color::WHITE,
            background_mode: BackgroundMode::Opaque,
        };
        Self { view: strip.view(), device: Device::new(strip), state, saved: Vec::new() }
    }

    /// Gives the pixels back, as `ReleaseDC` did. Dropping it does the same.
    pub fn release(self) {}

    /// Chooses the pen for lines and outlines.
    pub fn select_pen(&mut self, pen: Pen) -> Pen {
        replace(&mut self.state.pen, pen)
    }

    /// Chooses the brush for interiors and raster operations.
    pub fn select_brush(&mut self, brush: Brush<'a>) -> Brush<'a> {
        replace(&mut self.state.brush, brush)
    }

    /// Chooses the font for [`text_out`](Self::text_out).
    pub fn select_font(&mut self, font: &'a Font<'a>) -> &'a Font<'a> {
        replace(&mut self.state.font, font)
    }

    /// Chooses the pixel that hatches and patterns start from.
    pub fn set_brush_origin(&mut self, origin: Point) -> Point {
        replace(&mut self.state.brush_origin, origin)
    }

    /// Chooses how the pen and brush meet what is there, in lines and shapes.
    pub fn set_rop2(&mut self, rop: Rop2) -> Rop2 {
        replace(&mut self.state.rop2, rop)
    }

    /// Chooses how [`polygon`](Self::polygon) fills.
    pub fn set_fill_mode(&mut self, mode: FillMode) -> FillMode {
        replace(&mut self.state.fill_mode, mode)
    }

    /// Chooses the colour of text.
    pub fn set_text_color(&mut self, color: Color) -> Color {
        replace(&mut self.state.text_color, color)
    }

    /// Chooses which part of a text is at the `x` given.
    pub fn set_text_align(&mut self, align: Align) -> Align {
        replace(&mut self.state.align, align)
    }

    /// Chooses the colour that [`BackgroundMode::Opaque`] paints.
    pub fn set_background_color(&mut self, color: Color) -> Color {
        replace(&mut self.state.background, color)
    }

    /// Chooses whether the background colour is painted.
    pub fn set_background_mode(&mut self, mode: BackgroundMode) -> BackgroundMode {
        replace(&mut self.state.background_mode, mode)
    }

    /// Sets the current position, where [`line_to`](Self::line_to) starts, and returns the last one.
    pub fn move_to(&mut self, position: Point) -> Point {
        replace(&mut self.state.position, position)
    }

    /// The current position.
    pub const fn position(&self) -> Point {
        self.state.position
    }

    /// Remembers the objects, modes, colours, current position and clip region. Saves nest.
    pub fn save(&mut self) {
        self.saved.push(self.state.clone());
    }

    /// Goes back to the latest [`save`](Self::save) and forgets it. With none left it returns `false`.
    pub fn restore(&mut self) -> bool {
        self.saved.pop().map(|state| self.state = state).is_some()
    }

    /// Confines all drawing to `region`, or with `None` lifts the limit.
    pub fn select_clip_region(&mut self, region: Option<Region>) -> Option<Region> {
        replace(&mut self.state.clip, region)
    }

    /// Narrows the clip region to its part inside `rect`.
    pub fn intersect_clip_rect(&mut self, rect: Rect) {
        self.state.clip = Some(self.take_clip().intersection(&rect.into()));
    }

    /// Takes `rect` out of the clip region.
    pub fn exclude_clip_rect(&mut self, rect: Rect) {
        self.state.clip = Some(self.take_clip().difference(&rect.into()));
    }

    fn take_clip(&mut self) -> Region {
        self.state.clip.take().unwrap_or_else(|| self.device.area().into())
    }

    /// The smallest rectangle around the pixels that can change.
    pub fn clip_box(&self) -> Rect {
        crate::device::pieces(&self.state.clip, self.view.clip()).fold(Rect::EMPTY, Rect::union)
    }

    /// The colour of a pixel, or `None` outside the surface.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        self.device.pixel(Point::new(x, y))
    }

    /// The size of `text` in the selected font.
    pub fn text_extent(&self, text: &str) -> Size {
        TextStyle::new(Color::BLACK).font(self.state.font).measure(text)
    }

    /// Draws text as [`draw_text`](GXGraphics::draw_text) does, in the selected font, colour and alignment.
    ///
    /// In the opaque mode each line's [extent](Self::text_extent) first takes the background colour. The
    /// [`Rop2`] does not apply.
    pub fn text_out(&mut self, x: i32, y: i32, text: &str) {
        let State { font, text_color, align, .. } = self.state;
        let style = TextStyle::new(text_color).font(font).align(align);
        if let Some(background) = self.state.gap_color() {
            let mut top = y;
            for Size { width, height } in text.split('\n').map(|line| style.measure(line)) {
                let before = match align {
                    Align::Center => width / 2,
                    Align::Right => width,
                    _ => 0,
                };
                self.fill_rect(Rect::new(x.saturating_sub(before), top, width, height), background);
                top = top.saturating_add(height);
            }
        }
        self.draw_text(text, x, y, &style);
    }
}
