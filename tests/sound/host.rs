//! `pocket`'s sound: in a WAV file, through a PulseAudio server of the test's own, and with no device.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::rig::peak;
use crate::support::{Background, Xvfb, exits_with, has_programs, pocket, read_trace, succeeds, wait_for};

const DEMO: [&str; 5] = ["play", "bust-this", "--demo", "--seed", "1"];
const AUDIBLE: u16 = 500;

#[test]
fn a_wav_file_has_20_ms_a_tick_repeats_exactly_and_changes_no_frame() {
    let dir = tempfile::tempdir().unwrap();
    let run = |more: &[&str]| {
        succeeds(
            pocket(dir.path()).args(DEMO).args(["--headless", "--ticks", "400", "--trace", "t"]).args(more),
        );
        fs::read(dir.path().join("t")).unwrap()
    };
    assert!(run(&["--wav", "a.wav"]) == run(&[]));
    run(&["--wav", "b.wav", "--backend", "gx"]);
    assert!(fs::read(dir.path().join("a.wav")).unwrap() == fs::read(dir.path().join("b.wav")).unwrap());

    let reader = hound::WavReader::open(dir.path().join("a.wav")).unwrap();
    let spec = reader.spec();
    assert_eq!(
        (spec.channels, spec.sample_rate, spec.bits_per_sample, reader.len()),
        (1, 44_100, 16, 400 * 882)
    );
    assert!(peak(&Vec::from_iter(reader.into_samples().map(Result::unwrap))) > AUDIBLE);

    let no_folder = ["--headless", "--ticks", "1", "--wav", "missing/a.wav"];
    assert!(
        exits_with(1, pocket(dir.path()).args(DEMO).args(no_folder)).contains("cannot write missing/a.wav")
    );
}

/// A server with a null sink on the socket `dir/socket`, and a recorder of all that the sink plays.
struct Pulse<'a> {
    dir: &'a Path,
    _processes: [Background; 2],
}

impl<'a> Pulse<'a> {
    fn start(dir: &'a Path) -> Self {
        let socket = dir.join("socket");
        let _ = fs::remove_file(&socket);
        let mut server = Self::command("pulseaudio", dir);
        server.args(["-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm"]);
        server.args([
            "--realtime=no",
            "--high-priority=no",
            "-L",
            "module-null-sink sink_name=test norewinds=1",
            "-L",
        ]);
        server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket='{}'", socket.display()));
        let server = Background(server.spawn().unwrap());
        wait_for("the sound server", || {
            Self::command("pactl", dir).arg("info").output().unwrap().status.success().then_some(())
        });

        let mut recorder = Self::command("parec", dir);
        recorder.args(["--device=test.monitor", "--format=s16le", "--channels=1", "--latency-msec=20"]);
        let recorder = Background(recorder.stdout(File::create(dir.join("heard")).unwrap()).spawn().unwrap());
        Self { dir, _processes: [server, recorder] }
    }

    fn command(program: &str, dir: &Path) -> Command {
        let mut command = Command::new(program);
        isolate(&mut command, dir).stderr(Stdio::null());
        command
    }

    fn heard(&self) -> Vec<i16> {
        let bytes = fs::read(self.dir.join("heard")).unwrap();
        bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
    }

    fn wait_for_sound(&self) {
        wait_for("sound", || self.heard().iter().find(|sample| sample.unsigned_abs() > AUDIBLE).copied());
    }
}

/// Keeps a program from every sound server and card but the test's.
fn isolate<'a>(command: &'a mut Command, dir: &Path) -> &'a mut Command {
    let nowhere = format!("unix:path={}", dir.join("no-bus").display());
    command.env("PULSE_SERVER", format!("unix:{}", dir.join("socket").display()));
    command
        .envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH"].map(|name| (name, dir)));
    command.env("DBUS_SESSION_BUS_ADDRESS", &nowhere).env("DBUS_SYSTEM_BUS_ADDRESS", nowhere);
    command.env("ALSA_CONFIG_PATH", "/dev/null").env_remove("DISPLAY")
}

/// The demo in a window.
struct Game<'a> {
    dir: &'a Path,
    process: Background,
    _screen: Xvfb,
}

impl<'a> Game<'a> {
    fn start(dir: &'a Path, more: &[&str]) -> Self {
        let (screen, mut command) = (Xvfb::start(), pocket(dir));
        isolate(&mut command, dir)
            .env("DISPLAY", &screen.display)
            .args(DEMO)
            .args(["--trace", "t"])
            .args(more);
        let process = Background(command.stderr(File::create(dir.join("errors")).unwrap()).spawn().unwrap());
        Self { dir, process, _screen: screen }
    }

    fn wait_ticks(&self, count: usize) {
        let ticks = || read_trace(&self.dir.join("t")).len();
        let goal = ticks() + count;
        wait_for("more ticks", || (ticks() >= goal).then_some(()));
    }

    fn threads(&self) -> usize {
        fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap().count()
    }

    fn ends_cleanly(mut self) {
        succeeds(Command::new("kill").arg(self.process.0.id().to_string()));
        let status = wait_for("the game to end", || self.process.0.try_wait().unwrap());
        let errors = fs::read_to_string(self.dir.join("errors")).unwrap();
        assert_eq!((status.code(), errors.as_str()), (Some(0), ""));
    }
}

#[test]
fn the_game_is_heard_outlives_its_sound_server_and_finds_the_next() {
    if !has_programs("live sound", &["pulseaudio", "pactl", "parec", "Xvfb"]) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let server = Pulse::start(dir.path());
    let game = Game::start(dir.path(), &[]);
    server.wait_for_sound();
    let threads = game.threads();
    drop(server);
    wait_for("the device's thread to end", || (game.threads() < threads).then_some(()));
    game.wait_ticks(10);
    let server = Pulse::start(dir.path());
    server.wait_for_sound();
    assert_eq!(game.threads(), threads);
    game.ends_cleanly();
}

#[test]
fn a_muted_game_is_not_heard_but_its_wav_file_is() {
    if !has_programs("muted sound", &["pulseaudio", "pactl", "parec", "Xvfb"]) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let server = Pulse::start(dir.path());
    let game = Game::start(dir.path(), &["--mute", "--wav", "a.wav"]);
    game.wait_ticks(200);
    game.ends_cleanly();
    let written =
        hound::WavReader::open(dir.path().join("a.wav")).unwrap().into_samples().map(Result::unwrap);
    assert!(peak(&Vec::from_iter(written)) > AUDIBLE);
    assert_eq!(peak(&server.heard()), 0);
}

#[test]
fn with_no_device_or_one_that_never_answers_the_game_runs_and_prints_nothing() {
    if !has_programs("no sound card", &["Xvfb"]) {
        return;
    }
    for is_listening in [false, true] {
        let dir = tempfile::tempdir().unwrap();
        let _deaf_server =
            is_listening.then(|| std::os::unix::net::UnixListener::bind(dir.path().join("socket")).unwrap());
        // libpulse complains when it cannot make its folder.
        fs::write(dir.path().join("pulse"), "").unwrap();
        let game = Game::start(dir.path(), &[]);
        game.wait_ticks(40);
        game.ends_cleanly();
    }
}
