//! Runs the benchmark's rows on an RP2040. The emulator stamps each probe message with its cycle count.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
mod board;

#[cfg(not(target_os = "none"))]
fn main() {
    eprintln!("This is firmware. Run it with `cargo xtask bench --board`.");
}
