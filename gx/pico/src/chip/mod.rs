//! All that touches the chip's hardware, and all of the crate's `unsafe`.

#![allow(unsafe_code)]

pub(crate) mod clock;
pub(crate) mod digitizer;
#[cfg(not(rp2350))]
mod divider;
pub(crate) mod dma_spi;
pub(crate) mod flash;
pub(crate) mod heap;
pub(crate) mod keypad;
mod panic;
pub(crate) mod pins;
mod power_on;
pub mod probe;
mod rom;
pub(crate) mod speaker;
mod stack;
pub(crate) mod strips;
mod sync;
#[cfg_attr(not(rp2350), path = "rp2040.rs")]
#[cfg_attr(rp2350, path = "rp2350.rs")]
mod variant;

use cortex_m::peripheral::NVIC;
use gx_panel::{Panel, Settings};
// The HALs' typed pins and channels fix the wiring at compile time and have one owner, whereas a board's pins are
// data here, and the panic handler has to take the panel over.
use rp_pac as pac;

pub(crate) use self::dma_spi::DmaSpi;
use crate::Board;

/// Starts the clocks and the heap, and lets a panic use the panel. [`run`](crate::run) does this itself, so it is
/// for firmware that only computes and reports through the [`probe`].
///
/// # Panics
/// If it is called twice.
pub fn start(board: &'static Board) {
    cortex_m::singleton!(: () = ()).expect("the chip is started once");
    power_on::start();
    pins::hold(board.held, board.held_high);
    panic::show_on(board, board.panel.screen(gx::MIN_SCREEN));
    variant::guard_stack();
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

fn enable_interrupt(interrupt: pac::Interrupt) {
    // SAFETY: no critical section here relies on masking one interrupt.
    unsafe { NVIC::unmask(interrupt) };
}

fn disable_all_interrupts() {
    [
        variant::KEYPAD_INTERRUPT,
        variant::DELAY_INTERRUPT,
        pac::Interrupt::DMA_IRQ_0,
        pac::Interrupt::IO_IRQ_BANK0,
    ]
    .into_iter()
    .for_each(NVIC::mask);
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
        let bit = pac::ROSC.randombit().read().randombit();
        (seed.rotate_left(29) ^ u64::from(bit)).wrapping_mul(FOLD_FACTOR)
    })
}
