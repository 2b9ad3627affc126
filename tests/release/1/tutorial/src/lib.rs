//! Gem Cave: fly up a cave ahead of the lava, and take what gems you dare.

#![no_std]

extern crate alloc;

mod rules;
mod screens;
mod view;

use gx::Cartridge;
use gx_engine::Engine;

gx::include_assets!();

/// The game, as the window and the firmware find it.
pub static CARTRIDGE: Cartridge =
    Cartridge::new::<Engine<screens::GemCave>>("gem-cave", "Gem Cave").with_assets(assets::ALL);
