//! Saves on the desktop. A thread writes them, so that a slow disk or another copy's lock never stalls a tick.

mod folder;
mod format;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gx::{SaveEntry, Saves};

use crate::terminal::eprintln;
use folder::Folder;
pub(crate) use folder::files_in;

/// The pause after a write. A record that rises on every tick is then written twice a second.
const REST: Duration = Duration::from_millis(500);

/// Dropping it waits for what it was given to be written.
pub(crate) struct Store {
    writer: Option<(Sender<SaveEntry>, JoinHandle<()>)>,
}

impl Store {
    /// Reads every game's file in `path` into `saves`. Nothing is created until there is something to keep.
    pub(crate) fn open(path: PathBuf, saves: &mut Saves) -> Self {
        let mut folder = Folder::new(path, |warning| eprintln!("warning: {warning}"));
        folder.load(saves);
        let (sender, entries) = mpsc::channel();
        Self { writer: Some((sender, thread::spawn(move || write_until_closed(folder, &entries)))) }
    }

    /// Takes what has changed in `saves`.
    pub(crate) fn keep(&self, saves: &mut Saves) {
        while let (Some((sender, _)), Some(entry)) = (&self.writer, saves.take_changed()) {
            // This fails only if the writer has panicked, and the game runs on even then.
            let _ = sender.send(entry);
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            let _ = writer.join();
        }
    }
}

fn write_until_closed(mut folder: Folder<impl FnMut(String)>, entries: &Receiver<SaveEntry>) {
    let mut last_write: Option<Instant> = None;
    loop {
        let rest = last_write.map_or(Duration::ZERO, |time| REST.saturating_sub(time.elapsed()));
        let wait = if folder.has_pending() { rest } else { Duration::MAX };
        match entries.recv_timeout(wait) {
            Ok(entry) => folder.add(entry),
            Err(RecvTimeoutError::Timeout) => {
                folder.flush();
                last_write = Some(Instant::now());
            }
            Err(RecvTimeoutError::Disconnected) => return folder.flush(),
        }
    }
}
