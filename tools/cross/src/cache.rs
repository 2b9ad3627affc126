//! The folders where sources are unpacked and games are built for other targets.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result, ensure};

/// Files carried inside the program: each path from the repository's root, with `/`, and its bytes.
pub type Sources = &'static [(&'static str, &'static [u8])];

/// The file that says a folder is ours, and that is locked while it is in use.
const MARK: &str = "made-by-pocket.lock";
/// The list of what `unpack` has put in a folder.
const UNPACKED: &str = ".unpacked";

/// A folder that `pocket` made, and that no other `pocket` changes until this is dropped.
pub struct CacheFolder {
    path: PathBuf,
    _lock: File,
}

impl CacheFolder {
    /// Takes one part of the user's cache. It waits until no other `pocket` has it.
    pub fn lock(name: &str) -> Result<CacheFolder> {
        let root = match env::var_os("POCKET_CACHE_DIR").filter(|path| !path.is_empty()) {
            Some(path) => path::absolute(path)?,
            None => {
                dirs::cache_dir().context("there is no cache folder; set POCKET_CACHE_DIR")?.join("pocket-gx")
            }
        };
        Self::lock_in(&root, name).context("cannot use the cache; POCKET_CACHE_DIR chooses another folder")
    }

    /// Takes the folder `pocket-gx-NAME` in `root`, unless someone else has put files there.
    pub fn lock_in(root: &Path, name: &str) -> Result<CacheFolder> {
        let path = root.join(format!("pocket-gx-{name}"));
        let lock = || -> Result<File> {
            fs::create_dir_all(&path)?;
            let is_ours = fs::read_dir(&path)?.next().is_none() || path.join(MARK).exists();
            ensure!(is_ours, "pocket did not make this folder, so it leaves it alone");
            let file = File::create(path.join(MARK))?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let _ =
                    writeln!(io::stderr(), "Waiting for another pocket to finish with {}", path.display());
                file.lock()?;
            }
            Ok(file)
        };
        Ok(CacheFolder { _lock: lock().with_context(|| path.display().to_string())?, path })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Puts the sources under `prefix` in `folder`, and removes those of an earlier call that are not among them.
pub fn unpack(sources: Sources, prefix: &str, folder: &Path) -> Result<()> {
    let files = sources.iter().filter_map(|&(name, bytes)| Some((name.strip_prefix(prefix)?, bytes)));
    let names = Vec::from_iter(files.clone().map(|(name, _)| name));
    // A level or an asset left by another version would be built in.
    let earlier = fs::read_to_string(folder.join(UNPACKED)).unwrap_or_default();
    let dropped = earlier.lines().filter(|name| !names.contains(name)).map(|name| folder.join(name));
    dropped.filter(|path| path.is_file()).try_for_each(fs::remove_file)?;
    write_if_changed(&folder.join(UNPACKED), names.join("\n"))?;
    files.into_iter().try_for_each(|(name, bytes)| write_if_changed(&folder.join(name), bytes))
}

/// Leaves an unchanged file's time alone, so that Cargo does not rebuild from it.
pub(crate) fn write_if_changed(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    let write = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn unpacking_touches_only_what_changed() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join(name);
        unpack(&[("in/a/same", b"1"), ("in/changed", b"2"), ("in/gone", b"3")], "in/", folder.path())
            .unwrap();
        File::options()
            .write(true)
            .open(file("a/same"))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        fs::write(file("mine"), "").unwrap();
        unpack(&[("in/a/same", b"1"), ("in/changed", b"4"), ("out/other", b"5")], "in/", folder.path())
            .unwrap();
        assert_eq!(fs::metadata(file("a/same")).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
        assert_eq!(fs::read(file("changed")).unwrap(), b"4");
        assert!(!file("gone").exists() && !file("other").exists() && file("mine").exists());
    }

    #[test]
    fn a_folder_of_the_users_is_never_taken() {
        let root = tempfile::tempdir().unwrap();
        let theirs = ["emulator/package.json", "emulator.lock", "pocket-gx-build/project/Cargo.toml"];
        theirs.iter().for_each(|name| write_if_changed(&root.path().join(name), "mine").unwrap());
        for _ in 0..2 {
            let ours = CacheFolder::lock_in(root.path(), "emulator").unwrap();
            unpack(&[("package.json", b"{}")], "", ours.path()).unwrap();
        }
        let refusal = CacheFolder::lock_in(root.path(), "build").err().unwrap();
        assert!(format!("{refusal:#}").contains("pocket did not make this folder"));
        assert!(theirs.iter().all(|name| fs::read(root.path().join(name)).unwrap() == b"mine"));
    }
}
