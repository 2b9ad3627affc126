//! The folder of save files, which several running copies may share.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use gx::{SaveEntry, Saves};

use super::format::{self, Flaw};
use crate::paths;

const EXTENSION: &str = "save";
const SET_ASIDE_EXTENSION: &str = "old";
const LOCK_FILE: &str = "saves.lock";
const MAX_FILE_BYTES: u64 = 1 << 20;
/// A copy that is stopped while it holds the lock must not keep this one from ever ending.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
const LOCK_POLL: Duration = Duration::from_millis(5);

/// What keeps changes from being stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Troubles {
    /// Why nothing can be written.
    pub(crate) folder: Option<String>,
    /// For each game whose file is being left alone, what the file is: "damaged", for one.
    pub(crate) files: BTreeMap<String, String>,
}

pub(super) struct Folder<W> {
    path: PathBuf,
    warn: W,
    /// The files, and the folder itself, that have had their one warning.
    warned: BTreeSet<PathBuf>,
    /// Changes that are not on disk yet.
    pending: Saves,
    /// All that was loaded or added, to start a new file from.
    known: Saves,
    /// The games whose files the player has asked to set aside.
    unwanted: BTreeSet<String>,
    pub(super) troubles: Troubles,
}

impl<W: FnMut(String)> Folder<W> {
    pub(super) fn new(path: PathBuf, warn: W) -> Self {
        let (warned, pending, known, unwanted, troubles) = Default::default();
        Self { path, warn, warned, pending, known, unwanted, troubles }
    }

    /// Files are only ever replaced whole, so this needs no lock.
    pub(super) fn load(&mut self, saves: &mut Saves) {
        let names = fs::read_dir(&self.path).into_iter().flatten().flatten().map(|entry| entry.file_name());
        for name in BTreeSet::from_iter(names) {
            let game = name.to_str().and_then(|name| name.strip_suffix(EXTENSION)?.strip_suffix('.'));
            // A copy such as `bricks (2).save` belongs to no game.
            let game =
                game.filter(|game| SaveEntry::new(game, gx::SaveKind::Record, Saves::BEST, 0).is_some());
            if let Some(game) = game {
                self.read(game).entries().cloned().for_each(|entry| self.known.load(entry));
            }
        }
        self.known.entries().cloned().for_each(|entry| saves.load(entry));
    }

    pub(super) fn add(&mut self, entry: SaveEntry) {
        self.known.load(entry.clone());
        self.pending.load(entry);
    }

    /// Has the next flush rename the game's file and start a new one, if the file is still in the way.
    pub(super) fn set_aside(&mut self, game: String) {
        self.unwanted.insert(game);
    }

    /// Whether there are changes to write, or files to look at again.
    pub(super) fn has_work(&self) -> bool {
        self.pending.entries().next().is_some() || self.troubles != Troubles::default()
    }

    /// Writes the changes. Those that a file or the folder refuses stay for the next try.
    pub(super) fn flush(&mut self) {
        if !self.has_work() {
            return;
        }
        let failure = self.merge_pending().err();
        self.troubles.folder = failure.map(|cause| format!("{}: {cause}", self.path.display()));
        if let Some(trouble) = &self.troubles.folder {
            self.warn_once(self.path.clone(), format!("cannot save records and settings in {trouble}"));
        }
    }

    /// Reads each file afresh under the lock, so that what another copy wrote is kept.
    fn merge_pending(&mut self) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let _lock = lock(&self.path.join(LOCK_FILE))?;
        let changed = self.pending.entries().map(|entry| entry.game().to_owned());
        let games = BTreeSet::from_iter(changed.chain(self.troubles.files.keys().cloned()));
        games.iter().try_for_each(|game| self.merge(game))
    }

    fn merge(&mut self, game: &str) -> io::Result<()> {
        let mut stored = self.read(game);
        if self.unwanted.remove(game) && self.troubles.files.contains_key(game) {
            let (path, kept) = (self.file_of(game), paths::unused(&self.path, game, SET_ASIDE_EXTENSION));
            fs::rename(&path, &kept)?;
            (self.warn)(format!("{} is now {}", path.display(), kept.display()));
            let known = self.known.entries().filter(|entry| entry.game() == game);
            stored.entries().chain(known).cloned().for_each(|entry| self.pending.load(entry));
            stored = self.read(game);
        }
        if self.troubles.files.contains_key(game) {
            return Ok(());
        }
        let mut others = Saves::new();
        for entry in self.pending.entries() {
            if entry.game() == game {
                stored.put(game, entry.kind(), entry.name(), entry.value());
            } else {
                others.load(entry.clone());
            }
        }
        if stored.take_changed().is_some() {
            replace(&self.file_of(game), &format::encode(&stored))?;
        }
        self.pending = others;
        Ok(())
    }

    /// Gives what can be read of the game's file, and notes whether it must be left alone.
    fn read(&mut self, game: &str) -> Saves {
        let path = self.file_of(game);
        self.troubles.files.remove(game);
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Saves::new();
        }
        let text = gx_assets::read_text(&path, MAX_FILE_BYTES);
        // A rename would replace a read-only file all the same.
        let is_read_only = path.metadata().is_ok_and(|file| file.permissions().readonly());
        let (saves, flaw) = match text.as_deref().map(|text| (format::decode(game, text), text.is_empty())) {
            Ok((Ok(saves), _)) if !is_read_only => return saves,
            Ok((Ok(saves), _)) => (saves, "read-only".to_owned()),
            Ok((Err(Flaw::Damaged), true)) => (Saves::new(), "damaged (empty)".to_owned()),
            Ok((Err(Flaw::Damaged), false)) => (Saves::new(), "damaged".to_owned()),
            Ok((Err(Flaw::Newer), _)) => (Saves::new(), "from a newer Pocket GX".to_owned()),
            Err(error) => (Saves::new(), format!("unreadable ({})", error.cause())),
        };
        let advice =
            "It is left as it is, and nothing is saved in its place until you move it away or press F8";
        self.warn_once(path.clone(), format!("{}: the file is {flaw}. {advice}", path.display()));
        self.troubles.files.insert(game.to_owned(), flaw);
        saves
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
