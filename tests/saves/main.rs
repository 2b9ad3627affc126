//! Saves in files. `data` holds what each version of every format wrote, and must stay readable. The tests of flash,
//! which read it too, are in gx/host.

mod desktop;
#[path = "../support/mod.rs"]
mod support;
