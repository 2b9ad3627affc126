//! `pocket web`.

mod module;
mod page;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use gx::Cartridge;
use gx_board::kilobytes;
use gx_cross::{Game, Project};
use gx_desktop::terminal::println;
use gx_desktop::{Files, read_replay};
use gx_host::{Replay, screen};
use gx_levels::Storage;

use self::page::Settings;
use crate::sources::SOURCES;
use crate::{WrongCall, games, play};

/// What the names of a page's saves start with.
const SHELF: &str = "pocket-gx";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game [default: the project that you are in, or the replay's game, or the launcher]
    #[arg(long, value_parser = games::parser())]
    game: Option<&'static Cartridge>,
    /// Build in these Bust This levels
    #[arg(long, value_name = "DIR|FILE")]
    levels: Option<PathBuf>,
    /// Give an adaptive game this screen [default: the nearest to 240x320]
    #[arg(long, value_name = "WxH", value_parser = screen::parse)]
    screen: Option<gx::Size>,
    /// Always start from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start at level N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// Let the built-in player play, until someone presses Home
    #[arg(long, conflicts_with = "replay")]
    demo: bool,
    /// Play this recording after the first click
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    output: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let replay = args.replay.as_deref().map(read_replay).transpose()?;
    let game = args.choose_game(replay.as_ref())?;
    let levels = args.levels.as_ref().map(|path| gx_levels::check(path).0);
    let files = Files::new().reads("--replay", &args.replay).reads("the game", game.sources());
    let files = files.reads("a level", levels.iter().flat_map(gx_levels::Set::sources));
    files.writes("--output", [&args.output]).check()?;

    let project = Project::open(SOURCES, Some(game))?;
    let page_folder = project.platform().join("web/page");
    let module = fs::read(module::build(&project, args.levels.as_deref())?)?;
    let cartridge = module::describe(&module)?;
    // Other levels can give any points, so their records are kept apart.
    let checksum = |words: Vec<u16>| crc32fast::hash(gx::packed::must_cast_slice(&words));
    let shelf =
        levels.map_or(SHELF.into(), |set| format!("{SHELF}-{:08x}", checksum(set.pack(Storage::Fast))));
    let settings = args.settings(&cartridge, replay.as_ref(), shelf)?;
    let page = page::fill(&page_folder, cartridge.title(), &settings, &module)?;
    gx_desktop::write_output(&args.output, page.as_bytes())?;
    println!("Wrote {} ({})", args.output.display(), kilobytes(page.len()));
    Ok(())
}

impl Args {
    /// Also refuses now what can be, since a build takes a while.
    fn choose_game(&self, replay: Option<&Replay>) -> Result<Game> {
        if self.game.is_none()
            && let Some(project) = games::project(self.levels.is_some())?
        {
            return Ok(project);
        }
        let game = games::choose(self.game, replay);
        play::check(game, self.levels.clone(), self.replay.as_deref())?;
        self.settings(game, replay, String::new())?;
        Ok(games::source(game))
    }

    fn settings(&self, cartridge: &Cartridge, replay: Option<&Replay>, shelf: String) -> Result<Settings> {
        let game = cartridge.id();
        let mut replay = replay.cloned();
        if let Some(replay) = &mut replay {
            ensure!(replay.game == game, "--replay names a replay of {}, not of {game}", replay.game);
            replay.take_options(self.seed, self.level).map_err(WrongCall)?;
            // An old replay has the saves of other games too.
            replay.saves = replay.saves.of(cartridge);
        }
        let recorded = replay.as_ref().map(Replay::screen);
        let screen = Some(screen::choose(cartridge, self.screen, recorded).map_err(WrongCall)?);
        let start =
            Replay { game: game.into(), screen, seed: self.seed, level: self.level, ..<_>::default() };
        Ok(Settings {
            game,
            start: start.to_string(),
            has_seed: self.seed.is_some(),
            is_demo: self.demo,
            replay: replay.map(|replay| replay.to_string()),
            shelf,
        })
    }
}
