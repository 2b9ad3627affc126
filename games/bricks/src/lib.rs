//! Bricks, a game of falling pieces, and Balloons, the same game upside down.
//!
//! ```
//! use gx::{Event, Key, Session, Setup, Value};
//!
//! let mut session = Session::new(&bricks::BALLOONS, Setup::new(7));
//! session.send(Event::Press(Key::A));
//! session.tick();
//! assert_eq!(session.game().state().get("mode"), Some(&Value::from("playing")));
//! ```

#![no_std]

extern crate alloc;

mod demo;
mod draw;
mod game;
mod layout;
mod look;
mod rules;
mod scenery;
mod trace;

use arcade::{Cabinet, screen};
use gx::Cartridge;
use gx_engine::Engine;

gx::include_assets!();

/// Bricks, for a host or a launcher to start.
pub static CARTRIDGE: Cartridge =
    Cartridge::new::<Engine<Cabinet<game::Table<look::Bricks>>>>("bricks", "Bricks")
        .with_screen_range(screen::SMALL, screen::MOST)
        .with_icon(&assets::BRICKS_ICON)
        .with_assets(assets::ALL);

/// Balloons, for a host or a launcher to start.
pub static BALLOONS: Cartridge =
    Cartridge::new::<Engine<Cabinet<game::Table<look::Balloons>>>>("balloons", "Balloons")
        .with_screen_range(screen::SMALL, screen::MOST)
        .with_icon(&assets::BALLOONS_ICON)
        .with_assets(assets::ALL);
