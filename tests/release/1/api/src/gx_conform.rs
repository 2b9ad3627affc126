// Written by tools/freeze. Never edit it.

released! {
use gx_conform as _;
use gx_conform::Case as _;
#[cfg(not(target_os = "none"))] use gx_conform::Failure as _;
#[cfg(not(target_os = "none"))] use gx_conform::Kit as _;
#[cfg(not(target_os = "none"))] use gx_conform::Report as _;
#[cfg(not(target_os = "none"))] use gx_conform::Scene as _;
#[cfg(not(target_os = "none"))] fn is_same<'a>(it: gx_conform::Scene<'a>) -> &'a mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics))) { it }
#[cfg(not(target_os = "none"))] use gx_conform::check as _;
#[cfg(not(target_os = "none"))] fn check(a0: &mut (dyn gx::backend::Backend)) -> gx_conform::Report { gx_conform::check(a0) }
use gx_conform::named_cases as _;
fn named_cases() -> impl core::iter::Iterator<Item = gx_conform::Case> { gx_conform::named_cases() }
#[cfg(not(target_os = "none"))] use gx_conform::table as _;
#[cfg(not(target_os = "none"))] fn table(a0: &[gx_conform::Report]) -> alloc::string::String { gx_conform::table(a0) }
const fn name<'this>(a0: &'this gx_conform::Case) -> &'static str { <gx_conform::Case>::name(a0) }
const fn feature<'this>(a0: &'this gx_conform::Case) -> &'static str { <gx_conform::Case>::feature(a0) }
fn checksum<'this>(a0: &'this gx_conform::Case, a1: &mut (dyn gx::backend::Backend)) -> u32 { <gx_conform::Case>::checksum(a0, a1) }
#[cfg(not(target_os = "none"))] fn expected_checksum<'this>(a0: &'this gx_conform::Case) -> u32 { <gx_conform::Case>::expected_checksum(a0) }
#[cfg(not(target_os = "none"))] fn case<'this>(a0: &'this gx_conform::Failure) -> &'this str { <gx_conform::Failure>::case(a0) }
#[cfg(not(target_os = "none"))] fn pixel<'this>(a0: &'this gx_conform::Failure) -> core::option::Option<gx::Point> { <gx_conform::Failure>::pixel(a0) }
#[cfg(not(target_os = "none"))] fn save<'this>(a0: &'this gx_conform::Failure, a1: &std::path::Path) -> std::io::Result<()> { <gx_conform::Failure>::save(a0, a1) }
#[cfg(not(target_os = "none"))] fn new() -> gx_conform::Kit { <gx_conform::Kit>::new() }
#[cfg(not(target_os = "none"))] fn with_random(a0: u64, a1: u32) -> gx_conform::Kit { <gx_conform::Kit>::with_random(a0, a1) }
#[cfg(not(target_os = "none"))] fn check<'this>(a0: &'this gx_conform::Kit, a1: &mut (dyn gx::backend::Backend)) -> gx_conform::Report { <gx_conform::Kit>::check(a0, a1) }
#[cfg(not(target_os = "none"))] fn check_frame_buffer<'this>(a0: &'this gx_conform::Kit, a1: &str, a2: impl core::ops::FnMut(&mut [u16], gx::backend::DisplayProperties, gx_conform::Scene<'_>)) -> gx_conform::Report { <gx_conform::Kit>::check_frame_buffer(a0, a1, a2) }
#[cfg(not(target_os = "none"))] fn passed<'this>(a0: &'this gx_conform::Report) -> bool { <gx_conform::Report>::passed(a0) }
#[cfg(not(target_os = "none"))] fn failures<'this>(a0: &'this gx_conform::Report) -> &'this [gx_conform::Failure] { <gx_conform::Report>::failures(a0) }
#[cfg(not(target_os = "none"))] fn save<'this>(a0: &'this gx_conform::Report, a1: &std::path::Path) -> std::io::Result<std::path::PathBuf> { <gx_conform::Report>::save(a0, a1) }
#[cfg(not(target_os = "none"))] fn assert_passed<'this>(a0: &'this gx_conform::Report) { <gx_conform::Report>::assert_passed(a0) }
fn implements(it: gx_conform::Case) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(not(target_os = "none"))] fn implements(it: gx_conform::Failure) -> impl core::fmt::Debug + core::fmt::Display + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(not(target_os = "none"))] fn implements(it: gx_conform::Kit) -> impl core::default::Default + core::marker::Send + core::marker::Unpin + core::panic::UnwindSafe { it }
#[cfg(not(target_os = "none"))] fn implements(it: gx_conform::Report) -> impl core::fmt::Debug + core::fmt::Display + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
}
