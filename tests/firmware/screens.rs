//! Games whose screen is not the glass.

use std::fs;

use gx::{Event, Key, Session, Setup, Size};
use gx_board::RP2040;
use gx_board::emulator::Report;

use crate::board_support::checksum;
use crate::games::assert_fits;
use crate::linked::Linked;
use crate::support::exits_with;
use crate::support::rig::PICO;

/// Scrolls the whole screen with sound, by the button that gives `up`, and compares each frame with the desktop's.
fn scroll(rig: &Linked, board: &str, size: Size, up: &str) -> Report {
    rig.bake(board, &format!("--screen {size}"));
    let report = rig.emulate(board, &format!("--ticks 60 --press {up}@0"));
    let mut session = Session::new(&board_trials::CARTRIDGE, Setup::new(0).with_screen(size));
    for tick in &report.ticks {
        session.tick();
        session.send(Event::Press(Key::Up));
        assert!(
            tick.frame.as_ref().is_none_or(|frame| frame.crc == checksum(&session)),
            "tick {}",
            tick.tick
        );
    }
    assert_fits(&report);
    report
}

fn frames_per_second(report: &Report) -> f64 {
    report.summary(|_| true).unwrap().frames_per_second
}

#[test]
fn a_landscape_game_is_turned_with_the_d_pad() {
    let Some(rig) = Linked::trials("a turned game", &RP2040) else { return };
    let report = scroll(&rig, PICO, Size::new(320, 240), "right");
    assert!(frames_per_second(&report) >= 45.0, "{}", frames_per_second(&report));
}

#[test]
fn a_small_odd_game_is_doubled_and_the_sync_pin_keeps_it_from_tearing() {
    let Some(rig) = Linked::trials("the sync pin", &RP2040) else { return };
    // The rig refuses a run with a torn frame.
    let report = scroll(&rig, "picosystem", Size::new(119, 117), "up");
    assert!(frames_per_second(&report) >= 48.0, "{}", frames_per_second(&report));
    assert!(report.ticks.iter().any(|tick| tick.spi_bytes >= 4.0 * 119.0 * 117.0 * 2.0));

    let cut_wire = gx_board::shipped_board_file("picosystem").unwrap().replace("sync = 8", "sync = 3");
    fs::write(rig.path("cut.toml"), cut_wire).unwrap();
    let output =
        rig.pocket("emulate firmware.uf2 --ticks 30 --press up@0 --board cut.toml").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("frames tore"));
}

#[test]
fn a_game_that_does_not_fit_is_refused_with_both_sizes() {
    let Some(rig) = Linked::trials("a game too large for the glass", &RP2040) else { return };
    let too_large = "the game needs a screen of 161x128, which does not fit this board's glass of 160x128";
    assert!(exits_with(1, &mut rig.baking("sprig", "--screen 161x128")).contains(too_large));
    let message = exits_with(1, &mut rig.baking("sprig", "--screen 400x100"));
    assert!(
        message.contains("screen of 400x100, and the nearest that the game takes is 320x100"),
        "{message}"
    );
    let message = exits_with(1, &mut rig.pocket("firmware --board sprig --game asteroids --output a.uf2"));
    assert!(message.contains("a screen of 240x") && message.contains("glass of 160x128"), "{message}");
}
