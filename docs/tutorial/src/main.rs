//! Runs the game in a window.

gx_desktop::main!(gem_hills::CARTRIDGE);
