//! The UF2 files that `pocket firmware` writes, run unmodified in the emulator.

mod boards;
mod buttons;
mod commands;
mod games;
#[path = "../support/mod.rs"]
mod support;
