//! Text that is wrapped to a box and aligned in it.

use gx::{Align, GXGraphics, Rect, Size, TextStyle};

/// Where a [`Paragraph`] stands in a box that is not its own height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Middle,
    /// At the bottom.
    Bottom,
}

/// Text that is broken into lines by [`TextStyle::wrap`], and placed across its box by the style's [`Align`].
///
/// ```
/// use gx::{Align, Color, GXGraphics, Rect, TextStyle};
/// use gx_engine::{Paragraph, VerticalAlign};
///
/// const STYLE: TextStyle = TextStyle::new(Color::WHITE).align(Align::Center);
/// const STORY: Paragraph = Paragraph::new("The lamp has gone out, and the night is long.", STYLE);
///
/// fn draw(g: &mut dyn GXGraphics) {
///     STORY.vertical(VerticalAlign::Middle).draw(g, Rect::new(20, 20, 100, 80));
/// }
/// assert!(STORY.measure(100).height > STORY.measure(240).height);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Paragraph<'a> {
    text: &'a str,
    style: TextStyle<'a>,
    vertical: VerticalAlign,
    spacing: i32,
}

impl<'a> Paragraph<'a> {
    /// `text` at the top of its box, with no room between its lines.
    pub const fn new(text: &'a str, style: TextStyle<'a>) -> Self {
        Self { text, style, vertical: VerticalAlign::Top, spacing: 0 }
    }

    /// The same at another height in its box.
    pub const fn vertical(self, vertical: VerticalAlign) -> Self {
        Self { vertical, ..self }
    }

    /// The same with `spacing` more pixels between its lines.
    pub const fn spacing(self, spacing: i32) -> Self {
        Self { spacing, ..self }
    }

    /// The size that it takes in a box `width` wide.
    pub fn measure(&self, width: i32) -> Size {
        let first = Size::new(0, self.spacing.saturating_neg());
        self.style.wrap(self.text, width).fold(first, |size, line| {
            Size::new(
                size.width.max(self.style.measure(line).width),
                size.height.saturating_add(self.pitch()),
            )
        })
    }

    /// Paints it in `area`, and cuts off what does not fit.
    pub fn draw(&self, g: &mut dyn GXGraphics, area: Rect) {
        if !g.is_visible(area) {
            return;
        }
        let x = match self.style.alignment() {
            Align::Center => area.center().x,
            Align::Right => area.right(),
            _ => area.x,
        };
        let spare = || area.height.saturating_sub(self.measure(area.width).height);
        let mut y = area.y.saturating_add(match self.vertical {
            VerticalAlign::Top => 0,
            VerticalAlign::Middle => spare() / 2,
            VerticalAlign::Bottom => spare(),
        });
        // Slanted letters may reach a little outside a line, so the sides are left open.
        let rows = Rect { y: area.y, height: area.height, ..g.clip() };
        let mut g = g.clipped(rows);
        let last_top = g.clip().bottom().saturating_add(self.line_height());
        for line in self.style.wrap(self.text, area.width) {
            if y >= last_top && self.pitch() >= 0 {
                break;
            }
            g.draw_text(line, x, y, &self.style);
            y = y.saturating_add(self.pitch());
        }
    }

    fn line_height(&self) -> i32 {
        self.style.measure("").height
    }

    fn pitch(&self) -> i32 {
        self.line_height().saturating_add(self.spacing)
    }
}
