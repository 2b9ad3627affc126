//! Text, by the docs of `draw_text`, `Align` and `TextStyle`.

use gx::{Align, Font};

use super::shapes::Xy;
use crate::fixtures::{Face, ODD_GLYPHS, ODD_LINE_HEIGHT, OddGlyph};
use crate::op::Style;

/// A character, and where the pen was for it.
pub(super) struct Letter {
    code: char,
    pen: Xy,
    style: Style,
}

fn built_in(face: Face) -> Option<&'static Font<'static>> {
    match face {
        Face::Regular => Some(Font::REGULAR),
        Face::Bold => Some(Font::BOLD),
        Face::Odd => None,
    }
}

fn odd_glyph(code: char) -> &'static OddGlyph {
    ODD_GLYPHS.iter().find(|glyph| glyph.code == code).unwrap_or(&ODD_GLYPHS[0])
}

fn scale(style: Style) -> i128 {
    style.scale.max(1).into()
}

fn advance(code: char, style: Style) -> i128 {
    let own = |font: &Font<'_>| font.width(&code.to_string());
    i128::from(built_in(style.face).map_or(odd_glyph(code).advance.into(), own)) * scale(style)
}

fn width(line: &str, style: Style) -> i128 {
    line.chars().map(|code| advance(code, style)).sum()
}

fn line_height(style: Style) -> i128 {
    i128::from(built_in(style.face).map_or(ODD_LINE_HEIGHT.into(), Font::line_height)) * scale(style)
}

pub(super) fn measure(text: &str, style: Style) -> (i128, i128) {
    let widest = text.split('\n').map(|line| width(line, style)).max().unwrap_or(0);
    (widest, text.split('\n').count() as i128 * line_height(style))
}

pub(super) fn lay_out(text: &str, (x, y): Xy, style: Style) -> Vec<Letter> {
    let mut letters = Vec::new();
    for (line, number) in text.split('\n').zip(0..) {
        let mut pen = match style.align {
            Align::Center => x - width(line, style) / 2,
            Align::Right => x - width(line, style),
            _ => x,
        };
        for code in line.chars() {
            letters.push(Letter { code, pen: (pen, y + number * line_height(style)), style });
            pen += advance(code, style);
        }
    }
    letters
}

impl Letter {
    pub(super) fn inks(&self, at: Xy) -> bool {
        let unscaled = |distance: i128| i16::try_from(distance.div_euclid(scale(self.style))).map(i32::from);
        let (Ok(x), Ok(y)) = (unscaled(at.0 - self.pen.0), unscaled(at.1 - self.pen.1)) else { return false };
        if let Some(font) = built_in(self.style.face) {
            return font.is_inked(self.code, x, y);
        }
        let glyph = odd_glyph(self.code);
        let (u, v) = (x - i32::from(glyph.left), y - i32::from(glyph.top));
        (0..glyph.width.into()).contains(&u) && (0..glyph.height.into()).contains(&v) && glyph.ink(u, v)
    }
}
