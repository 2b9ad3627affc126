//! `pocket play`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gx::Cartridge;
use gx_desktop::terminal::eprintln;
use gx_desktop::{Content, Host, Options};
use gx_levels::Storage;

use crate::{WrongCall, games};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = games::parser())]
    game: &'static Cartridge,
    /// Play these Bust This levels: a folder of level1.xml, level2.xml and so on, or one file
    #[arg(long, value_name = "DIR|FILE")]
    levels: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn launcher() -> Self {
        Self { game: &launcher::CARTRIDGE, levels: None, options: Options::default() }
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut host = Host::new(args.game).catch_interrupts();
    if games::uses_levels(args.game) {
        host = host.with_content(args.levels.map_or_else(|| Ok(Levels::built_in()), Levels::load)?);
    } else if args.levels.is_some() {
        return Err(WrongCall(format!(
            "--levels is for Bust This: {} has no level files",
            args.game.title()
        ))
        .into());
    }
    Ok(host.run(&args.options)?)
}

/// Gives the errors and warnings that playing a game with these files would start with.
pub(crate) fn check(game: &'static Cartridge, levels: Option<PathBuf>, replay: Option<&Path>) -> Result<()> {
    let mut words = vec![OsString::from("--headless"), "--ticks=0".into()];
    if let Some(replay) = replay {
        words.push([OsStr::new("--replay="), replay.as_os_str()].into_iter().collect());
    }
    run(Args { game, levels, options: Options::from_args(words)? })
}

/// The Bust This levels in play, and the files to reload them from.
struct Levels {
    path: PathBuf,
    sources: Vec<PathBuf>,
    checksum: u32,
}

impl Levels {
    /// Their files are there to watch only while the checkout that built this program is.
    fn built_in() -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels");
        let sources = bust_this::LEVEL_FILES.iter().map(|(name, _)| path.join(name)).collect();
        Self { path, sources, checksum: bust_this::LEVELS_CHECKSUM }
    }

    fn load(path: PathBuf) -> Result<Self> {
        let mut levels = Self { path, sources: Vec::new(), checksum: 0 };
        let words = levels.read().map_err(anyhow::Error::msg)?;
        levels.replace(words.leak());
        Ok(levels)
    }
}

impl Content for Levels {
    fn files(&self) -> Vec<PathBuf> {
        self.sources.clone()
    }

    fn words(&self) -> &'static [u16] {
        bust_this::LEVELS.words()
    }

    fn checksum_change(&self) -> u32 {
        self.checksum.wrapping_sub(bust_this::LEVELS_CHECKSUM)
    }

    fn read(&mut self) -> Result<Vec<u16>, String> {
        let (set, errors) = gx_levels::check(&self.path);
        (self.sources, self.checksum) = (set.sources(), set.checksum());
        if let Some(error) = errors.first() {
            return Err(error.to_string());
        }
        set.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(set.pack(Storage::Fast))
    }

    fn replace(&self, words: &'static [u16]) {
        bust_this::LEVELS.replace(gx::packed::read_data(words));
    }
}
