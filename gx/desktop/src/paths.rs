//! Where the host keeps files that the user did not name.

use std::path::{Path, PathBuf};

/// The folder for saves, settings and crash replays.
pub(crate) fn data_dir() -> PathBuf {
    match std::env::var_os("POCKET_DATA_DIR") {
        Some(dir) if !dir.is_empty() => dir.into(),
        _ => dirs::data_dir().unwrap_or_else(std::env::temp_dir).join("pocket-gx"),
    }
}

/// The first of `STEM-1.EXTENSION`, `STEM-2.EXTENSION` and so on that is not in `dir`.
pub(crate) fn unused(dir: &Path, stem: &str, extension: &str) -> PathBuf {
    unused_besides(None, dir, stem, extension)
}

/// The same, passing over the name of a file that is still to be written.
pub(crate) fn unused_besides(promised: Option<&Path>, dir: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1u64..).map(|number| dir.join(format!("{stem}-{number}.{extension}")));
    names
        .find(|path| {
            path.symlink_metadata().is_err() && path.file_name() != promised.and_then(Path::file_name)
        })
        .expect("a folder cannot hold every number")
}

/// Whether this is `-`, which as an output means standard output.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}
