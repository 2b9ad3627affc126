//! `pocket new`: a game project with its own copy of the platform.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gx_desktop::terminal::println;
use toml::{Table, Value};

use crate::sources::SOURCES;

const TEMPLATE: &str = "tools/pocket/template/";
/// Where the platform goes in the project. The template's project.toml names it too.
const PLATFORM: &str = "pocket-gx";
/// What the template calls itself.
const TEMPLATE_ID: &str = "my-game";
const TEMPLATE_TITLE: &str = "My Game";
const MAX_ID_LENGTH: usize = 32;
/// Names that Cargo uses inside `target`, and the owner of the shared settings.
const RESERVED_IDS: [&str; 5] = ["build", "deps", "examples", "incremental", gx::Saves::SYSTEM];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to make, which also names the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(Args { folder }: Args) -> Result<()> {
    let id = create(&folder).with_context(|| format!("cannot make a project in {}", folder.display()))?;
    println!("Made the game `{id}` in {}. In that folder:\n", folder.display());
    println!("    cargo run                           plays it");
    println!("    cargo test                          replays a recording");
    println!("    pocket flash --board pico-st7789    puts it on a Pico");
    Ok(())
}

/// Returns the game's id.
fn create(folder: &Path) -> Result<String> {
    fs::create_dir_all(folder)?;
    let is_empty = fs::read_dir(folder)?.flatten().all(|entry| entry.file_name() == ".git");
    ensure!(is_empty, "the folder already has files in it");
    let title = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let id = id_from(&title);

    for (source, bytes) in SOURCES {
        if let Some((name, bytes)) = project_file(source, bytes, &id, &title)? {
            let path = folder.join(name);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, bytes)?;
        }
    }
    Ok(id)
}

/// The name and content that one of the carried files has in the project, if it belongs there.
fn project_file(source: &str, bytes: &[u8], id: &str, title: &str) -> Result<Option<(String, Vec<u8>)>> {
    let with_id = || String::from_utf8_lossy(bytes).replace(TEMPLATE_ID, id);
    Ok(match (source.strip_prefix(TEMPLATE), source) {
        (Some("Cargo.toml"), _) => None,
        (Some("project.toml"), _) => Some(("Cargo.toml".into(), with_id().into())),
        (Some("gitignore"), _) => Some((".gitignore".into(), bytes.into())),
        (Some(name @ "tests/play.replay"), _) => Some((name.into(), with_id().into())),
        (Some(name @ "src/lib.rs"), _) => {
            // Debug formatting makes a Rust string literal of any text.
            let code = with_id().replace(&format!("{TEMPLATE_TITLE:?}"), &format!("{title:?}"));
            Some((name.into(), code.into()))
        }
        (Some(name), _) | (None, name @ "Cargo.lock") => Some((name.into(), bytes.into())),
        (None, "Cargo.toml") => Some((format!("{PLATFORM}/Cargo.toml"), platform_manifest(bytes)?.into())),
        (None, _) if source.starts_with("gx/") || source.starts_with("LICENSE") => {
            Some((format!("{PLATFORM}/{source}"), bytes.into()))
        }
        (None, _) => None,
    })
}

/// The repository's workspace, cut down to the crates under gx/.
fn platform_manifest(manifest: &[u8]) -> Result<String> {
    let mut manifest: Table = toml::from_slice(manifest)?;
    manifest.remove("profile");
    let workspace = manifest["workspace"].as_table_mut().context("no workspace")?;
    workspace.remove("default-members");
    workspace.insert("members".into(), vec!["gx/*"].into());
    let dependencies = workspace["dependencies"].as_table_mut().context("no dependencies")?;
    dependencies.retain(|_, entry| {
        entry.get("path").and_then(Value::as_str).is_none_or(|path| path.starts_with("gx/"))
    });
    Ok(manifest.to_string())
}

/// A name that is both a Cargo package's and a cartridge's.
fn id_from(title: &str) -> String {
    let title = title.to_ascii_lowercase();
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if id.is_empty() {
        return TEMPLATE_ID.to_owned();
    }
    let starts_with_letter = id.starts_with(|letter: char| letter.is_ascii_alphabetic());
    if !starts_with_letter || RESERVED_IDS.contains(&id.as_str()) || id.starts_with(PLATFORM) {
        id.insert_str(0, "game-");
    }
    id.truncate(MAX_ID_LENGTH);
    id
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_name_gives_a_usable_id() {
        let cases = [
            ("Space Rocks!", "space-rocks"),
            ("snake_2", "snake_2"),
            ("2048", "game-2048"),
            ("build", "game-build"),
            ("pocket-gx", "game-pocket-gx"),
            ("ゲーム", "my-game"),
            ("a\"; $(b)", "a-b"),
            ("a name that goes on for much too long", "a-name-that-goes-on-for-much-too"),
        ];
        for (folder, id) in cases {
            assert_eq!(id_from(folder), id);
        }
    }
}
