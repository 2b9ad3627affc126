//! `pocket new`: a game project with its own copy of the platform.

mod about;
mod templates;
mod workspace;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use gx::{Cartridge, Size};
use gx_desktop::terminal::println;
use gx_desktop::{Host, Options};

use self::about::About;
use self::templates::Template;
use crate::platform::{self, FOLDER, RECORD, Record};
use crate::sources;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to make, which also names the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's screen, from 96x64 to 480x480 [default: 240x320]
    #[arg(long, value_name = "WxH", value_parser = gx_host::screen::parse)]
    screen: Option<Size>,
    /// The game to start from
    #[arg(long, value_enum, default_value = "basic")]
    template: Template,
}

pub(crate) fn run(Args { folder, screen, template }: Args) -> Result<()> {
    let id = create(&folder, &template, template.on_screen(screen)?)
        .with_context(|| format!("cannot make a project in {}", folder.display()))?;
    println!("Made the game `{id}` in {}. In that folder:\n", folder.display());
    println!("    cargo run                           plays it");
    println!("    cargo test                          replays a recording");
    println!("    pocket check                        replays it on every host");
    println!("    pocket web --output game.html       makes a page of it");
    println!("    pocket flash --board pico-st7789    puts it on a Pico");
    println!("\nThe first build takes a minute or two, and later ones seconds.");
    if !is_on_path() {
        println!(
            "Put this pocket on your PATH first, or that build also compiles the asset converter, and takes twice as long."
        );
    }
    Ok(())
}

/// Whether a build, which runs `pocket`, will find this program.
fn is_on_path() -> bool {
    let name = Path::new("pocket").with_extension(env::consts::EXE_EXTENSION);
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).find_map(|folder| folder.join(&name).canonicalize().ok());
    found == env::current_exe().and_then(fs::canonicalize).ok()
}

/// Returns the game's id.
fn create(folder: &Path, template: &Template, game: Cartridge) -> Result<String> {
    let is_new = !folder.exists();
    fs::create_dir_all(folder)?;
    let is_empty = fs::read_dir(folder)?.flatten().all(|entry| entry.file_name() == ".git");
    ensure!(is_empty, "the folder already has files in it");
    let folder = folder.canonicalize()?;
    workspace::keep_out(&folder).inspect_err(|_| drop(is_new.then(|| fs::remove_dir(&folder))))?;
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)
    };

    let copy = platform::files()?;
    copy.iter().try_for_each(|(name, bytes)| write(&format!("{FOLDER}/{name}"), bytes))?;
    write(&format!("{FOLDER}/{RECORD}"), Record::of(&copy).to_text()?.as_bytes())?;

    let about = About::new(&folder.file_name().unwrap_or_default().to_string_lossy());
    let mut manifest = platform::project_manifest()?;
    manifest["package"]["name"] = toml_edit::value(&about.package);
    template.files().try_for_each(|(name, bytes)| write(name, bytes))?;
    write("Cargo.toml", manifest.to_string().as_bytes())?;
    write("Cargo.lock", sources::text("Cargo.lock")?.as_bytes())?;
    write("src/about.rs", about.to_rust(&game).as_bytes())?;
    record_test(&folder.join("tests"), &about.id, game)?;
    platform::settle_lock(&folder);
    Ok(about.id)
}

/// Has the demo player make the project's recording and golden picture on its own screen.
fn record_test(tests: &Path, id: &str, game: Cartridge) -> Result<()> {
    let (path, picture) = (tests.join("play.replay"), tests.join("play.png"));
    let words = ["--headless", "--demo", "--seed=1", "--ticks=460", "--record"].map(Path::new);
    let options = Options::from_args(words.into_iter().chain([&*path, "--screenshot".as_ref(), &picture]))?;
    Host::new(Box::leak(Box::new(game))).run(&options)?;
    let recorded = fs::read_to_string(&path)?.parse().map_err(anyhow::Error::msg)?;
    Ok(fs::write(&path, gx_host::Replay { game: id.into(), ..recorded }.to_string())?)
}
