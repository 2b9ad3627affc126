//! Sound from a source file to the speakers.
//!
//! The files in `data` are 0.1 s of a 440 Hz sine at half scale, as SoX writes each format. Those in `awkward`
//! are as less careful programs write them.

#[cfg(unix)]
mod host;
mod impulse;
mod mixer;
mod modules;
mod openmpt;
mod recordings;
mod rig;
mod songs;
#[path = "../support/mod.rs"]
mod support;
mod trackers;
