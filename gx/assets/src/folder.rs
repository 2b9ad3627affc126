//! Lists the assets in a folder and names them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::name::{self, Kind, Name};

/// The generated list of every asset, whose name no asset may take.
pub(crate) const LIST_NAME: &str = "ALL";

/// A file that becomes an item.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// The path within the assets folder, with `/` between its parts.
    pub(crate) label: String,
    pub(crate) kind: Kind,
}

/// The assets in and under a folder by item name, and an error for each file that cannot be one.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) sources: BTreeMap<String, Source>,
    pub(crate) errors: Vec<Error>,
}

impl Listing {
    pub(crate) fn of(folder: &Path) -> Self {
        let mut listing = Self::default();
        if !folder.is_dir() {
            listing.errors.push(Error::new(folder, "there is no such folder of assets"));
            return listing;
        }
        let walk = walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry.path())) {
            let outcome = match entry {
                Ok(entry) if entry.file_type().is_dir() => Ok(()),
                Ok(entry) => listing.add(folder, entry.path()),
                // Emacs marks a file that is being edited with a hidden link to nowhere.
                Err(error) if error.path().is_some_and(is_clutter) => Ok(()),
                Err(error) => Err(Error::new(error.path().unwrap_or(folder), &error)),
            };
            listing.errors.extend(outcome.err());
        }
        listing
    }

    fn add(&mut self, folder: &Path, path: &Path) -> Result<(), Error> {
        let refuse = |cause: &str| Error::new(path, cause);
        let Some(Name { stem, kind }) = Name::of(path).map_err(|cause| refuse(&cause))? else {
            return Ok(());
        };
        let parts: Option<Vec<_>> =
            path.iter().skip(folder.iter().count()).map(|part| part.to_str()).collect();
        let parts = parts.ok_or_else(|| refuse("the name is not valid Unicode: rename the file"))?;
        let item = name::item_name(&format!("{}/{stem}", parts[..parts.len() - 1].join("/")))
            .ok_or_else(|| refuse("the name needs a letter or a digit to become an item: rename the file"))?;
        if item == LIST_NAME {
            return Err(refuse(&format!("`{LIST_NAME}` names the list of every asset: rename the file")));
        }
        match self.sources.entry(item) {
            Entry::Vacant(slot) => {
                slot.insert(Source { path: path.to_owned(), label: parts.join("/"), kind })
            }
            Entry::Occupied(taken) => {
                let (item, other) = (taken.key(), taken.get().path.display());
                return Err(refuse(&format!("this and {other} would both be `{item}`: rename one")));
            }
        };
        Ok(())
    }
}

fn is_clutter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name::is_clutter(&name.to_string_lossy()))
}
