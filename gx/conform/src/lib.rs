//! Checks that a Pocket GX backend draws exactly the pixels that [`gx::GXGraphics`] specifies.
//!
//! ```
//! gx_conform::check(&mut gx::backend::Gx).assert_passed();
//! ```
//!
//! A case is a list of drawing calls. The backend runs it, whole and in strips, and so does a slow model that asks
//! of every pixel what the trait's docs say. The two must agree bit for bit.
//!
//! Without the `std` feature only [`named_cases`] remains. A microcontroller reports [`Case::checksum`] for each,
//! and a host compares that with `Case::expected_checksum`.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod case;
mod fixtures;
#[cfg(feature = "std")]
mod kit;
#[cfg(feature = "std")]
mod model;
mod named;
mod op;
mod play;
#[cfg(feature = "std")]
mod random;
#[cfg(feature = "std")]
mod report;
mod textured;

pub use case::{Case, named_cases};
#[cfg(feature = "std")]
pub use kit::{Kit, Scene, check};
#[cfg(feature = "std")]
pub use report::{Failure, Report, table};
