//! A program as it lies in flash, and how much of the chip it takes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use elf::abi::{ELFMAGIC, EM_ARM, PT_LOAD};
use elf::{ElfBytes, endian::LittleEndian};

use crate::symbols::{self, Function};
use crate::{Chip, RP2040, RP2350, boot, uf2};

const SECTOR_BYTES: usize = 4096;
/// Far more than any program for 4 MB of flash, even with debug information.
const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// A program that its chip would boot.
#[derive(Debug)]
pub struct Image {
    pub(crate) chip: &'static Chip,
    pub(crate) flash: Vec<u8>,
    /// Only an ELF file has them.
    pub(crate) functions: Vec<Function>,
}

impl Image {
    /// Reads a UF2 or ELF file, for whichever chip it was built.
    pub(crate) fn read(path: &Path) -> Result<Image> {
        let read = || {
            ensure!(fs::metadata(path)?.len() <= MAX_FILE_BYTES, "this is too large to be firmware");
            let file = fs::read(path)?;
            let image = if file.starts_with(&ELFMAGIC) {
                Image::from_elf(&file)?
            } else {
                let (chip, flash) = uf2::decode(&file)?;
                Image { chip, flash, functions: Vec::new() }
            };
            (image.chip.check_boot)(&image.flash)?;
            Ok(image)
        };
        read().with_context(|| path.display().to_string())
    }

    fn from_elf(file: &[u8]) -> Result<Image> {
        let elf = ElfBytes::<LittleEndian>::minimal_parse(file)?;
        ensure!(elf.ehdr.e_machine == EM_ARM, "this program is not for an ARM chip");
        // Both chips have their flash and RAM at the same addresses, and this one has the more.
        let chip = &RP2350;
        let mut flash = Vec::new();
        for segment in elf.segments().into_iter().flatten() {
            if segment.p_type != PT_LOAD || segment.p_filesz == 0 {
                continue;
            }
            let bytes = elf.segment_data(&segment)?;
            let start = segment.p_paddr.checked_sub(chip.flash_start.into());
            let start = start.context("this program is not linked for the chip's flash")? as usize;
            let end = start + bytes.len();
            ensure!(end <= chip.program_flash_bytes, too_large("flash", end, chip.program_flash_bytes));
            flash.resize(flash.len().max(end), 0xFF);
            flash[start..end].copy_from_slice(bytes);
        }
        let chip = if boot::has_image_block(&flash) { chip } else { &RP2040 };
        ensure!(
            flash.len() <= chip.program_flash_bytes,
            too_large("flash", flash.len(), chip.program_flash_bytes)
        );
        Ok(Image { chip, flash, functions: symbols::read(&elf)? })
    }

    /// The chip that it runs on.
    pub fn chip(&self) -> &'static Chip {
        self.chip
    }

    /// How much flash the program takes, in whole pages.
    pub fn flash_bytes(&self) -> usize {
        self.flash.len().next_multiple_of(uf2::PAGE_BYTES)
    }

    /// The file to copy to a Pico.
    pub fn to_uf2(&self) -> Vec<u8> {
        uf2::encode(&self.flash, self.chip)
    }

    /// Does to a whole flash chip what copying the UF2 would: sectors past the program are kept.
    pub(crate) fn write_over(&self, chip: &mut [u8]) {
        chip[..self.flash.len().next_multiple_of(SECTOR_BYTES)].fill(0xFF);
        chip[..self.flash.len()].copy_from_slice(&self.flash);
    }
}

/// A size for people to read.
pub fn kilobytes(bytes: usize) -> String {
    format!("{:.1} KB", bytes as f64 / 1024.0)
}

pub(crate) fn too_large(memory: &str, needed: usize, available: usize) -> String {
    format!(
        "the firmware does not fit: it needs {} of {memory} and the board has {}, which is {} too little",
        kilobytes(needed),
        kilobytes(available),
        kilobytes(needed - available),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flashing_erases_only_the_sectors_it_writes() {
        let mut chip = vec![7; 3 * SECTOR_BYTES];
        Image { chip: &RP2040, flash: vec![1; SECTOR_BYTES + 1], functions: Vec::new() }
            .write_over(&mut chip);
        assert_eq!(chip[SECTOR_BYTES..][..2], [1, 0xFF]);
        assert_eq!(chip[2 * SECTOR_BYTES - 1..][..2], [0xFF, 7]);
    }
}
