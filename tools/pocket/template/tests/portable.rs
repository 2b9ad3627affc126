//! Beside the window, methods of `std` such as `f32::sin` are visible even to a `no_std` game.
//! A board has none of them, so this checks the game without the window.

use std::process::Command;

#[test]
fn the_game_needs_nothing_from_std() {
    let profile = if cfg!(debug_assertions) { "--profile=dev" } else { "--release" };
    let check = ["check", "--quiet", "--lib", "--no-default-features", profile];
    let status = Command::new(env!("CARGO")).args(check).status().unwrap();
    assert!(status.success(), "this would not build for a board; for maths, use libm::sinf and the like");
}
