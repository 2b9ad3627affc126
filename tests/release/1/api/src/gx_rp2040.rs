// Written by tools/freeze. Never edit it.

released! {
use gx_rp2040 as _;
use gx_rp2040::Board as _;
use gx_rp2040::Chord as _;
fn is_same(it: gx_rp2040::Chord) -> gx_panel::Chord { it }
use gx_rp2040::Controller as _;
fn is_same(it: gx_rp2040::Controller) -> gx_panel::Controller { it }
use gx_rp2040::Program as _;
const fn new(a0: gx_panel::Controller, a1: u8, a2: u8, a3: u8, a4: u8) -> gx_rp2040::Board { <gx_rp2040::Board>::new(a0, a1, a2, a3, a4) }
const fn clock_hz(a0: gx_rp2040::Board, a1: u32) -> gx_rp2040::Board { <gx_rp2040::Board>::clock_hz(a0, a1) }
const fn spi_mode(a0: gx_rp2040::Board, a1: u8) -> gx_rp2040::Board { <gx_rp2040::Board>::spi_mode(a0, a1) }
const fn cs(a0: gx_rp2040::Board, a1: u8) -> gx_rp2040::Board { <gx_rp2040::Board>::cs(a0, a1) }
const fn reset(a0: gx_rp2040::Board, a1: u8) -> gx_rp2040::Board { <gx_rp2040::Board>::reset(a0, a1) }
const fn backlight(a0: gx_rp2040::Board, a1: u8) -> gx_rp2040::Board { <gx_rp2040::Board>::backlight(a0, a1) }
const fn speaker(a0: gx_rp2040::Board, a1: u8) -> gx_rp2040::Board { <gx_rp2040::Board>::speaker(a0, a1) }
const fn upside_down(a0: gx_rp2040::Board, a1: bool) -> gx_rp2040::Board { <gx_rp2040::Board>::upside_down(a0, a1) }
const fn mirror(a0: gx_rp2040::Board, a1: bool) -> gx_rp2040::Board { <gx_rp2040::Board>::mirror(a0, a1) }
const fn invert(a0: gx_rp2040::Board, a1: bool) -> gx_rp2040::Board { <gx_rp2040::Board>::invert(a0, a1) }
const fn bgr(a0: gx_rp2040::Board, a1: bool) -> gx_rp2040::Board { <gx_rp2040::Board>::bgr(a0, a1) }
const fn buttons(a0: gx_rp2040::Board, a1: &'static [(gx::Key, u8)]) -> gx_rp2040::Board { <gx_rp2040::Board>::buttons(a0, a1) }
const fn chords(a0: gx_rp2040::Board, a1: &'static [gx_panel::Chord]) -> gx_rp2040::Board { <gx_rp2040::Board>::chords(a0, a1) }
const fn new(a0: &'static gx::Cartridge) -> gx_rp2040::Program { <gx_rp2040::Program>::new(a0) }
const fn test_card() -> gx_rp2040::Program { <gx_rp2040::Program>::test_card() }
const fn seed(a0: gx_rp2040::Program, a1: u64) -> gx_rp2040::Program { <gx_rp2040::Program>::seed(a0, a1) }
const fn level(a0: gx_rp2040::Program, a1: u32) -> gx_rp2040::Program { <gx_rp2040::Program>::level(a0, a1) }
const fn demo(a0: gx_rp2040::Program) -> gx_rp2040::Program { <gx_rp2040::Program>::demo(a0) }
const fn replay(a0: gx_rp2040::Program, a1: &'static [(u32, gx::Event)]) -> gx_rp2040::Program { <gx_rp2040::Program>::replay(a0, a1) }
const fn saved(a0: gx_rp2040::Program, a1: &'static [(&'static str, gx::SaveKind, &'static str, i64)]) -> gx_rp2040::Program { <gx_rp2040::Program>::saved(a0, a1) }
fn implements(it: gx_rp2040::Board) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(not(target_os = "none"))] fn implements(it: gx_rp2040::Program) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin { it }
#[cfg(target_os = "none")] use gx_rp2040::entry as _;
#[cfg(target_os = "none")] use gx_rp2040::probe as _;
#[cfg(target_os = "none")] use gx_rp2040::probe::exit as _;
#[cfg(target_os = "none")] fn exit(a0: u32) -> ! { gx_rp2040::probe::exit(a0) }
#[cfg(target_os = "none")] use gx_rp2040::probe::number as _;
#[cfg(target_os = "none")] fn number(a0: &str, a1: u32) { gx_rp2040::probe::number(a0, a1) }
#[cfg(target_os = "none")] use gx_rp2040::probe::text as _;
#[cfg(target_os = "none")] fn text(a0: &str) { gx_rp2040::probe::text(a0) }
#[cfg(target_os = "none")] use gx_rp2040::run as _;
#[cfg(target_os = "none")] fn run(a0: &'static gx_rp2040::Board, a1: gx_rp2040::Program, a2: &mut (dyn gx::backend::Backend)) -> ! { gx_rp2040::run(a0, a1, a2) }
#[cfg(target_os = "none")] use gx_rp2040::start as _;
#[cfg(target_os = "none")] fn start(a0: &'static gx_rp2040::Board) { gx_rp2040::start(a0) }
#[cfg(target_os = "none")] fn implements(it: gx_rp2040::Program) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
}
