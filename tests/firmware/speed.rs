//! A scrolling game meets its budgets on the board, and `pocket emulate` says where its time goes.

use gx::{Session, Setup, Surface};
use gx_board::emulator::{Profile, Report};
use serde_json::Value;

use crate::support::rig::{PICO, Rig};
use crate::support::{repo, succeeds};

/// Builds the benchmark's platformer as a user's game, and checks each frame of a run against the desktop's.
fn run_platformer(rig: &Rig, level: u32) -> Report {
    let mut build = rig.pocket(&format!("firmware --board {PICO} --level {level} --output"));
    succeeds(build.arg(rig.path("firmware.uf2")).current_dir(repo("tools/bench/platformer")));
    let report = rig.emulate(PICO, "--ticks 150");
    // Level 1 on the desktop, so the two ways to draw are also compared with each other.
    let mut session = Session::new(&platformer::CARTRIDGE, Setup::new(0));
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    for tick in &report.ticks {
        session.tick();
        if let Some(frame) = &tick.frame {
            session.draw(&mut screen.graphics());
            let bytes = Vec::from_iter(screen.pixels().iter().flat_map(|pixel| pixel.to_le_bytes()));
            assert_eq!(frame.crc, crc32fast::hash(&bytes), "tick {}", tick.tick);
        }
    }
    report
}

#[track_caller]
fn assert_within(report: &Report, most_millis: f64) {
    let summary = report.summary(|_| true).unwrap();
    println!("platformer: {summary:.2?}, RAM {} bytes", report.ram.total_bytes());
    assert!(summary.frames_per_second >= 49.0 && summary.frame_cpu_millis.mean <= most_millis);
}

#[test]
fn a_platformer_of_tile_layers_is_within_budget_and_its_profile_adds_up() {
    let Some(rig) = Rig::new("the platformer's budget and profile") else { return };
    let report = run_platformer(&rig, 1);
    assert_within(&report, 10.0);
    assert!(report.ram.total_bytes() <= 64 * 1024);

    let emulate = |more: &str| {
        succeeds(&mut rig.pocket(&format!("emulate firmware.uf2 --board {PICO} --ticks 5 {more}")))
    };
    let mut all: Value = serde_json::from_str(&emulate("--profile --json")).unwrap();
    let profile: Profile = serde_json::from_value(all["profile"].take()).unwrap();
    let profiled: Report = serde_json::from_value(all["run"].take()).unwrap();
    assert_eq!(profiled.ticks[2].cpu_nanos, report.ticks[2].cpu_nanos, "a profile changes no figure");
    let awake: f64 = profiled.ticks.iter().map(|tick| tick.cpu_nanos).sum();
    let cycles: u64 = profile.functions.iter().map(|cost| cost.cycles).sum();
    // The profile also has the start of the tick after the last.
    assert!((1.0..1.05).contains(&(8.0 * cycles as f64 / awake)), "{cycles} cycles in {awake} ns");
    let phases = &profile.nanos;
    assert!(
        profile.is_split && phases.drawing > phases.tracking + phases.update + phases.sound,
        "{phases:?}"
    );
    assert!(phases.update > 0.0 && phases.sound > 0.0 && phases.waiting > 0.0, "{phases:?}");
    // The linker script finds these by name, so a new name would silently leave them in flash.
    for name in ["SysTick", "kernels::copy_words", "kernels::fill_words"] {
        let cost = profile.functions.iter().find(|cost| cost.name.ends_with(name)).expect(name);
        assert!(cost.misses * 1000 < cost.cycles * 2, "{cost:?}");
    }

    let printed = emulate("--profile");
    for words in [
        "ms a frame shown",
        "Limit   the bus",
        "change tracking",
        "<platformer::Platformer as gx::game::Game>::draw",
    ] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
}

#[test]
fn a_platformer_of_one_sprite_for_each_tile_is_within_budget() {
    let Some(rig) = Rig::new("the platformer's budget, tile by tile") else { return };
    assert_within(&run_platformer(&rig, 2), 16.0);
}
