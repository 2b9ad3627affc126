//! Scrolls the whole screen.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
#[gx_rp2040::entry]
fn main() -> ! {
    gx_rp2040::run(
        &firmware::BOARD,
        gx_rp2040::Program::new(&firmware::scroll::CARTRIDGE),
        &mut gx::backend::Gx,
    )
}

#[cfg(not(target_os = "none"))]
fn main() {
    eprintln!("This is firmware. Run it with `cargo xtask bench --board`.");
}
