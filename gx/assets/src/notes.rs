//! What a conversion finds out on its way.

use std::path::{Path, PathBuf};

/// What there is to know about a file besides its packed words. A conversion that fails leaves what it had found.
#[derive(Debug, Default)]
pub struct Notes {
    /// The other files that it is made from, such as a map's tilesets, including any that are missing.
    pub parts: Vec<PathBuf>,
    /// What the game will not get as the file has it, without the file's name.
    pub warnings: Vec<String>,
    #[cfg(feature = "converter")]
    pub(crate) constants: crate::constants::Constants,
    /// The maps that it names: the text by which it does, and the file.
    pub(crate) links: Vec<(String, PathBuf)>,
}

impl Notes {
    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn add_part(&mut self, path: &Path) {
        if !self.parts.iter().any(|part| part == path) {
            self.parts.push(path.to_owned());
        }
    }
}
