//! Bust This as a player sees it: golden pictures, and a replay through `pocket`.

#[path = "../../games/bust-this/tests/player/mod.rs"]
mod player;
#[path = "../support/mod.rs"]
mod support;

use gx::{Key, Setup};
use player::Player;
use serde_json::json;

#[track_caller]
fn assert_shows(player: &Player, name: &str) {
    support::assert_golden(&player.screen(), &format!("bust-this/{name}"));
}

#[test]
fn every_level_looks_as_it_should() {
    for level in 1..=10 {
        assert_shows(&Player::at_level(level, 1), &format!("level-{level}"));
    }
}

#[test]
fn every_mode_looks_as_it_should() {
    assert_shows(&Player::at_splash(Setup::new(1)), "splash");

    let mut player = Player::at_level(1, 1);
    player.demo_until(|player| player.number("score") > 100.0);
    assert_shows(player.wait(7), "playing");
    let mut screen = player.screen();
    player.0.game().draw_debug(&mut screen.graphics());
    support::assert_golden(&screen, "bust-this/boxes");

    assert_shows(player.tap(&[Key::C]), "paused");
    assert_shows(player.tap(&[Key::C]).wait(1000), "missed");
    player.lose();
    assert_shows(&player, "new-record");
    player.wait(30).tap(&[Key::A]).lose();
    assert_shows(&player, "game-over");
    assert_shows(
        &Player::at_splash(Setup::new(1).with_saves(player.0.saves().clone())),
        "splash-with-record",
    );
}

#[test]
fn the_replay_misses_once_and_clears_level_1() {
    let replay = support::repo("tests/replays/bust-this.replay");
    let trace = support::trace("bust-this", ["--replay", replay.to_str().unwrap()]);
    assert_eq!(trace.len(), 1500);

    let mut modes = Vec::from_iter(trace.iter().map(|line| line["state"]["mode"].as_str().unwrap()));
    modes.dedup();
    assert_eq!(modes, ["splash", "ready", "playing", "missed", "ready", "playing", "ready", "playing"]);
    let status = |tick: usize| ["level", "score", "lives"].map(|field| trace[tick]["state"][field].clone());
    // Level 1 has 7 blocks of 30 points, 6 of 25, 5 of 20 and 4 of 15.
    assert_eq!(status(1381), [2, 520, 2].map(|number| json!(number)));
    assert_eq!(status(1380)[0], 1);

    let session = gx_desktop::testing::play(&bust_this::CARTRIDGE, replay);
    assert_shows(&Player(session), "replay-end");
}
