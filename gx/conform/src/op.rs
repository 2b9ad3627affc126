//! Drawing calls as data, which a backend and the model both run.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use gx::{Align, Blend, Color, Direction, Point, Rect, Size};

use crate::fixtures::{Face, Picture};
use crate::textured::{Columns, Plane, Triangle};

/// One call. A query paints its answer, in a way that does not depend on the strip.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    Clear(Color),
    SetPixel(Point, Color),
    FillRect(Rect, Color),
    BlendRect(Rect, Color, u8),
    DrawRect(Rect, Color),
    Gradient(Rect, Color, Color, Direction),
    Line(Point, Point, Color),
    SmoothLine(Point, Point, Color),
    Polyline(Vec<Point>, Color),
    Polygon(Vec<Point>, Color),
    FillPolygon(Vec<Point>, Color),
    FillEllipse(Rect, Color),
    DrawEllipse(Rect, Color),
    Bitmap(Picture, Point),
    Sprite(Picture, Look, Point),
    /// A sprite sheet's `animate`.
    Animate {
        sheet: Picture,
        frame: Size,
        frames: Range<u32>,
        ticks_per_frame: u32,
        tick: u32,
        at: Point,
    },
    /// A frame of a sheet of tiles, with options.
    Frame(Picture, u32, Look, Point),
    Tiles(Vec<Layer>),
    /// Sets most pixels from their places, and leaves the rest as it finds them.
    Rows(Rect),
    Plane(Rect, Plane),
    Columns(Columns, Point),
    Triangle(Triangle),
    /// Runs the calls on a new surface, and draws that.
    Surface(Size, Vec<Op>, Look, Point),
    Text(String, Point, Style),
    Formatted(String, Point, Style),
    SetClip(Rect),
    ResetClip,
    Clipped(Rect, Vec<Op>),
    Offset(Point, Vec<Op>),
    Recolored(Effect, Vec<Op>),
    Blended(Blend, Vec<Op>),
    Light(Light),
    /// Fills a rectangle of half the screen's size.
    ShowSize(Color),
    /// Asks for the clip, resets it, and fills the answer.
    ShowClip(Color),
    /// Asks whether each pixel of the rectangle is visible, resets the clip, and sets those that were.
    ShowVisible(Rect, Color),
    /// Fills the rectangle if `is_visible` says so.
    FillIfVisible(Rect, Color),
    /// Outlines the text's measured size.
    ShowMeasure(String, Point, Style),
    /// Sets each pixel of the rectangle at which the second sprite would overlap the first.
    ShowOverlap {
        fixed: (Picture, Look, Point),
        moving: (Picture, Look),
        area: Rect,
        color: Color,
    },
}

/// The options of a sprite. `None` leaves one unset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) source: Option<Rect>,
    pub(crate) stretch: Option<Size>,
    pub(crate) degrees: Option<i32>,
    pub(crate) key: Option<Color>,
    pub(crate) dest_key: Option<Color>,
    pub(crate) tint: Option<Color>,
    pub(crate) opacity: Option<u8>,
    pub(crate) mirror_x: bool,
    pub(crate) mirror_y: bool,
    pub(crate) opaque: bool,
}

impl Look {
    pub(crate) const PLAIN: Self = Self {
        source: None,
        stretch: None,
        degrees: None,
        key: None,
        dest_key: None,
        tint: None,
        opacity: None,
        mirror_x: false,
        mirror_y: false,
        opaque: false,
    };
}

/// A layer of tiles.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) sheet: (Picture, Size),
    pub(crate) columns: u32,
    pub(crate) cells: Vec<u16>,
    pub(crate) changes: Vec<(u32, u16)>,
    pub(crate) swaps: Vec<(u16, u16)>,
    pub(crate) shifts: Vec<i16>,
    pub(crate) at: Point,
    pub(crate) opacity: u8,
}

/// A colour effect that owns its pairs.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Swap(Vec<(Color, Color)>),
    Tint(Color),
    Flash(Color),
    Fade(Color, u8),
}

/// A glow or a lamp.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Light {
    pub(crate) center: Point,
    pub(crate) radius: i32,
    pub(crate) core: i32,
    pub(crate) color: Color,
    pub(crate) opacity: u8,
    pub(crate) is_lamp: bool,
}

/// The options of text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) face: Face,
    pub(crate) color: Color,
    pub(crate) align: Align,
    pub(crate) scale: u8,
}

/// Calls that paint one whole screen.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) size: Size,
    pub(crate) ops: Vec<Op>,
}

/// The colour of most of a backdrop, and so a useful destination key.
pub(crate) const PAPER: Color = Color::from_rgb565(0x2A4D);

impl Frame {
    /// Runs `ops` over stripes, so that blends and keys meet several colours.
    pub(crate) fn on_backdrop(size: Size, ops: Vec<Op>) -> Self {
        let Size { width, height } = size;
        let mut all = Vec::from([
            Op::Clear(PAPER),
            Op::FillRect(Rect::new(width / 3, 0, 3, height), Color::WHITE),
            Op::FillRect(Rect::new(0, height / 2, width, 2), Color::BLACK),
            Op::FillRect(Rect::new(width / 2, 1, width / 2, height / 3), Color::from_rgb565(0xC5B2)),
        ]);
        all.extend(ops);
        Self { size, ops: all }
    }
}
