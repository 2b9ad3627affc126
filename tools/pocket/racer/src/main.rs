//! Runs the game in a window.

gx_desktop::main!(meadow_cup::CARTRIDGE);
