//! The desktop host, through the `pocket` command.

mod crash;
mod files;
mod replays;
#[path = "../support/mod.rs"]
mod support;
mod window;
