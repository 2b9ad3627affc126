// Written by tools/freeze. Never edit it.

released! {
use gx_mash as _;
use gx_mash::Mash as _;
use gx_mash::Report as _;
fn new(a0: &gx::Cartridge) -> gx_mash::Mash { <gx_mash::Mash>::new(a0) }
fn seed(a0: gx_mash::Mash, a1: u64) -> gx_mash::Mash { <gx_mash::Mash>::seed(a0, a1) }
fn setup(a0: gx_mash::Mash, a1: gx::Setup) -> gx_mash::Mash { <gx_mash::Mash>::setup(a0, a1) }
fn ticks(a0: gx_mash::Mash, a1: u32) -> gx_mash::Mash { <gx_mash::Mash>::ticks(a0, a1) }
fn mode_limit(a0: gx_mash::Mash, a1: u32) -> gx_mash::Mash { <gx_mash::Mash>::mode_limit(a0, a1) }
fn home_when(a0: gx_mash::Mash, a1: fn(&gx::Value) -> bool) -> gx_mash::Mash { <gx_mash::Mash>::home_when(a0, a1) }
fn run(a0: gx_mash::Mash, a1: impl core::ops::FnMut(&gx::Value, &gx::Value)) -> gx_mash::Report { <gx_mash::Mash>::run(a0, a1) }
fn ticks_in<'this>(a0: &'this gx_mash::Report, a1: &str) -> u32 { <gx_mash::Report>::ticks_in(a0, a1) }
fn allocations_in<'this>(a0: &'this gx_mash::Report, a1: &str) -> u64 { <gx_mash::Report>::allocations_in(a0, a1) }
fn peak_heap_bytes<'this>(a0: &'this gx_mash::Report) -> u64 { <gx_mash::Report>::peak_heap_bytes(a0) }
fn implements(it: gx_mash::Mash) -> impl core::marker::Send + core::marker::Sync + core::marker::Unpin { it }
fn implements(it: gx_mash::Report) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
}
