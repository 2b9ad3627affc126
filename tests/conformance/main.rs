//! The backends against each other, against Wine's GDI, and against code from outside the project.

mod bridge;
mod command;
mod displays;
mod outside;
mod recorded_bus;
#[path = "../support/mod.rs"]
mod support;

use gx::backend::{Backend, GapiDraw, Gdi, Gx};

fn backends() -> [Box<dyn Backend>; 3] {
    [Box::new(Gx), Box::new(GapiDraw::new()), Box::new(Gdi::new())]
}

#[test]
fn every_replay_gives_the_same_trace_on_every_backend() {
    let files = std::fs::read_dir(support::repo("tests/replays")).unwrap().map(|entry| entry.unwrap().path());
    let replays =
        Vec::from_iter(files.filter(|path| path.extension().is_some_and(|ending| ending == "replay")));
    assert!(!replays.is_empty());
    for path in replays {
        let replay = gx_desktop::read_replay(&path).unwrap();
        let [first, others @ ..] = ["gx", "gapidraw", "gdi"].map(|name| {
            (name, support::trace(&replay.game, ["--backend", name, "--replay", path.to_str().unwrap()]))
        });
        assert_eq!(first.1.len() as u64, u64::from(replay.ticks()), "{}", path.display());
        for (name, trace) in others {
            assert_same_trace(&first.1, &trace, &format!("{} on {name}", path.display()));
        }
    }
}

#[track_caller]
fn assert_same_trace(expected: &[serde_json::Value], actual: &[serde_json::Value], what: &str) {
    assert_eq!(expected.iter().zip(actual).find(|(expected, actual)| expected != actual), None, "{what}");
    assert_eq!(expected.len(), actual.len(), "{what}");
}
