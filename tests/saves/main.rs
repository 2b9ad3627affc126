//! Saves in flash and in files. `data` holds what each version of the formats wrote, and must stay readable.

mod chip;
mod desktop;
mod flash;
mod saver;
#[path = "../support/mod.rs"]
mod support;
