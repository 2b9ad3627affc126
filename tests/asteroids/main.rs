//! Asteroids through `pocket`: its replay and its screens. The rules' tests are in games/asteroids.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use gx::{Event, Key, Session, Setup};
use gx_desktop::testing::screen;
use serde_json::Value;
use support::{assert_golden, repo, trace};

fn replay_on(backend: &str) -> Vec<Value> {
    let replay = repo("tests/replays/asteroids.replay");
    trace("asteroids", ["--backend", backend, "--replay", replay.to_str().unwrap()])
}

#[test]
fn the_replay_is_real_play_with_the_same_frames_on_every_backend() {
    let lines = replay_on("gx");
    let seen = |field: &str| -> BTreeSet<String> {
        lines.iter().filter_map(|line| line["state"].pointer(field)).map(Value::to_string).collect()
    };
    for field in ["/wave", "/lives", "/paused", "/ship/state", "/ufo/state"] {
        assert!(seen(field).len() > 1, "{field} never changes");
    }
    assert!(replay_on("gapidraw") == lines && replay_on("gdi") == lines);
}

#[test]
fn the_screens_match_their_golden_pictures() {
    let asteroids = launcher::CARTRIDGE.games().iter().find(|game| game.id() == "asteroids").unwrap();
    let mut session = Session::new(asteroids, Setup::new(3).with_level(4));
    let mut pictures = vec![("title", screen(&session))];
    let play_until = |session: &mut Session, is_demo: bool, is_there: fn(&gx::Value) -> bool| {
        while !is_there(&session.game().state()) {
            assert!(session.ticks() < 20_000, "stuck at {:?}", session.game().state());
            if is_demo {
                session.demo_events().for_each(|event| session.send(event));
            }
            session.tick();
        }
    };

    play_until(&mut session, true, |state| is_in_state(state, "ufo", "active"));
    session.send(Event::Press(Key::Up));
    (0..8).for_each(|_| session.tick());
    pictures.push(("playing", screen(&session)));

    play_until(&mut session, false, |state| is_in_state(state, "ship", "exploding"));
    (0..18).for_each(|_| session.tick());
    pictures.push(("exploding", screen(&session)));

    session.send(Event::FocusLost);
    session.tick();
    pictures.push(("paused", screen(&session)));

    session.send(Event::Press(Key::C));
    play_until(&mut session, false, |state| state.get("mode") == Some(&"game-over".into()));
    (0..30).for_each(|_| session.tick());
    pictures.push(("game-over", screen(&session)));

    for (name, picture) in pictures {
        assert_golden(&picture, &format!("asteroids/{name}"));
    }
}

fn is_in_state(state: &gx::Value, craft: &str, name: &str) -> bool {
    state.get(craft).and_then(|craft| craft.get("state")) == Some(&name.into())
}
