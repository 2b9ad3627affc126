//! The launcher with every game in it, as one firmware.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use gx_board::shipped_board_file;

use crate::games::assert_fits;
use crate::linked::{Linked, chip};
use crate::support::rig::assert_same_frames;
use crate::support::trace;
use crate::touch::RESTOUCH;

const GAMES: usize = 5;
const VISITS: usize = 100;
/// A key for each tick of a visit: it enters the game, starts it, plays a little and leaves.
const VISIT: [&str; 6] = ["a", "a", "a", "left", "home", "right"];
/// Long enough for the panel to catch up, so that the menu is seen between rounds.
const REST_TICKS: usize = 5;

/// A replay that visits the games in turn, and the last tick of each round.
fn rounds() -> (String, Vec<usize>) {
    let mut replay = String::from("pocket-replay 1\ngame launcher\nseed 7\n");
    let (mut tick, mut ends) = (0, Vec::new());
    for _ in 0..VISITS / GAMES {
        for key in [&VISIT.repeat(GAMES)[..], &["left"; GAMES]].concat() {
            tick += 1;
            writeln!(replay, "{tick} +{key} -{key}").unwrap();
        }
        tick += REST_TICKS;
        ends.push(tick);
    }
    (replay, ends)
}

#[test]
fn entering_and_leaving_games_a_hundred_times_leaks_nothing() {
    let Some(rig) = Linked::games("the launcher on the board", chip()) else { return };
    let (replay, ends) = rounds();
    let path = rig.path("visits.replay").display().to_string();
    fs::write(&path, replay).unwrap();
    let ticks = (ends[ends.len() - 1] + 2).to_string();

    let desktop = trace("launcher", ["--replay", &path, "--ticks", &ticks]);
    let games = Vec::from_iter(desktop.iter().map(|line| line["state"]["game"].as_str()));
    assert_eq!(games.windows(2).filter(|pair| pair[0].is_none() && pair[1].is_some()).count(), VISITS);
    assert_eq!(BTreeSet::from_iter(games.iter().flatten()).len(), GAMES);

    // No board needs more than one with both a touch screen and a speaker.
    let board = shipped_board_file(RESTOUCH).unwrap().replace("[pins]", "[pins]\nspeaker = 2");
    fs::write(rig.path("fullest.toml"), board).unwrap();
    rig.bake("fullest.toml", "--replay visits.replay");
    let report = rig.emulate("fullest.toml", &format!("--ticks {ticks}"));
    assert_same_frames(&report, &desktop);
    let heap = Vec::from_iter(ends.iter().map(|&tick| report.ticks[tick].heap_bytes));
    assert!(heap.iter().all(|&bytes| bytes == heap[0]), "the heap after each round: {heap:?}");
    assert!(report.ram.heap_bytes > heap[0]);
    let flash_bytes = fs::metadata(rig.path("firmware.uf2")).unwrap().len() / 2;
    println!("launcher: RAM {} bytes, {:?}, flash {flash_bytes} bytes", report.ram.total_bytes(), report.ram);
    assert_fits(&report);
}
