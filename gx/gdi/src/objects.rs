//! What can be selected into a device context.

use gx_core::{Bitmap, Color};

/// How a pen's line is broken. Each pattern repeats every 24 pen widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PenStyle {
    /// Unbroken.
    Solid,
    /// 18 on, 6 off.
    Dash,
    /// 3 on, 3 off.
    Dot,
    /// 9 on, 6 off, 3 on, 6 off.
    DashDot,
    /// 9 on, then 3 off, on, off, on and off.
    DashDotDot,
    /// No line.
    Null,
}

/// Draws lines and outlines. The gaps between dashes follow the [`BackgroundMode`].
///
/// A pen wider than 1 has round ends and corners, and is centred on the line. At an even width the odd pixel is
/// above and to the left. One call paints each pixel of a wide line once, so that XOR can undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub(crate) style: PenStyle,
    pub(crate) width: i32,
    pub(crate) color: Color,
}

/// The steps after which every dash pattern repeats.
const DASH_PERIOD: u32 = 24;

impl Pen {
    /// Draws nothing.
    pub const NULL: Self = Self::solid(Color::BLACK).style(PenStyle::Null);

    /// An unbroken line one pixel wide.
    pub const fn solid(color: Color) -> Self {
        Self { style: PenStyle::Solid, width: 1, color }
    }

    /// The same in another style.
    #[must_use]
    pub const fn style(self, style: PenStyle) -> Self {
        Self { style, ..self }
    }

    /// The same at another width in pixels. Less than 1 acts as 1.
    #[must_use]
    pub const fn width(self, width: i32) -> Self {
        Self { width: if width < 1 { 1 } else { width }, ..self }
    }

    /// Whether it leaves ink this many pixels along its line.
    pub(crate) fn is_down(self, distance: u64) -> bool {
        let step = || (distance / self.width as u64 % u64::from(DASH_PERIOD)) as u32;
        match self.style {
            PenStyle::Solid => true,
            PenStyle::Dash => step() < 18,
            PenStyle::Dot => step() % 6 < 3,
            PenStyle::DashDot => matches!(step(), 0..9 | 15..18),
            PenStyle::DashDotDot => matches!(step(), 0..9 | 12..15 | 18..21),
            PenStyle::Null => false,
        }
    }
}

/// Lines 8 pixels apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hatch {
    /// `-`
    Horizontal,
    /// `|`
    Vertical,
    /// `\`
    ForwardDiagonal,
    /// `/`
    BackwardDiagonal,
    /// `+`
    Cross,
    /// `x`
    DiagonalCross,
}

impl Hatch {
    /// Whether a line passes through a pixel, counted from the brush's origin.
    pub(crate) fn is_inked(self, x: i64, y: i64) -> bool {
        let (x, y) = (x & 7, y & 7);
        match self {
            Self::Horizontal => y == 3,
            Self::Vertical => x == 4,
            Self::ForwardDiagonal => x == y,
            Self::BackwardDiagonal => x + y == 7,
            Self::Cross => y == 3 || x == 4,
            Self::DiagonalCross => x == y || x + y == 7,
        }
    }
}

/// Fills shapes, and is the pattern of a [`Rop3`](super::Rop3). Hatches and patterns repeat from the brush origin.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Brush<'a> {
    /// Paints nothing.
    Null,
    /// One colour.
    Solid(Color),
    /// Lines of a colour. The gaps follow the [`BackgroundMode`].
    Hatch(Hatch, Color),
    /// Tiles of a bitmap of any size. Its alpha is ignored.
    Pattern(&'a Bitmap<'a>),
}

/// What happens behind text, and in the gaps of dashes and hatches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackgroundMode {
    /// They are left alone.
    Transparent,
    /// They take the background colour.
    Opaque,
}

/// Which parts of a polygon that crosses itself are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FillMode {
    /// Those with an odd number of edges to their left.
    Alternate,
    /// Those that the outline goes round at least once.
    Winding,
}
