//! The wires to a touch controller.
//!
//! No interrupt reads it. The panel's own transport does, between two strips or two frames, so a read never falls
//! within a transfer. A panel whose CS rises between two pixels goes on where it left off.

use core::convert::Infallible;

use gx_panel::touch::{Digitizer, Sampler};
use gx_panel::{Scan, Transport};

use super::pac::spi::Spi;
use super::pac::spi::regs::{Cpsr, Cr0};
use super::{DmaSpi, clock, dma_spi, pac, pins};
use crate::Touch;
use crate::board::spi_divisors;

/// The words that each of an SPI block's queues holds.
const FIFO_WORDS: usize = 8;

/// Keeps the controller off the bus. It comes before the panel's first command.
pub(crate) fn deselect(touch: &Touch) {
    pins::drive(touch.cs, true);
}

struct Wires {
    panel: DmaSpi,
    touch: &'static Touch,
    spi: Spi,
    /// The clock and the word that the controller needs.
    format: (Cpsr, Cr0),
}

impl Wires {
    fn new(panel: DmaSpi, touch: &'static Touch) -> Self {
        let (board, is_shared) = (panel.board, touch.outputs.is_none());
        assert!(
            is_shared == (touch.spi() == board.spi),
            "the touch controller's MISO is of the wrong SPI block"
        );
        assert!(!is_shared || board.cs.is_some(), "a panel with no CS cannot share its bus");
        touch.irq.into_iter().chain([touch.miso]).for_each(pins::pull_up);
        touch.outputs.into_iter().flatten().chain([touch.miso]).for_each(pins::connect_spi);

        let (prescaler, divisor) = spi_divisors(touch.clock_hz);
        let mut format = (Cpsr::default(), Cr0::default());
        format.0.set_cpsdvsr(prescaler as u8);
        format.1.set_scr((divisor - 1) as u8);
        format.1.set_dss(8 - 1);
        // It reads on the rising edge, as in both of the panel's modes. Keeping the mode keeps the clock's idle level.
        let is_mode_3 = is_shared && board.spi_mode == 3;
        format.1.set_spo(is_mode_3);
        format.1.set_sph(is_mode_3);
        let spi = if touch.spi() == 0 { pac::SPI0 } else { pac::SPI1 };
        let wires = Self { panel, touch, spi, format };
        if !is_shared {
            wires.swap_format(format);
        }
        wires
    }

    /// The block has to be off while its format changes.
    fn swap_format(&self, (prescaler, control): (Cpsr, Cr0)) -> (Cpsr, Cr0) {
        let before = (self.spi.cpsr().read(), self.spi.cr0().read());
        self.spi.cr1().write(|w| w.set_sse(false));
        self.spi.cpsr().write_value(prescaler);
        self.spi.cr0().write_value(control);
        self.spi.cr1().write(|w| w.set_sse(true));
        before
    }

    fn exchange(&self, bytes: &mut [u8]) {
        // The panel's transport never reads what comes back.
        while self.spi.sr().read().rne() {
            self.spi.dr().read();
        }
        pins::set(self.touch.cs, false);
        let (mut sent, mut received) = (0, 0);
        while received < bytes.len() {
            // With no more than this under way, an interrupt cannot make the receiving queue overflow.
            if sent < bytes.len() && sent - received < FIFO_WORDS {
                self.spi.dr().write(|w| w.set_data(bytes[sent].into()));
                sent += 1;
            } else if self.spi.sr().read().rne() {
                bytes[received] = self.spi.dr().read().data() as u8;
                received += 1;
            }
        }
        while self.spi.sr().read().bsy() {}
        pins::set(self.touch.cs, true);
    }
}

impl Digitizer for Wires {
    #[inline]
    fn may_be_touched(&self) -> bool {
        self.touch.irq.is_none_or(|pin| pins::levels() >> pin & 1 == 0)
    }

    #[inline]
    fn is_bus_free(&self) -> bool {
        self.touch.outputs.is_some() || !dma_spi::is_busy()
    }

    #[inline(never)]
    fn transfer(&mut self, bytes: &mut [u8]) {
        let panel_format = self.touch.outputs.is_none().then(|| {
            self.panel.finish();
            pins::set_optional(self.panel.board.cs, true);
            self.swap_format(self.format)
        });
        self.exchange(bytes);
        if let Some(format) = panel_format {
            self.swap_format(format);
            pins::set_optional(self.panel.board.cs, false);
        }
    }
}

/// The panel's transport, which looks for the pen before each strip.
pub(crate) struct TouchSpi {
    wires: Wires,
    pub(crate) sampler: Sampler,
}

impl TouchSpi {
    pub(crate) fn new(panel: DmaSpi, touch: &'static Touch, first_tick: u32) -> Self {
        let mut wires = Wires::new(panel, touch);
        Self { sampler: Sampler::new(first_tick, &mut wires), wires }
    }

    /// Whether a [`look`](Self::look) would get anything done.
    #[inline]
    pub(crate) fn can_look(&self, now: u32) -> bool {
        self.sampler.is_due(now) && self.wires.is_bus_free()
    }

    #[inline]
    pub(crate) fn look(&mut self) {
        let now = clock::now();
        if self.sampler.is_due(now) {
            self.sampler.look(now, &mut self.wires);
        }
    }
}

impl Transport for TouchSpi {
    type Error = Infallible;

    #[inline]
    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        self.wires.panel.command(command, arguments)
    }

    #[inline]
    fn buffer(&mut self) -> &mut [u16] {
        self.wires.panel.buffer()
    }

    #[inline]
    fn send(&mut self, count: usize) -> Result<(), Infallible> {
        self.look();
        self.wires.panel.send(count)
    }

    #[inline]
    fn scan(&mut self) -> Option<Scan> {
        self.wires.panel.scan()
    }

    #[inline]
    fn wait_until(&mut self, micros: u32) {
        self.wires.panel.wait_until(micros);
    }
}
