//! A scratch folder with the sample images, in which tests edit `plain.xml` and run `pocket level`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::support;

pub(crate) const PLAIN: &str = include_str!("data/plain.xml");
/// The `Blocks` of its first row, on line 30.
pub(crate) const FIRST_ROW: &str = "0,-1,0,0,-1,0";

pub(crate) fn data() -> PathBuf {
    support::repo("tests/levels/data")
}

/// `plain.xml` with the first of each text replaced.
pub(crate) fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(PLAIN.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "plain.xml has no {from}");
        text.replacen(from, to, 1)
    })
}

pub(crate) struct Outcome {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    /// The JSON lines of a check that passed.
    #[track_caller]
    pub(crate) fn levels(&self) -> Vec<Value> {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, message: &str) {
        assert_eq!(self.status, Some(1), "expected {message:?}, got {}", self.stderr);
        assert!(self.stderr.contains(message), "expected {message:?}, got {}", self.stderr);
    }
}

/// Runs `pocket level` in `folder`.
pub(crate) fn level_in(folder: &Path, args: &[&str]) -> Outcome {
    let output = support::pocket(folder).arg("level").args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub(crate) struct Workshop(TempDir);

impl Workshop {
    pub(crate) fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        for name in ["bat.bmp", "ball.bmp", "brick.bmp", "sky.bmp"] {
            workshop.copy(name, name);
        }
        workshop
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn copy(&self, sample: &str, name: &str) {
        self.write(name, fs::read(data().join(sample)).unwrap());
    }

    pub(crate) fn level(&self, args: &[&str]) -> Outcome {
        level_in(self.0.path(), args)
    }

    /// Checks `xml` as the file `a.xml`.
    pub(crate) fn check(&self, xml: impl AsRef<[u8]>) -> Outcome {
        self.write("a.xml", xml);
        self.level(&["check", "--json", "a.xml"])
    }

    /// The JSON for `plain.xml` after `edits`.
    #[track_caller]
    pub(crate) fn json(&self, edits: &[(&str, &str)]) -> Value {
        self.check(edited(edits)).levels().remove(0)
    }
}
