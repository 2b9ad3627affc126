//! A NOR flash chip whose power can be cut at any byte.

use alloc::{vec, vec::Vec};

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use gx::Random;

pub(super) type Pico = Chip<4, 4096>;

/// It is written `WORD` bytes at a time, and each byte only once between erases.
#[derive(Clone)]
pub(super) struct Chip<const WORD: usize, const SECTOR: usize = 512> {
    pub(super) bytes: Vec<u8>,
    /// How many more bytes it writes or erases before the cut.
    pub(super) power: usize,
    /// Without this seed, the cut falls cleanly between two bytes. With it, the chip has worked on all bytes at once,
    /// as real ones do: a write has cleared any of its bits, and an erase has left anything in its sector.
    pub(super) tear: Option<u64>,
    /// Of each sector.
    pub(super) erases: Vec<usize>,
    pub(super) written: usize,
}

impl<const WORD: usize, const SECTOR: usize> Chip<WORD, SECTOR> {
    pub(super) fn blank(sectors: usize) -> Self {
        Self::holding(vec![0xFF; sectors * SECTOR])
    }

    pub(super) fn holding(bytes: Vec<u8>) -> Self {
        Self { erases: vec![0; bytes.len() / SECTOR], bytes, power: usize::MAX, tear: None, written: 0 }
    }

    pub(super) fn all_erases(&self) -> usize {
        self.erases.iter().sum()
    }

    fn set(&mut self, address: usize, values: &[u8], is_erase: bool) -> Result<(), NorFlashErrorKind> {
        let (bytes, done) = (&mut self.bytes[address..][..values.len()], values.len().min(self.power));
        self.power -= done;
        match self.tear.take_if(|_| done < values.len()).map(Random::new) {
            Some(mut random) => {
                let mut tear = |value: u8| random.next_u32() as u8 | if is_erase { 0 } else { value };
                bytes.iter_mut().zip(values).for_each(|(byte, &value)| *byte = tear(value));
            }
            None => bytes[..done].copy_from_slice(&values[..done]),
        }
        if done < values.len() { Err(NorFlashErrorKind::Other) } else { Ok(()) }
    }
}

impl<const WORD: usize, const SECTOR: usize> ErrorType for Chip<WORD, SECTOR> {
    type Error = NorFlashErrorKind;
}

impl<const WORD: usize, const SECTOR: usize> ReadNorFlash for Chip<WORD, SECTOR> {
    const READ_SIZE: usize = if WORD > 4 { 4 } else { 1 };

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, address, bytes.len()).unwrap();
        bytes.copy_from_slice(&self.bytes[address as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const WORD: usize, const SECTOR: usize> NorFlash for Chip<WORD, SECTOR> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        assert!((from as usize).is_multiple_of(SECTOR) && (to - from) as usize == SECTOR);
        self.erases[from as usize / SECTOR] += 1;
        self.set(from as usize, &[0xFF; SECTOR], true)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, address, bytes.len()).unwrap();
        let is_erased = self.bytes[address as usize..][..bytes.len()].iter().all(|&byte| byte == 0xFF);
        assert!(is_erased, "the bytes at {address} are not erased");
        self.written += bytes.len();
        self.set(address as usize, bytes, false)
    }
}
