//! What an upgrade has to do, from each file as it was copied, as it is, and as it will be.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::platform::{RECORD, Record, checksum};

/// Paths in the copy.
#[derive(Default)]
pub(super) struct Plan {
    pub updated: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// Files of both releases that have been deleted.
    pub missing: Vec<String>,
    /// Those of `updated` and `removed` that are not as either release has them.
    pub edited: Vec<String>,
    /// Files that neither release has.
    pub foreign: Vec<String>,
}

impl Plan {
    pub(super) fn new(copy: &Path, old: &Record, new: &Record) -> Result<Self> {
        let mut plan = Self::default();
        let known = BTreeSet::from_iter(old.files.keys().chain(new.files.keys()));
        for &name in &known {
            let found = read(&copy.join(name))?.map(|bytes| checksum(&bytes));
            let (was, found, wanted) = (old.files.get(name), found.as_ref(), new.files.get(name));
            let list = match (was, found, wanted) {
                _ if found == wanted => continue,
                (None, None, _) => &mut plan.added,
                (Some(_), None, _) => &mut plan.missing,
                (_, Some(_), None) => &mut plan.removed,
                (_, Some(_), Some(_)) => &mut plan.updated,
            };
            list.push(name.clone());
            if found.is_some() && found != was {
                plan.edited.push(name.clone());
            }
        }
        let is_generated = |name: &str| [RECORD, "Cargo.lock"].contains(&name) || name.starts_with('.');
        plan.foreign = files_under(copy)?;
        plan.foreign.retain(|name| !known.contains(name) && !is_generated(name));
        Ok(plan)
    }
}

/// A file's bytes, if there is such a file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        bytes => bytes.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// The files in a folder that may not exist, apart from what Cargo has built. Their paths are written with `/`.
pub(super) fn files_under(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if folder.is_dir() {
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                let parts = entry.path().strip_prefix(folder)?.iter().map(|part| part.to_string_lossy());
                names.push(Vec::from_iter(parts).join("/"));
            }
        }
    }
    Ok(names)
}
