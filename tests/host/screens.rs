//! Screens other than 240x320.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use gx::{Cartridge, Color, Context, GXGraphics, Game, Key, Rect, Size, Value};
use gx_desktop::{Host, Options, testing};

use crate::desktop::{Desktop, PROGRAMS};
use crate::support::{checksum, exits_with, has_programs, pocket, read_trace};

/// A frame around the screen, and a mark in its far corner that `a` makes wider.
struct Corner {
    screen: Rect,
    mark: i32,
}

impl Game for Corner {
    fn new(cx: &mut Context) -> Self {
        Self { screen: cx.screen(), mark: 3 }
    }
    fn update(&mut self, cx: &mut Context) {
        self.mark += i32::from(cx.input().just_pressed(Key::A));
    }
    fn draw(&self, g: &mut dyn GXGraphics) {
        g.draw_rect(self.screen, Color::GREEN);
        g.fill_rect(
            Rect::new(self.screen.width - self.mark, self.screen.height - 3, self.mark, 3),
            Color::RED,
        );
    }
    fn state(&self) -> Value {
        gx::state! { mark: self.mark }
    }
}

static ANY: Cartridge =
    Cartridge::new::<Corner>("corner", "Corner").with_screen_range(gx::MIN_SCREEN, gx::MAX_SCREEN);
static WIDE: Cartridge = Cartridge::new::<Corner>("corner", "Corner").with_screen(320, 240);

/// A word that starts with `/` is a file in `dir`.
fn run(cartridge: &'static Cartridge, dir: &Path, words: &str) -> Result<(), String> {
    let words =
        words.split(' ').map(|word| word.strip_prefix('/').map_or(word.into(), |name| dir.join(name)));
    let options = Options::from_args(words.chain(["--headless".into()]));
    options.and_then(|options| Host::new(cartridge).run(&options)).map_err(|error| error.to_string())
}

#[test]
fn every_recording_follows_the_screen_on_every_backend() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name| dir.path().join(name);
    for (width, height) in [(96, 64), (97, 479), (479, 65), (480, 480)] {
        let outputs = "--screenshot /s.png --gif /a.gif --trace /trace --record /replay";
        run(&ANY, dir.path(), &format!("--screen {width}x{height} --ticks 2 {outputs}")).unwrap();
        let [picture, gif] = ["s.png", "a.gif"].map(|name| image::open(path(name)).unwrap().into_rgb8());
        assert_eq!(picture.dimensions(), (width, height));
        assert_eq!(
            [(width - 1, 0), (width - 1, height - 1)].map(|at| picture[at].0),
            [[0, 255, 0], [255, 0, 0]]
        );
        assert!(gif == picture);
        let trace = read_trace(&path("trace"));
        assert_eq!(trace[1]["frame"], checksum(&picture));

        assert!(
            fs::read_to_string(path("replay")).unwrap().contains(&format!("\nscreen {width}x{height}\n"))
        );
        for backend in ["gx", "gapidraw", "gdi"] {
            run(&ANY, dir.path(), &format!("--replay /replay --backend {backend} --trace /again")).unwrap();
            assert_eq!(read_trace(&path("again")), trace, "{backend}");
        }
        let screen = testing::screen(&testing::play(&ANY, path("replay")));
        assert_eq!(screen.size(), Size::new(width as i32, height as i32));
    }
}

#[test]
fn a_screen_that_cannot_be_had_is_refused_with_both_sizes() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("usual"), "pocket-replay 1\ngame corner\n").unwrap();
    fs::write(dir.path().join("small"), "pocket-replay 1\ngame corner\nscreen 160x128\n").unwrap();
    for (cartridge, words, sizes) in [
        (&ANY, "--ticks 1 --screen 95x64", ["95x64", "96x64 to 480x480"]),
        (&ANY, "--ticks 1 --screen 100x481", ["100x481", "96x64 to 480x480"]),
        (&WIDE, "--ticks 1 --screen 240x240", ["240x240", "320x240"]),
        (&WIDE, "--replay /small", ["160x128", "320x240"]),
        (&WIDE, "--replay /usual", ["240x320", "320x240"]),
        (&ANY, "--replay /small --screen 240x240", ["160x128", "240x240"]),
        (&ANY, "--replay /usual --screen 240x240", ["240x320", "240x240"]),
    ] {
        let message = run(cartridge, dir.path(), &format!("{words} --trace /trace")).unwrap_err();
        assert!(sizes.iter().all(|size| message.contains(size)), "{words}: {message}");
        assert!(!dir.path().join("trace").exists());
    }
    let words = "play bust-this --headless --ticks 1 --screen 96x64";
    assert!(
        exits_with(2, pocket(dir.path()).args(words.split(' '))).contains("--screen 96x64 does not suit")
    );
}

#[test]
fn a_window_is_the_screen_times_the_scale() {
    /// Holds the options, in the process that plays the game.
    const OPTIONS: &str = "CORNER_OPTIONS";
    if let Ok(words) = std::env::var(OPTIONS) {
        return Host::new(&ANY).run(&Options::from_args(words.split(' ')).unwrap()).unwrap();
    }
    if !has_programs("a window of another size", PROGRAMS) {
        return;
    }
    let desktop = Desktop::start(false);
    // Each screen remembers a scale of its own.
    for (width, height, option, scale) in [(97, 65, " --scale 3", 3), (480, 479, "", 1), (97, 65, "", 3)] {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap()]).stdout(Stdio::null());
        command.current_dir(&desktop.dir).env("POCKET_DATA_DIR", desktop.file("data"));
        command.env(OPTIONS, format!("--mute --trace trace --screen {width}x{height}{option}"));
        let _ = fs::remove_file(desktop.file("trace"));
        let window = desktop.start_game(&mut command);
        desktop.xdotool("key F1 z F1");
        window.reaches("mark", 4);
        window.shows_a_frame_of((width, height), (width * scale, height * scale), scale);
        window.leave();
    }
}
