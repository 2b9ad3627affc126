//! A board with no real chip in it.

#[path = "../redraw/glass.rs"]
mod glass;
mod main_loop;
mod pretend;
mod touch;
