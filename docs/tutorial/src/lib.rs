//! A short platformer: run over the hills to the flag, and take what gems you dare.

#![no_std]

extern crate alloc;

mod about;
mod demo;
mod rules;
mod screens;
mod view;

use gx::Cartridge;
use gx_engine::Engine;

use crate::about::TITLE;

gx::include_assets!();

/// The game, as the window and the firmware find it.
pub static CARTRIDGE: Cartridge = Cartridge::new::<Engine<screens::Game>>(about::ID, TITLE)
    .with_screen_range(about::LEAST_SCREEN, about::MOST_SCREEN)
    .with_assets(assets::ALL);
