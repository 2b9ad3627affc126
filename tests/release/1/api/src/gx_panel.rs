// Written by tools/freeze. Never edit it.

released! {
use gx_panel as _;
use gx_panel::BlockingSpi as _;
use gx_panel::BusError as _;
fn make<Spi, Dc>(f_0: Spi) -> gx_panel::BusError<Spi, Dc> { gx_panel::BusError::Spi(f_0) }
fn make<Spi, Dc>(f_0: Dc) -> gx_panel::BusError<Spi, Dc> { gx_panel::BusError::Dc(f_0) }
use gx_panel::Buttons as _;
use gx_panel::Changes as _;
use gx_panel::Chord as _;
use gx_panel::Controller as _;
fn make() -> gx_panel::Controller { gx_panel::Controller::St7789 }
fn make() -> gx_panel::Controller { gx_panel::Controller::Ili9341 }
use gx_panel::Pace as _;
use gx_panel::Panel as _;
use gx_panel::Settings as _;
use gx_panel::TestCard as _;
use gx_panel::Tracker as _;
use gx_panel::Transport as _;
fn command<'this, This>(a0: &'this mut This, a1: u8, a2: &[u8]) -> core::result::Result<(), This::Error> where This: gx_panel::Transport + ?Sized { <This as gx_panel::Transport>::command(a0, a1, a2) }
fn buffer<'this, This>(a0: &'this mut This) -> &'this mut [u16] where This: gx_panel::Transport + ?Sized { <This as gx_panel::Transport>::buffer(a0) }
fn send<'this, This>(a0: &'this mut This, a1: usize) -> core::result::Result<(), This::Error> where This: gx_panel::Transport + ?Sized { <This as gx_panel::Transport>::send(a0, a1) }
fn is_dyn_compatible(it: &dyn gx_panel::Transport<Error = ()>) {  }
mod required { struct Own<T>(T); impl<Inner, OwnError> gx_panel::Transport for Own<(Inner, OwnError,)> where OwnError: core::fmt::Debug { type Error = OwnError; fn command(self: &mut Self, _: u8, _: &[u8]) -> core::result::Result<(), Self::Error> { loop {} } fn buffer(self: &mut Self) -> &mut [u16] { loop {} } fn send(self: &mut Self, _: usize) -> core::result::Result<(), Self::Error> { loop {} } } }
use gx_panel::draw_panic as _;
fn draw_panic(a0: &mut (dyn gx::GXGraphics), a1: &str) { gx_panel::draw_panic(a0, a1) }
use gx_panel::show_panic as _;
fn show_panic<T>(a0: &mut T, a1: gx_panel::Settings, a2: &mut impl embedded_hal::delay::DelayNs, a3: &str) -> core::result::Result<(), T::Error> where T: gx_panel::Transport { gx_panel::show_panic::<T>(a0, a1, a2, a3) }
fn new<'a, Spi, Dc>(a0: Spi, a1: Dc, a2: &'a mut [u16]) -> gx_panel::BlockingSpi<'a, Spi, Dc> where Spi: embedded_hal::spi::SpiDevice, Dc: embedded_hal::digital::OutputPin { <gx_panel::BlockingSpi<'a, Spi, Dc>>::new(a0, a1, a2) }
fn SAMPLES_PER_SECOND() -> u32 { <gx_panel::Buttons>::SAMPLES_PER_SECOND }
fn new(a0: &'static [gx_panel::Chord]) -> gx_panel::Buttons { <gx_panel::Buttons>::new(a0) }
fn sample<'this>(a0: &'this mut gx_panel::Buttons, a1: gx::Keys, a2: impl core::ops::FnMut(gx::Event)) { <gx_panel::Buttons>::sample(a0, a1, a2) }
fn regions<'this>(a0: &'this gx_panel::Changes) -> impl core::iter::Iterator<Item = gx::Rect> { <gx_panel::Changes>::regions(a0) }
fn spi_bytes<'this>(a0: &'this gx_panel::Changes) -> u32 { <gx_panel::Changes>::spi_bytes(a0) }
const fn on_release(a0: &'static [gx::Key], a1: gx::Key, a2: u32) -> gx_panel::Chord { <gx_panel::Chord>::on_release(a0, a1, a2) }
const fn while_held(a0: &'static [gx::Key], a1: gx::Key, a2: u32) -> gx_panel::Chord { <gx_panel::Chord>::while_held(a0, a1, a2) }
const fn new(a0: u32) -> gx_panel::Pace { <gx_panel::Pace>::new(a0) }
const fn is_due<'this>(a0: &'this gx_panel::Pace, a1: u32) -> bool { <gx_panel::Pace>::is_due(a0, a1) }
fn take_tick<'this>(a0: &'this mut gx_panel::Pace, a1: u32) -> core::option::Option<u32> { <gx_panel::Pace>::take_tick(a0, a1) }
fn start<T>(a0: T, a1: gx_panel::Settings, a2: &mut impl embedded_hal::delay::DelayNs) -> core::result::Result<gx_panel::Panel<T>, T::Error> where T: gx_panel::Transport { <gx_panel::Panel<T>>::start(a0, a1, a2) }
fn show<'this, T>(a0: &'this mut gx_panel::Panel<T>, a1: &mut (dyn gx::backend::Backend), a2: &mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics)))) -> core::result::Result<(), T::Error> where T: gx_panel::Transport { <gx_panel::Panel<T>>::show(a0, a1, a2) }
fn transport_mut<'this, T>(a0: &'this mut gx_panel::Panel<T>) -> &'this mut T where T: gx_panel::Transport { <gx_panel::Panel<T>>::transport_mut(a0) }
const fn new(a0: gx_panel::Controller) -> gx_panel::Settings { <gx_panel::Settings>::new(a0) }
const fn upside_down(a0: gx_panel::Settings, a1: bool) -> gx_panel::Settings { <gx_panel::Settings>::upside_down(a0, a1) }
const fn mirror(a0: gx_panel::Settings, a1: bool) -> gx_panel::Settings { <gx_panel::Settings>::mirror(a0, a1) }
const fn invert(a0: gx_panel::Settings, a1: bool) -> gx_panel::Settings { <gx_panel::Settings>::invert(a0, a1) }
const fn bgr(a0: gx_panel::Settings, a1: bool) -> gx_panel::Settings { <gx_panel::Settings>::bgr(a0, a1) }
fn CARTRIDGE() -> gx::Cartridge { <gx_panel::TestCard>::CARTRIDGE }
fn new() -> gx_panel::Tracker { <gx_panel::Tracker>::new() }
fn forget<'this>(a0: &'this mut gx_panel::Tracker) { <gx_panel::Tracker>::forget(a0) }
fn compare<'this>(a0: &'this mut gx_panel::Tracker, a1: &mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics)))) -> gx_panel::Changes { <gx_panel::Tracker>::compare(a0, a1) }
fn implements<'a, Spi, Dc>(it: gx_panel::BlockingSpi<'a, Spi, Dc>) -> impl core::fmt::Debug where Spi: core::fmt::Debug, Dc: core::fmt::Debug { it }
fn implements<'a, Spi, Dc>(it: gx_panel::BlockingSpi<'a, Spi, Dc>) -> impl core::marker::Send where Spi: core::marker::Send, Dc: core::marker::Send { it }
fn implements<'a, Spi, Dc>(it: gx_panel::BlockingSpi<'a, Spi, Dc>) -> impl core::marker::Sync where Spi: core::marker::Sync, Dc: core::marker::Sync { it }
fn implements<'a, Spi, Dc>(it: gx_panel::BlockingSpi<'a, Spi, Dc>) -> impl core::marker::Unpin where Spi: core::marker::Unpin, Dc: core::marker::Unpin { it }
fn implements<'a, Spi, Dc>(it: gx_panel::BlockingSpi<'a, Spi, Dc>) -> impl core::panic::RefUnwindSafe where Spi: core::panic::RefUnwindSafe, Dc: core::panic::RefUnwindSafe { it }
fn implements<'l0, Spi, Dc>(it: gx_panel::BlockingSpi<'l0, Spi, Dc>) -> impl gx_panel::Transport<Error = gx_panel::BusError<<Spi as embedded_hal::spi::ErrorType>::Error, <Dc as embedded_hal::digital::ErrorType>::Error>> where Spi: embedded_hal::spi::SpiDevice, Dc: embedded_hal::digital::OutputPin { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::clone::Clone where Spi: core::clone::Clone, Dc: core::clone::Clone { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::cmp::Eq where Spi: core::cmp::Eq, Dc: core::cmp::Eq { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::cmp::PartialEq where Spi: core::cmp::PartialEq, Dc: core::cmp::PartialEq { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::error::Error + core::fmt::Debug + core::fmt::Display where Spi: core::fmt::Debug, Dc: core::fmt::Debug { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::marker::Copy where Spi: core::marker::Copy, Dc: core::marker::Copy { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::marker::Send where Spi: core::marker::Send, Dc: core::marker::Send { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::marker::Sync where Spi: core::marker::Sync, Dc: core::marker::Sync { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::marker::Unpin where Spi: core::marker::Unpin, Dc: core::marker::Unpin { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::panic::RefUnwindSafe where Spi: core::panic::RefUnwindSafe, Dc: core::panic::RefUnwindSafe { it }
fn implements<Spi, Dc>(it: gx_panel::BusError<Spi, Dc>) -> impl core::panic::UnwindSafe where Spi: core::panic::UnwindSafe, Dc: core::panic::UnwindSafe { it }
fn implements(it: gx_panel::Buttons) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_panel::Changes) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_panel::Chord) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_panel::Controller) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_panel::Pace) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<T>(it: gx_panel::Panel<T>) -> impl core::fmt::Debug where T: core::fmt::Debug { it }
fn implements<T>(it: gx_panel::Panel<T>) -> impl core::marker::Send where T: core::marker::Send { it }
fn implements<T>(it: gx_panel::Panel<T>) -> impl core::marker::Sync where T: core::marker::Sync { it }
fn implements<T>(it: gx_panel::Panel<T>) -> impl core::marker::Unpin where T: core::marker::Unpin { it }
fn implements<T>(it: gx_panel::Panel<T>) -> impl core::panic::RefUnwindSafe where T: core::panic::RefUnwindSafe { it }
fn implements<T>(it: gx_panel::Panel<T>) -> impl core::panic::UnwindSafe where T: core::panic::UnwindSafe { it }
fn implements(it: gx_panel::Settings) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_panel::TestCard) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe + gx::Game { it }
fn implements(it: gx_panel::Tracker) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
}
