//! The converter's one error.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be used, shown as `file: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong, without the file's name.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for Error {}
