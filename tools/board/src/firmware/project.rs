//! Where a game's code is, and the Cargo project that links it to the board support.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use toml::{Table, toml};
use walkdir::{DirEntry, WalkDir};

use super::cargo::NO_CARGO;
use crate::Chip;

/// The feature of a user's project that brings in the window.
const DESKTOP_FEATURE: &str = "desktop";

/// A crate that exports a cartridge.
#[derive(Debug)]
pub struct GameCrate {
    pub(super) package: String,
    pub(super) folder: PathBuf,
    /// The name of its `pub static` cartridge.
    pub(super) cartridge: &'static str,
    /// The features to build it with.
    features: Vec<String>,
    /// The folder that holds the `gx` crates that it uses.
    pub(super) platform: PathBuf,
    pub(super) lock_file: PathBuf,
}

impl GameCrate {
    /// One of the games in the sources unpacked at `root`.
    pub(super) fn built_in(root: &Path, package: &str, cartridge: &'static str) -> GameCrate {
        GameCrate {
            package: package.to_owned(),
            folder: root.join("games").join(package),
            cartridge,
            features: Vec::new(),
            platform: root.join("gx"),
            lock_file: root.join("Cargo.lock"),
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
        let mut cargo = Command::new("cargo");
        cargo
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(folder)
            .stderr(Stdio::inherit());
        let output = cargo.output().context(NO_CARGO)?;
        ensure!(output.status.success(), "Cargo cannot read this project");
        let metadata: Value = serde_json::from_slice(&output.stdout)?;

        let path = |value: &Value| value.as_str().map(PathBuf::from);
        let wanted = folder.join("Cargo.toml").canonicalize()?;
        let is_wanted = |package: &&Value| {
            path(&package["manifest_path"])
                .is_some_and(|path| path.canonicalize().is_ok_and(|path| path == wanted))
        };
        let package = items(&metadata["packages"]).find(is_wanted).context("there is no package")?;
        let core = items(&package["dependencies"]).find(|dependency| dependency["name"] == "pocket-gx");
        let mut platform =
            core.and_then(|core| path(&core["path"])).context("pocket-gx is not a path dependency")?;
        platform.pop();
        let features = items(&package["features"]["default"]).filter_map(Value::as_str);
        Ok(GameCrate {
            package: package["name"].as_str().unwrap_or_default().to_owned(),
            folder: folder.to_owned(),
            cartridge: "CARTRIDGE",
            features: features.filter(|&name| name != DESKTOP_FEATURE).map(str::to_owned).collect(),
            platform,
            lock_file: path(&metadata["workspace_root"]).unwrap_or_default().join("Cargo.lock"),
        })
    }

    /// The package's name, which is also the game's id.
    pub fn name(&self) -> &str {
        &self.package
    }

    /// The files that a build of it reads, as far as a project's usual layout tells.
    pub fn sources(&self) -> Vec<PathBuf> {
        let own = ["Cargo.toml", "build.rs", "src", "assets"].map(|name| self.folder.join(name));
        let roots = own.iter().chain([&self.platform, &self.lock_file]);
        roots.flat_map(WalkDir::new).flatten().map(DirEntry::into_path).collect()
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// The firmware's Cargo.toml. The game, if there is one, is the dependency `game`, and the chip's support is `chip`.
pub(super) fn manifest(
    platform: &Path,
    chip: &Chip,
    game: Option<&GameCrate>,
    features: &[&str],
) -> Result<String> {
    let text = |path: &Path| {
        path.to_str()
            .map(str::to_owned)
            .with_context(|| format!("Cargo needs a UTF-8 path: {}", path.display()))
    };
    let (core, support) = (text(&platform.join("core"))?, text(&platform.join(chip.support))?);
    let (package, features) = (format!("pocket-gx-{}", chip.support), features.to_vec());
    let mut dependencies = toml! {
        pocket-gx = { path = core }
        chip = { package = package, path = support, features = features }
    };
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

/// The game's lock file, with the platform's versions of whatever it does not mention.
pub fn merge_locks(game: &str, platform: &str) -> Result<String> {
    let take_packages = |lock: &mut Table| match lock.remove("package") {
        Some(toml::Value::Array(packages)) => packages,
        _ => Vec::new(),
    };
    let mut lock: Table = platform.parse()?;
    let mut packages = take_packages(&mut game.parse()?);
    let present: Vec<_> = packages.iter().map(compatible_release).collect();
    let missing =
        take_packages(&mut lock).into_iter().filter(|other| !present.contains(&compatible_release(other)));
    packages.extend(missing);
    lock.insert("package".into(), packages.into());
    Ok(lock.to_string())
}

/// A package's name and its version up to the first part that is not zero. Cargo allows one of each.
fn compatible_release(package: &toml::Value) -> String {
    let field = |name| package.get(name).and_then(toml::Value::as_str).unwrap_or_default();
    let parts: Vec<&str> = field("version").split('.').collect();
    let significant = parts.iter().position(|part| *part != "0").unwrap_or(0);
    format!("{} {}", field("name"), parts[..=significant].join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_versions_win_and_the_platform_fills_the_gaps() {
        let lock = |packages: &[(&str, &str)]| -> String {
            let entry = |(name, version): &(&str, &str)| {
                format!("[[package]]\nname = {name:?}\nversion = {version:?}\n")
            };
            packages.iter().map(entry).collect()
        };
        let game = lock(&[("libm", "0.2.9"), ("hal", "1.1.0")]);
        let platform = lock(&[("libm", "0.2.1"), ("hal", "1.0.0"), ("hal", "0.2.7")]);
        let expected = lock(&[("libm", "0.2.9"), ("hal", "1.1.0"), ("hal", "0.2.7")]);
        assert_eq!(merge_locks(&game, &platform).unwrap().parse::<Table>(), expected.parse());
    }

    #[test]
    fn an_awkward_path_stays_text() {
        let root = Path::new("a \"b\"\\'c\n[d]");
        let game = GameCrate::built_in(root, "bricks", "BALLOONS");
        let manifest: Table =
            manifest(&game.platform, &crate::RP2040, Some(&game), &[]).unwrap().parse().unwrap();
        assert_eq!(
            manifest["dependencies"]["game"]["path"].as_str(),
            root.join("games").join("bricks").to_str()
        );
    }
}
