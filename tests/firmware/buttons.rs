//! Presses on the real GPIOs, with contacts that bounce.

use std::fs;

use crate::linked::{Linked, chip};
use crate::support::rig::{PICO, Rig, assert_same_frames};
use crate::support::trace;

/// The desktop's trace of Bust This for these lines of a replay.
fn desktop(rig: &Rig, events: &str) -> Vec<serde_json::Value> {
    let path = rig.path("keys.replay");
    fs::write(&path, format!("pocket-replay 1\ngame bust-this\nseed 0\n{events}")).unwrap();
    trace("bust-this", ["--replay", path.to_str().unwrap(), "--ticks", "200"])
}

#[test]
fn bouncing_presses_act_once_each_on_the_next_tick() {
    let Some(rig) = Linked::games("bouncing buttons", chip()) else { return };
    rig.bake(PICO, "--game bust-this --seed 0");
    // Were any of these seen twice, `left` would serve early, or `c` would undo its own pause.
    let report = rig.emulate(PICO, "--bounce --ticks 70 --press left@5,right@20,left@30+10,c@50");
    let desktop = desktop(&rig, "6 +left\n9 -left\n21 +right\n24 -right\n31 +left\n41 -left\n51 +c\n54 -c");
    assert!(assert_same_frames(&report, &desktop) > 60);

    let state = |tick: usize| &desktop[tick]["state"];
    assert_eq!([4, 19, 29].map(|tick| state(tick)["mode"].as_str().unwrap()), ["splash", "ready", "playing"]);
    assert!(state(45)["paddle"]["x"].as_f64() < state(29)["paddle"]["x"].as_f64());
    assert_eq!(state(55)["ball"], state(69)["ball"]);
}

#[test]
fn a_button_held_at_power_on_shows_the_test_card() {
    let Some(rig) = Linked::games("the test card at power-on", chip()) else { return };
    let last_frame =
        |words| rig.emulate(PICO, words).ticks.into_iter().rev().find_map(|tick| tick.frame).unwrap().crc;
    rig.bake(PICO, "--test-card");
    let card = last_frame("--ticks 10 --press b@boot+20");
    assert_ne!(card, last_frame("--ticks 10"), "the card shows which buttons are down");
    rig.bake(PICO, "--game bust-this --seed 0");
    assert_eq!(last_frame("--ticks 10 --press b@boot+20"), card);
}
