//! All that touches the RP2040's hardware, and all of the crate's `unsafe`.

#![allow(unsafe_code)]

pub(crate) mod clock;
pub(crate) mod dma_spi;
pub(crate) mod flash;
pub(crate) mod heap;
pub(crate) mod keypad;
mod panic;
pub(crate) mod pins;
pub mod probe;
pub(crate) mod speaker;
mod stack;
pub(crate) mod strips;
mod sync;

use gx_panel::{Panel, Settings};
use rp2040_hal::{Watchdog, clocks, pac, sio};

pub(crate) use self::dma_spi::DmaSpi;
use crate::Board;

const CRYSTAL_HZ: u32 = 12_000_000;

/// Sets up the flash for the boot ROM. This one suits the Pico's chip.
// SAFETY: memory.x puts this section at the start of flash, and nothing else has the name.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT_STAGE: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// Starts the clocks and the heap, and lets a panic use the panel. [`run`](crate::run) does this itself, so it is
/// for firmware that only computes and reports through the [`probe`].
///
/// # Panics
/// If it is called twice.
pub fn start(board: &'static Board) {
    // SAFETY: no lock is held yet. A debugger's reset can leave one set, which would hang the first to want it.
    unsafe { sio::spinlock_reset() };
    // The registers cannot be taken once, in the usual way, since the probe may have used them already.
    cortex_m::singleton!(: () = ()).expect("the chip is started once");
    let mut chip = registers();
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let (xosc, resets) = (chip.XOSC, &mut chip.RESETS);
    clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        xosc,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        &mut watchdog,
    )
    .expect("the clocks did not start");
    restart_blocks(resets);
    pins::hold(board.held, board.held_high);
    panic::show_on(board, board.panel.screen(gx::MIN_SCREEN));
    stack::guard();
    heap::start();
}

/// Like [`start`], and gives the way to the panel.
pub(crate) fn start_with_panel(board: &'static Board) -> DmaSpi {
    start(board);
    // SAFETY: `start` returns only once, so this is the first.
    unsafe { DmaSpi::take_over(board) }
}

/// Starts the panel for the game's screen, which a panic then uses too.
pub(crate) fn start_panel(transport: DmaSpi, settings: Settings) -> Panel<DmaSpi> {
    let board = transport.board;
    panic::show_on(board, settings);
    probe::screen(settings.screen_size());
    let Ok(mut panel) = Panel::start(transport, settings, &mut clock::Delay);
    board.sync.into_iter().for_each(|pin| sync::start(pin, panel.transport_mut()));
    panel
}

/// Takes the blocks in use through reset, whatever state a boot loader left them in.
fn restart_blocks(resets: &pac::RESETS) {
    for held in [true, false] {
        resets.reset().modify(|_, w| {
            w.io_bank0().bit(held).pads_bank0().bit(held).timer().bit(held).dma().bit(held);
            w.spi0().bit(held).spi1().bit(held).pwm().bit(held)
        });
    }
    loop {
        let done = resets.reset_done().read();
        let pins = [done.io_bank0().bit(), done.pads_bank0().bit()];
        let others =
            [done.timer().bit(), done.dma().bit(), done.spi0().bit(), done.spi1().bit(), done.pwm().bit()];
        if pins.into_iter().chain(others).all(|is_done| is_done) {
            return;
        }
    }
}

/// The registers. The HAL's typed pins and channels fix the wiring at compile time and have one owner, whereas a
/// board's pins are data here, and the panic handler has to take the panel over.
#[inline(always)]
fn registers() -> pac::Peripherals {
    // SAFETY: there is one core in use, each block belongs to one module, and those share only registers whose
    // writes are atomic.
    unsafe { pac::Peripherals::steal() }
}

fn enable_interrupt(interrupt: pac::Interrupt) {
    // SAFETY: no critical section here relies on masking one interrupt.
    unsafe { pac::NVIC::unmask(interrupt) };
}

fn disable_all_interrupts() {
    [
        pac::Interrupt::TIMER_IRQ_0,
        pac::Interrupt::TIMER_IRQ_1,
        pac::Interrupt::DMA_IRQ_0,
        pac::Interrupt::IO_IRQ_BANK0,
    ]
    .into_iter()
    .for_each(pac::NVIC::mask);
    // SAFETY: this is for the panic handler, after which the speaker's code never runs again.
    unsafe { cortex_m::Peripherals::steal() }.SYST.disable_counter();
    cortex_m::peripheral::SCB::clear_pendst();
    cortex_m::peripheral::SCB::clear_pendsv();
}

/// A seed from the jitter between the ring oscillator and the crystal. One bit of it is biased and follows the
/// last closely, so many are folded together.
pub(crate) fn entropy() -> u64 {
    const SAMPLES: u32 = 512;
    const FOLD_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
    (0..SAMPLES).fold(clock::now().into(), |seed: u64, _| {
        let bit = registers().ROSC.randombit().read().randombit().bit();
        (seed.rotate_left(29) ^ u64::from(bit)).wrapping_mul(FOLD_FACTOR)
    })
}
