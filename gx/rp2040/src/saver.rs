//! Keeps a person's records and settings in flash.

use alloc::string::ToString;

use embedded_storage::nor_flash::ReadNorFlash;
use gx::Saves;
use gx_engine::saves::{FlashError, FlashStore};

use crate::chip::flash::SaveArea;
use crate::chip::probe;
use crate::save_queue::SaveQueue;

pub(crate) struct Saver {
    store: FlashStore<SaveArea>,
    pub(crate) queue: SaveQueue,
}

impl Saver {
    /// Adds what is in flash to `saves`.
    #[inline(never)]
    pub(crate) fn open(saves: &mut Saves) -> Self {
        let store = FlashStore::open(SaveArea, 0..SaveArea.capacity() as u32, saves);
        store.problem().inspect(warn);
        Self { store, queue: SaveQueue::default() }
    }

    /// Writes at most one number. After a problem, the game runs on and nothing more is written.
    #[inline(never)]
    pub(crate) fn write_due(&mut self) {
        if let (Some(entry), None) = (self.queue.take_due(), self.store.problem()) {
            self.store.write(&entry).err().inspect(warn);
        }
    }
}

fn warn(problem: &FlashError) {
    probe::text(&problem.to_string());
}
