//! The project's own program, run headless.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gx_cross::GameCrate;
use serde::Deserialize;

use super::{Case, Host, Played};

const DEMO_TICKS: u32 = 10 * gx::TICKS_PER_SECOND;

pub(super) struct Desktop {
    project: PathBuf,
    is_release: bool,
    /// Where it may write.
    folder: PathBuf,
}

#[derive(Deserialize)]
struct TraceLine {
    frame: String,
}

impl Desktop {
    pub(super) fn build(game: &GameCrate, is_release: bool, folder: &Path) -> Result<Self> {
        let desktop = Self { project: game.folder.clone(), is_release, folder: folder.into() };
        ensure!(desktop.cargo("build")?.status()?.success(), "the game did not build");
        Ok(desktop)
    }

    fn cargo(&self, command: &str) -> Result<Command> {
        let mut cargo = gx_cross::cargo_in(&self.project)?;
        cargo.arg(command).args(self.is_release.then_some("--release"));
        Ok(cargo)
    }

    /// The game, with an option that has it write the file `name`, which is also returned.
    fn game(&self, ticks: u32, option: &str, name: &str) -> Result<(Command, PathBuf)> {
        let (mut game, path) = (self.cargo("run")?, self.folder.join(name));
        fs::write(&path, "")?;
        game.args(["--quiet", "--", "--headless", &format!("--ticks={ticks}"), option]).arg(&path);
        game.env("POCKET_DATA_DIR", &self.folder).env("RUST_BACKTRACE", "0");
        Ok((game, path))
    }

    /// Returns the replay's path. If the game panics, the replay leads there.
    pub(super) fn record_demo(&self) -> Result<PathBuf> {
        let (mut game, path) = self.game(DEMO_TICKS, "--record", "demo.replay")?;
        let said = game.args(["--demo", "--seed=1"]).output()?.stderr;
        ensure!(path.metadata()?.len() > 0, "the game does not start:\n{}", String::from_utf8_lossy(&said));
        Ok(path)
    }
}

impl Host for Desktop {
    fn play(&self, case: &Case, ticks: u32, picture: &Path) -> Result<Played> {
        let (mut game, trace) = self.game(ticks, "--trace", "trace.jsonl")?;
        let output = game.arg("--replay").arg(&case.path).arg("--screenshot").arg(picture).output()?;
        let mut played = Played::default();
        for line in fs::read_to_string(trace)?.lines() {
            let TraceLine { frame } = serde_json::from_str(line).context("the game's trace")?;
            played.frames.push(Some(u32::from_str_radix(&frame, 16)?));
        }
        let said = String::from_utf8_lossy(&output.stderr);
        if output.status.success() {
            let of_replay = format!("warning: {} ", case.path.display());
            played.notes.extend(
                said.lines().filter_map(|line| Some(format!("It {}", line.strip_prefix(&of_replay)?))),
            );
        } else {
            played.fail(played.frames.len(), &said);
        }
        Ok(played)
    }
}
