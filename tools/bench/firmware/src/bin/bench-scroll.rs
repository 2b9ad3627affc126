//! Scrolls the whole screen.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
gx_pico::firmware!(firmware::scroll::CARTRIDGE, gx::backend::Gx);

#[cfg(not(target_os = "none"))]
fn main() {
    eprintln!("This is firmware. Run it with `cargo xtask bench --board`.");
}
