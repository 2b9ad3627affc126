//! The flash as sequential-storage sees it: async, and read-only until the area is known to be sound.

use core::ops::Range;

use embedded_storage::nor_flash as blocking;
use embedded_storage_async::nor_flash::{
    ErrorType, NorFlash, NorFlashError, NorFlashErrorKind, ReadNorFlash,
};

use super::FlashError;
use super::survey::{ERASED, Survey, survey};

#[derive(Debug)]
pub(super) enum GuardError {
    /// sequential-storage tried a repair while loading.
    Locked,
    Flash,
}

impl NorFlashError for GuardError {
    fn kind(&self) -> NorFlashErrorKind {
        NorFlashErrorKind::Other
    }
}

pub(super) struct Guard<F> {
    flash: F,
    is_locked: bool,
    /// A page that reads as erased, and will be before the first write.
    unfinished: Option<Range<u32>>,
}

impl<F: blocking::NorFlash> Guard<F> {
    pub(super) fn new(flash: F) -> Self {
        Self { flash, is_locked: true, unfinished: None }
    }

    pub(super) fn survey(&mut self, area: Range<u32>) -> Result<Survey, FlashError> {
        let survey = survey(&mut self.flash, area).map_err(|_| FlashError::Flash)?;
        self.unfinished = survey.unfinished_page.map(|start| start..start + F::ERASE_SIZE as u32);
        Ok(survey)
    }

    /// Says whether it was locked.
    pub(super) fn unlock(&mut self) -> Result<bool, FlashError> {
        if let Some(page) = self.unfinished.take() {
            self.flash.erase(page.start, page.end).map_err(|_| FlashError::Flash)?;
        }
        Ok(core::mem::replace(&mut self.is_locked, false))
    }

    fn writable(&mut self) -> Result<&mut F, GuardError> {
        if self.is_locked { Err(GuardError::Locked) } else { Ok(&mut self.flash) }
    }
}

impl<F> ErrorType for Guard<F> {
    type Error = GuardError;
}

impl<F: blocking::NorFlash> ReadNorFlash for Guard<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), GuardError> {
        if self.unfinished.as_ref().is_some_and(|page| page.contains(&address)) {
            bytes.fill(ERASED);
            return Ok(());
        }
        self.flash.read(address, bytes).map_err(|_| GuardError::Flash)
    }

    fn capacity(&self) -> usize {
        self.flash.capacity()
    }
}

impl<F: blocking::NorFlash> NorFlash for Guard<F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), GuardError> {
        self.writable()?.erase(from, to).map_err(|_| GuardError::Flash)
    }

    async fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), GuardError> {
        self.writable()?.write(address, bytes).map_err(|_| GuardError::Flash)
    }
}
