//! Breaks text into lines of a given width.

use core::iter;

use super::TextStyle;

impl<'a> TextStyle<'a> {
    /// The lines of `text` when none may be wider than `width`. It does not allocate.
    ///
    /// A line ends at each `\n`, or else at the last place that fits: at spaces, or after a `-`, `/` or `\` inside a
    /// word. A word that is too wide by itself is broken anywhere, and a character that is too wide gets a line of
    /// its own. Spaces at the end of a line are dropped, and U+00A0 is a space at which no line ends.
    ///
    /// ```
    /// use gx::{Color, TextStyle};
    ///
    /// let style = TextStyle::new(Color::WHITE);
    /// let width = style.measure("Take the well-").width;
    /// assert!(style.wrap("Take the well-worn path\r\nhome", width).eq(["Take the well-", "worn path", "home"]));
    /// ```
    pub fn wrap<'t>(&self, text: &'t str, width: i32) -> impl Iterator<Item = &'t str> + Clone + use<'a, 't> {
        let (style, mut unread) = (*self, Some(text));
        iter::from_fn(move || {
            let line;
            (line, unread) = style.first_line(unread?, width);
            Some(line.trim_end_matches(is_gap))
        })
    }

    /// One line, and what follows it.
    fn first_line<'t>(&self, text: &'t str, width: i32) -> (&'t str, Option<&'t str>) {
        let (mut pen, mut last_break) = (0i32, None);
        // The last two characters, newest first.
        let (mut behind, mut has_word) = (['\n'; 2], false);
        for (at, code) in text.char_indices() {
            if code == '\n' {
                return (&text[..at], Some(&text[at + 1..]));
            }
            let advance = self.font.letter(code).advance;
            let next_pen =
                pen.saturating_add((advance + self.font.kerning(behind[0], code)) * i32::from(self.scale));
            if advance != 0 && !is_gap(code) {
                let follows_joint = matches!(behind[0], '-' | '/' | '\\') && behind[1].is_alphanumeric();
                if has_word && (is_gap(behind[0]) || follows_joint) {
                    last_break = Some(at);
                }
                if next_pen > width && pen > 0 {
                    let (line, rest) = text.split_at(last_break.unwrap_or(at));
                    return (line, Some(rest));
                }
                has_word = true;
            }
            (pen, behind) = (next_pen, [code, behind[0]]);
        }
        (text, None)
    }
}

/// What may part two words.
fn is_gap(code: char) -> bool {
    matches!(code, ' ' | '\t' | '\r' | '\u{200B}' | '\u{3000}' | '\u{FEFF}')
}

#[cfg(test)]
mod tests {
    use alloc::string::String;
    use alloc::vec::Vec;

    use super::*;
    use crate::{Color, Random};

    const STYLE: TextStyle = TextStyle::new(Color::WHITE);

    fn lines<'t>(text: &'t str, widest: &str) -> Vec<&'t str> {
        STYLE.wrap(text, STYLE.measure(widest).width).collect()
    }

    #[test]
    fn lines_break_between_words_and_long_words_anywhere() {
        assert_eq!(lines("11   22222\n\n33333333", "000000"), ["11", "22222", "", "333333", "33"]);
        assert_eq!(lines("  11 22\r\n", "000000"), ["  11 22", ""]);
        assert_eq!(lines("111/222/3333", "00000000"), ["111/222/", "3333"]);
        assert_eq!(lines("1111 -5555", "0000000"), ["1111", "-5555"]);
        assert_eq!(lines("11 22\u{A0}333", "000000"), ["11", "22\u{A0}333"]);
        assert_eq!(lines("\u{FEFF}é€", ""), ["\u{FEFF}é", "€"]);
        assert_eq!(lines("", "0"), [""]);
    }

    #[test]
    fn every_line_fits_and_only_gaps_are_lost() {
        let mut random = Random::new(5);
        let letters = ['W', 'i', 'é', '-', '/', ' ', ' ', '\t', '\r', '\n', '\u{FEFF}'];
        let ink = |text: &str| {
            String::from_iter(text.chars().filter(|&code| !code.is_whitespace() && code != '\u{FEFF}'))
        };
        for _ in 0..500 {
            let text = String::from_iter((0..40).map(|_| letters[random.range(0..11) as usize]));
            let (style, width) = (STYLE.scale(random.range(1..3) as u8), random.range(24..120));
            let lines = Vec::from_iter(style.wrap(&text, width));
            assert!(lines.iter().all(|line| style.measure(line).width <= width), "{text:?} in {width}");
            assert_eq!(ink(&lines.concat()), ink(&text));
        }
    }
}
