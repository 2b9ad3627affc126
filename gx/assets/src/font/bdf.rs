//! BDF bitmap fonts.

use std::collections::BTreeMap;

use bdf2::{BoundingBox, Entry, Property, Reader};

use super::{Face, Glyph};

/// The decoder holds a row of a glyph in 64 bits.
const MAX_GLYPH_WIDTH: u32 = 64;
const MAX_GLYPH_HEIGHT: u32 = 128;

/// The statements that decide pixels. Editors disagree on the syntax of the others.
const STATEMENTS: [&str; 7] =
    ["FONTBOUNDINGBOX", "FONT_ASCENT", "FONT_DESCENT", "STARTCHAR", "ENCODING", "DWIDTH", "BBX"];

pub(crate) fn decode(text: &str) -> Result<Face, String> {
    if !text.lines().any(|line| line.trim_start().starts_with("STARTFONT")) {
        return Err("this is not a BDF font: it has no STARTFONT line".to_owned());
    }
    let text: String = text.lines().map(|line| tidy(line) + "\n").collect();
    let mut reader = Reader::from(text.as_bytes());
    let mut font = Progress::default();
    loop {
        match reader.entry() {
            Ok(Entry::EndFont) => return Ok(font.finish()),
            Ok(entry) => font.take(entry)?,
            // `ENCODING -1` marks a glyph that belongs to no character.
            Err(bdf2::Error::InvalidCodepoint { .. }) => {}
            Err(bdf2::Error::End) => return Err("the font is cut short: it has no ENDFONT line".to_owned()),
            Err(error) => return Err(format!("the font is damaged: {error}")),
        }
    }
}

/// Puts single spaces between words, and blanks a line that does not matter, so that line numbers stay.
fn tidy(line: &str) -> String {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => word.to_owned(),
        [keyword, ref values @ ..] if STATEMENTS.contains(&keyword) => {
            format!("{keyword} {}", values.join(" ").replace('"', ""))
        }
        _ => String::new(),
    }
}

/// What the statements so far have said.
#[derive(Default)]
struct Progress {
    ascent: Option<i32>,
    descent: Option<i32>,
    font_box: BoundingBox,
    font_advance: Option<u32>,
    current: Option<Character>,
    glyphs: BTreeMap<char, Glyph>,
}

/// The statements since `STARTCHAR`.
#[derive(Default)]
struct Character {
    code: Option<char>,
    advance: Option<u32>,
    bounds: Option<BoundingBox>,
}

impl Progress {
    fn take(&mut self, entry: Entry) -> Result<(), String> {
        match (entry, &mut self.current) {
            (Entry::Property(name, Property::Integer(value)), _) => match name.as_str() {
                "FONT_ASCENT" => self.ascent = Some(saturate(value)),
                "FONT_DESCENT" => self.descent = Some(saturate(value)),
                _ => {}
            },
            (Entry::FontBoundingBox(bounds), _) => self.font_box = bounds,
            (Entry::StartChar(_), _) => self.current = Some(Character::default()),
            (Entry::DeviceWidth(advance, _), None) => self.font_advance = Some(advance),
            (Entry::DeviceWidth(advance, _), Some(current)) => current.advance = Some(advance),
            (Entry::Encoding(code), Some(current)) => current.code = Some(code),
            (Entry::BoundingBox(bounds), Some(current)) => current.bounds = Some(bounds),
            (Entry::BoundingBox(_) | Entry::Bitmap(_), None) => {
                return Err("the font is damaged: a glyph has no STARTCHAR line".to_owned());
            }
            (Entry::Bitmap(bitmap), Some(_)) => self.add(&bitmap),
            _ => {}
        }
        // The next statement may be a bitmap of either size.
        let glyph_box = self.current.as_ref().and_then(|current| current.bounds);
        glyph_box.into_iter().chain([self.font_box]).try_for_each(check_size)
    }

    fn add(&mut self, bitmap: &bdf2::Bitmap) {
        let Some(Character { code: Some(code), advance, bounds }) = self.current.take() else { return };
        let bounds = bounds.unwrap_or(self.font_box);
        let (width, height) = (bitmap.width(), bitmap.height());
        let glyph = Glyph {
            advance: saturate(advance.or(self.font_advance).unwrap_or(width).into()),
            left: bounds.x,
            rise: bounds.y.saturating_add_unsigned(height),
            width: width as usize,
            pixels: (0..height).flat_map(|y| (0..width).map(move |x| bitmap.get(x, y))).collect(),
        };
        self.glyphs.entry(code).or_insert(glyph);
    }

    fn finish(self) -> Face {
        let BoundingBox { y, height, .. } = self.font_box;
        let ascent = self.ascent.unwrap_or(y.saturating_add_unsigned(height));
        Face { ascent, descent: self.descent.unwrap_or(y.saturating_neg()), glyphs: self.glyphs }
    }
}

fn check_size(BoundingBox { width, height, .. }: BoundingBox) -> Result<(), String> {
    if width > MAX_GLYPH_WIDTH || height > MAX_GLYPH_HEIGHT {
        let limit = format!("{MAX_GLYPH_WIDTH}x{MAX_GLYPH_HEIGHT}");
        return Err(format!("a glyph of {width}x{height} pixels is past the limit of {limit}"));
    }
    Ok(())
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
