//! The rows of whole games, in which the whole screen moves.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use gx::{Cartridge, Session, Setup, Surface};
use gx_desktop::terminal::println;
use rows::SCREEN_PIXELS;
use serde_json::{Value, json};

use super::{BOARD, FIRST_CHIP, emulate, hundredths};
use crate::report::{print_heading, print_row, verdict};

/// A game, and its targets.
pub(crate) struct GameRow {
    pub(crate) name: &'static str,
    /// A game and its level, or `None` for the scrolling picture.
    level: Option<(Game, u32)>,
    /// The least share of the screen that a frame sends. With less, the row would be easier than it is meant to be.
    least_sent: f64,
    fewest_frames: f64,
    most_millis: Option<f64>,
    most_kilobytes: Option<f64>,
}

/// A project's folder beside this crate's manifest, and its cartridge.
type Game = (&'static str, &'static Cartridge);

const PLATFORMER: Game = ("platformer", &platformer::CARTRIDGE);
const SCENES: Game = ("scenes", &scenes::CARTRIDGE);

pub(crate) const GAME_ROWS: &[GameRow] = &[
    GameRow { level: None, ..row("scroll", PLATFORMER, 0, 45.0, None) },
    GameRow { most_kilobytes: Some(64.0), ..row("platformer", PLATFORMER, 1, 49.0, Some(10.0)) },
    // Tile by tile, the bare sky is known not to change.
    GameRow { least_sent: 0.0, ..row("platformer-sprites", PLATFORMER, 2, 49.0, Some(16.0)) },
    // Its target is 1.5 ms over the first's.
    row("platformer-night", PLATFORMER, 3, 49.0, None),
    GameRow { least_sent: 0.0, ..row("platformer-cave", PLATFORMER, 4, 40.0, None) },
    // The racer's sky stands still.
    GameRow { least_sent: 0.7, ..row("racer", SCENES, 1, 49.0, Some(14.0)) },
    GameRow { least_sent: 0.7, ..row("racer-rows", SCENES, 2, 45.0, None) },
    GameRow { least_sent: 0.7, ..row("racer-bitmaps", SCENES, 5, 40.0, None) },
    GameRow { least_sent: 0.7, ..row("racer-surface", SCENES, 6, 40.0, None) },
    row("raycaster", SCENES, 3, 49.0, Some(16.0)),
    row("triangles-300", SCENES, 4, 30.0, None),
    GameRow { least_sent: 0.0, ..row("painting", SCENES, 7, 49.0, Some(3.0)) },
    GameRow { least_sent: 0.0, ..row("painting-undo", SCENES, 8, 49.0, Some(3.0)) },
];

const fn row(
    name: &'static str,
    game: Game,
    level: u32,
    fewest_frames: f64,
    most_millis: Option<f64>,
) -> GameRow {
    GameRow {
        name,
        level: Some((game, level)),
        least_sent: 0.99,
        fewest_frames,
        most_millis,
        most_kilobytes: None,
    }
}

/// Long enough for the platformer to cross its level.
const TICKS: &str = "400";

pub(super) fn run(
    pocket: &Path,
    firmware: &Path,
    chip: &str,
    is_wanted: &dyn Fn(&str) -> bool,
    is_json: bool,
) -> Result<()> {
    let rows = Vec::from_iter(
        GAME_ROWS.iter().filter(|row| is_wanted(row.name) && (row.level.is_some() || chip == FIRST_CHIP)),
    );
    if !is_json && !rows.is_empty() {
        print_heading(["Row", "Frames a second", "CPU a frame, ms", "99th percentile", "RAM, KB", "Target"]);
    }
    for row in rows {
        let file = row
            .level
            .map_or(Ok(firmware.join("bench-scroll")), |level| build(pocket, firmware, chip, row, level))?;
        let report = emulate(pocket, &file, ["--ticks", TICKS])?;
        row.level.map_or(Ok(()), |level| check_frames(&report, level)).context(row.name)?;
        let figure =
            |path: &str| report.pointer(path).and_then(Value::as_f64).with_context(|| format!("no {path}"));
        let rate = figure("/summary/frames_per_second")?;
        let bytes = figure("/summary/spi_bytes/mean")? * figure("/summary/ticks_per_second")? / rate;
        ensure!(
            bytes >= row.least_sent * (2 * SCREEN_PIXELS) as f64,
            "{} did not send whole frames",
            row.name
        );
        let (cpu, worst) =
            (figure("/summary/frame_cpu_millis/mean")?, figure("/summary/frame_cpu_millis/p99")?);
        let ram = ["static", "heap", "stack"].map(|part| figure(&format!("/run/ram/{part}_bytes")));
        let ram: f64 = ram.into_iter().sum::<Result<_>>()?;
        if is_json {
            let line = json!({
                "row": row.name,
                "frames_per_s": rate,
                "cpu_ms_per_tick": figure("/summary/cpu_millis/mean")?,
                "cpu_ms_per_frame": hundredths(cpu),
                "ram_bytes": ram as u64,
            });
            println!("{line}");
        } else {
            let figures = [rate, cpu, worst, ram / 1024.0].map(|figure| format!("{figure:.1}"));
            print_row(
                [format!("`{}`", row.name)].into_iter().chain(figures).chain([row.verdict(rate, cpu, ram)]),
            );
        }
    }
    Ok(())
}

impl GameRow {
    fn verdict(&self, rate: f64, millis: f64, ram_bytes: f64) -> String {
        let parts = [
            Some(verdict(format!("{} a second", self.fewest_frames), rate >= self.fewest_frames)),
            self.most_millis.map(|most| verdict(format!("{most} ms"), millis <= most)),
            self.most_kilobytes.map(|most| verdict(format!("{most} KB"), ram_bytes <= most * 1024.0)),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }
}

/// Builds a game as a user would. The file stays, for `pocket emulate --profile`.
fn build(
    pocket: &Path,
    firmware: &Path,
    chip: &str,
    row: &GameRow,
    ((folder, _), level): (Game, u32),
) -> Result<PathBuf> {
    let file = firmware.join(row.name).with_extension("uf2");
    let mut command = Command::new(pocket);
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).stdout(Stdio::null());
    command
        .args(["firmware", "--board", BOARD, "--chip", chip, "--level", &level.to_string(), "--output"])
        .arg(&file);
    ensure!(command.status().context("cannot run pocket")?.success(), "{} did not build", row.name);
    Ok(file)
}

/// Each frame on the panel must be the desktop's.
fn check_frames(report: &Value, ((_, cartridge), level): (Game, u32)) -> Result<()> {
    let mut session = Session::new(cartridge, Setup::new(0).with_level(level));
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    for tick in report["run"]["ticks"].as_array().context("the emulator's report has no ticks")? {
        session.tick();
        session.draw(&mut screen.graphics());
        let expected = crc32fast::hash(bytemuck::cast_slice(screen.pixels()));
        let is_same = tick["frame"]["crc"].as_u64().is_none_or(|shown| shown == u64::from(expected));
        ensure!(is_same, "the panel differs from the desktop at tick {}", tick["tick"]);
    }
    Ok(())
}
