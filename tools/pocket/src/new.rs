//! `pocket new`: a game project with its own copy of the platform.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gx::Size;
use gx_desktop::terminal::println;
use gx_desktop::{Host, Options};

use crate::platform::{self, FOLDER, RECORD, Record};
use crate::sources::SOURCES;

const TEMPLATE: &str = "tools/pocket/template/";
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
    /// The game's screen, from 96x64 to 480x480
    #[arg(long, value_name = "WxH", default_value = "240x320", value_parser = gx_host::screen::parse)]
    screen: Size,
}

pub(crate) fn run(Args { folder, screen }: Args) -> Result<()> {
    let id =
        create(&folder, screen).with_context(|| format!("cannot make a project in {}", folder.display()))?;
    println!("Made the game `{id}` in {}. In that folder:\n", folder.display());
    println!("    cargo run                           plays it");
    println!("    cargo test                          replays a recording");
    println!("    pocket flash --board pico-st7789    puts it on a Pico");
    Ok(())
}

/// Returns the game's id.
fn create(folder: &Path, screen: Size) -> Result<String> {
    fs::create_dir_all(folder)?;
    let is_empty = fs::read_dir(folder)?.flatten().all(|entry| entry.file_name() == ".git");
    ensure!(is_empty, "the folder already has files in it");
    let title = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let id = id_from(&title);

    let copy = platform::files()?;
    let record = (RECORD, Record::of(&copy).to_text()?.into_bytes().into());
    let copy = copy
        .into_iter()
        .chain([record])
        .map(|(name, bytes)| (format!("{FOLDER}/{name}"), bytes.into_owned()));
    let own = SOURCES.iter().filter_map(|(source, bytes)| project_file(source, bytes, &id, &title, screen));
    for (name, bytes) in own.chain(copy) {
        let path = folder.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)?;
    }
    if screen != game::CARTRIDGE.screen() {
        record_test(&folder.join("tests"), &id, screen)?;
    }
    Ok(id)
}

/// Has the demo player make the project's recording and golden picture on its own screen.
fn record_test(tests: &Path, id: &str, screen: Size) -> Result<()> {
    let tests = std::path::absolute(tests)?;
    let (replay, picture) = (tests.join("play.replay"), tests.join("play.png"));
    let words = ["--headless", "--demo", "--seed=1", "--ticks=460", "--record"].map(Path::new);
    let options = Options::from_args(words.into_iter().chain([&*replay, "--screenshot".as_ref(), &picture]))?;
    Host::new(Box::leak(Box::new(game::CARTRIDGE.with_screen(screen.width, screen.height)))).run(&options)?;
    Ok(fs::write(&replay, fs::read_to_string(&replay)?.replace(TEMPLATE_ID, id))?)
}

/// The name and content that one of the carried files has among the user's own, if it belongs there.
fn project_file(
    source: &str,
    bytes: &[u8],
    id: &str,
    title: &str,
    screen: Size,
) -> Option<(String, Vec<u8>)> {
    let with_id = || String::from_utf8_lossy(bytes).replace(TEMPLATE_ID, id);
    match (source.strip_prefix(TEMPLATE), source) {
        (Some("Cargo.toml"), _) => None,
        (Some("project.toml"), _) => Some(("Cargo.toml".into(), with_id().into())),
        (Some("gitignore"), _) => Some((".gitignore".into(), bytes.into())),
        (Some(name @ "tests/play.replay"), _) => Some((name.into(), with_id().into())),
        (Some(name @ "src/lib.rs"), _) => {
            // Debug formatting makes a Rust string literal of any text.
            let size = |size: Size| format!("SCREEN: Size = Size::new({}, {})", size.width, size.height);
            let code = with_id()
                .replace(&size(game::CARTRIDGE.screen()), &size(screen))
                .replace(&format!("{TEMPLATE_TITLE:?}"), &format!("{title:?}"));
            Some((name.into(), code.into()))
        }
        (Some(name), _) | (None, name @ "Cargo.lock") => Some((name.into(), bytes.into())),
        (None, _) => None,
    }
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
    if !starts_with_letter || RESERVED_IDS.contains(&id.as_str()) || id.starts_with(FOLDER) {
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
