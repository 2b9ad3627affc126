//! An X server with a game's window on it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Background, Xvfb, checksum, pocket, read_trace, succeeds, wait_for};

pub(crate) const PROGRAMS: &[&str] = &["Xvfb", "xdotool", "import", "openbox"];

/// An X server, and a folder for a game's files.
pub(crate) struct Desktop {
    _manager: Option<Background>,
    pub(crate) x: Xvfb,
    pub(crate) dir: TempDir,
}

/// A game in a window, tracing to `trace` and recording to `replay`.
pub(crate) struct Window<'a> {
    desktop: &'a Desktop,
    pub(crate) id: String,
    pub(crate) process: Background,
}

impl Desktop {
    pub(crate) fn start(with_manager: bool) -> Self {
        let (x, dir) = (Xvfb::start(), tempfile::tempdir().unwrap());
        let manager = with_manager.then(|| {
            let mut command = x.command("openbox");
            command.env("HOME", dir.path()).current_dir(&dir).args(["--startup", "touch ready"]);
            let manager = Background(command.stderr(Stdio::null()).spawn().unwrap());
            wait_for("the window manager", || dir.path().join("ready").exists().then_some(()));
            manager
        });
        Self { _manager: manager, x, dir }
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub(crate) fn xdotool(&self, args: &str) -> String {
        succeeds(self.x.command("xdotool").args(args.split(' '))).trim().to_owned()
    }

    /// Bust This.
    pub(crate) fn open(&self, args: &[&str]) -> Window<'_> {
        let mut command = pocket(self.dir.path());
        self.start_game(
            command.args(["play", "bust-this", "--trace", "trace", "--record", "replay"]).args(args),
        )
    }

    pub(crate) fn start_game(&self, command: &mut Command) -> Window<'_> {
        command.env("DISPLAY", &self.x.display).stderr(File::create(self.file("errors")).unwrap());
        let process = Background(command.spawn().unwrap());
        let id = wait_for("the window", || {
            let search = ["search", "--onlyvisible", "--name", ". - Pocket GX$"];
            let found = self.x.command("xdotool").args(search).output().unwrap().stdout;
            Some(String::from_utf8(found).unwrap().lines().next()?.to_owned())
        });
        self.xdotool(&format!("windowfocus --sync {id}"));
        Window { desktop: self, id, process }
    }
}

impl Window<'_> {
    pub(crate) fn trace(&self) -> Vec<Value> {
        read_trace(&self.desktop.file("trace"))
    }

    /// Waits until the latest line of the trace has `value` in its state, and returns that line.
    pub(crate) fn reaches(&self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        wait_for(&format!("{field} = {value}"), || {
            self.trace().pop().filter(|line| line["state"][field] == value)
        })
    }

    pub(crate) fn picture(&self) -> RgbImage {
        let capture =
            self.desktop.x.command("import").args(["-silent", "-window", &self.id, "png24:-"]).output();
        image::load_from_memory(&capture.unwrap().stdout).unwrap().into_rgb8()
    }

    /// Waits until the window is `size`, and is black but for the latest frame, centred and enlarged by `scale`.
    pub(crate) fn shows_the_frame(&self, size: (u32, u32), scale: u32) {
        self.shows_a_frame_of((240, 320), size, scale);
    }

    /// The same for a game with another screen.
    pub(crate) fn shows_a_frame_of(&self, (width, height): (u32, u32), size: (u32, u32), scale: u32) {
        let (left, top) = ((size.0 - width * scale) / 2, (size.1 - height * scale) / 2);
        wait_for(&format!("the frame at {scale}x in {size:?}"), || {
            let picture = Some(self.picture()).filter(|picture| picture.dimensions() == size)?;
            let frame = RgbImage::from_fn(width, height, |x, y| picture[(left + x * scale, top + y * scale)]);
            let expected = RgbImage::from_fn(size.0, size.1, |x, y| {
                let inside =
                    frame.get_pixel_checked(x.wrapping_sub(left) / scale, y.wrapping_sub(top) / scale);
                inside.copied().unwrap_or(image::Rgb([0; 3]))
            });
            (picture == expected && self.trace().pop()?["frame"] == checksum(&frame)).then_some(())
        });
    }

    /// Waits until something lies over the latest frame, or nothing does, in a window of the game's own size.
    pub(crate) fn is_covered(&self, is_covered: bool) {
        wait_for(&format!("covered = {is_covered}"), || {
            let picture = Some(self.picture()).filter(|picture| picture.iter().any(|&level| level > 0))?;
            let shown = checksum(&picture);
            let trace = Some(self.trace()).filter(|trace| !trace.is_empty())?;
            (trace.iter().all(|line| line["frame"] != shown) == is_covered).then_some(())
        });
    }

    /// Waits for the program to end, and gives its status and standard error.
    pub(crate) fn ends(&mut self) -> (Option<i32>, String) {
        let status = wait_for("the program to end", || self.process.0.try_wait().unwrap());
        (status.code(), fs::read_to_string(self.desktop.file("errors")).unwrap())
    }

    pub(crate) fn says(&self, text: &str) {
        wait_for(text, || {
            fs::read_to_string(self.desktop.file("errors")).unwrap().contains(text).then_some(())
        });
    }

    /// Leaves with Esc, and returns the trace.
    pub(crate) fn leave(mut self) -> Vec<Value> {
        self.desktop.xdotool("key Escape");
        assert_eq!(self.ends().0, Some(0));
        self.trace()
    }
}
