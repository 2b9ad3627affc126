//! The page's module, run by Node.js through the page's own script.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use gx::Surface;
use gx_cross::{Game, GameCrate, Project};
use serde::Deserialize;

use super::{Case, Host, Played, Skip};
use crate::sources::{self, SOURCES};
use crate::web;

const SCRIPT: &str = "tools/browser/src/frames.js";

pub(super) struct Page {
    folder: PathBuf,
}

/// What the script prints.
#[derive(Deserialize)]
struct Answer {
    frames: Vec<Option<u32>>,
    failure: String,
    /// The last frame's pixels.
    last: Vec<u16>,
}

impl Page {
    pub(super) fn build(game: &GameCrate, folder: &Path) -> Result<Self> {
        gx_board::emulator::check_node().map_err(Skip::of)?;
        let project = Project::open(SOURCES, Some(Game::Project(game.clone())))?;
        fs::copy(web::module::build(&project, None)?, folder.join("game.wasm"))?;
        fs::copy(game.platform.join("web/page/run.js"), folder.join("run.mjs"))?;
        fs::write(folder.join("frames.mjs"), sources::text(SCRIPT)?)?;
        Ok(Self { folder: folder.into() })
    }
}

impl Host for Page {
    fn play(&self, case: &Case, ticks: u32, picture: &Path) -> Result<Played> {
        fs::write(self.folder.join("page.replay"), case.replay.to_string())?;
        let mut node = Command::new("node");
        node.args(["frames.mjs", "run.mjs", "game.wasm", "page.replay", &ticks.to_string()]);
        let output = node.current_dir(&self.folder).output()?;
        ensure!(output.status.success(), "Node.js failed:\n{}", String::from_utf8_lossy(&output.stderr));
        let Answer { frames, failure, last } = serde_json::from_slice(&output.stdout)?;

        let mut screen = Surface::new(case.replay.screen().width, case.replay.screen().height);
        screen.pixels_mut().iter_mut().zip(last).for_each(|(pixel, value)| *pixel = value);
        gx_desktop::save_png(&screen, picture)?;
        let mut played = Played { frames, ..Played::default() };
        if !failure.is_empty() {
            played.fail(played.frames.len(), &failure);
        }
        Ok(played)
    }
}
