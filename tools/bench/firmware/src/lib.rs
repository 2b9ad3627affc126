//! What the benchmark runs on an emulated RP2040. Start it with `cargo xtask bench --board`.

#![no_std]

extern crate alloc;

#[cfg(target_os = "none")]
mod lvgl;
#[cfg(target_os = "none")]
pub mod measure;
pub mod scroll;

use gx_pico::{Board, Controller};

/// The panel of `pico-st7789`.
pub static BOARD: Board = Board::new(Controller::St7789, 0, 18, 19, 16)
    .clock_hz(62_500_000)
    .spi_mode(3)
    .cs(17)
    .reset(21)
    .backlight(20)
    .invert(true);
