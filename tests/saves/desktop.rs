//! `pocket`'s use of its data folder. The store's own tests, power cuts among them, are in gx/desktop.

use std::fs;
use std::path::Path;

use crate::support::{Xvfb, exits_with, has_programs, pocket, repo, succeeds};

/// Plays a few ticks in a window, and gives the warnings.
fn play(dir: &Path, screen: &Xvfb, more: &[&str]) -> String {
    let mut command = pocket(dir);
    command.env("DISPLAY", &screen.display).args(["play", "bust-this", "--mute", "--ticks", "3"]);
    exits_with(0, command.args(more))
}

fn with_version_1() -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("data")).unwrap();
    for (version, game) in [(1, "bust-this"), (2, "bricks")] {
        let file = dir.path().join(format!("data/{game}.save"));
        fs::copy(repo(&format!("tests/saves/data/version-{version}.save")), file).unwrap();
    }
    dir
}

#[test]
fn a_played_game_loads_version_1_keeps_its_settings_and_records_no_other_games_saves() {
    if !has_programs("saves in a window", &["Xvfb"]) {
        return;
    }
    let (dir, screen) = (with_version_1(), Xvfb::start());
    assert_eq!(play(dir.path(), &screen, &["--scale", "2"]), "");
    assert_eq!(play(dir.path(), &screen, &["--record", "run"]), "");
    let recording = fs::read_to_string(dir.path().join("run")).unwrap();
    for saved in ["best 4321", "tilt -7", "window-scale 2"] {
        assert!(recording.contains(saved), "{recording}");
    }
    assert!(!recording.contains("bricks"), "{recording}");

    let files = || {
        ["system", "bust-this"].map(|game| fs::read(dir.path().join(format!("data/{game}.save"))).unwrap())
    };
    let before = files();
    assert_eq!(play(dir.path(), &screen, &["--saves", "data/bricks.save", "--scale", "3"]), "");
    assert!(files() == before, "a run from given saves stores nothing");
}

#[test]
fn a_damaged_file_or_an_unwritable_folder_gives_one_warning_and_the_game_runs() {
    if !has_programs("saves that cannot be written", &["Xvfb"]) {
        return;
    }
    let screen = Xvfb::start();
    for (obstacle, cause) in [("data", "cannot save"), ("data/system.save", "damaged")] {
        let dir = tempfile::tempdir().unwrap();
        let obstacle = dir.path().join(obstacle);
        fs::create_dir_all(obstacle.parent().unwrap()).unwrap();
        fs::write(&obstacle, "precious").unwrap();
        let warnings = play(dir.path(), &screen, &["--scale", "2"]);
        assert!(warnings.lines().count() == 1 && warnings.contains(cause), "{warnings}");
        assert_eq!(fs::read_to_string(obstacle).unwrap(), "precious");
    }
}

#[test]
fn a_headless_run_neither_reads_nor_writes_saves() {
    let dir = with_version_1();
    let demo = ["play", "bust-this", "--headless", "--demo", "--ticks", "500", "--record", "run"];
    succeeds(pocket(dir.path()).args(demo));
    assert!(!fs::read_to_string(dir.path().join("run")).unwrap().contains("4321"));
    assert_eq!(fs::read_dir(dir.path().join("data")).unwrap().count(), 2);
}

/// The `save` lines of the recording of a short headless run.
fn recorded_saves(dir: &Path, game: &str, more: &[&str]) -> Vec<String> {
    succeeds(pocket(dir).args(["play", game, "--headless", "--ticks", "2", "--record", "run"]).args(more));
    let recording = fs::read_to_string(dir.join("run")).unwrap();
    recording.lines().filter_map(|line| Some(line.strip_prefix("save ")?.to_owned())).collect()
}

#[test]
fn a_run_starts_from_given_saves_and_its_replay_holds_them() {
    let dir = with_version_1();
    let lines = ["record best 4321", "setting tilt -7", "slot empty -", "slot slot-1 0150c00219"];
    let of = |game: &str| lines.map(|line| format!("{game} {line}"));
    assert_eq!(
        recorded_saves(dir.path(), "solids", &["--demo", "--saves", "data/bricks.save"]),
        of("solids")
    );
    fs::rename(dir.path().join("run"), dir.path().join("first")).unwrap();
    assert_eq!(recorded_saves(dir.path(), "solids", &["--replay", "first"]), of("solids"));
    assert_eq!(recorded_saves(dir.path(), "bricks", &["--saves", "data"]), of("bricks"));
    assert_eq!(recorded_saves(dir.path(), "launcher", &["--saves", "data"]).len(), 6);

    for (status, words, cause) in [
        (1, &["--saves", "data"][..], "there is no solids.save in this folder"),
        (1, &["--saves", "first"], "first: the file is damaged, or not a save file"),
        (2, &["--saves", "data/bust-this.save", "--replay", "first"], "differs from the replay's saves"),
    ] {
        let error = exits_with(
            status,
            pocket(dir.path()).args(["play", "solids", "--headless", "--ticks", "1"]).args(words),
        );
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_old_replay_with_other_games_saves_opens_and_passes_none_of_them_on() {
    let dir = tempfile::tempdir().unwrap();
    let saves = "save bricks record best 7\nsave diary setting pin 1234\nsave system setting volume 3\n";
    fs::write(dir.path().join("old"), format!("pocket-replay 1\ngame bricks\n{saves}")).unwrap();
    assert_eq!(
        recorded_saves(dir.path(), "bricks", &["--replay", "old"]),
        ["bricks record best 7", "system setting volume 3"]
    );
}
