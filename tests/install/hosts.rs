//! A project's pages and firmware, and `pocket check`.

use std::fs;

use crate::Project;
use crate::support::{exits_with, succeeds};

/// It leaves the project's game as it was.
pub(crate) fn check(project: &Project<'_>) {
    let template = project.edit("src/lib.rs", |_| include_str!("trouble.rs").into());
    let patch = "[dependencies.itoa]\nversion = \"1\"\n[patch.crates-io]\nitoa.path = \"itoa\"\n";
    // With a version that the window's libraries do not take, only the game is compiled for the patch.
    let manifest = project.edit("Cargo.toml", |text| text.to_owned() + &patch.replace("\"1\"", "\"0.4\""));
    project.edit("itoa/Cargo.toml", |_| "[package]\nname = \"itoa\"\nversion = \"0.4.99\"\n".into());
    project.edit("itoa/src/lib.rs", |_| "#![no_std]\npub const PATCHED: u8 = 1;\n".into());
    project.edit(".cargo/config.toml", |_| "[env]\nDIFFICULTY = \"hard\"\n".into());
    for level in 1..=6 {
        let text = format!("pocket-replay 1\ngame trouble\nscreen 160x64\nlevel {level}\nticks 8\n");
        project.edit(&format!("replays/{level}.replay"), |_| text);
    }

    each_trouble_is_found(project);
    a_missing_host_is_named(project);
    a_restored_file_is_built(project);
    project.edit("src/lib.rs", |_| template);
    project.edit("Cargo.toml", |_| manifest);
}

fn each_trouble_is_found(project: &Project<'_>) {
    let output = project.run("pocket check --release").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1), "{report}{}", String::from_utf8_lossy(&output.stderr));
    let same = "the same frames";
    let expected = [
        (same, same),
        ("first differs at tick 3", "first differs at tick 3"),
        (same, "first differs at tick 3"),
        (same, "ran out of memory at tick 3"),
        (same, "ran out of stack at tick 3"),
        (same, "the same frames\n           It dropped "),
    ];
    let parts = Vec::from_iter(report.split("\nreplays/").skip(1));
    assert_eq!(parts.len(), expected.len(), "{report}");
    for (part, (page, board)) in parts.iter().zip(expected) {
        assert!(
            part.contains(&format!("page     {page}")) && part.contains(&format!("board    {board}")),
            "{report}"
        );
    }
    assert!(
        report.contains("tests/play.replay is passed over") && report.contains("`sort_unstable`"),
        "{report}"
    );

    let pictures = parts[1].lines().filter(|line| line.ends_with(".png"));
    let pictures = Vec::from_iter(pictures.map(|path| image::open(path.trim()).unwrap().into_rgb8()));
    let [desktop, page, _, board] = &pictures[..] else { panic!("{report}") };
    assert!(desktop != page && page == board);
}

fn a_missing_host_is_named(project: &Project<'_>) {
    let mut check = project.run("pocket check --release --replay replays/1.replay");
    check.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "--sysroot=nowhere");
    let report = succeeds(&mut check);
    assert!(report.contains("rustup target add wasm32-unknown-unknown"), "{report}");
    assert!(
        report.contains("board    the same frames") && report.contains("Not checked: the page."),
        "{report}"
    );
    let said = exits_with(1, &mut project.run("pocket check --release --replay tests/play.replay"));
    assert!(said.contains("not of trouble"), "{said}");
}

fn a_restored_file_is_built(project: &Project<'_>) {
    let page = || {
        succeeds(&mut project.run("pocket web --output game.html"));
        fs::read(project.folder.join("game.html")).unwrap()
    };
    // The second is where only Cargo knows to look.
    for (name, from, to) in [("src/lib.rs", "WHITE", "RED"), ("itoa/src/lib.rs", "= 1", "= 2")] {
        let before = page();
        succeeds(&mut project.run(&format!("tar -cf packed.tar {name}")));
        project.edit(name, |code| code.replace(from, to));
        assert!(page() != before);
        succeeds(&mut project.run("tar -xf packed.tar"));
        assert!(page() == before, "{name}");
    }
}
