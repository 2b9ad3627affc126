//! Where a game's code is.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;

use crate::{Lock, cargo};

/// The feature of a user's project that brings in the window.
const DESKTOP_FEATURE: &str = "desktop";

/// The game to build.
#[derive(Debug)]
pub enum Game {
    /// A built-in game: its package, and the name of its cartridge there.
    BuiltIn(&'static str, &'static str),
    /// A user's game.
    Project(GameCrate),
}

/// A crate that exports a cartridge.
#[derive(Clone, Debug)]
pub struct GameCrate {
    pub(crate) package: String,
    /// Where its manifest is.
    pub folder: PathBuf,
    /// The name of its `pub static` cartridge.
    pub(crate) cartridge: &'static str,
    /// The features to build it with.
    pub(crate) features: Vec<String>,
    /// The folder that holds the `gx` crates that it uses.
    pub platform: PathBuf,
    /// The root of a user's workspace, which has its lock file and settings.
    pub(crate) workspace: Option<PathBuf>,
    /// Where Cargo builds it.
    pub target_dir: PathBuf,
}

impl GameCrate {
    /// One of the games in the sources unpacked at `root`.
    pub(crate) fn built_in(root: &Path, package: &str, cartridge: &'static str) -> GameCrate {
        GameCrate {
            package: package.to_owned(),
            folder: root.join("games").join(package),
            cartridge,
            features: Vec::new(),
            platform: root.join("gx"),
            workspace: None,
            target_dir: root.with_file_name("target"),
        }
    }

    /// The project made by `pocket new` that `folder` is in, if any.
    pub fn around(folder: &Path) -> Result<Option<GameCrate>> {
        for folder in folder.ancestors() {
            let path = folder.join("Cargo.toml");
            let Ok(text) = fs::read_to_string(&path) else { continue };
            let manifest: toml::Value = toml::from_str(&text).with_context(|| path.display().to_string())?;
            let mark =
                ["package", "metadata", "pocket-gx"].iter().try_fold(&manifest, |table, key| table.get(key));
            if mark.is_some() {
                return GameCrate::ask_cargo(folder).map(Some).with_context(|| path.display().to_string());
            }
        }
        Ok(None)
    }

    fn ask_cargo(folder: &Path) -> Result<GameCrate> {
        let metadata = MetadataCommand::parse(cargo::ask(folder, "metadata --no-deps --format-version=1")?)?;
        let wanted = folder.join("Cargo.toml").canonicalize()?;
        let mut packages = metadata.packages.into_iter();
        let package = packages
            .find(|package| package.manifest_path.canonicalize().is_ok_and(|path| path == wanted))
            .context("there is no package")?;
        let core = package.dependencies.iter().find(|dependency| dependency.name == "pocket-gx");
        let platform = core.and_then(|core| core.path.as_ref()?.parent());
        let features = package.features.get("default").into_iter().flatten();
        Ok(GameCrate {
            package: package.name.to_string(),
            folder: folder.to_owned(),
            cartridge: "CARTRIDGE",
            features: features.filter(|&name| name != DESKTOP_FEATURE).cloned().collect(),
            platform: platform.context("pocket-gx is not a path dependency")?.into(),
            workspace: Some(metadata.workspace_root.into()),
            target_dir: metadata.target_directory.into(),
        })
    }

    /// Its lock file, as its own next build would have it.
    pub(crate) fn lock(&self) -> Result<Lock> {
        cargo::settle_lock(&self.folder)?;
        Lock::parse(&fs::read_to_string(self.workspace.as_ref().unwrap_or(&self.folder).join("Cargo.lock"))?)
    }

    /// The files and folders that a build of it reads, as far as a project's usual layout tells.
    pub(crate) fn roots(&self) -> Vec<PathBuf> {
        let own = ["build.rs", "src", "assets"].map(|name| self.folder.join(name));
        own.into_iter().chain([self.platform.clone()]).collect()
    }
}
