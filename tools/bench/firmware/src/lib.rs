//! What the benchmark runs on an emulated RP2040. Start it with `cargo xtask bench --board`.

#![no_std]

extern crate alloc;

#[cfg(target_os = "none")]
mod lvgl;
#[cfg(target_os = "none")]
pub mod measure;
pub mod scroll;
