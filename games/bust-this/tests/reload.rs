//! Swapping the levels during play. They belong to the whole program, so this file has one test.

mod player;

use gx::{Key, Value};
use player::Player;

fn load(path: &str) {
    let words = gx_levels::read(path).unwrap().pack(gx_levels::Storage::Fast);
    bust_this::LEVELS.replace(gx::packed::read_data(words.leak()));
}

#[test]
fn play_survives_a_reload_and_own_levels_have_their_own_record() {
    let mut player = Player::at_level(10, 1);
    player.demo_until(|player| player.number("score") > 0.0);
    let (score, blocks) = (player.number("score"), player.state().get("blocks").cloned());

    load("../../levels");
    assert_eq!(player.wait(1).mode(), "playing");
    assert_eq!(player.state().get("blocks").cloned(), blocks);

    // The level in play is now gone. A game pauses while its levels are edited, and shows them all the same.
    let paused = player.tap(&[Key::C]).screen();
    load("../../levels/level1.xml");
    assert!(player.screen().pixels() == paused.pixels(), "a draw can come before the next update");
    assert_eq!(player.wait(1).mode(), "ready");
    assert_eq!(player.state().get("paused"), Some(&Value::Bool(true)));
    assert_eq!((player.number("level"), player.number("score")), (10.0, score));
    assert_eq!(player.state().get("blocks"), Some(&Value::list([1; 22])));

    let mut player = Player::at_level(1, 1);
    player.demo_until(|player| player.number("level") == 2.0);
    let saved: Vec<_> = player.0.saves().entries().map(|entry| (entry.name(), entry.value())).collect();
    assert_eq!(saved, [("best-own-levels", player.number("score") as i64)]);
}
