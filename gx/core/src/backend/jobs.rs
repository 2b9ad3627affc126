//! The simplest jobs that a backend is given. All are clipped, not empty, and in screen coordinates.

use crate::color::fade;
use crate::{Blend, Color, Rect};

/// How source pixels meet the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mix {
    pub(crate) key: Option<Color>,
    pub(crate) dest_key: Option<Color>,
    pub(crate) opacity: u8,
}

impl Mix {
    pub(crate) const COPY: Self = Self { key: None, dest_key: None, opacity: u8::MAX };
}

/// Source pixels for part of one row, inside the clip and in screen coordinates.
///
/// Mirroring, stretching, rotation and tint are already done. [`over`](Self::over) says what each pixel becomes.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) colors: &'a [u16],
    pub(crate) alpha: Option<&'a [u8]>,
    pub(crate) mix: Mix,
    pub(crate) blend: Option<Blend>,
}

impl<'a> Span<'a> {
    /// The first column.
    #[inline]
    pub const fn x(&self) -> i32 {
        self.x
    }

    /// The row.
    #[inline]
    pub const fn y(&self) -> i32 {
        self.y
    }

    /// The RGB565 source colours, of which there is at least one.
    #[inline]
    pub const fn colors(&self) -> &'a [u16] {
        self.colors
    }

    /// An alpha for each colour, unless all are solid.
    #[inline]
    pub const fn alpha(&self) -> Option<&'a [u8]> {
        self.alpha
    }

    /// The source colour to leave out.
    #[inline]
    pub const fn key(&self) -> Option<Color> {
        self.mix.key
    }

    /// The only screen colour that may be drawn over.
    #[inline]
    pub const fn dest_key(&self) -> Option<Color> {
        self.mix.dest_key
    }

    /// The opacity of the whole span.
    #[inline]
    pub const fn opacity(&self) -> u8 {
        self.mix.opacity
    }

    /// How the colours are first combined with the screen's, unless they are simply laid over them.
    #[inline]
    pub const fn blend(&self) -> Option<Blend> {
        self.blend
    }

    /// Whether the colours simply replace what is there.
    #[inline]
    pub fn is_copy(&self) -> bool {
        self.mix.key.is_none() && self.is_unblended()
    }

    /// Whether the colours replace what is there, but for those that equal the key.
    #[inline]
    pub fn is_unblended(&self) -> bool {
        self.alpha.is_none() && self.blend.is_none() && Mix { key: None, ..self.mix } == Mix::COPY
    }

    /// What pixel `index` of the span becomes, if the screen has `below` there.
    #[inline]
    pub fn over(&self, index: usize, below: Color) -> Color {
        let color = Color(self.colors[index]);
        if self.mix.key == Some(color) || self.mix.dest_key.is_some_and(|key| key != below) {
            return below;
        }
        let color = self.blend.map_or(color, |blend| blend.apply(below, color));
        below.blend(color, fade(self.alpha.map_or(u8::MAX, |alpha| alpha[index]), self.mix.opacity))
    }
}

/// A rectangle of one colour, inside the clip and in screen coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub(crate) area: Rect,
    pub(crate) color: Color,
    pub(crate) opacity: u8,
}

impl Fill {
    #[inline]
    pub(crate) const fn solid(area: Rect, color: Color) -> Self {
        Self { area, color, opacity: u8::MAX }
    }

    /// The pixels, of which there is at least one.
    #[inline]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// The colour.
    #[inline]
    pub const fn color(&self) -> Color {
        self.color
    }

    /// The opacity for [`Color::blend`]. At 255 the colour replaces what is there.
    #[inline]
    pub const fn opacity(&self) -> u8 {
        self.opacity
    }

    /// Gives the same pixels as spans.
    pub fn for_each_span(&self, mut write: impl FnMut(&Span<'_>)) {
        const CHUNK: i32 = 32;
        let colors = [self.color.0; CHUNK as usize];
        let mix = Mix { opacity: self.opacity, ..Mix::COPY };
        for y in self.area.y..self.area.bottom() {
            for x in (self.area.x..self.area.right()).step_by(CHUNK as usize) {
                let colors = &colors[..CHUNK.min(self.area.right() - x) as usize];
                write(&Span { x, y, colors, alpha: None, mix, blend: None });
            }
        }
    }
}
