//! Keeps [`gx::Saves`] in NOR flash, for hosts on a board. It needs the feature `flash`.
//!
//! ```
//! use embedded_storage::nor_flash::NorFlash;
//! use gx::{Cartridge, Saves, Session, Setup};
//! use gx_host::saves::FlashStore;
//!
//! fn play(cartridge: &Cartridge, flash: impl NorFlash) {
//!     let mut saves = Saves::new();
//!     let mut store = FlashStore::open(flash, 0x1F_0000..0x20_0000, &mut saves);
//!     let mut session = Session::new(cartridge, Setup::new(0).with_saves(saves));
//!     while !session.has_left() {
//!         session.tick();
//!         if let Some(entry) = session.saves_mut().take_changed() {
//!             // The game runs on whether or not this works.
//!             let _ = store.write(&entry);
//!         }
//!     }
//! }
//! ```

mod guard;
mod record;
mod room;
mod survey;

use core::fmt;
use core::ops::Range;
use core::task::{Context, Poll, Waker};

use embedded_storage::nor_flash::NorFlash;
use gx::{SaveEntry, Saves};
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};

use guard::{Guard, GuardError};
use record::Key;

type Map<F> = MapStorage<Key, Guard<F>, Cache<Uncached, Uncached, Uncached, Key>>;

/// Room for a record, aligned as some flash drivers need.
#[repr(align(4))]
struct Buffer([u8; 128]);

/// Why a [`FlashStore`] does not write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlashError {
    /// The area holds something that no save or power cut leaves behind.
    Damaged,
    /// A later version wrote to the area.
    Newer,
    /// There is no room for another name.
    Full,
    /// The flash driver reported an error.
    Flash,
}

impl fmt::Display for FlashError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "the save area is damaged",
            Self::Newer => "the saves are from a newer version",
            Self::Full => "the save area is full",
            Self::Flash => "the flash does not respond",
        })
    }
}

impl core::error::Error for FlashError {}

/// Records and settings in an area of flash. A power cut at any moment leaves each at its old or its new value.
pub struct FlashStore<F: NorFlash> {
    map: Map<F>,
    problem: Option<FlashError>,
}

impl<F: NorFlash> FlashStore<F> {
    /// Loads all that is readable in `area` into `saves`, and changes nothing in the flash.
    ///
    /// # Panics
    /// Unless `area` is two or more whole erase pages.
    pub fn open(flash: F, area: Range<u32>, saves: &mut Saves) -> Self {
        let map = MapStorage::new(Guard::new(flash), MapConfig::new(area), Cache::new_uncached());
        let mut store = Self { map, problem: None };
        store.problem = store.load(saves).err();
        store
    }

    /// What stops this store from writing. It lasts until the store is opened again.
    pub fn problem(&self) -> Option<FlashError> {
        self.problem
    }

    /// Stores one number, and returns when it is safe. Now and then that includes erasing a page, unless
    /// [`make_room`](Self::make_room) has done so beforehand.
    ///
    /// # Errors
    /// If there is a [`problem`](Self::problem), or this write runs into one.
    pub fn write(&mut self, entry: &SaveEntry) -> Result<(), FlashError> {
        if self.problem.is_none() {
            self.problem = self.store(entry).err();
        }
        self.problem.map_or(Ok(()), Err)
    }

    /// Erases the whole area, whatever it holds, which ends any [`problem`](Self::problem).
    ///
    /// # Errors
    /// If the flash fails.
    pub fn erase(&mut self) -> Result<(), FlashError> {
        self.problem =
            self.map.flash().unlock().and_then(|_| block_on(self.map.erase_all()).map_err(explain)).err();
        self.problem.map_or(Ok(()), Err)
    }

    fn unlock(&mut self) -> Result<(), FlashError> {
        if self.map.flash().unlock()? { self.begin_next_page() } else { Ok(()) }
    }

    fn load(&mut self, saves: &mut Saves) -> Result<(), FlashError> {
        let area = self.map.flash_range();
        let survey = self.map.flash().survey(area)?;
        let mut buffer = Buffer([0; _]);
        let mut items = block_on(self.map.fetch_all_items(&mut buffer.0)).map_err(explain)?;
        let (mut intact, mut outcome) = (0, Ok(()));
        while let Some((key, value)) = block_on(items.next::<&[u8]>(&mut buffer.0)).map_err(explain)? {
            intact += 1;
            match record::decode(&key, value) {
                Ok(entry) => saves.load(entry),
                Err(problem) => outcome = Err(problem),
            }
        }
        outcome?;
        // A sealed record was written to its end, so if it now fails its checksum no power cut is to blame.
        if survey.is_plausible && intact == survey.seals { Ok(()) } else { Err(FlashError::Damaged) }
    }

    fn store(&mut self, entry: &SaveEntry) -> Result<(), FlashError> {
        self.unlock()?;
        let (key, value) = record::encode(entry);
        block_on(self.map.store_item(&mut Buffer([0; _]).0, &key, &value)).map_err(explain)
    }
}

fn explain(error: sequential_storage::Error<GuardError>) -> FlashError {
    match error {
        sequential_storage::Error::Storage { value: GuardError::Flash, .. } => FlashError::Flash,
        sequential_storage::Error::FullStorage => FlashError::Full,
        _ => FlashError::Damaged,
    }
}

/// The flash underneath blocks, so the first poll finishes.
fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = core::pin::pin!(future);
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}
