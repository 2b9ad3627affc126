//! Reads files of a limited size.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::Error;

const MIB: u64 = 1 << 20;

/// The largest source file of any asset.
pub(crate) const MAX_SOURCE_BYTES: u64 = 32 * MIB;

/// Reads a text file as UTF-8, or as its byte order mark says. Bytes that are not valid become U+FFFD.
///
/// # Errors
///
/// If the file cannot be read, is not an ordinary file, or is longer than `limit` bytes.
pub fn read_text(path: impl AsRef<Path>, limit: u64) -> Result<String, Error> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path.as_ref(), limit)?).0.into_owned())
}

/// A CRC-32 of `name` and of what `files` hold. Line ends do not count, since Git may change them in a checkout.
#[doc(hidden)]
pub fn checksum<'a>(name: &str, files: impl IntoIterator<Item = &'a PathBuf>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name.as_bytes());
    // What cannot be read has already been reported by its conversion.
    for bytes in files.into_iter().filter_map(|file| read_bytes(file, MAX_SOURCE_BYTES).ok()) {
        for line in bytes.split(|&byte| byte == b'\n') {
            hasher.update(line.strip_suffix(b"\r").unwrap_or(line));
            hasher.update(b"\n");
        }
    }
    hasher.finalize()
}

pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    open(path, limit)?.take(limit).read_to_end(&mut bytes).map_err(|error| Error::new(path, error))?;
    Ok(bytes)
}

/// Opens an ordinary file of at most `limit` bytes. Opening a pipe could wait for ever.
pub(crate) fn open(path: &Path, limit: u64) -> Result<File, Error> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::new(path, "the file is not there"),
        _ => Error::new(path, error),
    })?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(Error::new(path, format!("this is {what}, not a file")));
    }
    if metadata.len() > limit {
        let (length, limit) = (metadata.len(), size(limit));
        return Err(Error::new(path, format!("the file has {length} bytes, past the limit of {limit}")));
    }
    File::open(path).map_err(|error| Error::new(path, error))
}

pub(crate) fn size(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) { format!("{} MiB", bytes / MIB) } else { format!("{bytes} bytes") }
}
