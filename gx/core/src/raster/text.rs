//! Lays text out as clipped glyphs.

use super::{Kind, offer};
use crate::backend::Fill;
use crate::font::Letter;
use crate::{Align, Color, Font, GXGraphics, Point, Rect, TextStyle};

/// One line of text at the font's own size, in screen coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub(crate) line: &'a str,
    pub(crate) pen: Point,
    pub(crate) font: &'a Font<'a>,
    pub(crate) color: Color,
    /// The clip, narrowed to where the line's ink can be.
    pub(crate) area: Rect,
}

/// The visible part of one character, in screen coordinates.
#[derive(Clone, Copy)]
pub struct Glyph<'a> {
    pub(crate) area: Rect,
    /// Where the letter's picture has its top-left corner.
    pub(crate) corner: Point,
    pub(crate) letter: Letter<'a>,
}

impl<'a> Text<'a> {
    /// The colour.
    #[inline]
    pub const fn color(&self) -> Color {
        self.color
    }

    /// The glyphs that are at least partly inside the clip.
    #[inline]
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph<'a>> + use<'a> {
        let clip = self.area;
        self.letters(1).filter_map(move |(corner, letter)| {
            let area = Rect::new(corner.x, corner.y, letter.width, letter.height).intersection(clip);
            (!area.is_empty()).then_some(Glyph { area, corner, letter })
        })
    }

    /// Each letter, with the corner of its picture.
    #[inline]
    fn letters(&self, scale: i32) -> impl Iterator<Item = (Point, Letter<'a>)> + use<'a> {
        let Self { line, mut pen, font, .. } = *self;
        line.chars().map(move |code| {
            let letter = font.letter(code);
            let corner = pen.translate(letter.left * scale, letter.top * scale);
            pen = pen.translate(letter.advance * scale, 0);
            (corner, letter)
        })
    }
}

impl Glyph<'_> {
    /// A rectangle around its visible ink: not empty, and inside the clip.
    #[inline]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// Gives its visible ink as rectangles one row high.
    #[inline]
    pub fn for_each_run(&self, mut write: impl FnMut(Rect)) {
        let right = self.area.right();
        for y in self.area.y..self.area.bottom() {
            let mut start = self.area.x;
            for x in self.area.x..=right {
                if x == right || !self.letter.is_inked(x - self.corner.x, y - self.corner.y) {
                    if start < x {
                        write(Rect::new(start, y, x - start, 1));
                    }
                    start = x + 1;
                }
            }
        }
    }
}

#[inline]
pub(crate) fn text<G: GXGraphics + ?Sized>(g: &mut G, text: &str, at: Point, style: &TextStyle<'_>) {
    let (mut at, clip) = (g.view().place(at), g.view().clip());
    let (header, scale) = (&style.font.header, i32::from(style.scale));
    for line in text.split('\n') {
        let top = at.y.saturating_sub(i32::from(header.above) * scale);
        let bottom = at.y.saturating_add(i32::from(header.below) * scale);
        if top >= clip.bottom() {
            return;
        }
        if bottom > clip.y {
            let width = style.width(line);
            let x = at.x.saturating_sub(match style.align {
                Align::Left => 0,
                Align::Center => width / 2,
                Align::Right => width,
            });
            let left = x.saturating_sub(i32::from(header.left) * scale);
            let right = x.saturating_add(width).saturating_add(i32::from(header.right) * scale);
            let (pen, area) = (Point::new(x, at.y), clip.within(left, top, right, bottom));
            if offer(g, area, Kind::Text, (pen, header.id, style.color, style.scale, line)) {
                let text = Text { line, pen, font: style.font, color: style.color, area };
                if scale == 1 { g.write_text(&text) } else { write_scaled(g, &text, scale) }
            }
        }
        at = at.translate(0, style.line_height());
    }
}

fn write_scaled<G: GXGraphics + ?Sized>(g: &mut G, text: &Text<'_>, scale: i32) {
    let enlarge =
        |rect: Rect| Rect::new(rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale);
    for (corner, letter) in text.letters(scale) {
        let whole = Rect::new(0, 0, letter.width, letter.height);
        let visible = |rect| enlarge(rect).translate(corner.x, corner.y).intersection(text.area);
        if visible(whole).is_empty() {
            continue;
        }
        Glyph { area: whole, corner: Point::default(), letter }.for_each_run(|run| {
            let area = visible(run);
            if !area.is_empty() {
                g.write_fill(&Fill::solid(area, text.color));
            }
        });
    }
}
