//! Standard output as a file, and readers or devices that take no more.

use std::fs::{self, File};
use std::process::Stdio;

use crate::support::{exits_with, pocket, read_trace, succeeds};

const DEMO: &str = "play bust-this --headless --demo --ticks";

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

fn full_device() -> Stdio {
    File::create("/dev/full").unwrap().into()
}

#[test]
fn a_closed_pipe_is_a_quiet_end_and_a_full_device_an_error() {
    for words in [
        "--help",
        "board list",
        "board check pico-st7789",
        "board new pico-st7789 new.toml",
        "level check lv",
        "level new more",
        "level preview lv/level1.xml --output -",
        "new game",
        &format!("{DEMO} 5 --trace -"),
    ] {
        for (output, status, cause) in [(closed_pipe(), 0, ""), (full_device(), 1, "No space left")] {
            let dir = tempfile::tempdir().unwrap();
            succeeds(pocket(dir.path()).args(["level", "new", "lv"]));
            let message = exits_with(status, pocket(dir.path()).args(words.split(' ')).stdout(output));
            assert!(
                message.contains(cause) && message.lines().count() == status as usize,
                "{words}: {message}"
            );
        }
    }
}

#[test]
fn a_broken_standard_error_changes_no_status() {
    let dir = tempfile::tempdir().unwrap();
    for (words, status) in
        [("board check missing.toml", 1), ("play bust-this --headless", 2), ("nonsense", 2)]
    {
        for errors in [closed_pipe(), full_device()] {
            exits_with(status, pocket(dir.path()).args(words.split(' ')).stderr(errors));
        }
    }
}

#[test]
fn a_dash_is_standard_output() {
    let dir = tempfile::tempdir().unwrap();
    for option in ["--trace", "--gif", "--screenshot", "--wav", "--record"] {
        let run =
            |path| pocket(dir.path()).args(DEMO.split(' ')).args(["30", option, path]).output().unwrap();
        let printed = run("-").stdout;
        assert!(run("file").status.success() && !dir.path().join("-").exists());
        let mut expected = fs::read(dir.path().join("file")).unwrap();
        // A stream cannot go back to give its length.
        match option {
            "--wav" => [4, 40].into_iter().for_each(|at| expected[at..at + 4].fill(0xFF)),
            "--record" => expected = String::from_utf8(expected).unwrap().replace("ticks 30\n", "").into(),
            _ => {}
        }
        assert!(printed == expected, "{option}");
    }
}

#[test]
fn a_run_outlasts_its_reader_only_for_the_sake_of_another_file() {
    let dir = tempfile::tempdir().unwrap();
    for words in ["4000000000 --trace -", "40 --gif - --trace t"] {
        exits_with(0, pocket(dir.path()).args(DEMO.split(' ')).args(words.split(' ')).stdout(closed_pipe()));
    }
    assert_eq!(read_trace(&dir.path().join("t")).len(), 40);
}
