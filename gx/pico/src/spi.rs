//! The two SPI blocks.

use gx_panel::block;

use super::pac::spi::regs::{Cpsr, Cr0};
use super::{pac, pins};

/// The clock of the SPI blocks. Half of it is the ST7789's limit.
pub(super) const PERIPHERAL_HZ: u32 = 125_000_000;
/// The words that each of a block's queues holds.
const FIFO_WORDS: usize = 8;

/// A clock, a mode and the size of a word.
#[derive(Clone, Copy)]
pub(super) struct Format(Cpsr, Cr0);

impl Format {
    /// Bytes, at the fastest clock that is not over `hz`. The block has an even prescaler and a further divisor.
    pub(super) fn new(hz: u32, mode: u8) -> Self {
        const MAX_PRESCALER: u32 = 254;
        const MAX_DIVISOR: u32 = 256;
        let total = PERIPHERAL_HZ.div_ceil(hz);
        let prescaler = total.div_ceil(MAX_DIVISOR).next_multiple_of(2).min(MAX_PRESCALER);
        let mut this = Self(Cpsr::default(), Cr0::default());
        this.0.set_cpsdvsr(prescaler as u8);
        this.1.set_scr((total.div_ceil(prescaler).min(MAX_DIVISOR) - 1) as u8);
        this.1.set_dss(8 - 1);
        this.1.set_spo(mode & 2 != 0);
        this.1.set_sph(mode & 1 != 0);
        this
    }

    pub(super) fn bit_nanos(self) -> u32 {
        u32::from(self.0.cpsdvsr()) * (u32::from(self.1.scr()) + 1) * (1_000_000_000 / PERIPHERAL_HZ)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bus(pub(super) pac::spi::Spi);

impl Bus {
    pub(super) fn new(wiring: block::Spi) -> Self {
        Self(if wiring.bus == 0 { pac::SPI0 } else { pac::SPI1 })
    }

    /// Gives back the one that it had. The block has to be off while its format changes.
    pub(super) fn swap_format(self, Format(prescaler, control): Format) -> Format {
        let before = Format(self.0.cpsr().read(), self.0.cr0().read());
        self.0.cr1().write(|w| w.set_sse(false));
        self.0.cpsr().write_value(prescaler);
        self.0.cr0().write_value(control);
        self.0.cr1().write(|w| w.set_sse(true));
        before
    }

    /// Waits for the FIFO to empty, which is some words after DMA ends. `pocket emulate --profile` knows it by name.
    #[inline(never)]
    #[unsafe(link_section = ".text.gx_hot")]
    pub(super) fn wait_for_wire(self) {
        while self.0.sr().read().bsy() {}
    }

    pub(super) fn write(self, bytes: &[u8]) {
        for &byte in bytes {
            while !self.0.sr().read().tnf() {}
            self.0.dr().write(|w| w.set_data(byte.into()));
        }
        self.wait_for_wire();
    }

    /// Sends the bytes to the device with this chip select, and replaces them with its answer.
    pub(super) fn exchange(self, cs: u8, bytes: &mut [u8]) {
        // `write` and DMA never read what comes back.
        while self.0.sr().read().rne() {
            self.0.dr().read();
        }
        pins::set(cs, false);
        let (mut sent, mut received) = (0, 0);
        while received < bytes.len() {
            // With no more than this under way, an interrupt cannot make the receiving queue overflow.
            if sent < bytes.len() && sent - received < FIFO_WORDS {
                self.0.dr().write(|w| w.set_data(bytes[sent].into()));
                sent += 1;
            } else if self.0.sr().read().rne() {
                bytes[received] = self.0.dr().read().data() as u8;
                received += 1;
            }
        }
        while self.0.sr().read().bsy() {}
        pins::set(cs, true);
    }

    /// Puts an SD card in its SPI mode. Until then it takes no notice of its chip select, and can answer what is
    /// meant for other devices.
    pub(super) fn quieten_sd_card(self, cs: u8) {
        const STARTING_HZ: u32 = 400_000;
        /// CMD0 and its checksum, and then time for the answer.
        const GO_IDLE: [u8; 15] =
            [0x40, 0, 0, 0, 0, 0x95, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF];
        let before = self.swap_format(Format::new(STARTING_HZ, 0));
        // A card needs 74 clocks before its first command, and lets go of its output only with a few more after.
        self.write(&[0xFF; 10]);
        self.exchange(cs, &mut { GO_IDLE });
        self.write(&[0xFF]);
        self.swap_format(before);
    }
}
