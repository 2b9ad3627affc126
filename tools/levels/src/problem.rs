//! Errors and warnings, and the wording they share.

use std::fmt;
use std::path::{Path, PathBuf};

/// Warnings kept for one file. One more line counts the rest.
const MAX_WARNINGS: usize = 100;
/// Characters of a user's text that a message repeats.
const MAX_QUOTE_CHARS: usize = 60;

/// Something wrong with a level, shown as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) file: PathBuf,
    fault: Fault,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.fault.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.fault.cause)
    }
}

impl std::error::Error for Problem {}

/// A [`Problem`] that has yet to be given its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(crate) fn whole_file(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn in_file(self, file: &Path) -> Problem {
        Problem { file: file.to_owned(), fault: self }
    }
}

/// The warnings about one file.
#[derive(Default)]
pub(crate) struct Warnings {
    kept: Vec<Fault>,
    left_out: usize,
}

impl Warnings {
    pub(crate) fn add(&mut self, line: usize, cause: String) {
        if self.kept.len() < MAX_WARNINGS {
            self.kept.push(Fault::at(line, cause));
        } else {
            self.left_out += 1;
        }
    }

    /// The warnings in line order.
    pub(crate) fn in_file(mut self, file: &Path) -> Vec<Problem> {
        self.kept.sort_by_key(|fault| fault.line);
        if self.left_out > 0 {
            self.kept.push(Fault::whole_file(format!("and {}", count(self.left_out, "more warning"))));
        }
        self.kept.into_iter().map(|fault| fault.in_file(file)).collect()
    }
}

/// A user's text as a message repeats it: short, on one line, and harmless to a terminal.
pub(crate) fn quote(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(MAX_QUOTE_CHARS).collect();
    let ellipsis = if chars.next().is_some() { "..." } else { "" };
    format!("`{start}{ellipsis}`")
}

/// "1 image", "4 images".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_EDITS: usize = 2;
    const MIN_CHARS: usize = 3;
    candidates
        .into_iter()
        .filter(|name| name.len() >= MIN_CHARS && name.len().abs_diff(typed.len()) <= MAX_EDITS)
        .map(|name| (strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase()), name))
        .filter(|&(edits, _)| edits <= MAX_EDITS)
        .min()
        .map(|(_, name)| name)
}

/// The end of a message that offers the [`closest`] candidate, or nothing.
pub(crate) fn suggestion<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(typed, candidates).map_or_else(String::new, |name| format!(" (did you mean {}?)", quote(name)))
}
