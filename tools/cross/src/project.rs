//! The generated Cargo project.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::toml;

use crate::cache::{self, CacheFolder, write_if_changed};
use crate::{Game, GameCrate, Sources, cargo, merge_locks};

/// The project in the cache folder, where later builds for any target reuse what has not changed.
pub struct Project {
    cache: CacheFolder,
    game: Option<GameCrate>,
}

/// One program to build. Its source names the game's crate `game`, and the host's as `host` says.
pub struct Program<'a> {
    /// What it is, in a message: "the firmware".
    pub what: &'a str,
    /// The host's crate: its name in the source, and its folder under `gx/`.
    pub host: (&'a str, &'a str),
    /// The host's features.
    pub features: &'a [&'a str],
    /// The text of its main file.
    pub source: String,
    /// Rust's name for the target.
    pub target: &'a str,
    /// Instructions that every crate may use, as `-Ctarget-feature` names them.
    pub instructions: Option<&'a str>,
    /// Options for the last run of rustc, which links.
    pub link_options: &'a [&'a str],
    /// Bust This levels, already checked, in place of the built-in ones.
    pub levels: Option<&'a Path>,
    /// Gives advice to show in place of a compiler's message.
    pub explain: &'a dyn Fn(&str) -> Option<String>,
}

impl Project {
    /// Unpacks the sources. No other `pocket` builds until this is dropped.
    pub fn open(sources: Sources, game: Option<Game>) -> Result<Project> {
        let mut project = Project { cache: CacheFolder::lock("firmware")?, game: None };
        cache::unpack(sources, "", &project.sources())?;
        project.game = game.map(|game| match game {
            Game::BuiltIn(package, cartridge) => GameCrate::built_in(&project.sources(), package, cartridge),
            Game::Project(game) => game,
        });
        Ok(project)
    }

    fn sources(&self) -> PathBuf {
        self.cache.path().join("sources")
    }

    /// The folder of the `gx` crates that the game uses.
    pub fn platform(&self) -> PathBuf {
        self.game.as_ref().map_or_else(|| self.sources().join("gx"), |game| game.platform.clone())
    }

    /// The name of the game's cartridge in its crate.
    pub fn cartridge(&self) -> Option<&'static str> {
        self.game.as_ref().map(|game| game.cartridge)
    }

    /// Builds a program, and returns the path of the linked file.
    pub fn build(&self, program: &Program<'_>) -> Result<PathBuf> {
        let folder = self.cache.path().join("project");
        let game_lock = self.game.as_ref().and_then(|game| fs::read_to_string(&game.lock_file).ok());
        let our_lock = fs::read_to_string(self.sources().join("Cargo.lock"))?;
        write_if_changed(
            &folder.join("Cargo.lock"),
            merge_locks(&game_lock.unwrap_or_default(), &our_lock)?,
        )?;
        let manifest = manifest(&self.platform(), program.host, program.features, self.game.as_ref())?;
        write_if_changed(&folder.join("Cargo.toml"), manifest)?;

        // Linking takes most of a build. With each program named after its source, going back to an earlier
        // board or game finds it already linked.
        let name = format!("program-{:08x}", crc32fast::hash(program.source.as_bytes()));
        write_if_changed(&folder.join(format!("src/bin/{name}.rs")), &program.source)?;
        let target_dir = self.cache.path().join("target");
        if !target_dir.join(program.target).exists() {
            let notice = "The first build takes a minute or so, and later ones seconds.";
            let _ = writeln!(io::stderr(), "Building {}. {notice}", program.what);
        }
        cargo::build(program, &folder, &name, &target_dir)
    }
}

fn manifest(
    platform: &Path,
    (host_name, host_folder): (&str, &str),
    features: &[&str],
    game: Option<&GameCrate>,
) -> Result<String> {
    let text = |path: &Path| {
        path.to_str()
            .map(str::to_owned)
            .with_context(|| format!("Cargo needs a UTF-8 path: {}", path.display()))
    };
    let (core, path) = (text(&platform.join("api"))?, text(&platform.join(host_folder))?);
    let (package, features) = (format!("pocket-gx-{host_folder}"), features.to_vec());
    let mut dependencies = toml! { pocket-gx = { path = core } };
    let host = toml! {
        package = package
        path = path
        features = features
    };
    dependencies.insert(host_name.into(), host.into());
    if let Some(game) = game {
        let (package, path) = (game.name(), text(&game.folder)?);
        let features = game.features.clone();
        dependencies.extend(toml! {
            game = { package = package, path = path, default-features = false, features = features }
        });
    }
    let mut manifest = toml! {
        [package]
        name = "pocket-gx-firmware"
        edition = "2024"

        [workspace]

        [profile.release]
        codegen-units = 1
        lto = "fat"
        panic = "abort"
    };
    manifest.insert("dependencies".into(), dependencies.into());
    Ok(manifest.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_awkward_path_stays_text() {
        let root = Path::new("a \"b\"\\'c\n[d]");
        let game = GameCrate::built_in(root, "bricks", "BALLOONS");
        let manifest: toml::Table =
            manifest(&game.platform, ("chip", "rp2040"), &[], Some(&game)).unwrap().parse().unwrap();
        assert_eq!(
            manifest["dependencies"]["game"]["path"].as_str(),
            root.join("games").join("bricks").to_str()
        );
    }
}
