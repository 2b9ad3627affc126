//! Builds a game for another target, in a generated Cargo project that joins it to a host under `gx/`.

pub mod cache;
mod cargo;
mod game;
mod lock;
mod manifest;
mod project;
mod stamps;

pub use cache::Sources;
pub use cargo::{MissingTarget, cargo_in, settle_lock};
pub use game::{Game, GameCrate};
pub use lock::{Lock, Locked};
pub use project::{Program, Project};
