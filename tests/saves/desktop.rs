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
    fs::copy(repo("tests/saves/data/version-1.save"), dir.path().join("data/bust-this.save")).unwrap();
    dir
}

#[test]
fn a_played_game_loads_version_1_and_keeps_its_settings() {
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
    assert_eq!(fs::read_dir(dir.path().join("data")).unwrap().count(), 1);
}
