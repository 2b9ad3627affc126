//! Reads and checks Bust This level files, and packs them for the game.
//!
//! The build calls [`build`] for the built-in levels, and the desktop calls [`read`] for a player's own.
//!
//! ```
//! # std::env::set_current_dir("../../tests/levels/data")?;
//! let set = gx_levels::read("plain.xml")?;
//! assert_eq!(set.levels().len(), 1);
//! assert_eq!(set.warnings().count(), 0);
//!
//! let (_, errors) = gx_levels::check("bad-unclosed-tag.xml");
//! assert_eq!(errors[0].to_string(), "bad-unclosed-tag.xml:13: `Paddle` is never closed");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod field;
mod folder;
mod images;
mod layout;
mod limits;
mod names;
mod pack;
mod problem;
mod records;
mod rows;
mod set;
mod xml;

pub use build::build;
pub use gx_assets::Storage;
pub use names::locate;
pub use problem::Problem;
pub use set::{Level, Set, check, read};
