//! What the player sees when saving does not work.

use std::fs;

use crate::desktop::{Desktop, PROGRAMS, Window};
use crate::support::{has_programs, wait_for};

/// Waits until the warning's red lies across the foot of the window, or does not.
fn warns(window: &Window, is_shown: bool) {
    wait_for(&format!("warning = {is_shown}"), || {
        let picture = window.picture();
        let is_red = |x| matches!(picture[(x, 319)].0, [112..=160, ..=48, ..=56]);
        ((0..240).all(is_red) == is_shown).then_some(())
    });
}

#[test]
fn an_unusable_file_is_shown_and_f8_sets_it_aside_and_stores_what_waited() {
    if !has_programs("a save that does not work", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    fs::create_dir(desktop.file("data")).unwrap();
    fs::write(desktop.file("data/system.save"), "precious").unwrap();
    // Another game's file is no matter for this one.
    fs::write(desktop.file("data/bricks.save"), "").unwrap();
    let window = desktop.open(&[]);
    warns(&window, true);
    // F2 keeps the warning up on a slow machine.
    desktop.xdotool("key minus F2 F8");
    window.says("system.save is now");
    warns(&window, false);
    window.leave();
    let text = |name| fs::read_to_string(desktop.file(name)).unwrap();
    assert_eq!([text("data/system-1.old"), text("data/bricks.save")], ["precious", ""]);
    assert!(text("data/system.save").contains("volume 6"));
}

#[test]
fn an_unusable_folder_is_shown_until_it_is_put_right() {
    if !has_programs("a folder that does not work", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    fs::write(desktop.file("data"), "").unwrap();
    let window = desktop.open(&[]);
    desktop.xdotool("key minus");
    warns(&window, true);
    fs::remove_file(desktop.file("data")).unwrap();
    wait_for("the save", || fs::read_to_string(desktop.file("data/system.save")).ok()?.find("volume 6"));
    warns(&window, false);
}
