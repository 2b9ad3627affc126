//! Text in a font that is kerned or smoothed. It comes down to jobs that every backend already takes.

use super::Text;
use super::text::write_plain;
use crate::backend::{Fill, Mix, Span};
use crate::font::Letter;
use crate::{GXGraphics, Point};

/// The most pixels of a glyph's row that go in one span.
const CHUNK: usize = 32;

/// Cuts the line at each kerned pair, and writes the pieces.
#[inline(never)]
pub(super) fn write<G: GXGraphics + ?Sized>(g: &mut G, text: &Text<'_>, scale: i32) {
    let (font, line) = (text.font, text.line);
    let (mut start, mut start_x) = (0, text.pen.x);
    let (mut pen, mut previous) = (start_x, None);
    for (at, code) in line.char_indices() {
        let shift = previous.map_or(0, |previous| font.kerning(previous, code));
        if shift != 0 {
            write_piece(g, text, &line[start..at], start_x, pen, scale);
            pen = pen.saturating_add(shift * scale);
            (start, start_x) = (at, pen);
        }
        pen = pen.saturating_add(font.letter(code).advance * scale);
        previous = Some(code);
    }
    write_piece(g, text, &line[start..], start_x, pen, scale);
}

/// Writes part of a line, over which the pen goes from `from` to `to` with no kerning.
fn write_piece<G: GXGraphics + ?Sized>(
    g: &mut G,
    text: &Text<'_>,
    line: &str,
    from: i32,
    to: i32,
    scale: i32,
) {
    let header = &text.font.header;
    let left = from.saturating_sub(i32::from(header.left) * scale);
    let right = to.saturating_add(i32::from(header.right) * scale);
    let area = text.area.within(left, text.area.y, right, text.area.bottom());
    if area.is_empty() {
        return;
    }
    let piece = Text { line, pen: Point::new(from, text.pen.y), area, ..*text };
    if !header.is_smooth {
        return write_plain(g, &piece, scale);
    }
    for (corner, letter) in piece.letters(scale) {
        if scale == 1 {
            write_shades(g, &piece, corner, &letter);
        } else {
            write_scaled_shades(g, &piece, corner, &letter, scale);
        }
    }
}

/// Gives each visible row as a span of one colour, with the shades as its alpha.
fn write_shades<G: GXGraphics + ?Sized>(g: &mut G, text: &Text<'_>, corner: Point, letter: &Letter<'_>) {
    let area = text.area.within(corner.x, corner.y, corner.x + letter.width, corner.y + letter.height);
    if area.is_empty() {
        return;
    }
    let (colors, mut alpha) = ([text.color.0; CHUNK], [0; CHUNK]);
    for y in area.y..area.bottom() {
        for x in (area.x..area.right()).step_by(CHUNK) {
            let row = &mut alpha[..CHUNK.min((area.right() - x) as usize)];
            for (opacity, column) in row.iter_mut().zip(x - corner.x..) {
                *opacity = letter.opacity(column, y - corner.y);
            }
            let is_inked = |&opacity: &u8| opacity != 0;
            if let (Some(first), Some(last)) = (row.iter().position(is_inked), row.iter().rposition(is_inked))
            {
                let (colors, alpha) = (&colors[first..=last], Some(&row[first..=last]));
                g.write_span(&Span { x: x + first as i32, y, colors, alpha, mix: Mix::COPY, blend: None });
            }
        }
    }
}

/// Gives each visible pixel of the letter as a square.
fn write_scaled_shades<G: GXGraphics + ?Sized>(
    g: &mut G,
    text: &Text<'_>,
    corner: Point,
    letter: &Letter<'_>,
    scale: i32,
) {
    let visible = |x: i32, y: i32, width: i32| {
        let (left, top) = (corner.x + x * scale, corner.y + y * scale);
        text.area.within(left, top, left + width * scale, top + scale)
    };
    for y in (0..letter.height).filter(|&y| !visible(0, y, letter.width).is_empty()) {
        for x in 0..letter.width {
            let (area, opacity) = (visible(x, y, 1), letter.opacity(x, y));
            if opacity != 0 && !area.is_empty() {
                g.write_fill(&Fill { area, color: text.color, opacity });
            }
        }
    }
}
