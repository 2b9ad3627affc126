//! Release 1's template and tutorial, built on today's crates, and its recordings of the built-in games.

use std::path::Path;

use gx::Cartridge;
use gx_desktop::{Host, Options};
use serde_json::Value;

use crate::support::{exits_with, pocket, read_trace, repo};

/// Plays the fixture's recording, and pairs each tick with the line that release 1 traced for it.
fn replay(fixture: &str, cartridge: &'static Cartridge) -> Vec<(Value, Value)> {
    let (tests, dir) = (repo(&format!("tests/release/1/{fixture}/tests")), tempfile::tempdir().unwrap());
    let (replay, trace) = (tests.join("play.replay"), dir.path().join("trace.jsonl"));
    let options = [Path::new("--headless"), "--replay".as_ref(), &replay, "--trace".as_ref(), &trace];
    Host::new(cartridge).run(&Options::from_args(options).unwrap()).unwrap();
    let (now, then) = (read_trace(&trace), read_trace(&tests.join("play.jsonl")));
    assert!(now.len() == then.len() && now.len() > 300);
    now.into_iter().zip(then).collect()
}

#[test]
fn the_template_replays_to_the_same_states_and_frames() {
    for (now, then) in replay("template", &released_template::CARTRIDGE) {
        assert_eq!((&now["state"], &now["frame"]), (&then["state"], &then["frame"]), "{then}");
    }
}

/// Its frames may differ, where the camera's rounding has been corrected.
#[test]
fn the_tutorial_replays_to_the_same_states() {
    for (now, then) in replay("tutorial", &released_tutorial::CARTRIDGE) {
        assert_eq!(now["state"], then["state"], "{then}");
    }
}

#[test]
fn the_conformance_kit_keeps_its_default_feature() {
    let manifest: toml::Table =
        std::fs::read_to_string(repo("gx/conform/Cargo.toml")).unwrap().parse().unwrap();
    assert!(manifest["features"]["default"].as_array().unwrap().contains(&"std".into()));
}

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
