//! A game that panics leaves the replay that led there.

use std::path::Path;
use std::process::Command;

use gx::{Cartridge, Context, GXGraphics, Game, Key, Keys};
use gx_desktop::{Host, Options};

use crate::support::exits_with;

/// Holds the options for the child process, a line each.
const OPTIONS: &str = "FRAGILE_OPTIONS";

struct Fragile;

impl Game for Fragile {
    fn new(_: &mut Context) -> Self {
        Self
    }
    fn update(&mut self, cx: &mut Context) {
        let breaks = cx.input().just_pressed(Key::A) && cx.random().below(20) == 0;
        assert!(!breaks, "broke on tick {}", cx.tick());
    }
    fn draw(&self, _: &mut dyn GXGraphics) {}
    fn demo(&self, tick: u32) -> Keys {
        Keys::NONE.with_if(Key::A, tick % 3 == 1)
    }
}

/// Runs the test below in a process of its own, where it plays the game, and returns what that printed.
fn crash(data: &Path, options: &[&str]) -> String {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["crash::", "--nocapture"]).env("POCKET_DATA_DIR", data).env(OPTIONS, options.join("\n"));
    exits_with(101, &mut command)
}

#[test]
fn a_panic_saves_a_replay_that_panics_again() {
    static FRAGILE: Cartridge = Cartridge::new::<Fragile>("fragile", "Fragile");
    if let Ok(options) = std::env::var(OPTIONS) {
        return Host::new(&FRAGILE).run(&Options::from_args(options.lines()).unwrap()).unwrap();
    }
    let dir = tempfile::tempdir().unwrap();
    let first = crash(dir.path(), &["--headless", "--demo", "--seed", "5", "--ticks", "9000"]);
    let replay = first.lines().find_map(|line| line.split_once("--replay ")).expect(&first).1;
    assert!(Path::new(replay).starts_with(dir.path()));
    let second = crash(dir.path(), &["--headless", "--replay", replay]);
    assert!(
        second.contains(first.lines().find(|line| line.starts_with("broke on tick")).unwrap()),
        "{second}"
    );
}
