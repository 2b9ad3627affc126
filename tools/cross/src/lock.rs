//! Lock files.

use anyhow::Result;
use cargo_metadata::semver::Version;
use serde::{Deserialize, Serialize};

/// A `Cargo.lock`.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Lock {
    version: Option<u32>,
    /// Every package in it.
    #[serde(default, rename = "package")]
    pub packages: Vec<Locked>,
}

/// One package of a lock file.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Locked {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: Version,
    source: Option<String>,
    /// There is none for a package that is taken from a folder or from Git, as a patched one is.
    pub checksum: Option<String>,
    /// Each is a name, with a version if the file has several.
    #[serde(default)]
    pub dependencies: Vec<String>,
}

impl Lock {
    /// Reads a lock file's text.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(toml::from_str(text)?)
    }

    /// This with `other`'s versions of whatever it does not mention. Cargo drops what it has no use for.
    pub fn filled_from(mut self, mut other: Self) -> Self {
        other.packages.retain(|new| self.packages.iter().all(|own| own.release() != new.release()));
        self.packages.extend(other.packages);
        Self { version: other.version, ..self }
    }

    /// The file's text.
    pub fn to_text(&self) -> Result<String> {
        Ok(toml::to_string(self)?)
    }
}

impl Locked {
    /// Its name and its version up to the first part that is not zero. Cargo allows one of each.
    fn release(&self) -> (&str, [u64; 3]) {
        match self.version {
            Version { major: 0, minor: 0, patch, .. } => (&self.name, [0, 0, patch]),
            Version { major: 0, minor, .. } => (&self.name, [0, minor, 0]),
            Version { major, .. } => (&self.name, [major, 0, 0]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_versions_win_and_the_platform_fills_the_gaps() {
        let lock = |packages: &[(&str, &str)]| {
            let entry = |(name, version): &(&str, &str)| {
                format!("[[package]]\nname = {name:?}\nversion = {version:?}\n")
            };
            Lock::parse(&String::from_iter(packages.iter().map(entry))).unwrap()
        };
        let game = lock(&[("libm", "0.2.9"), ("hal", "1.1.0")]);
        let platform = lock(&[("libm", "0.2.1"), ("hal", "1.0.0"), ("hal", "0.2.7")]);
        let expected = lock(&[("libm", "0.2.9"), ("hal", "1.1.0"), ("hal", "0.2.7")]);
        assert_eq!(game.filled_from(platform), expected);
    }
}
