//! Plays a recording and checks the picture that it ends on.
//!
//! After changing the game on purpose, run `cargo test` with `UPDATE_GOLDEN=1` to accept the new picture.

use gx_desktop::testing::{assert_golden, play, screen};

#[test]
fn the_recording_ends_on_the_golden_picture() {
    let session = play(&gem_hills::CARTRIDGE, "tests/play.replay");
    assert_golden(&screen(&session), "tests/play.png");
}
