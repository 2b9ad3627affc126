//! Runs the game in a window.

gx_desktop::main!(game::CARTRIDGE);
