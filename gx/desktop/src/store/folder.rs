//! The folder of save files, which several running copies may share.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use gx::{SaveEntry, Saves};

use super::format::{self, Flaw};

const EXTENSION: &str = "save";
const LOCK_FILE: &str = "saves.lock";
const MAX_FILE_BYTES: u64 = 1 << 20;
/// A copy that is stopped while it holds the lock must not keep this one from ever ending.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
const LOCK_POLL: Duration = Duration::from_millis(5);

pub(super) struct Folder<W> {
    path: PathBuf,
    warn: W,
    /// The files, and the folder itself, that have had their one warning.
    warned: BTreeSet<PathBuf>,
    /// Changes that are not on disk yet.
    pending: Saves,
}

impl<W: FnMut(String)> Folder<W> {
    pub(super) fn new(path: PathBuf, warn: W) -> Self {
        Self { path, warn, warned: BTreeSet::new(), pending: Saves::new() }
    }

    /// Files are only ever replaced whole, so this needs no lock.
    pub(super) fn load(&mut self, saves: &mut Saves) {
        let names = fs::read_dir(&self.path).into_iter().flatten().flatten().map(|entry| entry.file_name());
        for name in BTreeSet::from_iter(names) {
            let game = name.to_str().and_then(|name| name.strip_suffix(EXTENSION)?.strip_suffix('.'));
            // A copy such as `bricks (2).save` belongs to no game.
            let game =
                game.filter(|game| SaveEntry::new(game, gx::SaveKind::Record, Saves::BEST, 0).is_some());
            if let Some(stored) = game.and_then(|game| self.read(game)) {
                stored.entries().cloned().for_each(|entry| saves.load(entry));
            }
        }
    }

    pub(super) fn add(&mut self, entry: SaveEntry) {
        self.pending.load(entry);
    }

    pub(super) fn has_pending(&self) -> bool {
        self.pending.entries().next().is_some()
    }

    /// Writes the changes. If the folder refuses them, they stay for the next try.
    pub(super) fn flush(&mut self) {
        if !self.has_pending() {
            return;
        }
        match self.merge_pending() {
            Ok(()) => self.pending = Saves::new(),
            Err(cause) => {
                let warning = format!("cannot save records and settings in {}: {cause}", self.path.display());
                self.warn_once(self.path.clone(), warning);
            }
        }
    }

    /// Reads each file afresh under the lock, so that what another copy wrote is kept.
    fn merge_pending(&mut self) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let _lock = lock(&self.path.join(LOCK_FILE))?;
        let pending = Vec::from_iter(self.pending.entries().cloned());
        for entries in pending.chunk_by(|a, b| a.game() == b.game()) {
            let game = entries[0].game();
            let Some(mut stored) = self.read(game) else { continue };
            for entry in entries {
                stored.put(game, entry.kind(), entry.name(), entry.value());
            }
            if stored.take_changed().is_some() {
                replace(&self.file_of(game), &format::encode(&stored))?;
            }
        }
        Ok(())
    }

    /// `None` for a file that must be left alone.
    fn read(&mut self, game: &str) -> Option<Saves> {
        let path = self.file_of(game);
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Some(Saves::new());
        }
        let cause = match gx_assets::read_text(&path, MAX_FILE_BYTES).map(|text| format::decode(game, &text))
        {
            Ok(Ok(saves)) => return Some(saves),
            Ok(Err(Flaw::Damaged)) => "the file is damaged".to_owned(),
            Ok(Err(Flaw::Newer)) => "the file is from a newer version of Pocket GX".to_owned(),
            Err(error) => error.cause().to_owned(),
        };
        let advice = "It is left as it is, and nothing is saved in its place until you move it away";
        self.warn_once(path.clone(), format!("{}: {cause}. {advice}", path.display()));
        None
    }

    fn file_of(&self, game: &str) -> PathBuf {
        self.path.join(game).with_extension(EXTENSION)
    }

    fn warn_once(&mut self, about: PathBuf, warning: String) {
        if self.warned.insert(about) {
            (self.warn)(warning);
        }
    }
}

/// The files in the folder `path` that saving reads or writes.
pub(crate) fn files_in(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name == LOCK_FILE || name.trim_end_matches(".new").ends_with(&format!(".{EXTENSION}"))
    })
}

/// The system lets go of the lock when the file is closed or the process dies.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).read(true).open(path)?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => thread::sleep(LOCK_POLL),
            Err(TryLockError::WouldBlock) => return Err(io::Error::other("another copy holds the lock")),
            Err(TryLockError::Error(cause)) => return Err(cause),
        }
    }
}

/// Puts the text on disk under another name, and then renames it. A link to a file elsewhere stays a link.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension("new");
    let mut file = File::create(&draft)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    drop(file);
    fs::rename(&draft, &path)?;
    // Not every system can open a folder to sync it, and without this a cut leaves the old value.
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}
