//! `pocket` as people get it, from `cargo install` and from the release archive, with the checkout gone.

#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use support::rig::{PICO, cache_dir, has_firmware_tools};
use support::{exits_with, has_programs, read_trace, repo, succeeds};

/// It would break a shell command, a TOML string or a Rust string that it was pasted into.
const AWKWARD_NAME: &str = "Tom's \"2nd\" game; $(x) {é}";

fn command(program: impl AsRef<Path>, words: &str, dir: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(words.split_whitespace()).current_dir(dir);
    command.env("POCKET_CACHE_DIR", cache_dir()).env("POCKET_DATA_DIR", dir.join("data"));
    command
}

/// Cargo with one target folder for all the builds here.
fn cargo(words: &str, dir: &Path) -> Command {
    let mut cargo = command("cargo", words, dir);
    cargo.env("CARGO_TARGET_DIR", target_dir()).env("CARGO_INCREMENTAL", "0").env_remove("POCKET_CONVERTER");
    cargo
}

/// Cargo in a project, for someone who has installed `pocket`. The release profile shares the install's libraries.
fn cargo_beside(pocket: &Path, words: &str, project: &Path) -> Command {
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths(pocket.parent().map(PathBuf::from).into_iter().chain(env::split_paths(&path)));
    let mut cargo = cargo(words, project);
    cargo.env("PATH", path.unwrap());
    cargo
}

/// Turns optimisation off for every build under `home`, as it would take minutes. Returns the file that does it.
fn skip_optimising(home: &Path) -> PathBuf {
    let settings = "[profile.release]\nopt-level = 0\ncodegen-units = 1\nbuild-override = { opt-level = 0, codegen-units = 1 }";
    let path = home.join(".cargo/config.toml");
    fs::create_dir(home.join(".cargo")).unwrap();
    fs::write(&path, settings).unwrap();
    path
}

fn target_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("install-target")
}

/// Makes a Git repository of the files as they are now, committed or not.
fn snapshot(checkout: &Path) {
    fs::create_dir(checkout).unwrap();
    succeeds(&mut command("git", "init --quiet", checkout));
    succeeds(
        command("git", "add --all", &repo(""))
            .env("GIT_DIR", checkout.join(".git"))
            .env("GIT_WORK_TREE", repo("")),
    );
    let identity = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    succeeds(&mut command("git", &format!("{identity} commit --quiet --message=snapshot"), checkout));
    succeeds(&mut command("git", "reset --quiet --hard", checkout));
}

fn install(checkout: &Path, root: &Path, settings: &Path) -> PathBuf {
    // Cargo trusts what the target folder holds for a Git checkout, even if an earlier run built it from other files.
    succeeds(&mut cargo("clean --release --workspace", checkout));
    let mut install = cargo("install --locked pocket-gx-cli --git", checkout.parent().unwrap());
    succeeds(
        install
            .arg(format!("file://{}", checkout.display()))
            .arg("--root")
            .arg(root)
            .arg("--config")
            .arg(settings),
    );
    root.join("bin/pocket")
}

fn unpack_release(checkout: &Path, dir: &Path) -> PathBuf {
    // The program behind `cargo xtask dist`, from the libraries that the install has built.
    let archive = succeeds(&mut cargo("run --quiet --release --package xtask -- dist", checkout));
    fs::create_dir(dir).unwrap();
    succeeds(command("tar", "--strip-components=1 -xzf", dir).arg(archive.trim()));
    assert!(dir.join("LICENSE-MIT").is_file() && dir.join("docs/boards.md").is_file());
    dir.join("pocket")
}

/// Runs `run`, a headless game, and the firmware that `pocket` builds in `dir`, and compares their last frames.
fn assert_board_matches(pocket: &Path, dir: &Path, options: &str, run: &mut Command) {
    succeeds(run.args("--headless --demo --seed 1 --ticks 30 --trace desktop.jsonl".split(' ')));
    let build = format!("firmware --board {PICO} --demo --seed 1 --output game.uf2 {options}");
    succeeds(&mut command(pocket, &build, dir));
    succeeds(&mut command(
        pocket,
        &format!("emulate game.uf2 --board {PICO} --ticks 30 --trace board.jsonl"),
        dir,
    ));
    let frame = |file| read_trace(&dir.join(file))[29]["frame"].clone();
    assert_eq!(frame("board.jsonl"), frame("desktop.jsonl"));
}

fn check_built_in_games(pocket: &Path, dir: &Path) {
    for game in launcher::CARTRIDGE.games().iter().map(|game| game.id()).chain(["launcher"]) {
        succeeds(&mut command(
            pocket,
            &format!("play {game} --headless --demo --ticks 20 --trace t.jsonl"),
            dir,
        ));
        assert_eq!(read_trace(&dir.join("t.jsonl")).len(), 20, "{game}");
    }
    assert_board_matches(pocket, dir, "--game bust-this", &mut command(pocket, "play bust-this", dir));
}

fn check_project(pocket: &Path, project: &Path) {
    let cargo = |words| cargo_beside(pocket, words, project);
    let _ = fs::remove_file(compiled_converter());
    fs::copy(repo("tests/install/reloading.rs"), project.join("tests/reloading.rs")).unwrap();
    let tests = succeeds(&mut cargo("test --release -- --show-output"));
    assert!(tests.contains("the_recording_ends_on_the_golden_picture ... ok"), "{tests}");
    assert!(tests.contains("star.png: this is not a PNG or BMP picture"), "{tests}");
    assert!(!compiled_converter().exists());
    assert_board_matches(pocket, project, "", &mut cargo("run --release --"));

    let source = project.join("src/lib.rs");
    let code = fs::read_to_string(&source).unwrap();
    fs::write(&source, format!("{code}pub fn wave(x: f32) -> f32 {{ x.sin() }}")).unwrap();
    assert!(exits_with(101, &mut cargo("test --release --test portable")).contains("no method named `sin`"));
    fs::write(source, code).unwrap();

    // With sources that pocket does not have, as in a project of another release, Cargo is on its own.
    let decoder = project.join("pocket-gx/gx/assets/src/picture/decode.rs");
    fs::write(&decoder, fs::read_to_string(&decoder).unwrap().replace("BMP picture", "BMP of ours")).unwrap();
    let tests =
        succeeds(cargo("test --release --test reloading -- --show-output").env("CARGO_NET_OFFLINE", "true"));
    assert!(tests.contains("star.png: this is not a PNG or BMP of ours"), "{tests}");
    assert!(compiled_converter().exists());
}

/// This is there once a project has compiled a converter of its own.
fn compiled_converter() -> PathBuf {
    target_dir().join("pocket-gx-converter/turn")
}

#[test]
fn both_ways_to_install_play_make_a_project_and_build_firmware() {
    if !has_firmware_tools("installing") || !has_programs("installing", &["git", "tar", "diff"]) {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    snapshot(&path("checkout"));
    let installed = install(&path("checkout"), &path("installed"), &skip_optimising(home.path()));
    let unpacked = unpack_release(&path("checkout"), &path("unpacked"));
    fs::remove_dir_all(path("checkout")).unwrap();

    for (pocket, dir) in [(&installed, path("first")), (&unpacked, path("second"))] {
        fs::create_dir(&dir).unwrap();
        check_built_in_games(pocket, &dir);
        succeeds(command(pocket, "new", &dir).arg(AWKWARD_NAME));
        assert!(exits_with(1, command(pocket, "new", &dir).arg(AWKWARD_NAME)).contains("already has files"));
    }
    // The two projects are the same byte for byte, so building one shows that both work.
    let projects = ["first", "second"].map(|dir| path(dir).join(AWKWARD_NAME));
    succeeds(command("diff", "-r", home.path()).args(&projects));
    check_project(&unpacked, &projects[1]);

    // Moved into a project that is already built, so that only the game is compiled. The picture is
    // from pocket's converter, and the game's assets are now from the compiled one.
    succeeds(&mut command(&unpacked, "new hills --template platformer", home.path()));
    for name in ["assets", "src", "tests"] {
        fs::remove_dir_all(projects[1].join(name)).unwrap();
        fs::rename(path("hills").join(name), projects[1].join(name)).unwrap();
    }
    assert!(
        succeeds(&mut cargo_beside(&unpacked, "test --release", &projects[1]))
            .contains("the_recording_ends_on_the_golden_picture ... ok")
    );
}
