//! The window on X servers and keyboards other than the usual ones.

use std::fs;

use crate::desktop::{Desktop, PROGRAMS};
use crate::support::{Xvfb, exits_with, has_programs, pocket, succeeds, wait_for};

#[test]
fn a_screen_of_another_depth_is_refused_by_name() {
    if !has_programs("other depths", &["Xvfb"]) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    for depth in [8, 16, 30] {
        let x = Xvfb::with_depth(depth);
        let message = exits_with(1, pocket(dir.path()).env("DISPLAY", &x.display).args(["play", "bricks"]));
        assert!(message.contains(&format!("depth {depth}: it needs depth 24")), "{message}");
    }
}

#[test]
fn an_input_method_that_is_not_running_is_done_without() {
    if !has_programs("no input method", &["Xvfb"]) {
        return;
    }
    let (dir, x) = (tempfile::tempdir().unwrap(), Xvfb::start());
    let environment = [("DISPLAY", &*x.display), ("XMODIFIERS", "@im=ibus")];
    succeeds(pocket(dir.path()).envs(environment).args(["play", "bricks", "--mute", "--ticks", "2"]));
}

#[test]
fn wayland_alone_is_told_of_xwayland() {
    let dir = tempfile::tempdir().unwrap();
    let socket = dir.path().join("no-compositor");
    assert!(exits_with(1, pocket(dir.path()).env("WAYLAND_DISPLAY", socket)).contains("needs XWayland"));
}

#[test]
fn keys_go_by_their_place_in_every_layout() {
    if !has_programs("keyboard layouts", &[PROGRAMS, &["setxkbmap"]].concat()) {
        return;
    }
    let desktop = Desktop::start(false);
    let window = desktop.open(&[]);
    let events = || {
        let replay = fs::read_to_string(desktop.file("replay")).unwrap_or_default();
        let events =
            replay.split_whitespace().filter(|word| word.starts_with(['+', '-']) || word.contains('='));
        Vec::from_iter(events).join(" ")
    };
    let mut expected = Vec::new();
    let mut gives = |keys: &str, more| {
        desktop.xdotool(keys);
        expected.push(more);
        wait_for(more, || (events().len() >= expected.join(" ").len()).then_some(()));
        assert_eq!(events(), expected.join(" "));
    };
    for layout in ["ru", "de", "fr", "us"] {
        succeeds(desktop.x.command("setxkbmap").arg(layout));
        // Z, X, C, minus and equals of a US keyboard, by their codes.
        gives("key 52 53 54 20 21", "+a -a +b -b +c -c volume=6 volume=7");
    }
    succeeds(desktop.x.command("setxkbmap").arg("de"));
    // The key marked Z, whose place has no use.
    gives("key 29", "+a -a");
    gives("keydown Left sleep 1 keyup Left", "+left -left");
    window.leave();
}

#[test]
fn the_window_has_a_class_and_a_least_size_and_never_crops() {
    if !has_programs("window hints", &[PROGRAMS, &["xprop"]].concat()) {
        return;
    }
    for has_manager in [true, false] {
        let desktop = Desktop::start(has_manager);
        let window = desktop.open(&["--scale", "2"]);
        let hints = succeeds(desktop.x.command("xprop").args(["-id", &window.id]));
        assert!(hints.contains(r#"WM_CLASS(STRING) = "bust-this", "pocket-gx""#), "{hints}");
        desktop.xdotool(&format!("key z windowsize {} 120 160", window.id));
        if has_manager {
            window.shows_the_frame((240, 320), 1);
            continue;
        }
        window.reaches("mode", "ready");
        desktop.xdotool("key F12");
        window.says("Saved bust-this-1.png");
        let frame = image::open(desktop.file("bust-this-1.png")).unwrap().into_rgb8();
        let half = image::RgbImage::from_fn(120, 160, |x, y| frame[(2 * x, 2 * y)]);
        wait_for("the frame at half its size", || (window.picture() == half).then_some(()));
    }
}

#[test]
fn the_keys_are_shown_at_the_start_and_in_a_pause_but_in_no_recording() {
    if !has_programs("the hint", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    let window = desktop.open(&[]);
    window.is_covered(true);
    for (key, is_shown) in [("z", false), ("c", true), ("c", false), ("q", true), ("x", false), ("F2", true)]
    {
        desktop.xdotool(&format!("key {key}"));
        window.is_covered(is_shown);
    }
    let played = window.leave();
    assert_eq!(crate::support::trace("bust-this", ["--replay".into(), desktop.file("replay")]), played);
}
