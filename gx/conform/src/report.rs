//! What the kit found, as text and as pictures.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use gx::{Color, Point, Size, Surface};
use image::{Rgb, RgbImage};

use crate::op::Frame;

/// The failures that a report prints and draws. One fault usually fails many cases.
const SHOWN_FAILURES: usize = 5;
/// Small screens are enlarged to about this many pixels across.
const IMAGE_SIDE: i32 = 320;
const MAX_FILE_NAME_BYTES: usize = 100;

/// How one backend did. It prints as a summary and the first few failures.
#[derive(Debug)]
#[must_use = "a report has to be looked at: try `assert_passed`"]
pub struct Report {
    backend: String,
    tallies: Vec<Tally>,
    failures: Vec<Failure>,
}

#[derive(Debug)]
struct Tally {
    feature: &'static str,
    run: usize,
    failed: usize,
}

/// One case that went wrong. It prints as its name and its first wrong pixel.
#[derive(Debug)]
pub struct Failure {
    pub(crate) case: String,
    /// How the screen was cut up or laid out.
    pub(crate) manner: &'static str,
    pub(crate) frame: Frame,
    pub(crate) fault: Fault,
}

#[derive(Debug)]
pub(crate) enum Fault {
    Pixels { expected: Vec<u16>, actual: Vec<u16> },
    Guard { byte_offset: usize },
    Panic(String),
}

impl Report {
    #[doc(hidden)]
    pub fn new(backend: &str) -> Self {
        Self { backend: backend.into(), tallies: Vec::new(), failures: Vec::new() }
    }

    pub(crate) fn record(&mut self, feature: &'static str, failure: Option<Failure>) {
        let index = self.tallies.iter().position(|tally| tally.feature == feature).unwrap_or_else(|| {
            self.tallies.push(Tally { feature, run: 0, failed: 0 });
            self.tallies.len() - 1
        });
        self.tallies[index].run += 1;
        self.tallies[index].failed += usize::from(failure.is_some());
        self.failures.extend(failure);
    }

    /// Counts a case that was drawn elsewhere. The pictures have one size.
    #[doc(hidden)]
    pub fn compare(&mut self, feature: &'static str, case: &str, expected: &Surface, actual: &Surface) {
        let failure = (expected.pixels() != actual.pixels()).then(|| Failure {
            case: case.into(),
            manner: "on a whole screen",
            frame: Frame { size: expected.size(), ops: Vec::new() },
            fault: Fault::Pixels { expected: expected.pixels().into(), actual: actual.pixels().into() },
        });
        self.record(feature, failure);
    }

    /// Whether every pixel of every case was right.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// The cases that failed, simplest first.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// Writes the files of the first five failures, as [`Failure::save`] does, into a folder under `folder` that is
    /// named after the backend. Returns that folder.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        let folder = folder.join(file_name(&self.backend));
        self.failures.iter().take(SHOWN_FAILURES).try_for_each(|failure| failure.save(&folder))?;
        Ok(folder)
    }

    /// For tests.
    ///
    /// # Panics
    /// If a case failed. The pictures are first [saved](Self::save) under `target/conform`.
    #[track_caller]
    pub fn assert_passed(&self) {
        if !self.passed() {
            match self.save(Path::new("target/conform")).and_then(std::path::absolute) {
                Ok(folder) => panic!("{self}\nThe pictures are in {}", folder.display()),
                Err(error) => panic!("{self}\nThe pictures could not be saved: {error}"),
            }
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run: usize = self.tallies.iter().map(|tally| tally.run).sum();
        write!(f, "{}: {} of {run} checks passed", self.backend, run - self.failures.len())?;
        self.failures.iter().take(SHOWN_FAILURES).try_for_each(|failure| write!(f, "\n  {failure}"))?;
        match self.failures.len().saturating_sub(SHOWN_FAILURES) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

impl Failure {
    /// The case's name, then a comma and its place if it has several.
    pub fn case(&self) -> &str {
        &self.case
    }

    /// The first wrong pixel, going row by row. `None` if the backend panicked or wrote outside the screen.
    pub fn pixel(&self) -> Option<Point> {
        self.first_difference().map(|(at, ..)| at)
    }

    /// Writes `NAME.txt`, which lists the calls. Wrong pixels also give `NAME.expected.png`, `NAME.actual.png` and
    /// `NAME.difference.png`, where they are red.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn save(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let path = |ending| folder.join(format!("{}.{ending}", file_name(&self.case)));
        let calls = String::from_iter(self.frame.ops.iter().map(|op| format!("{op:?}\n")));
        fs::write(path("txt"), format!("{self}\n{:?}\n{calls}", self.frame.size))?;
        let Fault::Pixels { expected, actual } = &self.fault else { return Ok(()) };
        let mark = |(&expected, &actual): (&u16, &u16)| match expected == actual {
            true => Color::from_rgb565(expected).blend(Color::BLACK, 200).to_rgb565(),
            false => Color::RED.to_rgb565(),
        };
        let difference = Vec::from_iter(expected.iter().zip(actual).map(mark));
        [("expected.png", expected), ("actual.png", actual), ("difference.png", &difference)]
            .into_iter()
            .try_for_each(|(ending, pixels)| enlarge(pixels, self.frame.size).save(path(ending)))
            .map_err(io::Error::other)
    }

    fn first_difference(&self) -> Option<(Point, u16, u16)> {
        let Fault::Pixels { expected, actual } = &self.fault else { return None };
        let index = expected.iter().zip(actual).position(|(expected, actual)| expected != actual)?;
        let width = self.frame.size.width;
        Some((Point::new(index as i32 % width, index as i32 / width), expected[index], actual[index]))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" {}: ", self.case, self.manner)?;
        match &self.fault {
            Fault::Pixels { .. } => self.first_difference().map_or(Ok(()), |(at, expected, actual)| {
                write!(f, "pixel ({}, {}) is {actual:#06x} and should be {expected:#06x}", at.x, at.y)
            }),
            Fault::Guard { byte_offset } => write!(f, "byte {byte_offset} belongs to no pixel, and changed"),
            Fault::Panic(message) => write!(f, "the backend panicked: {message}"),
        }
    }
}

/// A table with a column for each backend and a row for each feature. Reports with one name share a column.
pub fn table(reports: &[Report]) -> String {
    let backends = distinct(reports.iter().map(|report| report.backend.as_str()));
    let features = distinct(reports.iter().flat_map(|report| &report.tallies).map(|tally| tally.feature));
    let cell = |backend: &str, feature: &str| {
        let own = reports.iter().filter(|report| report.backend == backend);
        match own.flat_map(|report| &report.tallies).find(|tally| tally.feature == feature) {
            None => "-".into(),
            Some(Tally { run, failed: 0, .. }) => format!("{run} ok"),
            Some(Tally { run, failed, .. }) => format!("{failed}/{run} FAILED"),
        }
    };
    let row = |label: &str, cell: &dyn Fn(&str) -> String| {
        let cells = String::from_iter(backends.iter().map(|backend| format!(" {:>16}", cell(backend))));
        format!("{label:<22}{cells}\n")
    };
    let rows = features.iter().map(|feature| row(feature, &|backend| cell(backend, feature)));
    row("", &|backend| backend.into()) + &String::from_iter(rows)
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}

fn file_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    // The end of a long name is the part that tells it from its neighbours.
    name[name.ceil_char_boundary(name.len().saturating_sub(MAX_FILE_NAME_BYTES))..].into()
}

fn enlarge(pixels: &[u16], Size { width, height }: Size) -> RgbImage {
    let zoom = (IMAGE_SIDE / width.max(height)).max(1) as u32;
    RgbImage::from_fn(width as u32 * zoom, height as u32 * zoom, |x, y| {
        Rgb(Color::from_rgb565(pixels[(y / zoom * width as u32 + x / zoom) as usize]).to_rgb888())
    })
}
