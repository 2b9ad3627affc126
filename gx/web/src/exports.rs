//! What the page calls. Each function takes the address that `start` gave.

#![allow(unsafe_code, reason = "the page finds these functions by their unmangled names")]

use alloc::boxed::Box;

use gx::{Cartridge, Event, Key, Point};
use gx_host::Player;

use crate::page::{self, Topic};
use crate::run::Run;

/// Starts a run from the page's text, or says why not and gives null. `player` counts in `PLAYERS` of page/run.js.
pub fn start(cartridge: &'static Cartridge, player: u32) -> Option<Box<Run>> {
    let player = [Player::Person, Player::Demo, Player::Replay(())][player as usize];
    let run = Run::start(cartridge, player, &page::text());
    run.inspect_err(|cause| page::tell(Topic::Failure, cause)).ok().map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn set_key(run: &mut Run, index: usize, is_down: bool) {
    let key = Key::ALL[index];
    run.send(if is_down { Event::Press(key) } else { Event::Release(key) });
}

#[unsafe(no_mangle)]
extern "C" fn press_pen(run: &mut Run, x: i32, y: i32) {
    run.send(Event::PenDown(Point::new(x, y)));
}

#[unsafe(no_mangle)]
extern "C" fn move_pen(run: &mut Run, x: i32, y: i32) {
    run.send(Event::PenMove(Point::new(x, y)));
}

#[unsafe(no_mangle)]
extern "C" fn release_pen(run: &mut Run) {
    run.send(Event::PenUp);
}

#[unsafe(no_mangle)]
extern "C" fn lose_focus(run: &mut Run) {
    run.send(Event::FocusLost);
}

#[unsafe(no_mangle)]
extern "C" fn tick(run: &mut Run) {
    run.tick();
}

#[unsafe(no_mangle)]
extern "C" fn is_over(run: &Run) -> bool {
    run.is_over()
}

#[unsafe(no_mangle)]
extern "C" fn has_pause(run: &Run) -> bool {
    run.play.has_pause()
}

#[unsafe(no_mangle)]
extern "C" fn is_paused(run: &Run) -> bool {
    run.play.session.is_paused()
}

#[unsafe(no_mangle)]
extern "C" fn draw(run: &mut Run) -> *const u32 {
    run.draw().as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn mix(run: &mut Run, count: usize) -> *const i16 {
    run.mix(count).as_ptr()
}
