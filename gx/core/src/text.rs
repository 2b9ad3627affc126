//! How text looks and where it goes.

mod buffer;
mod wrap;

pub use self::buffer::TextBuffer;
use crate::{Color, Font, Size};

/// Which part of a line of text is at the `x` given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// The pen starts at `x`.
    #[default]
    Left,
    /// The pen starts at `x - width / 2`, with the half rounded down.
    Center,
    /// The pen starts at `x - width`.
    Right,
}

/// A font, a colour, an alignment and a scale.
///
/// ```
/// use gx::{Align, Color, Font, TextStyle};
///
/// const TITLE: TextStyle = TextStyle::new(Color::YELLOW).font(Font::BOLD).align(Align::Center).scale(2);
/// assert_eq!(TITLE.measure("Game\nOver").height, 4 * Font::BOLD.line_height());
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TextStyle<'a> {
    pub(crate) font: &'a Font<'a>,
    pub(crate) color: Color,
    pub(crate) align: Align,
    pub(crate) scale: u8,
}

impl<'a> TextStyle<'a> {
    /// Left-aligned text in [`Font::REGULAR`].
    #[inline]
    pub const fn new(color: Color) -> Self {
        Self { font: Font::REGULAR, color, align: Align::Left, scale: 1 }
    }

    /// The same in another font.
    #[inline]
    pub const fn font(self, font: &'a Font<'a>) -> Self {
        Self { font, ..self }
    }

    /// The same in another colour.
    #[inline]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same with another alignment.
    #[inline]
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same with each of the font's pixels drawn as a square of `scale` a side. 0 acts as 1.
    #[inline]
    pub const fn scale(self, scale: u8) -> Self {
        Self { scale: if scale == 0 { 1 } else { scale }, ..self }
    }

    /// Which part of a line is at the `x` given.
    pub const fn alignment(&self) -> Align {
        self.align
    }

    /// The width of the widest line of `text`, and the height of all its lines.
    pub fn measure(&self, text: &str) -> Size {
        lines(text).fold(Size::default(), |size, line| {
            Size::new(size.width.max(self.width(line)), size.height.saturating_add(self.line_height()))
        })
    }

    #[inline]
    pub(crate) fn width(&self, line: &str) -> i32 {
        self.font.width(line).saturating_mul(self.scale.into())
    }

    #[inline]
    pub(crate) fn line_height(&self) -> i32 {
        self.font.line_height() * i32::from(self.scale)
    }
}

/// Splits at each `\n`. Lines are short, and `split` takes longer to set up than this takes to finish.
#[inline]
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == b'\n').unwrap_or(text.len());
        rest = text.get(end + 1..);
        text.get(..end)
    })
}
