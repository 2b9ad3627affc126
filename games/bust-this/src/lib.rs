//! Bust This, a bat-and-ball game whose levels are XML files.
//!
//! ```
//! use gx::{Event, Key, Session, Setup, Value};
//!
//! let mut session = Session::new(&bust_this::CARTRIDGE, Setup::new(7));
//! for key in [Key::A, Key::Left] {
//!     session.send(Event::Press(key));
//!     session.tick();
//! }
//! assert_eq!(session.game().state().get("mode"), Some(&Value::from("playing")));
//! ```

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod debris;
mod demo;
mod draw;
mod game;
mod layout;
pub mod level;
mod record;
mod rules;
mod sound;
mod trace;

pub use draw::draw_start;

gx::include_assets!();
include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// The game, for a host or a launcher to start.
pub static CARTRIDGE: gx::Cartridge =
    gx::Cartridge::new::<gx_engine::Engine<game::BustThis>>("bust-this", "Bust This")
        .with_screen_range(arcade::screen::SQUARE, arcade::screen::MOST)
        .with_icon(&assets::ICON)
        .with_assets(assets::ALL)
        .with_levels_checksum(LEVELS_CHECKSUM);
