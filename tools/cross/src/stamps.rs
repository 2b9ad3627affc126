//! Tells Cargo of the changes that it would miss.
//!
//! Cargo builds again only for a file whose time is later than its last build. A file that comes back from an archive or
//! a backup has an earlier one. So each build notes what its files were, and one that has since changed without getting
//! a later time is given the present time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use filetime::FileTime;
use walkdir::{DirEntry, WalkDir};

/// The folder in the target folder that has a file of notes for each target.
const NOTES: &str = "stamps";

/// For each path, its checksum and when that was taken.
type Notes = BTreeMap<String, (u32, SystemTime)>;

/// Looks at all that is under `roots`, for a build for `target`. Returns whether Cargo had anything to learn.
pub(crate) fn refresh(target_dir: &Path, target: &str, roots: &[PathBuf]) -> Result<bool> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !entry.path().starts_with(target_dir) && (entry.depth() == 0 || name != "target" && name != ".git")
    };
    let walk = |root| WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_source).flatten();
    let paths = BTreeSet::from_iter(roots.iter().flat_map(walk).map(DirEntry::into_path));
    note(&target_dir.join(NOTES), target, &paths).or_else(|_| {
        // A time cannot be set, or the notes are damaged. Starting afresh is always right.
        fs::remove_dir_all(target_dir)?;
        note(&target_dir.join(NOTES), target, &paths).map(|_| true)
    })
}

fn note(folder: &Path, target: &str, paths: &BTreeSet<PathBuf>) -> Result<bool> {
    fs::create_dir_all(folder)?;
    let mut all = BTreeMap::new();
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        all.insert(path.clone(), serde_json::from_slice::<Notes>(&fs::read(path)?)?);
    }
    let (own, mut was_missed) = (folder.join(target), false);
    for path in paths {
        let (name, Some((mut checksum, time))) = (path.to_string_lossy(), stamp(path)) else { continue };
        // The builds for all targets share their build scripts.
        if all.values().filter_map(|notes| notes.get(&*name)).any(|&(was, at)| was != checksum && time <= at)
        {
            filetime::set_file_mtime(path, FileTime::now())?;
            (checksum, was_missed) = (stamp(path).map_or(0, |stamp| stamp.0), true);
        }
        all.entry(own.clone()).or_default().insert(name.into(), (checksum, SystemTime::now()));
    }
    fs::write(&own, serde_json::to_vec(&all.remove(&own).unwrap_or_default())?)?;
    Ok(was_missed)
}

/// A checksum of a file's bytes or a folder's names, and the time that it was changed.
fn stamp(path: &Path) -> Option<(u32, SystemTime)> {
    let (about, mut checksum) = (path.metadata().ok()?, crc32fast::Hasher::new());
    // With the time in it, an archive that undoes our own setting of a time shows too. Archives keep whole seconds.
    checksum.update(&FileTime::from_last_modification_time(&about).unix_seconds().to_le_bytes());
    if about.is_dir() {
        let names = BTreeSet::from_iter(fs::read_dir(path).ok()?.flatten().map(|entry| entry.file_name()));
        names.iter().for_each(|name| checksum.update(name.as_encoded_bytes()));
    } else if about.is_file() {
        checksum.update(&fs::read(path).ok()?);
    }
    Some((checksum.finalize(), about.modified().ok()?))
}

/// The files and folders that Cargo says a linked program was made from. It lists them beside it, as a rule for Make.
pub(crate) fn read_by(linked: &Path) -> Result<Vec<PathBuf>> {
    let rule = fs::read_to_string(linked.with_extension("d"))?.replace("\\ ", "\0");
    Ok(rule.trim_end().split(' ').skip(1).map(|path| path.replace('\0', " ").into()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_has_no_later_time_is_given_one() {
        let dir = tempfile::tempdir().unwrap();
        let (src, file) = (dir.path().join("src"), dir.path().join("src/lib.rs"));
        let build = |target| refresh(&dir.path().join("out"), target, std::slice::from_ref(&src)).unwrap();
        let old = FileTime::from_unix_time(1_000_000, 0);
        let is_old = |path: &Path| FileTime::from_last_modification_time(&path.metadata().unwrap()) == old;
        let restore = |text| {
            fs::write(&file, text).unwrap();
            [&file, &src].iter().for_each(|path| filetime::set_file_mtime(path, old).unwrap());
        };
        fs::create_dir(&src).unwrap();
        restore("red");
        assert!(!build("board") && !build("page") && !build("board") && is_old(&file));

        // The same time and length. The page's build then finds that the board's has told Cargo.
        restore("tan");
        assert!(build("board") && !is_old(&file) && is_old(&src) && !build("page"));
        restore("tan");
        assert!(build("board") && !is_old(&file));

        // Only its folder shows that a file has come or gone.
        fs::write(src.join("more.rs"), "").unwrap();
        filetime::set_file_mtime(&src, old).unwrap();
        assert!(build("page") && !is_old(&src));

        fs::write(dir.path().join("out/stamps/page"), "{").unwrap();
        fs::write(dir.path().join("out/program"), "").unwrap();
        assert!(build("board") && !dir.path().join("out/program").exists());
    }
}
