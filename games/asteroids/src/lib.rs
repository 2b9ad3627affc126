//! Asteroids: a ship, some rocks and a UFO, on a screen whose edges meet.
//!
//! ```
//! use gx::{Event, Key, Session, Setup, Value};
//!
//! let mut session = Session::new(&asteroids::CARTRIDGE, Setup::new(7));
//! session.send(Event::Press(Key::A));
//! session.tick();
//! assert_eq!(session.game().state().get("mode"), Some(&Value::from("playing")));
//! ```

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod demo;
mod draw;
mod effects;
mod rules;
mod trace;
mod worlds;

gx::include_assets!();

/// The game, for a host or a launcher to start.
pub static CARTRIDGE: gx::Cartridge =
    gx::Cartridge::new::<gx_engine::Engine<worlds::Asteroids>>("asteroids", "Asteroids")
        .with_icon(&assets::ICON)
        .with_assets(assets::ALL);
