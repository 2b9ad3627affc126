//! A NOR flash chip whose power can be cut at any byte.

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

pub(crate) const PAGE: usize = 512;

/// It is written `WORD` bytes at a time.
#[derive(Clone)]
pub(crate) struct Chip<const WORD: usize, const PAGE: usize = { self::PAGE }> {
    pub(crate) bytes: Vec<u8>,
    /// How many more bytes it writes or erases before the cut.
    pub(crate) power: usize,
    /// The bits of the byte at the cut that still change.
    pub(crate) torn_bits: u8,
    pub(crate) erases: usize,
}

impl<const WORD: usize, const PAGE: usize> Chip<WORD, PAGE> {
    pub(crate) fn blank(pages: usize) -> Self {
        Self::holding(vec![0xFF; pages * PAGE])
    }

    pub(crate) fn holding(bytes: Vec<u8>) -> Self {
        Self { bytes, power: usize::MAX, torn_bits: 0, erases: 0 }
    }

    fn set(&mut self, address: usize, value: u8) -> Result<(), NorFlashErrorKind> {
        let byte = &mut self.bytes[address];
        if self.power == 0 {
            *byte ^= (*byte ^ value) & std::mem::take(&mut self.torn_bits);
            return Err(NorFlashErrorKind::Other);
        }
        self.power -= 1;
        *byte = value;
        Ok(())
    }
}

impl<const WORD: usize, const PAGE: usize> ErrorType for Chip<WORD, PAGE> {
    type Error = NorFlashErrorKind;
}

impl<const WORD: usize, const PAGE: usize> ReadNorFlash for Chip<WORD, PAGE> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[address as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const WORD: usize, const PAGE: usize> NorFlash for Chip<WORD, PAGE> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        self.erases += 1;
        (from..to).try_for_each(|address| self.set(address as usize, 0xFF))
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, address, bytes.len()).unwrap();
        bytes.iter().zip(address as usize..).try_for_each(|(&value, address)| {
            // sequential-storage finishes a torn end-of-page marker by writing its zeros again.
            let is_end_marker = value == 0 && address % PAGE >= PAGE - WORD;
            assert!(self.bytes[address] == 0xFF || is_end_marker, "byte {address} is not erased");
            self.set(address, value)
        })
    }
}
