//! The generated project's `Cargo.toml`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value, toml};

use crate::{GameCrate, Program};

/// A manifest that joins the game, if there is one, to the program's host.
pub(crate) fn write(platform: &Path, program: &Program<'_>, game: Option<&GameCrate>) -> Result<String> {
    let (host_name, host_folder) = program.host;
    let (core, path) = (text(&platform.join("api"))?, text(&platform.join(host_folder))?);
    let (package, features) = (format!("pocket-gx-{host_folder}"), program.features.to_vec());
    let mut dependencies = toml! { pocket-gx = { path = core } };
    let host = toml! {
        package = package
        path = path
        features = features
    };
    dependencies.insert(host_name.into(), host.into());
    let mut manifest = toml! {
        [package]
        name = "pocket-gx-program"
        edition = "2024"

        [workspace]
    };
    let mut profile = toml! {
        codegen-units = 1
        lto = "fat"
    };
    if let Some(game) = game {
        let (package, path, features) = (game.package.as_str(), text(&game.folder)?, game.features.clone());
        if let Some(workspace) = &game.workspace {
            take_settings(workspace, &mut manifest, &mut profile)?;
            // No target is like this. Without it, Cargo would warn of each setting for a library of the window's.
            let whole = toml! { game = { package = package, path = (path.as_str()) } };
            manifest.extend(toml! { target."cfg(any())".dependencies = whole });
        }
        dependencies.extend(toml! {
            game = { package = package, path = path, default-features = false, features = features }
        });
    }
    manifest.extend(toml! {
        dependencies = dependencies
        profile.release = profile
    });
    Ok(manifest.to_string())
}

/// Copies what Cargo reads only from the root of a workspace.
fn take_settings(workspace: &Path, manifest: &mut Table, profile: &mut Table) -> Result<()> {
    let theirs: Table = fs::read_to_string(workspace.join("Cargo.toml"))?.parse()?;
    for key in ["patch", "replace"] {
        if let Some(mut table) = theirs.get(key).cloned() {
            anchor_paths(&mut table, workspace)?;
            manifest.insert(key.into(), table);
        }
    }
    let release = theirs.get("profile").and_then(|profiles| profiles.get("release")?.as_table());
    profile.extend(release.cloned().unwrap_or_default());
    // How build scripts are compiled changes nothing in the program.
    profile.remove("build-override");
    Ok(())
}

fn anchor_paths(value: &mut Value, folder: &Path) -> Result<()> {
    for (key, value) in value.as_table_mut().into_iter().flatten() {
        match value {
            Value::String(path) if key == "path" => *path = text(&folder.join(&*path))?,
            inner => anchor_paths(inner, folder)?,
        }
    }
    Ok(())
}

fn text(path: &Path) -> Result<String> {
    path.to_str().map(str::to_owned).with_context(|| format!("Cargo needs a UTF-8 path: {}", path.display()))
}
