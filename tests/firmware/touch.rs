//! A noisy pen on an emulated XPT2046.

use std::fs;

use gx::{Event, Key, Point, Session, Setup, Size};
use gx_board::emulator::Report;
use gx_board::{Chip, RP2040, RP2350, shipped_board_file};
use gx_desktop::testing::assert_golden;
use gx_panel::TestCard;

use crate::board_support::{checksum, numbers, screenshot};
use crate::games::assert_fits;
use crate::linked::{Linked, chip};
use crate::support::rig::{Rig, assert_same_frames};
use crate::support::{repo, succeeds, trace};

pub(crate) const RESTOUCH: &str = "waveshare-restouch-2-8";
const PORTRAIT: Size = gx::SCREEN.size();
const MAX_READING_MILLIS: f64 = 0.3;
const CROSSES: [(i32, i32); 5] = [(120, 160), (30, 40), (30, 280), (210, 280), (210, 40)];
/// Opens the menu by tick 60.
const HOLD_THE_CORNER: &str = "--touch 230,10@3+55";

/// A tap of each place, `gap` ticks apart.
fn taps(places: &[(i32, i32)], first: usize, gap: usize, ticks: usize) -> String {
    let tap = |(index, (x, y))| format!("--touch {x},{y}@{}+{ticks} ", first + index * gap);
    places.iter().copied().enumerate().map(tap).collect()
}

/// Where the test card shows the pen at a tick, if that is within two pixels of `near`.
fn pen_shown(report: &Report, size: Size, tick: usize, near: (i32, i32), is_down: bool) -> Option<Point> {
    let shown = report.ticks[tick].frame.as_ref()?.crc;
    let offsets = [0, 1, -1, 2, -2].into_iter().flat_map(|dy| [0, 1, -1, 2, -2].map(|dx| (dx, dy)));
    offsets.map(|(dx, dy)| Point::new(near.0 + dx, near.1 + dy)).find(|&at| {
        let mut card = Session::new(&TestCard::CARTRIDGE, Setup::new(0).with_screen(size));
        card.send(Event::PenDown(at));
        card.tick();
        if !is_down {
            card.send(Event::PenUp);
            card.tick();
        }
        checksum(&card) == shown
    })
}

/// Of `count` touches of the test card, 99% are seen within two ticks and two pixels, and stay where they were first
/// seen, through their lifting too. Two spikes of noise that agree can spoil one.
fn check_touches(rig: &Rig, board: &str, size: Size, count: i32) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let scattered = (0..count - 4).map(|n| ((n * 89 + 31) % size.width, (n * 137 + 57) % size.height));
    let places =
        Vec::from_iter([(0, 0), (right, 0), (0, bottom), (right, bottom)].into_iter().chain(scattered));
    let (first, gap, held) = (10, 10, 5);
    let words = format!("--ticks {} {}", first + places.len() * gap, taps(&places, first, gap, held));
    let report = rig.emulate(board, &words);
    let (mut astray, mut unsteady, mut on_next_tick) = (0, 0, 0);
    for (&place, start) in places.iter().zip((first..).step_by(gap)) {
        let Some(at) = pen_shown(&report, size, start + 2, place, true) else {
            astray += 1;
            continue;
        };
        let frame = |tick: usize| report.ticks[tick].frame.as_ref().unwrap().crc;
        let is_still = (start + 2..=start + held).all(|tick| frame(tick) == frame(start + 2))
            && pen_shown(&report, size, start + held + 2, place, false) == Some(at);
        unsteady += i32::from(!is_still);
        on_next_tick += i32::from(frame(start + 1) == frame(start + 2));
    }
    println!(
        "{board}: of {count} touches, {on_next_tick} came on the next tick, {astray} strayed, {unsteady} moved"
    );
    assert!(astray + unsteady <= count / 100);
}

#[test]
fn a_touch_arrives_within_two_ticks_and_two_pixels_and_keeps_still() {
    let Some(rig) = Linked::games("the pen's accuracy", chip()) else { return };
    rig.bake(RESTOUCH, "--test-card");
    check_touches(&rig, RESTOUCH, PORTRAIT, 500);

    let report = rig.emulate(RESTOUCH, "--ticks 50 --touch 50,60@10+1 --touch 20,300:220,100@20+21");
    assert!(pen_shown(&report, PORTRAIT, 15, (50, 60), false).is_some(), "the shortest tap was lost");
    // The drag goes 10 pixels a tick, and is measured a twentieth of a tick before the update.
    let is_seen = |tick: usize, ticks_late: usize| {
        let gone = (tick - ticks_late - 20) as i32 * 10 - 5;
        pen_shown(&report, PORTRAIT, tick, (20 + gone, 300 - gone), true).is_some()
    };
    // A reading that noise has spoilt leaves the pen where it was for a tick.
    let late = Vec::from_iter((22..40).filter(|&tick| !is_seen(tick, 0)));
    assert!(late.len() <= 2 && late.iter().all(|&tick| is_seen(tick, 1)), "{late:?}");
}

/// The card draws the same for a pen that is down as for one that has been, so the difference is the reading.
fn check_cost(chip: &Chip) {
    let Some(rig) = Linked::games("the pen's cost", chip) else { return };
    rig.bake(RESTOUCH, "--test-card");
    let [held, lifted] =
        [110, 3].map(|ticks| rig.emulate(RESTOUCH, &format!("--ticks 120 --touch 90,200@5+{ticks}")));
    let extra = |tick: usize| (held.ticks[tick].cpu_nanos - lifted.ticks[tick].cpu_nanos) / 1e6;
    let (mean, most) = ((14..114).map(extra).sum::<f64>() / 100.0, (14..114).map(extra).fold(0.0, f64::max));
    println!("{chip}: a pen that is down adds {mean:.3} ms a tick, and at most {most:.3}");
    assert!(mean > 0.0 && mean < MAX_READING_MILLIS);
}

#[test]
fn reading_costs_under_three_tenths_of_a_millisecond_a_tick() {
    [&RP2040, &RP2350].into_iter().for_each(check_cost);
}

#[test]
fn a_turned_ili9341_with_a_bus_for_the_pen_and_no_irq_does_as_well() {
    let Some(rig) = Linked::games("a touch controller on its own bus", chip()) else { return };
    let text = fs::read_to_string(repo("tools/board/tests/fixtures/format-1-touch.toml")).unwrap();
    let text = text.replace("irq = 11", "").replace("[spi]", "rotation = 270\nmirror = true\n[spi]");
    fs::write(rig.path("mine.toml"), text).unwrap();
    rig.bake("mine.toml", "--test-card");
    check_touches(&rig, "mine.toml", Size::new(320, 240), 8);
}

/// Writes `odd.toml`: the same board with a film whose axes are swapped, mirrored and of another length.
fn odd_film(rig: &Rig) -> &'static str {
    let text = shipped_board_file(RESTOUCH).unwrap();
    let text = text.replace("[3850, 262]", "[500, 3500]").replace("swap = false", "swap = true");
    fs::write(rig.path("odd.toml"), text).unwrap();
    "odd.toml"
}

fn assert_shows(rig: &Rig, name: &str) {
    assert_golden(&screenshot(rig), repo(&format!("tests/firmware/golden/{name}.png")));
}

#[test]
fn a_pen_at_power_on_aligns_a_film_that_is_nothing_like_the_board_files() {
    let Some(rig) = Linked::games("aligning the screen", chip()) else { return };
    rig.bake(RESTOUCH, "--test-card");
    let board = odd_film(&rig);
    let finds_the_pen = || {
        let report = rig.emulate(board, "--flash-image flash.bin --ticks 15 --touch 200,70@5+9");
        pen_shown(&report, PORTRAIT, 12, (200, 70), true).is_some()
    };
    assert!(!finds_the_pen());
    let slide = "--touch 120,160:140,160@10+5";
    // The power goes two ticks after the last cross.
    let crosses = taps(&CROSSES, 20, 8, 4);
    rig.emulate(board, &format!("--flash-image flash.bin --ticks 60 --touch 9,9@boot {slide} {crosses}"));
    assert!(finds_the_pen());
}

#[test]
fn the_menu_erases_a_damaged_save_area_with_no_button() {
    let Some(rig) = Linked::games("the board's menu", chip()) else { return };
    rig.bake(RESTOUCH, "--test-card");
    rig.emulate(RESTOUCH, &format!("--ticks 62 {HOLD_THE_CORNER} --screenshot panel.png"));
    assert_shows(&rig, "menu");
    let mut flash = vec![0xFF; chip().program_flash_bytes];
    flash.extend((0..64 * 1024u32).map(|at| (at.wrapping_mul(0x9E37_79B1) >> 24) as u8));
    flash.resize(chip().flash_bytes, 0xFF);
    fs::write(rig.path("flash.bin"), flash).unwrap();
    let is_damaged =
        |words: &str| !rig.emulate(RESTOUCH, &format!("--flash-image flash.bin {words}")).messages.is_empty();
    let ask = format!("{HOLD_THE_CORNER} {}", taps(&[(120, 225)], 62, 0, 3));
    assert!(is_damaged(&format!("--ticks 80 {ask} --touch 60,300@70+5 --screenshot panel.png")));
    assert_shows(&rig, "erase");
    assert!(is_damaged(&format!("--ticks 240 {ask} --touch 60,300@70+105")));
    assert!(!is_damaged("--ticks 2"));
}

#[test]
fn a_game_that_knows_no_pen_is_aligned_once_and_then_played_by_zones() {
    let Some(rig) = Linked::trials("the zones", chip()) else { return };
    rig.bake(RESTOUCH, "");
    let board = odd_film(&rig);
    let boot =
        |words: &str| rig.emulate(board, &format!("--flash-image flash.bin --screenshot panel.png {words}"));
    assert!(boot(&format!("--ticks 20 {}", taps(&CROSSES[..1], 5, 0, 3))).held_ticks >= 20);
    assert_shows(&rig, "align-screen");
    boot(&format!("--ticks 80 {}", taps(&CROSSES, 5, 8, 3)));
    assert_shows(&rig, "zones");
    boot(&format!("--ticks 70 {}", taps(&[(120, 160); 3], 5, 5, 2)));
    assert_eq!(numbers(&boot("--ticks 2")).iter().find(|(name, _)| *name == "best"), Some(&("best", 3)));

    // Once the zones have gone, `up` sends every pixel on every tick, and the pen is read between the frames.
    let report = boot("--ticks 380 --touch 120,80@280+100");
    assert_eq!(report.held_ticks, 0);
    let mut session = Session::new(&board_trials::CARTRIDGE, Setup::new(0));
    for tick in &report.ticks[281..] {
        session.send(Event::Press(Key::Up));
        session.tick();
        assert!(
            tick.frame.as_ref().is_none_or(|frame| frame.crc == checksum(&session)),
            "tick {}",
            tick.tick
        );
    }
    let scroll = report.summary(|tick| tick > 285).unwrap();
    println!("a full-screen scroll with the pen down: {:.1} frames a second", scroll.frames_per_second);
    assert!(scroll.frames_per_second >= 45.0);
}

fn check_pen_replay(game: &str) {
    let Some(rig) = Linked::games("a pen replay on the board", chip()) else { return };
    let replay = repo(&format!("tests/replays/{game}-pen.replay")).display().to_string();
    let desktop = trace(game, ["--replay", &replay]);
    succeeds(rig.baking(RESTOUCH, "--replay").arg(&replay));
    // A real pen, on the panel's bus, changes no frame.
    let report = rig.emulate(RESTOUCH, &format!("--ticks {} --touch 9,300:200,90@5+50", desktop.len()));
    let shown = assert_same_frames(&report, &desktop);
    println!("{game}: {shown} of {} frames, RAM {} bytes", desktop.len(), report.ram.total_bytes());
    assert!(shown >= desktop.len() * 90 / 100);
    assert_fits(&report);
}

#[test]
fn each_pen_replay_gives_the_desktops_frames() {
    ["bust-this", "asteroids", "bricks", "balloons", "solids", "launcher"]
        .into_iter()
        .for_each(check_pen_replay);
}
