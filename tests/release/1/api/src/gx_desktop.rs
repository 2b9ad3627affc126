// Written by tools/freeze. Never edit it.

released! {
use gx_desktop as _;
use gx_desktop::Error as _;
use gx_desktop::HeapMeter as _;
use gx_desktop::Host as _;
use gx_desktop::Options as _;
use gx_desktop::Replay as _;
use gx_desktop::main as _;
use gx_desktop::save_png as _;
fn save_png(a0: &gx::Surface, a1: impl core::convert::AsRef<std::path::Path>) -> core::result::Result<(), gx_desktop::Error> { gx_desktop::save_png(a0, a1) }
use gx_desktop::testing as _;
use gx_desktop::testing::assert_golden as _;
fn assert_golden(a0: &gx::Surface, a1: impl core::convert::AsRef<std::path::Path>) { gx_desktop::testing::assert_golden(a0, a1) }
use gx_desktop::testing::play as _;
fn play(a0: &gx::Cartridge, a1: impl core::convert::AsRef<std::path::Path>) -> gx::Session { gx_desktop::testing::play(a0, a1) }
use gx_desktop::testing::screen as _;
fn screen(a0: &gx::Session) -> gx::Surface { gx_desktop::testing::screen(a0) }
fn exit_code<'this>(a0: &'this gx_desktop::Error) -> std::process::ExitCode { <gx_desktop::Error>::exit_code(a0) }
const fn new() -> gx_desktop::HeapMeter { <gx_desktop::HeapMeter>::new() }
fn new(a0: &'static gx::Cartridge) -> gx_desktop::Host { <gx_desktop::Host>::new(a0) }
fn with_backend(a0: gx_desktop::Host, a1: impl gx::backend::Backend + 'static) -> gx_desktop::Host { <gx_desktop::Host>::with_backend(a0, a1) }
fn catch_interrupts(a0: gx_desktop::Host) -> gx_desktop::Host { <gx_desktop::Host>::catch_interrupts(a0) }
fn main(a0: gx_desktop::Host) -> std::process::ExitCode { <gx_desktop::Host>::main(a0) }
fn run(a0: gx_desktop::Host, a1: &gx_desktop::Options) -> core::result::Result<(), gx_desktop::Error> { <gx_desktop::Host>::run(a0, a1) }
fn from_args(a0: impl core::iter::IntoIterator<Item = impl core::convert::Into<std::ffi::OsString>>) -> core::result::Result<gx_desktop::Options, gx_desktop::Error> { <gx_desktop::Options>::from_args(a0) }
fn read(a0: impl core::convert::AsRef<std::path::Path>) -> core::result::Result<gx_desktop::Replay, gx_desktop::Error> { <gx_desktop::Replay>::read(a0) }
fn game<'this>(a0: &'this gx_desktop::Replay) -> &'this str { <gx_desktop::Replay>::game(a0) }
fn seed<'this>(a0: &'this gx_desktop::Replay) -> core::option::Option<u64> { <gx_desktop::Replay>::seed(a0) }
fn level<'this>(a0: &'this gx_desktop::Replay) -> u32 { <gx_desktop::Replay>::level(a0) }
fn saves<'this>(a0: &'this gx_desktop::Replay) -> &'this gx::Saves { <gx_desktop::Replay>::saves(a0) }
fn ticks<'this>(a0: &'this gx_desktop::Replay) -> u32 { <gx_desktop::Replay>::ticks(a0) }
fn events<'this>(a0: &'this gx_desktop::Replay) -> &'this [(u32, gx::Event)] { <gx_desktop::Replay>::events(a0) }
fn setup<'this>(a0: &'this gx_desktop::Replay) -> gx::Setup { <gx_desktop::Replay>::setup(a0) }
fn implements(it: gx_desktop::Error) -> impl core::error::Error + core::fmt::Debug + core::fmt::Display + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_desktop::HeapMeter) -> impl core::alloc::GlobalAlloc + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_desktop::Host) -> impl core::marker::Unpin { it }
fn implements(it: gx_desktop::Options) -> impl clap::Args + clap::FromArgMatches + core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_desktop::Replay) -> impl core::clone::Clone + core::fmt::Debug + core::fmt::Display + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe + core::str::FromStr<Err = gx_desktop::Error> { it }
}
