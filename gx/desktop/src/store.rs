//! Saves on the desktop. A thread writes them, so that a slow disk or another copy's lock never stalls a tick.

mod folder;
mod format;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gx::{SaveEntry, Saves};

use crate::terminal::eprintln;
use folder::Folder;
pub(crate) use folder::{Troubles, files_in};

/// The pause after a write. A record that rises on every tick is then written twice a second.
const REST: Duration = Duration::from_millis(500);

enum Request {
    Keep(SaveEntry),
    SetAside(String),
}

/// Dropping it waits for what it was given to be written.
pub(crate) struct Store {
    writer: Option<(Sender<Request>, JoinHandle<()>)>,
    troubles: Arc<Mutex<Troubles>>,
}

impl Store {
    /// Reads every game's file in `path` into `saves`. Nothing is created until there is something to keep.
    pub(crate) fn open(path: PathBuf, saves: &mut Saves) -> Self {
        let mut folder = Folder::new(path, |warning| eprintln!("warning: {warning}"));
        folder.load(saves);
        let troubles = Arc::new(Mutex::new(folder.troubles.clone()));
        let ((sender, requests), shared) = (mpsc::channel(), troubles.clone());
        let writer = thread::spawn(move || write_until_closed(folder, &requests, &shared));
        Self { writer: Some((sender, writer)), troubles }
    }

    /// Takes what has changed in `saves`.
    pub(crate) fn keep(&self, saves: &mut Saves) {
        std::iter::from_fn(|| saves.take_changed()).for_each(|entry| self.send(Request::Keep(entry)));
    }

    /// What kept the last write from storing everything.
    pub(crate) fn troubles(&self) -> Troubles {
        self.troubles.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Renames a game's file that cannot be used, and starts a new one with all that is known.
    pub(crate) fn set_aside(&self, game: &str) {
        self.send(Request::SetAside(game.to_owned()));
    }

    fn send(&self, request: Request) {
        // This fails only if the writer has panicked, and the game runs on even then.
        let _ = self.writer.as_ref().map(|(sender, _)| sender.send(request));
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

fn write_until_closed(
    mut folder: Folder<impl FnMut(String)>,
    requests: &Receiver<Request>,
    troubles: &Mutex<Troubles>,
) {
    let mut last_write: Option<Instant> = None;
    loop {
        let rest = last_write.map_or(Duration::ZERO, |time| REST.saturating_sub(time.elapsed()));
        let wait = if folder.has_work() { rest } else { Duration::MAX };
        match requests.recv_timeout(wait) {
            Ok(Request::Keep(entry)) => folder.add(entry),
            Ok(Request::SetAside(game)) => folder.set_aside(game),
            Err(RecvTimeoutError::Timeout) => {
                folder.flush();
                *troubles.lock().unwrap_or_else(PoisonError::into_inner) = folder.troubles.clone();
                last_write = Some(Instant::now());
            }
            Err(RecvTimeoutError::Disconnected) => return folder.flush(),
        }
    }
}
