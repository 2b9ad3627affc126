//! Builds firmware: a generated Cargo project that joins a game to a board.

mod cargo;
mod crates;
mod program;
mod project;

use std::fs;
use std::path::{self, PathBuf};

use anyhow::Result;
use crc::{CRC_32_ISO_HDLC, Crc};
use gx_host::{Player, Replay};

use self::crates::Crates;
pub use self::project::{GameCrate, merge_locks};
use crate::cache::{self, CacheFolder, write_if_changed};
use crate::{Board, Image, Sources};

/// What the firmware runs.
#[derive(Debug)]
pub enum Content {
    /// The test card, with no game.
    TestCard,
    /// A built-in game: its package, and the name of its cartridge there.
    BuiltIn(&'static str, &'static str),
    /// A user's game.
    Project(GameCrate),
}

/// Everything that is baked in besides the board and the game.
#[derive(Debug, Default)]
pub struct Options {
    /// Who presses the keys. A replay's events are in `run`.
    pub player: Player<()>,
    /// How the run starts, and its events. With no seed there is a new one at each power-on.
    pub run: Replay,
    /// Bust This levels, already checked, in place of the built-in ones.
    pub levels: Option<PathBuf>,
    /// The name of the backend to draw with.
    pub backend: String,
    /// Whether to show the debug console.
    pub console: bool,
}

/// Builds firmware in the cache folder, where later builds reuse what has not changed.
pub fn build(sources: Sources, board: &Board, content: Content, options: &Options) -> Result<Image> {
    let cache = CacheFolder::lock("firmware")?;
    let [root, project, target] = ["sources", "project", "target"].map(|name| cache.path().join(name));
    cache::unpack(sources, "", &root)?;

    let game = match content {
        Content::TestCard => None,
        Content::BuiltIn(package, cartridge) => Some(GameCrate::built_in(&root, package, cartridge)),
        Content::Project(game) => Some(game),
    };
    let platform = game.as_ref().map_or(root.join("gx"), |game| game.platform.clone());
    let crates = Crates::at(&platform);
    crates.check(board, options.run.screen)?.inspect(|warning| eprintln!("warning: {warning}"));
    let game_lock = game.as_ref().and_then(|game| fs::read_to_string(&game.lock_file).ok());
    let lock =
        project::merge_locks(&game_lock.unwrap_or_default(), &fs::read_to_string(root.join("Cargo.lock"))?)?;
    write_if_changed(&project.join("Cargo.lock"), lock)?;
    let features: &[&str] = if options.console { &["console"] } else { &[] };
    let manifest = project::manifest(&platform, board.chip(), game.as_ref(), features)?;
    write_if_changed(&project.join("Cargo.toml"), manifest)?;

    // Linking takes most of a build. With each program named after its source, going back to an earlier
    // board or game finds it already linked.
    let program = program::main_rs(board, game.map(|game| game.cartridge), options, crates);
    let name = format!("firmware-{:08x}", Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(program.as_bytes()));
    write_if_changed(&project.join(format!("src/bin/{name}.rs")), program)?;

    let levels = options.levels.as_ref().map(path::absolute).transpose()?;
    let image =
        Image::read(&cargo::build(board.chip(), &project, &name, &target, levels.as_deref())?, board.chip())?;
    image.remember_functions()?;
    Ok(image)
}
