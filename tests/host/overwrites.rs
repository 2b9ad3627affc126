//! No output of any command overwrites a source, an input, a save or another output.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::support::{exits_with, pocket, repo, succeeds};

const PLAY: &str = "play bust-this --headless --ticks 2";
const FIRMWARE: &str = "firmware --board board.toml --game bust-this";
const EMULATE: &str = "emulate in.uf2 --board board.toml";

/// One of each kind of input, and other names for some.
fn workshop() -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    let path = |name| dir.path().join(name);
    for words in ["level new lv", "board new pico-st7789 board.toml", &format!("{PLAY} --record run")] {
        succeeds(pocket(dir.path()).args(words.split(' ')));
    }
    fs::create_dir(path("data")).unwrap();
    fs::copy(repo("tests/saves/data/version-1.save"), path("data/bricks.save")).unwrap();
    fs::write(path("lv/level99.xml"), "not played").unwrap();
    fs::write(path("in.uf2"), "firmware").unwrap();
    // A project, and art that is in none.
    for name in ["game/src", "game/assets", "game/pocket-gx", "art/assets", "failures/gdi"] {
        fs::create_dir_all(path(name)).unwrap();
    }
    for name in
        ["game/Cargo.toml", "game/src/lib.rs", "game/src/cave.txt", "game/pocket-gx/LICENSE-MIT", "a.replay"]
    {
        fs::write(path(name), "# Mine.").unwrap();
    }
    for name in ["game/assets/a.png", "art/assets/b.png", "art/c.png"] {
        fs::copy(repo("tools/pocket/template/assets/star.png"), path(name)).unwrap();
    }
    let case = r#"{"name":"x","background":1,"calls":[],"expect":"0*256"}"#;
    fs::write(path("failures/gdi/x-line-1.txt"), case).unwrap();
    for (file, link) in [
        ("game/src/cave.txt", "game/cave-link"),
        ("run", "run-link"),
        ("lv/level2.xml", "level-link"),
        ("data/bricks.save", "save-link"),
    ] {
        fs::hard_link(path(file), path(link)).unwrap();
    }
    for (target, link) in [("board.toml", "to-board"), ("lv", "to-levels"), ("new", "to-new")] {
        symlink(target, path(link)).unwrap();
    }
    dir
}

fn contents(dir: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { contents(&path) } else { [(path.clone(), fs::read(path).ok())].into() },
        )
        .collect()
}

#[test]
fn every_clash_is_refused_and_changes_no_file() {
    let dir = workshop();
    let level = fs::read_to_string(dir.path().join("lv/level1.xml")).unwrap();
    let image = level.split(['<', '>']).find(|text| text.starts_with("images/")).unwrap();
    let (option, source) = ((2, "is given to two options"), (1, "is made from this file"));
    let (kind, other_image) = ((1, "this one would be lost"), "lv/images/reef.png");
    let before = contents(dir.path());
    for (words, (status, cause)) in [
        (format!("{PLAY} --levels lv --trace lv/level2.xml"), source),
        (format!("{PLAY} --levels lv --trace lv/level99.xml"), source),
        (format!("{PLAY} --levels lv --gif level-link"), source),
        (format!("{PLAY} --levels lv --screenshot to-levels/{image}"), source),
        (format!("{PLAY} --replay run --trace run-link"), option),
        (format!("{PLAY} --trace run --wav run-link"), option),
        (format!("{PLAY} --trace new --gif lv/../new"), option),
        (format!("{PLAY} --trace new --gif to-new"), option),
        (format!("{PLAY} --trace - --gif -"), option),
        (format!("{PLAY} --trace data/bricks.save"), source),
        (format!("{PLAY} --record data/solids.save"), source),
        (format!("{PLAY} --trace save-link"), source),
        (format!("{PLAY} --trace run --gif nowhere/new"), (1, "cannot write nowhere/new")),
        (format!("level preview lv/level1.xml --output lv/{image}"), source),
        ("level preview lv/level2.xml --output level-link".into(), source),
        (format!("level preview lv/level1.xml --output {other_image}"), source),
        (format!("{PLAY} --screenshot {other_image}"), source),
        (format!("{PLAY} --trace game/src/lib.rs"), source),
        (format!("{PLAY} --trace game/cave-link"), source),
        (format!("{PLAY} --screenshot game/assets/a.png"), source),
        (format!("{PLAY} --trace to-board"), kind),
        (format!("{PLAY} --trace a.replay"), kind),
        (format!("{PLAY} --record art/c.png"), kind),
        ("asset preview art/c.png --output game/assets/a.png".into(), source),
        ("asset preview art/c.png --output art/assets/b.png".into(), source),
        ("web --game bricks --output game/pocket-gx/LICENSE-MIT".into(), source),
        (
            "conform --backend gdi --random 0 --gdi-cases failures/gdi/x-line-1.txt --output failures".into(),
            option,
        ),
        (format!("{FIRMWARE} --output game/Cargo.toml"), source),
        (format!("{EMULATE} --flash-image game/src/cave.txt"), source),
        (format!("{FIRMWARE} --output to-board"), option),
        (format!("{FIRMWARE} --replay run --output run-link"), option),
        (format!("{FIRMWARE} --levels lv --output lv/{image}"), source),
        (format!("{EMULATE} --screenshot in.uf2"), source),
        (format!("{EMULATE} --flash-image in.uf2"), source),
        (format!("{EMULATE} --trace to-board"), option),
        (format!("{EMULATE} --flash-image new --wav new"), option),
        (format!("{EMULATE} --json --trace -"), (2, "--json takes standard output")),
    ] {
        let message = exits_with(status, pocket(dir.path()).args(words.split(' ')));
        assert!(message.contains(cause), "{words}: {message}");
        assert!(contents(dir.path()) == before, "{words} changed a file");
    }
}

#[test]
fn earlier_outputs_devices_and_new_files_beside_inputs_are_written() {
    let dir = workshop();
    let words =
        format!("{PLAY} --levels lv --trace lv/t --screenshot data/s.png --gif /dev/null --wav /dev/null");
    let in_project =
        format!("{PLAY} --record game/a.replay --screenshot lv/reef.png --trace game/assets/t.jsonl");
    for words in [&words, &in_project].repeat(2) {
        succeeds(pocket(dir.path()).args(words.split(' ')));
    }
    assert_eq!(fs::read_to_string(dir.path().join("lv/t")).unwrap().lines().count(), 2);
}

#[test]
fn a_game_s_own_command_line_keeps_its_assets() {
    let cartridge = &bust_this::CARTRIDGE;
    let (dir, asset) = (tempfile::tempdir().unwrap(), cartridge.assets()[0].files()[0]);
    // Should the check fail, /dev/full ends the run before the screenshot could harm the asset.
    symlink(asset, dir.path().join("link")).unwrap();
    let link = dir.path().join("link");
    let options =
        ["--headless", "--ticks", "0", "--gif", "/dev/full", "--screenshot", link.to_str().unwrap()];
    let error = gx_desktop::Host::new(cartridge).run(&gx_desktop::Options::from_args(options).unwrap());
    assert!(error.unwrap_err().to_string().contains("the game is made from this file"));
}
