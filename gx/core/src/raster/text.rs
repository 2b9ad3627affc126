//! Lays text out as clipped glyphs.

use core::ops::Range;

use super::{Kind, fine_text, offer};
use crate::backend::{Fill, View};
use crate::font::{BAND_ROWS, Letter, band_of};
use crate::{Align, Color, Font, GXGraphics, Point, Rect, TextStyle};

/// The columns in a [`Stencil`].
pub(crate) const STENCIL_WIDTH: i32 = 256;
/// The columns that are copied into a stencil at once.
const BLOCK: usize = 16;

/// From `BLOCK - n` on, a block whose first `n` words are all ones.
static MASKS: [u16; 2 * BLOCK] = bytemuck::must_cast([[u16::MAX; BLOCK], [0; BLOCK]]);

/// The ink of some columns of text, with room for a block to run over the end.
pub(crate) type Stencil = [u16; STENCIL_WIDTH as usize + BLOCK];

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
            let (right, bottom) = (corner.x + letter.width, corner.y + letter.height);
            let area = clip.within(corner.x, corner.y, right, bottom);
            (!area.is_empty()).then_some(Glyph { area, corner, letter })
        })
    }

    /// The font's bands that the area reaches.
    #[inline]
    pub(crate) fn bands(&self) -> Range<i32> {
        band_of(self.area.y - self.pen.y)..band_of(self.area.bottom() - 1 - self.pen.y) + 1
    }

    #[inline]
    pub(crate) fn band_top(&self, band: i32) -> i32 {
        self.pen.y + band * BAND_ROWS
    }

    /// Puts the ink of a band in a blank stencil, as a word for each of [`STENCIL_WIDTH`] columns from `left`.
    #[inline(always)]
    pub(crate) fn cut_stencil(&self, band: i32, left: i32, stencil: &mut Stencil) {
        let font = *self.font;
        // In 64 bits nothing here can overflow.
        let (mut pen, mut blank_from) = (i64::from(self.pen.x) - i64::from(left), 0);
        for code in self.line.chars() {
            let letter = font.letter(code);
            let (x, width) = (pen + i64::from(letter.left), i64::from(letter.width));
            pen += i64::from(letter.advance);
            let Some(columns) = letter.band(band) else { continue };
            match columns.first_chunk::<BLOCK>() {
                // Usually no ink is in the way, so a whole block can be stored without reading it.
                Some(block) if (blank_from..STENCIL_WIDTH.into()).contains(&x) && width <= BLOCK as i64 => {
                    let mask: [u16; BLOCK] =
                        *MASKS[BLOCK - width as usize..].first_chunk().expect("it is twice a block");
                    let ink: [u16; BLOCK] = core::array::from_fn(|lane| block[lane] & mask[lane]);
                    stencil[x as usize..][..BLOCK].copy_from_slice(&ink);
                }
                _ => merge(stencil, x, &columns[..width as usize]),
            }
            blank_from = blank_from.max(x + width);
        }
    }

    /// Each letter that starts before the area's right, with the corner of its picture.
    #[inline(always)]
    pub(super) fn letters(&self, scale: i32) -> impl Iterator<Item = (Point, Letter<'a>)> + use<'a> {
        let Self { line, mut pen, font, area, .. } = *self;
        let last_pen = area.right().saturating_add(i32::from(font.header.left) * scale);
        line.chars().map_while(
            #[inline(always)]
            move |code| {
                if pen.x >= last_pen {
                    return None;
                }
                let letter = font.letter(code);
                let corner =
                    Point::new(pen.x.saturating_add(letter.left * scale), pen.y + letter.top * scale);
                pen.x += letter.advance * scale;
                Some((corner, letter))
            },
        )
    }
}

/// Adds those of `columns`, placed from `x`, that fall on the stencil.
#[cold]
fn merge(stencil: &mut Stencil, x: i64, columns: &[u16]) {
    for at in x.max(0)..(x + columns.len() as i64).min(STENCIL_WIDTH.into()) {
        stencil[at as usize] |= columns[(at - x) as usize];
    }
}

impl Glyph<'_> {
    /// A rectangle around its visible ink: not empty, and inside the clip.
    #[inline]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// Gives each visible band: its first visible row, its visible columns, and the shift and then the mask that
    /// leave a column's visible bits.
    #[inline]
    pub(crate) fn for_each_band(&self, mut write: impl FnMut(i32, &[u16], u32, u32)) {
        let (mut y, bottom) = (self.area.y, self.area.y + self.area.height);
        while y < bottom {
            let row = y - self.corner.y + self.letter.top;
            let shift = row.rem_euclid(BAND_ROWS);
            let height = (BAND_ROWS - shift).min(bottom - y);
            if let Some(columns) = self.letter.band(band_of(row)) {
                let columns = &columns[(self.area.x - self.corner.x) as usize..][..self.area.width as usize];
                write(y, columns, shift as u32, (1 << height) - 1);
            }
            y += height;
        }
    }

    /// Gives each pixel of its visible ink.
    #[inline]
    pub fn for_each_point(&self, mut write: impl FnMut(Point)) {
        self.for_each_band(|top, columns, shift, mask| {
            for (&column, x) in columns.iter().zip(self.area.x..) {
                let mut ink = u32::from(column) >> shift & mask;
                while ink != 0 {
                    write(Point::new(x, top + ink.trailing_zeros() as i32));
                    ink &= ink - 1;
                }
            }
        });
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

/// Whether no text that starts at `y` can show, so that it need not be formatted.
#[inline]
pub(crate) fn is_text_below_clip(view: &View, y: i32, style: &TextStyle<'_>) -> bool {
    let above = i32::from(style.font.header.above) * i32::from(style.scale);
    view.place(Point::new(0, y)).y.saturating_sub(above) >= view.clip().bottom()
}

#[inline]
pub(crate) fn text<G: GXGraphics + ?Sized>(g: &mut G, text: &str, at: Point, style: &TextStyle<'_>) {
    let (mut at, clip) = (g.view().place(at), g.view().clip());
    let (header, scale) = (&style.font.header, i32::from(style.scale));
    for line in crate::text::lines(text) {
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
                if style.font.is_plain() {
                    write_plain(g, &text, scale)
                } else {
                    fine_text::write(g, &text, scale)
                }
            }
        }
        at = at.translate(0, style.line_height());
    }
}

/// Writes a line of 1-bit glyphs, with no kerning.
#[inline(always)]
pub(super) fn write_plain<G: GXGraphics + ?Sized>(g: &mut G, text: &Text<'_>, scale: i32) {
    if scale == 1 { g.write_text(text) } else { write_scaled(g, text, scale) }
}

/// Draws each upright stroke of each letter as one rectangle.
#[inline(never)]
fn write_scaled<G: GXGraphics + ?Sized>(g: &mut G, text: &Text<'_>, scale: i32) {
    for (corner, letter) in text.letters(scale) {
        let visible = |x: i32, y: i32, width: i32, height: i32| {
            let (left, top) = (corner.x + x * scale, corner.y + y * scale);
            text.area.within(left, top, left + width * scale, top + height * scale)
        };
        if visible(0, 0, letter.width, letter.height).is_empty() {
            continue;
        }
        let whole = Rect::new(0, 0, letter.width, letter.height);
        Glyph { area: whole, corner: Point::default(), letter }.for_each_band(|top, columns, shift, _| {
            for (&column, x) in columns.iter().zip(0..) {
                let (mut ink, mut y) = (u32::from(column) >> shift, top);
                while ink != 0 {
                    let start = y;
                    while ink & 1 != 0 {
                        (ink, y) = (ink >> 1, y + 1);
                    }
                    if start < y {
                        let area = visible(x, start, 1, y - start);
                        if !area.is_empty() {
                            g.write_fill(&Fill::solid(area, text.color));
                        }
                    }
                    (ink, y) = (ink >> 1, y + 1);
                }
            }
        });
    }
}
