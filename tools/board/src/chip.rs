//! Each chip that firmware is built for, as one description.

use anyhow::{Context, Result};

/// What the rest of this crate needs to know of a chip.
#[derive(Debug)]
pub struct Chip {
    pub(crate) name: &'static str,
    pub(crate) rust_target: &'static str,
    /// The folder under gx/ of its support crate, which is `pocket-gx-` and this.
    pub(crate) support: &'static str,
    pub(crate) flash_start: u32,
    pub(crate) flash_bytes: usize,
    /// The flash that a program may fill. The rest, at the top, holds saves.
    pub program_flash_bytes: usize,
    pub(crate) ram_start: u32,
    /// All of its RAM.
    pub ram_bytes: usize,
    pub(crate) uf2_family: u32,
    /// The label and the `Board-ID` of its BOOTSEL drive.
    pub(crate) drive_id: &'static str,
    /// Every other rate is this divided by a whole number.
    pub(crate) fastest_spi_hz: u32,
    pub(crate) last_gpio: i64,
    /// The pins that its Pico keeps for itself.
    pub(crate) inner_pins: &'static [i64],
    /// For each SPI block, the pins that can be connected to it.
    pub(crate) sck_pins: [&'static [i64]; 2],
    pub(crate) mosi_pins: [&'static [i64]; 2],
    /// Refuses the contents of a flash that the boot ROM would not start.
    pub(crate) check_boot: fn(&[u8]) -> Result<()>,
}

/// The chip of the Raspberry Pi Pico.
pub static RP2040: Chip = Chip {
    name: "RP2040",
    rust_target: "thumbv6m-none-eabi",
    support: "rp2040",
    flash_start: 0x1000_0000,
    flash_bytes: 2048 * 1024,
    program_flash_bytes: (2048 - 64) * 1024,
    ram_start: 0x2000_0000,
    ram_bytes: 264 * 1024,
    uf2_family: 0xE48B_FF56,
    drive_id: "RPI-RP2",
    fastest_spi_hz: 62_500_000,
    last_gpio: 29,
    inner_pins: &[23, 24, 25, 29],
    sck_pins: [&[2, 6, 18, 22], &[10, 14, 26]],
    mosi_pins: [&[3, 7, 19, 23], &[11, 15, 27]],
    // The ROM runs the first 256 bytes of flash only if they end with their own checksum.
    check_boot: |flash| {
        let (code, stored) = flash.get(..256).context("there is no boot stage")?.split_at(252);
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(code);
        let is_right = stored == checksum.to_le_bytes();
        is_right.then_some(()).context("the boot stage's checksum is wrong, so a Pico would not start")
    },
};
