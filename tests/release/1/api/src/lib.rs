//! Compiles only while all that release 1 made public can be used as it was.
//!
//! An error here means that a program written against that release no longer builds: change the platform, and not
//! these files. docs/releases.md says what they cover.

#![no_std]
#![allow(warnings, clippy::all, reason = "nothing here is run, or written by hand")]

extern crate alloc;
#[cfg(not(target_os = "none"))]
extern crate std;

/// Gives each item a scope of its own, so that names can repeat.
macro_rules! released {
    ($($item:item)*) => { $(const _: () = { $item };)* };
}

include!("gx.rs");
#[cfg(not(target_os = "none"))]
include!("gx_assets.rs");
include!("gx_conform.rs");
#[cfg(not(target_os = "none"))]
include!("gx_desktop.rs");
include!("gx_engine.rs");
#[cfg(not(target_os = "none"))]
include!("gx_mash.rs");
include!("gx_panel.rs");
include!("gx_rp2040.rs");
