//! Finds files by names written on Windows, where letter case is free and `\` separates folders.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use crate::problem::{quote, suggestion};

/// The names in a folder, sorted so that results do not depend on the file system.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<String>> {
    let folder = if folder == Path::new("") { Path::new(".") } else { folder };
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        names.extend(entry?.file_name().into_string());
    }
    names.sort();
    Ok(names)
}

/// Finds the file that a level in `folder` calls `name`, or says why there is none.
pub(crate) fn beside(folder: &Path, name: &str) -> Result<PathBuf, String> {
    if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") {
        return Err("write the name relative to the level file".to_owned());
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err("the name has letters that are not UTF-8: save the level as UTF-8".to_owned());
    }
    follow(folder, name)
}

/// Finds a file or folder whose path may have been typed for Windows. If there is none, returns `path`.
pub fn locate(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let existing = path.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new(""));
    let rest = path.strip_prefix(existing).ok().map(Path::as_os_str).and_then(OsStr::to_str);
    rest.and_then(|rest| follow(existing, rest).ok()).unwrap_or_else(|| path.to_owned())
}

fn follow(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let mut parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.try_fold(folder.to_owned(), |folder, part| step(&folder, part))
}

fn step(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let exact = folder.join(name);
    if exact.exists() {
        return Ok(exact);
    }
    let names = entries(folder).unwrap_or_default();
    let wanted = name.to_lowercase();
    let matches: Vec<_> = names.iter().filter(|name| name.to_lowercase() == wanted).collect();
    match matches[..] {
        [] => Err(format!("the file is not there{}", suggestion(name, names.iter().map(String::as_str)))),
        [only] => Ok(folder.join(only)),
        [first, second, ..] => {
            Err(format!("it could mean {} or {}: match the letter case of one", quote(first), quote(second)))
        }
    }
}
