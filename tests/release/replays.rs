//! Release 1's recordings of the built-in games.

use crate::support::{exits_with, pocket, read_trace, repo};

#[test]
fn recordings_of_the_built_in_games_end_as_they_did_and_give_no_warning() {
    let dir = tempfile::tempdir().unwrap();
    for game in ["launcher", "bust-this", "asteroids", "bricks", "balloons", "solids"] {
        let file = |extension| repo(&format!("tests/release/1/replays/{game}.{extension}"));
        let mut play = pocket(dir.path());
        play.args(["play", game, "--headless", "--trace", "trace.jsonl", "--replay"]).arg(file("replay"));
        assert_eq!(exits_with(0, &mut play), "");
        let (now, then) = (read_trace(&dir.path().join("trace.jsonl")), read_trace(&file("jsonl")));
        assert_eq!(now[now.len() - 1]["state"], then[0]["state"], "{game}");
    }
}
