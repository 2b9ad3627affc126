//! However a run ends, its recordings are whole and its saves are stored.

use std::fs::{self, File};
use std::io::BufReader;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use gx::{Cartridge, Context, GXGraphics, Game};
use gx_desktop::{Host, Options, read_replay};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::desktop::{Desktop, PROGRAMS};
use crate::support::{Background, Xvfb, exits_with, has_programs, pocket, read_trace, succeeds, wait_for};

const MEDIA: [&str; 6] = ["--gif", "gif", "--wav", "wav", "--screenshot", "png"];
const TEXTS: [&str; 4] = ["--record", "replay", "--trace", "trace"];
const ENDLESS: [&str; 6] = ["play", "bust-this", "--headless", "--demo", "--ticks", "4000000000"];

/// Checks that each file is whole, and gives the ticks in the replay, the trace, the GIF and the WAV.
fn lengths(dir: &Path) -> [usize; 4] {
    let bytes = |name| fs::read(dir.join(name)).unwrap();
    assert!(bytes("trace").ends_with(b"\n") && bytes("gif").ends_with(b";"));
    let frames = GifDecoder::new(BufReader::new(File::open(dir.join("gif")).unwrap())).unwrap().into_frames();
    let shown: Duration = frames.map(|frame| Duration::from(frame.unwrap().delay())).sum();
    let samples = hound::WavReader::open(dir.join("wav")).unwrap().len() as usize;
    assert_eq!(bytes("wav").len(), 44 + 2 * samples);
    let recorded = read_replay(dir.join("replay")).unwrap().ticks() as usize;
    [recorded, read_trace(&dir.join("trace")).len(), shown.as_millis() as usize / 20, samples / 882]
}

#[track_caller]
fn assert_whole(dir: &Path) {
    let lengths = lengths(dir);
    assert_eq!(lengths, [lengths[0]; 4]);
    image::load_from_memory(&fs::read(dir.join("png")).unwrap()).unwrap();
}

fn wait_ticks(dir: &Path, count: usize) {
    wait_for("some ticks", || (read_trace(&dir.join("trace")).len() >= count).then_some(()));
}

fn send(signal: &str, process: &Child) {
    succeeds(Command::new("kill").args(["-s", signal, &process.id().to_string()]));
}

/// `command`, started by another program.
fn under(starter: &[&str], command: &Command) -> Command {
    let mut outer = Command::new(starter[0]);
    outer.args(&starter[1..]).arg(command.get_program()).args(command.get_args());
    outer.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    outer.current_dir(command.get_current_dir().unwrap()).stdin(Stdio::null()).stdout(Stdio::null());
    outer
}

#[test]
fn a_signal_ends_a_run_with_whole_files_even_when_it_comes_twice() {
    for signal in ["HUP", "INT", "QUIT", "TERM", "USR1", "ALRM"] {
        let dir = tempfile::tempdir().unwrap();
        let mut command =
            under(&["env", "--default-signal"], pocket(dir.path()).args(ENDLESS).args(MEDIA).args(TEXTS));
        let mut process = Background(command.stderr(Stdio::null()).spawn().unwrap());
        wait_ticks(dir.path(), 5);
        let id = process.0.id().to_string();
        succeeds(Command::new("kill").args(["-s", signal, &id, &id]));
        assert_eq!(process.0.wait().unwrap().code(), Some(1), "{signal}");
        assert_whole(dir.path());
    }
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let process =
        Background(under(&["nohup"], pocket(dir.path()).args(ENDLESS).args(TEXTS)).spawn().unwrap());
    wait_ticks(dir.path(), 1);
    send("HUP", &process.0);
    wait_ticks(dir.path(), read_trace(&dir.path().join("trace")).len() + 10);
}

#[test]
fn a_file_that_runs_out_of_room_is_cut_short_whole_and_so_are_the_others() {
    let dir = tempfile::tempdir().unwrap();
    let mut command =
        under(&["prlimit", "--fsize=200000"], pocket(dir.path()).args(ENDLESS).args(MEDIA).args(TEXTS));
    assert!(exits_with(1, &mut command).starts_with("error: cannot write wav: File too large"));
    assert_eq!(lengths(dir.path()), [114, 114, 114, 113]);
    assert!(dir.path().join("png").exists());

    let limit = fs::metadata(dir.path().join("gif")).unwrap().len() - 1;
    let limit = format!("--fsize={limit}");
    let mut command = under(&["prlimit", &limit], pocket(dir.path()).args(ENDLESS).args(["--gif", "gif"]));
    assert!(exits_with(1, &mut command).starts_with("error: cannot write gif"));
    assert!((1..114).contains(&lengths(dir.path())[2]));
}

#[test]
fn losing_the_x_server_or_the_window_is_an_error_with_whole_files_and_stored_saves() {
    if !has_programs("losing the display", PROGRAMS) {
        return;
    }
    for loss in ["server", "windowkill", "windowclose"] {
        let desktop = Desktop::start(false);
        let mut window = desktop.open(&[&MEDIA[..], &["--scale", "2"]].concat());
        wait_ticks(desktop.dir.path(), 5);
        match loss {
            "server" => send("TERM", &desktop.x.server.0),
            _ => drop(desktop.xdotool(&format!("{loss} {}", window.id))),
        }
        let expected = "error: the X server has gone, or has taken the window away\n";
        assert_eq!(window.ends(), (Some(1), expected.into()), "{loss}");
        assert_whole(desktop.dir.path());
        assert!(fs::read_to_string(desktop.file("data/system.save")).unwrap().contains("window-scale 2"));
    }
}

/// Names how the game below fails, in the process that plays it.
const FAILURE: &str = "DOOMED_FAILURE";
const LAST_TICK: u32 = 9;

/// Earns a record on every tick, until it fails.
struct Doomed;

impl Game for Doomed {
    fn new(_: &mut Context) -> Self {
        Self
    }
    fn update(&mut self, cx: &mut Context) {
        cx.submit_record(cx.tick() + 1000);
        match std::env::var(FAILURE).unwrap().as_str() {
            _ if cx.tick() < LAST_TICK => {}
            "panic" => panic!("doomed"),
            "abort" => std::process::abort(),
            _ => std::thread::sleep(Duration::MAX),
        }
    }
    fn draw(&self, _: &mut dyn GXGraphics) {}
}

#[test]
fn a_game_that_panics_aborts_or_hangs_leaves_whole_files() {
    static DOOMED: Cartridge = Cartridge::new::<Doomed>("doomed", "Doomed");
    if std::env::var_os(FAILURE).is_some() {
        let options = Options::from_args([&MEDIA[..], &TEXTS, &["--mute"]].concat()).unwrap();
        return Host::new(&DOOMED).catch_interrupts().run(&options).unwrap();
    }
    if !has_programs("a failing game", &["Xvfb"]) {
        return;
    }
    let x = Xvfb::start();
    for (failure, ending) in
        [("panic", (Some(101), None)), ("abort", (None, Some(6))), ("hang", (None, Some(15)))]
    {
        let dir = tempfile::tempdir().unwrap();
        let mut command = x.command("prlimit");
        command.arg("--core=0").arg(std::env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap()]).stdout(Stdio::null());
        command.current_dir(&dir).env("POCKET_DATA_DIR", dir.path()).env(FAILURE, failure);
        let mut process = Background(command.spawn().unwrap());
        wait_for("the last tick", || {
            read_replay(dir.path().join("replay")).ok().filter(|run| run.ticks() > LAST_TICK)
        });
        let status = wait_for("the end", || {
            if failure == "hang" {
                send("TERM", &process.0);
            }
            process.0.try_wait().unwrap()
        });
        assert_eq!((status.code(), status.signal()), ending);
        assert_eq!(lengths(dir.path()), [10, 9, 9, 9], "{failure}");
        let saved = fs::read_to_string(dir.path().join("doomed.save")).unwrap_or_default();
        match failure {
            // The tick that failed is unfinished, so none of it is stored.
            "panic" => assert!(saved.contains("best 1008") && dir.path().join("png").exists(), "{saved}"),
            "hang" => assert!(saved.contains("best 1008"), "{saved}"),
            _ => {}
        }
    }
}
