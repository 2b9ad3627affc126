//! Making a project, and taking what people made with earlier releases. Each numbered folder holds one release's fixtures.

#[path = "../support/mod.rs"]
mod support;

mod converter;
mod new;
mod replays;
mod upgrade;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::{pocket, succeeds};
use walkdir::WalkDir;

type Tree = BTreeMap<PathBuf, Vec<u8>>;

fn tree(folder: &Path) -> Tree {
    let files =
        WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files
        .map(|file| (file.path().strip_prefix(folder).unwrap().into(), fs::read(file.path()).unwrap()))
        .collect()
}

struct Project(tempfile::TempDir);

impl Project {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// It is quicker with no Cargo, and its lock file is then the repository's.
    fn new() -> Self {
        let project = Self::empty();
        succeeds(project.pocket("new .").env("PATH", ""));
        project
    }

    fn root(&self) -> &Path {
        self.0.path()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn append(&self, name: &str, text: &str) -> Vec<u8> {
        let bytes = [fs::read(self.path(name)).unwrap_or_default(), text.into()].concat();
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), &bytes).unwrap();
        bytes
    }

    fn replace(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{name} has no {from}");
        fs::write(self.path(name), text.replace(from, to)).unwrap();
    }

    fn pocket(&self, words: &str) -> Command {
        let mut command = pocket(self.root());
        command.args(words.split(' '));
        command
    }

    fn cargo(&self, words: &str) -> Command {
        let mut command = Command::new("cargo");
        command.args(words.split(' ')).current_dir(self.root());
        command
    }
}
