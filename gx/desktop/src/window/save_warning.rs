//! Tells the player when saving does not work, and what to do about it.

use crate::store::{Store, Troubles};

/// How long the whole warning covers the game. A short reminder stays after it.
const SHOW_TICKS: u32 = 8 * gx::TICKS_PER_SECOND;
const REMINDER: &str = "Not saving: F2";

#[derive(Default)]
pub(super) struct SaveWarning {
    troubles: Troubles,
    ticks_left: u32,
}

impl SaveWarning {
    /// Ages by one frame, and says whether saving has just begun to work again.
    pub(super) fn update(&mut self, store: &Store) -> bool {
        let troubles = store.troubles();
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if troubles == self.troubles {
            return false;
        }
        self.troubles = troubles;
        self.show();
        self.troubles == Troubles::default()
    }

    /// Brings back the whole warning.
    pub(super) fn show(&mut self) {
        self.ticks_left = SHOW_TICKS;
    }

    /// Does what the warning offers. If it is not on show, it is shown first.
    pub(super) fn accept(&mut self, store: &Store) {
        if self.ticks_left > 0 && self.troubles.folder.is_none() {
            self.troubles.files.keys().take(1).for_each(|game| store.set_aside(game));
        }
        self.show();
    }

    /// The whole warning, while it is on show. The way out comes early, since a small screen cuts off the end.
    pub(super) fn text(&self) -> Option<String> {
        let Troubles { folder, files } = &self.troubles;
        let about_folder = folder.as_ref().map(|cause| {
            format!("Not saving. Put the folder right before you leave, and nothing is lost. {cause}")
        });
        let about_file = files.first_key_value().map(|(game, flaw)| {
            format!("Not saving. F8 starts a new file, and keeps the old one: {game}.save is {flaw}.")
        });
        about_folder.or(about_file).filter(|_| self.ticks_left > 0)
    }

    pub(super) fn reminder(&self) -> Option<&'static str> {
        (self.ticks_left == 0 && self.troubles != Troubles::default()).then_some(REMINDER)
    }
}
