//! Sends one strip by DMA while the next is drawn.

use core::cell::Cell;
use core::convert::Infallible;
use core::sync::atomic::{Ordering, compiler_fence};

use critical_section::{CriticalSection, Mutex};
use embedded_hal::delay::DelayNs;
use gx_panel::{Scan, Transport};

use super::pac::dma::regs::CtrlTrig;
use super::pac::dma::vals::{DataSize, TreqSel};
use super::pac::{DMA, Interrupt, interrupt};
use super::spi::{Bus, Format};
use super::{Board, clock, enable_interrupt, pins, probe, strips, sync};

const CHANNEL: usize = 0;
const RESET_PULSE_MS: u32 = 1;
/// How long a controller takes to come out of reset, if it was awake before.
const RESET_RECOVERY_MS: u32 = 120;

/// What comes after the strip that is being sent. The next update can run while a frame's last two strips go.
#[derive(Clone, Copy)]
struct Queue {
    /// An address and a number of pixels.
    strip: Option<(u32, u32)>,
    /// The tick of the frame that it ends.
    frame: Option<u32>,
}

impl Queue {
    const EMPTY: Self = Self { strip: None, frame: None };
}

static QUEUE: Mutex<Cell<Queue>> = Mutex::new(Cell::new(Queue::EMPTY));

/// Pixels go as 16-bit SPI words, which leave high byte first with no swapping.
#[derive(Clone, Copy)]
enum Word {
    Byte = 8,
    Pixel = 16,
}

pub(crate) struct DmaSpi {
    board: &'static Board,
    bus: Bus,
    pixel_nanos: u32,
    /// The strip to draw in next.
    free: usize,
    is_sending_pixels: bool,
}

impl DmaSpi {
    /// Sets up the panel's pins and resets it.
    ///
    /// # Safety
    /// No earlier `DmaSpi` may be used again, since they share the strips.
    pub(super) unsafe fn take_over(board: &'static Board) -> Self {
        let (bus, format) = (Bus::new(board.spi), Format::new(board.spi.hz, board.spi.mode));
        let pixel_nanos = Word::Pixel as u32 * format.bit_nanos();
        let this = Self { board, bus, pixel_nanos, free: 0, is_sending_pixels: false };
        finish(bus);
        bus.swap_format(format);
        this.set_up_dma();
        this.set_up_pins();
        this
    }

    fn set_up_dma(&self) {
        let mut control = CtrlTrig::default();
        control.set_treq_sel(if self.board.spi.bus == 0 { TreqSel::SPI0_TX } else { TreqSel::SPI1_TX });
        control.set_data_size(DataSize::SIZE_HALFWORD);
        control.set_incr_read(true);
        // A channel that chains to itself chains to none.
        control.set_chain_to(CHANNEL as u8);
        control.set_en(true);
        self.bus.0.dmacr().write(|w| w.set_txdmae(true));
        DMA.ch(CHANNEL).write_addr().write_value(self.bus.0.dr().as_ptr() as u32);
        DMA.ch(CHANNEL).al1_ctrl().write_value(control.0);
        DMA.inte(0).write_value(1 << CHANNEL);
        enable_interrupt(Interrupt::DMA_IRQ_0);
    }

    fn set_up_pins(&self) {
        let board = self.board;
        let selects = [board.cs, board.sd_cs, board.touch.as_ref().map(|touch| touch.cs)];
        selects.into_iter().flatten().chain([board.dc]).for_each(|pin| pins::drive(pin, true));
        board.backlight.into_iter().for_each(|pin| pins::drive(pin, false));
        pins::connect_spi(board.spi.sck);
        pins::connect_spi(board.spi.mosi);
        board.sd_cs.into_iter().for_each(|cs| self.bus.quieten_sd_card(cs));
        // The reset comes after the clock is at its idle level: a panel with no CS would count that edge as a bit.
        if let Some(reset) = board.reset {
            pins::drive(reset, false);
            clock::Delay.delay_ms(RESET_PULSE_MS);
            pins::set(reset, true);
        }
        clock::Delay.delay_ms(RESET_RECOVERY_MS);
    }

    fn set_word(&self, word: Word) {
        self.bus.0.cr0().modify(|w| w.set_dss(word as u8 - 1));
    }
}

impl Transport for DmaSpi {
    type Error = Infallible;

    #[unsafe(link_section = ".text.gx_hot")]
    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        finish(self.bus);
        // Raising CS puts the panel back in step, should a glitch have given it an extra clock.
        pins::set_optional(self.board.cs, true);
        self.set_word(Word::Byte);
        self.is_sending_pixels = false;
        pins::set(self.board.dc, false);
        pins::set_optional(self.board.cs, false);
        self.bus.write(&[command]);
        pins::set(self.board.dc, true);
        self.bus.write(arguments);
        Ok(())
    }

    #[unsafe(link_section = ".text.gx_hot")]
    fn buffer(&mut self) -> &mut [u16] {
        clock::sleep_until(advance);
        compiler_fence(Ordering::SeqCst);
        // SAFETY: only this `DmaSpi` uses the strips. DMA has started on the other, so it has finished with this one.
        unsafe { &mut *strips::buffer(self.free) }
    }

    #[unsafe(link_section = ".text.gx_hot")]
    fn send(&mut self, count: usize) -> Result<(), Infallible> {
        if count == 0 {
            return Ok(());
        }
        let pixels = self.buffer()[..count].as_ptr();
        if !core::mem::replace(&mut self.is_sending_pixels, true) {
            self.set_word(Word::Pixel);
        }
        compiler_fence(Ordering::SeqCst);
        let strip = Some((pixels as u32, count as u32));
        critical_section::with(|cs| QUEUE.borrow(cs).set(Queue { strip, frame: None }));
        advance();
        self.free ^= 1;
        Ok(())
    }

    fn scan(&mut self) -> Option<Scan> {
        let (start, period) = sync::refresh()?;
        Some(Scan { start, period, now: clock::now(), pixel_nanos: self.pixel_nanos })
    }

    fn wait_until(&mut self, micros: u32) {
        if let wait @ 1.. = micros.wrapping_sub(clock::now()).cast_signed() {
            clock::Delay.delay_us(wait as u32);
        }
    }

    fn begin_frame(&mut self, wants_large_strips: bool) {
        strips::begin_frame(wants_large_strips);
    }

    /// The probe is told as soon as the last strip has been started.
    fn end_frame(&mut self, tick: u32) {
        strips::end_frame();
        critical_section::with(|cs| {
            let queue = QUEUE.borrow(cs);
            queue.set(Queue { frame: Some(tick), ..queue.get() });
        });
        advance();
    }
}

/// Sleeps until DMA has read every strip.
pub(super) fn wait_for_dma() {
    clock::sleep_until(|| advance() && !is_busy());
    compiler_fence(Ordering::SeqCst);
}

/// Waits until everything is on the panel.
pub(super) fn finish(bus: Bus) {
    wait_for_dma();
    bus.wait_for_wire();
}

/// Whether DMA is reading a strip. The interrupt starts one that waits before anything else can ask.
#[inline]
pub(super) fn is_busy() -> bool {
    CtrlTrig(DMA.ch(CHANNEL).al1_ctrl().read()).busy()
}

/// Starts the strip that is waiting if the channel is idle, and says whether none waits now.
#[inline(never)]
#[unsafe(link_section = ".text.gx_ram")]
fn advance() -> bool {
    cortex_m::interrupt::free(|_| {
        // SAFETY: interrupts are off, and there is one core in use.
        let queue = QUEUE.borrow(unsafe { CriticalSection::new() });
        let Queue { strip, frame } = queue.get();
        if let Some((address, count)) = strip {
            if is_busy() {
                return false;
            }
            // The `count` pixels are left alone until the channel is idle again.
            DMA.ch(CHANNEL).read_addr().write_value(address);
            DMA.ch(CHANNEL).al1_trans_count_trig().write_value(count);
        }
        frame.into_iter().for_each(probe::frame);
        queue.set(Queue::EMPTY);
        true
    })
}

#[interrupt]
#[unsafe(link_section = ".text.gx_ram")]
fn DMA_IRQ_0() {
    DMA.ints(0).write_value(1 << CHANNEL);
    advance();
}
