//! Runs the benchmark's firmware in the emulator, and turns its messages into cycles.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use gx::{Point, Surface};
use gx_desktop::terminal::println;
use rows::{BOARD_ROWS, PAPER, ROWS, Row, SCREEN_PIXELS, Step, checksum, embedded};
use serde_json::{Map, Value, json};

use crate::report::{grouped, print_heading, print_row, verdict};

pub(crate) const SCROLL: &str = "scroll";
const FEWEST_FRAMES_PER_SECOND: f64 = 45.0;
const PEER: &str = "embedded-graphics";
/// The most cycles for a pixel.
const TARGETS: [(&str, f64); 3] = [("clear", 2.0), ("blit-full", 4.0), ("key-32", 12.0)];

/// What the firmware reported for one row and one contender.
struct Figure {
    row: String,
    contender: String,
    cycles_per_call: f64,
    checksum: Option<u32>,
}

pub(crate) fn run(
    pocket: &Path,
    firmware: &Path,
    is_wanted: impl Fn(&str) -> bool,
    is_json: bool,
) -> Result<()> {
    let figures = figures(&emulate(pocket, &firmware.join("bench-rows"), ["--seconds", "60"])?)?;
    if !is_json {
        print_heading([
            "Row",
            "gx, a pixel",
            "embedded-graphics, a pixel",
            "gx, a call",
            "gx, culled",
            "Target",
        ]);
    }
    for row in ROWS.iter().chain(&BOARD_ROWS).filter(|row| is_wanted(row.name) && !row.steps().is_empty()) {
        let find = |name| figures.iter().find(|figure| figure.row == row.name && figure.contender == name);
        let ours = find("gx").with_context(|| format!("the firmware did not run {}", row.name))?;
        let (peer, culled) = (find(PEER), find("culled").map(|figure| figure.cycles_per_call));
        check_pictures(row, ours, peer)?;
        let pixels = pixels(row) as f64;
        let per_pixel = |figure: &Figure| (100.0 * figure.cycles_per_call / pixels).round() / 100.0;
        if is_json {
            let both = [Some(ours), peer].into_iter().flatten();
            let cycles =
                Map::from_iter(both.map(|figure| (figure.contender.clone(), per_pixel(figure).into())));
            println!("{}", json!({ "row": row.name, "cycles_per_pixel": cycles, "culled_cycles": culled }));
            continue;
        }
        let beats_peer = peer.is_none_or(|peer| ours.cycles_per_call < peer.cycles_per_call);
        let target = match TARGETS.iter().find(|(name, _)| *name == row.name) {
            Some(&(_, most)) => verdict(most, beats_peer && per_pixel(ours) <= most),
            None => peer.map(|_| verdict("the peer's", beats_peer)).unwrap_or_default(),
        };
        print_row([
            format!("`{}`", row.name),
            format!("{:.2}", per_pixel(ours)),
            peer.map(|peer| format!("{:.2}", per_pixel(peer))).unwrap_or_default(),
            grouped(ours.cycles_per_call),
            culled.map(grouped).unwrap_or_default(),
            target,
        ]);
    }
    if is_wanted(SCROLL) { scroll(pocket, firmware, is_json) } else { Ok(()) }
}

fn scroll(pocket: &Path, firmware: &Path, is_json: bool) -> Result<()> {
    let report = emulate(pocket, &firmware.join("bench-scroll"), ["--ticks", "200"])?;
    let figure =
        |path| report.pointer(path).and_then(Value::as_f64).context("the emulator's report has no summary");
    let (rate, cpu) = (figure("/summary/frames_per_second")?, figure("/summary/cpu_millis/mean")?);
    let bytes = figure("/summary/spi_bytes/mean")? * figure("/summary/ticks_per_second")? / rate;
    ensure!(bytes >= 0.99 * (2 * SCREEN_PIXELS) as f64, "the scroll did not send whole frames");
    if is_json {
        println!("{}", json!({ "row": SCROLL, "frames_per_s": rate, "cpu_ms_per_tick": cpu }));
    } else {
        print_heading(["Row", "Frames a second", "CPU a tick, ms", "Target"]);
        let target = verdict(FEWEST_FRAMES_PER_SECOND, rate >= FEWEST_FRAMES_PER_SECOND);
        print_row([format!("`{SCROLL}`"), format!("{rate:.1}"), format!("{cpu:.1}"), target]);
    }
    Ok(())
}

fn emulate(pocket: &Path, firmware: &Path, length: [&str; 2]) -> Result<Value> {
    let mut command = Command::new(pocket);
    command.arg("emulate").arg(firmware).args(["--board", "pico-st7789", "--json"]).args(length);
    let output = command.stderr(Stdio::inherit()).output().context("cannot run pocket")?;
    ensure!(output.status.success(), "the emulator failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn figures(report: &Value) -> Result<Vec<Figure>> {
    let (mut figures, mut row, mut started) = (Vec::<Figure>::new(), "", 0);
    for message in report["run"]["messages"].as_array().context("the emulator's report has no messages")? {
        let (text, cycles) =
            message["text"].as_str().zip(message["cycles"].as_u64()).context("a broken message")?;
        match (text, message["value"].as_u64()) {
            (_, None) => (row, started) = (text, cycles),
            ("checksum", Some(sum)) => {
                figures.last_mut().context("a stray checksum")?.checksum = Some(sum as u32)
            }
            (_, Some(calls)) => figures.push(Figure {
                row: row.to_owned(),
                contender: text.to_owned(),
                cycles_per_call: (cycles - started) as f64 / calls as f64,
                checksum: None,
            }),
        }
    }
    Ok(figures)
}

/// Each contender must have drawn on the board just what it draws here.
fn check_pictures(row: &Row, ours: &Figure, peer: Option<&Figure>) -> Result<()> {
    let places = row.places();
    let places = if row.covers_screen() { &places[..1] } else { &places };
    let is_same = ours.checksum == Some(checksum(picture(row, places).pixels()));
    ensure!(is_same, "{}: gx drew something else on the board", row.name);
    if let Some(peer) = peer {
        let mut screen = [PAPER.to_rgb565(); SCREEN_PIXELS];
        places.iter().for_each(|&place| embedded::draw(&mut screen, row.steps(), place));
        ensure!(
            peer.checksum == Some(checksum(&screen)),
            "{}: {PEER} drew something else on the board",
            row.name
        );
    }
    Ok(())
}

fn picture(row: &Row, places: &[Point]) -> Surface {
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    screen.pixels_mut().fill(PAPER.to_rgb565());
    rows::draw(&mut screen.graphics(), row.steps(), places);
    screen
}

/// The pixels that a line or a triangle covers, and for the rest those of its box.
fn pixels(row: &Row) -> usize {
    match row.steps() {
        _ if row.covers_screen() => SCREEN_PIXELS,
        [(Step::Line | Step::Triangle, _)] => picture(row, &[Point::default()])
            .pixels()
            .iter()
            .filter(|&&pixel| pixel != PAPER.to_rgb565())
            .count(),
        _ => (row.size.width * row.size.height) as usize,
    }
}
