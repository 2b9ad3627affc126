//! The real window, under Xvfb, played with xdotool.

use std::fs;

use serde_json::Value;

use crate::desktop::{Desktop, PROGRAMS, Window};
use crate::support::{checksum, has_programs, repo, trace, wait_for};

#[test]
fn a_game_played_in_the_window_shows_its_frames_and_replays() {
    if !has_programs("playing in the window", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    let window = desktop.open(&[]);
    desktop.xdotool("key z");
    let start = window.reaches("mode", "ready")["state"]["paddle"]["x"].as_f64().unwrap();
    window.shows_the_frame((240, 320), 1);
    desktop.xdotool(&format!("windowmove {0} 0 0 windowsize {0} 700 700", window.id));
    window.shows_the_frame((700, 700), 2);

    desktop.xdotool("key --delay 0 --repeat 30 x");
    desktop.xdotool("key F1 minus keydown Left");
    wait_for("the paddle to move", || {
        (window.trace().pop()?["state"]["paddle"]["x"].as_f64()? < start).then_some(())
    });
    // The key comes up while another window has the keyboard.
    desktop.xdotool(&format!(
        "windowunmap --sync {0} keyup Left windowmap --sync {0} windowfocus --sync {0}",
        window.id
    ));
    window.reaches("paused", true);
    desktop.xdotool("key p");
    window.reaches("paused", false);
    desktop.xdotool("key F12");
    window.says("Saved bust-this-1.png");
    let played = window.leave();

    let recording = fs::read_to_string(desktop.file("replay")).unwrap();
    let counts = ["+b", "-b", "+left", "-left", "volume=6"].map(|event| recording.matches(event).count());
    assert_eq!(counts, [30, 30, 1, 1, 1], "{recording}");
    assert_eq!(trace("bust-this", ["--replay".into(), desktop.file("replay")]), played);
    let screenshot = checksum(&image::open(desktop.file("bust-this-1.png")).unwrap().into_rgb8());
    assert!(played.iter().any(|line| line["frame"] == screenshot));

    let window = desktop.open(&[]);
    assert_eq!(window.picture().dimensions(), (480, 640), "the scale is remembered");
}

#[test]
fn changed_and_uncovered_parts_are_repainted() {
    if !has_programs("repainting", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    let window = desktop.open(&["--seed", "2"]);
    // Odd margins, to which the changed parts must round as the whole picture does.
    desktop.xdotool(&format!("windowmove {0} 0 0 windowsize {0} 531 677 key z", window.id));
    window.reaches("mode", "ready");
    window.shows_the_frame((531, 677), 2);
    // With this seed, a paddle held to the left misses the serve, and the picture comes to rest.
    desktop.xdotool("keydown Left");
    window.reaches("mode", "missed");
    desktop.xdotool("keyup Left");
    window.shows_the_frame((531, 677), 2);
    // The server drops what leaves the screen.
    desktop.xdotool(&format!("windowmove --sync {0} 1100 900 windowmove --sync {0} 0 0", window.id));
    window.shows_the_frame((531, 677), 2);
    let played = window.leave();
    let paddle = |line: Option<&Value>| line.unwrap()["state"]["paddle"]["x"].as_f64().unwrap();
    let ready = played.iter().find(|line| line["state"]["mode"] == "ready");
    assert!(paddle(played.last()) < paddle(ready));
}

#[test]
fn full_screen_and_stepping_work_under_a_window_manager() {
    if !has_programs("full screen", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(true);
    let window = desktop.open(&["--scale", "2"]);
    desktop.xdotool("key z F11");
    window.shows_the_frame((1280, 1024), 3);
    desktop.xdotool("key F11");
    window.shows_the_frame((480, 640), 2);

    desktop.xdotool("key F6 F12");
    window.says("Saved bust-this-1.png");
    let frozen = window.trace().len();
    desktop.xdotool("key --delay 60 F7 F7 F7 F12");
    window.says("Saved bust-this-2.png");
    assert_eq!(window.trace().len(), frozen + 3);
    window.leave();
}

#[test]
fn an_edited_level_reloads_and_a_broken_one_changes_nothing() {
    if !has_programs("reloading", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    for name in ["ball.bmp", "bat.bmp", "brick.bmp", "sky.bmp"] {
        fs::copy(repo("tests/levels/data").join(name), desktop.file(name)).unwrap();
    }
    let level = fs::read_to_string(repo("tests/levels/data/plain.xml")).unwrap();
    let save = |hits: &str| {
        let (before, after) = level.split_once("<HitsToDestroy>").unwrap();
        let text = format!("{before}<HitsToDestroy>{hits}{}", after.trim_start_matches(|c| c != '<'));
        fs::write(desktop.file("level1.xml"), text).unwrap();
    };
    let first_block = |window: &Window| window.trace().pop().map(|line| line["state"]["blocks"][0].clone());
    save("2");
    let window = desktop.open(&["--levels", "."]);
    window.reaches("mode", "ready");
    desktop.xdotool("key F5");
    window.says("No file has changed");
    window.is_covered(true);
    window.is_covered(false);
    let before = window.picture();
    save("many");
    window.says("level1.xml:");
    wait_for("the error in the window", || (window.picture() != before).then_some(()));
    assert_eq!(first_block(&window).unwrap(), 2);
    save("7");
    wait_for("the new level", || first_block(&window).filter(|hits| hits == 7));
    window.says("Reloaded, which ends the recording");
    let played = window.leave();

    let recorded = gx_desktop::read_replay(desktop.file("replay")).unwrap().ticks() as usize;
    assert!(played[..recorded].iter().all(|line| line["state"]["blocks"][0] == 2) && recorded < played.len());
}
