//! A short platformer: run over the hills to the flag, and take what gems you dare.

#![no_std]

extern crate alloc;

mod demo;
mod rules;
mod screens;
mod view;

use gx::{Cartridge, Size};
use gx_engine::Engine;

gx::include_assets!();

const TITLE: &str = "Gem Hills";

/// The game, as the window and the firmware find it.
pub static CARTRIDGE: Cartridge = Cartridge::new::<Engine<screens::Game>>("gem-hills", TITLE)
    .with_screen_range(Size::new(160, 128), Size::new(320, 320))
    .with_assets(assets::ALL);
