// Written by tools/freeze. Never edit it.

released! {
use gx_assets as _;
use gx_assets::Error as _;
use gx_assets::build as _;
fn build(a0: impl core::convert::AsRef<std::path::Path>) { gx_assets::build(a0) }
use gx_assets::read_text as _;
fn read_text(a0: impl core::convert::AsRef<std::path::Path>, a1: u64) -> core::result::Result<alloc::string::String, gx_assets::Error> { gx_assets::read_text(a0, a1) }
fn cause<'this>(a0: &'this gx_assets::Error) -> &'this str { <gx_assets::Error>::cause(a0) }
fn implements(it: gx_assets::Error) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
}
