//! The small words of a `.song` file: numbers, lengths and pitches.

use std::ops::RangeInclusive;

/// Semitones above C, for the letters A to G.
const LETTER_SEMITONES: [i32; 7] = [9, 11, 0, 2, 4, 5, 7];
const A4_HZ: f64 = 440.0;
const A4_SEMITONES: i32 = 4 * 12 + 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Length {
    Steps(f64),
    Milliseconds(f64),
}

/// Reads a decimal number within `range`, with or without its `unit` after it.
pub(super) fn number(word: &str, what: &str, range: RangeInclusive<f64>, unit: &str) -> Result<f64, String> {
    let value = decimal(word.strip_suffix(unit).unwrap_or(word)).filter(|value| range.contains(value));
    let found = if word.is_empty() { "is missing".to_owned() } else { format!("is {}", quote(word)) };
    value.ok_or_else(|| format!("{what} {found}: give a number from {} to {}", range.start(), range.end()))
}

/// Reads `2`, `0.5`, `4/3` or `80ms`.
pub(super) fn length(word: &str) -> Result<Length, String> {
    let positive = |text| decimal(text).filter(|&value| value > 0.0);
    let length = match (word.strip_suffix("ms"), word.split_once('/')) {
        (Some(milliseconds), _) => positive(milliseconds).map(Length::Milliseconds),
        (_, Some((above, below))) => positive(above).zip(positive(below)).map(|(a, b)| Length::Steps(a / b)),
        _ => positive(word).map(Length::Steps),
    };
    length.ok_or_else(|| format!("{} is not a length such as 2, 0.5, 4/3 or 80ms", quote(word)))
}

/// Reads `c4`, `f#5`, `bb2` or `440hz` as `log2(hertz)`.
pub(super) fn pitch(word: &str) -> Option<f64> {
    if let Some(hertz) = word.strip_suffix("hz") {
        return decimal(hertz).map(libm::log2);
    }
    let (letter, accidental, octave) = match Vec::from_iter(word.chars())[..] {
        [letter, octave] => (letter, 0, octave),
        [letter, '#' | '♯', octave] => (letter, 1, octave),
        [letter, 'b' | '♭', octave] => (letter, -1, octave),
        _ => return None,
    };
    let natural = LETTER_SEMITONES["abcdefg".find(letter)?];
    let semitones = octave.to_digit(10)? as i32 * 12 + natural + accidental;
    Some(libm::log2(A4_HZ) + f64::from(semitones - A4_SEMITONES) / 12.0)
}

/// A word for a message: in quotes, with control characters escaped, and cut if it is long.
pub(super) fn quote(word: &str) -> String {
    const SHOWN: usize = 24;
    let shown = String::from_iter(word.chars().take(SHOWN));
    format!("`{}{}`", shown.escape_debug(), if shown.len() < word.len() { "…" } else { "" })
}

fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}
