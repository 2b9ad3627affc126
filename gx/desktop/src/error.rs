//! Why a run failed.

use std::fmt;
use std::path::Path;
use std::process::ExitCode;

/// A failure, with a message for the person who ran the program.
#[derive(Debug)]
pub struct Error {
    message: String,
    is_wrong_call: bool,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), is_wrong_call: false }
    }

    pub(crate) fn wrong_call(message: impl fmt::Display) -> Self {
        Self { is_wrong_call: true, ..Self::new(message) }
    }

    pub(crate) fn writing(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot write {}: {cause}", path.display()))
    }

    /// 2 for a wrong call, and 1 for anything else.
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if self.is_wrong_call { 2 } else { 1 })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
