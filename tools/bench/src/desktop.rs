//! Measures the `pocket` program: in a window on a private Xvfb, and headless. CPU times need Linux.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gx_desktop::terminal::println;
use minifb::{ScaleMode, Window, WindowOptions};
use serde_json::json;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::report::{grouped, print_heading, print_row, verdict};

const SCALE: usize = 3;
const SCREEN_WIDTH: u16 = 800;
const SCREEN_HEIGHT: u16 = 1000;
/// A window crosses one of these rows whether it opens in the corner or in the middle.
const WATCHED_ROWS: [i16; 2] = [150, 500];
const ROUNDS: usize = 3;
const LAUNCHES: usize = 9;
/// Long enough for the demo player to have served.
const SETTLE: Duration = Duration::from_secs(3);
const SAMPLE: Duration = Duration::from_secs(3);
const HEADLESS_TICKS: u32 = 100_000;

const MOST_LAUNCH_MILLIS: f64 = 100.0;
const FEWEST_TICKS_PER_SECOND: f64 = 100_000.0;

/// A child process that ends when this is dropped.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| format!("cannot run {}", command.get_program().display()))
    }

    /// The CPU time of all its threads so far.
    fn cpu(&mut self) -> Result<Duration> {
        ensure!(self.0.try_wait()?.is_none(), "a program ended while it was being measured");
        let mut nanos = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.0.id())).context("CPU times need Linux")? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanos += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanos))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // An error means that it has already ended.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// An X server and a folder for saves.
struct Desk {
    server: Process,
    display: String,
    data: TempDir,
}

/// Milliseconds of CPU in each second.
#[derive(Clone, Copy)]
struct Load {
    program: f64,
    server: f64,
}

impl Desk {
    fn open() -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-br", "-noreset", "-nolisten", "tcp", "-screen", "0"]);
        xvfb.arg(format!("{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24")).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut server, mut number) = (Process::start(&mut xvfb)?, String::new());
        BufReader::new(server.0.stdout.take().expect("it is piped")).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb did not start");
        Ok(Self { server, display: format!(":{}", number.trim()), data: TempDir::new()? })
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).stdout(Stdio::null());
        command.env("DISPLAY", &self.display).env("POCKET_DATA_DIR", self.data.path());
        command
    }

    fn load(&mut self, program: &Path, arguments: &str) -> Result<Load> {
        let mut program = Process::start(&mut self.command(program, arguments))?;
        sleep(SETTLE);
        let (started, own, server) = (Instant::now(), program.cpu()?, self.server.cpu()?);
        sleep(SAMPLE);
        let rate = |used: Duration| 1000.0 * used.as_secs_f64() / started.elapsed().as_secs_f64();
        Ok(Load { program: rate(program.cpu()? - own), server: rate(self.server.cpu()? - server) })
    }

    /// Milliseconds from starting the program until the X server shows something of its picture.
    fn launch(&self, pocket: &Path) -> Result<f64> {
        let (connection, screen) = x11rb::connect(Some(&self.display))?;
        let root = connection.setup().roots[screen].root;
        let wait_until_lit = |wanted: bool| -> Result<()> {
            let started = Instant::now();
            loop {
                let mut is_lit = false;
                for y in WATCHED_ROWS {
                    let row = connection.get_image(
                        ImageFormat::Z_PIXMAP,
                        root,
                        0,
                        y,
                        SCREEN_WIDTH,
                        1,
                        0xFF_FFFF,
                    )?;
                    is_lit |= row.reply()?.data.iter().any(|&byte| byte != 0);
                }
                if is_lit == wanted {
                    return Ok(());
                }
                ensure!(started.elapsed() < Duration::from_secs(10), "the window did not appear or go");
                sleep(Duration::from_micros(500));
            }
        };
        wait_until_lit(false)?;
        let started = Instant::now();
        let _game = Process::start(&mut self.command(pocket, "play bust-this --scale 1 --mute"))?;
        wait_until_lit(true)?;
        Ok(1000.0 * started.elapsed().as_secs_f64())
    }

    /// Ticks a second, with the program's start included.
    fn headless(&self, pocket: &Path) -> Result<f64> {
        let arguments = format!("play bust-this --demo --headless --seed 1 --ticks {HEADLESS_TICKS}");
        let started = Instant::now();
        ensure!(self.command(pocket, &arguments).status()?.success(), "the headless run failed");
        Ok(f64::from(HEADLESS_TICKS) / started.elapsed().as_secs_f64())
    }
}

pub(crate) fn run(pocket: &Path, is_json: bool) -> Result<()> {
    let (mut desk, bench) = (Desk::open()?, std::env::current_exe()?);
    let runs = [
        ("bare-minifb", &*bench, "--bare-window".to_owned()),
        ("playing", pocket, format!("play bust-this --demo --seed 1 --scale {SCALE} --mute")),
        ("still", pocket, format!("play bust-this --scale {SCALE} --mute")),
    ];
    let mut loads = [Load { program: f64::MAX, server: f64::MAX }; 3];
    for _ in 0..ROUNDS {
        for (least, (_, program, arguments)) in loads.iter_mut().zip(&runs) {
            let load = desk.load(program, arguments)?;
            *least = Load { program: least.program.min(load.program), server: least.server.min(load.server) };
        }
    }
    let launch = median((0..LAUNCHES).map(|_| desk.launch(pocket)).collect::<Result<_>>()?);
    let ticks = median((0..ROUNDS).map(|_| desk.headless(pocket)).collect::<Result<_>>()?);

    if is_json {
        for (Load { program, server }, (name, ..)) in loads.iter().zip(&runs) {
            println!(
                "{}",
                json!({ "row": name, "cpu_ms_per_s": { "program": program, "x_server": server } })
            );
        }
        println!("{}", json!({ "row": "first-frame", "ms": launch }));
        println!("{}", json!({ "row": "headless", "ticks_per_s": ticks.round() }));
        return Ok(());
    }
    let [bare, playing, still] = loads;
    let cpu = |load: Load| format!("{:.1} ms/s (X server {:.1})", load.program, load.server);
    print_heading(["Figure", "Measured", "Target"]);
    for (figure, measured, target) in [
        ("CPU of a bare minifb loop that lets minifb scale to 3x", cpu(bare), String::new()),
        ("CPU playing at 3x", cpu(playing), verdict("the bare loop's", playing.program <= bare.program)),
        (
            "CPU at 3x when nothing moves",
            cpu(still),
            verdict("a quarter of it", still.program <= bare.program / 4.0),
        ),
        (
            "Launch to first frame",
            format!("{launch:.0} ms"),
            verdict(MOST_LAUNCH_MILLIS, launch <= MOST_LAUNCH_MILLIS),
        ),
        (
            "Headless ticks a second, with drawing",
            grouped(ticks),
            verdict(grouped(FEWEST_TICKS_PER_SECOND), ticks >= FEWEST_TICKS_PER_SECOND),
        ),
    ] {
        print_row([figure.to_owned(), measured, target]);
    }
    Ok(())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Shows a ready 0RGB frame 50 times a second, and does nothing else.
pub(crate) fn bare_window() -> Result<()> {
    let (width, height) = (gx::WIDTH as usize, gx::HEIGHT as usize);
    let options = WindowOptions { resize: true, scale_mode: ScaleMode::Stretch, ..WindowOptions::default() };
    let mut window = Window::new("minifb", width * SCALE, height * SCALE, options)?;
    window.set_target_fps(gx::TICKS_PER_SECOND as usize);
    let frame = Vec::from_iter(0..(width * height) as u32);
    while window.is_open() {
        window.update_with_buffer(&frame, width, height)?;
    }
    Ok(())
}
