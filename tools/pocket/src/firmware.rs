//! `pocket firmware`, and the options that it shares with `pocket flash`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use gx::Cartridge;
use gx_board::firmware::{self, Options};
use gx_board::{Board, Chip, Image, kilobytes};
use gx_cross::Game;
use gx_desktop::terminal::println;
use gx_desktop::{Files, read_replay};
use gx_host::{Player, Replay, backends, screen};

use crate::sources::SOURCES;
use crate::{WrongCall, board, games, play};

/// Hours of play, and 800 KB of flash.
const MAX_REPLAY_EVENTS: usize = 100_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    recipe: Recipe,
    /// The file to write, which you drag onto the Pico's drive
    #[arg(long, value_name = "FILE.uf2")]
    output: PathBuf,
}

/// What to build.
#[derive(clap::Args)]
pub(crate) struct Recipe {
    /// The wiring: a shipped board (see `pocket board list`) or a file
    #[arg(long, value_name = "NAME|FILE.toml")]
    board: PathBuf,
    /// rp2040 for a Pico, or rp2350 for a Pico 2 [default: the board file's, or the drive's when flashing, or rp2040]
    #[arg(long, value_name = "rp2040|rp2350")]
    chip: Option<&'static Chip>,
    /// The game [default: the project that you are in, or the replay's game, or the launcher]
    #[arg(long, value_parser = games::parser())]
    game: Option<&'static Cartridge>,
    /// Show a card for checking colours, rotation and buttons, in place of a game
    #[arg(long, conflicts_with_all = ["game", "levels", "screen", "seed", "level", "demo", "replay"])]
    test_card: bool,
    /// Build in these Bust This levels
    #[arg(long, value_name = "DIR|FILE")]
    levels: Option<PathBuf>,
    /// Give an adaptive game this screen [default: as much of the glass as it takes]
    #[arg(long, value_name = "WxH", value_parser = screen::parse)]
    screen: Option<gx::Size>,
    /// Always start from this seed. Such a build keeps no saves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start at level N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// Let the built-in player play
    #[arg(long, conflicts_with = "replay")]
    demo: bool,
    /// Play this recording at power-on
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Draw with this backend. All give the same pixels
    #[arg(long, default_value = "gx", ignore_case = true, value_parser = PossibleValuesParser::new(backends::NAMES))]
    backend: String,
    /// Show the debug console over the game
    #[arg(long)]
    console: bool,
}

/// A recipe whose files have all been read and checked.
pub(crate) struct Plan {
    pub(crate) board: Board,
    /// `None` for the test card.
    game: Option<Game>,
    options: Options,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let files = args.recipe.inputs().writes("--output", [&args.output]);
    let plan = args.recipe.check()?;
    files.reads("the game", plan.game.iter().flat_map(Game::sources)).check()?;
    gx_desktop::write_output(&args.output, &plan.build()?.to_uf2())?;
    println!("Wrote {}", args.output.display());
    Ok(())
}

impl Recipe {
    fn inputs(&self) -> Files {
        let levels = self.levels.iter().flat_map(|path| gx_levels::check(path).0.sources());
        let files = Files::new().reads("--board", board::file(&self.board));
        files.reads("--replay", &self.replay).reads("a level", levels)
    }

    pub(crate) fn check(self) -> Result<Plan> {
        let mut board = Board::load(&self.board)?;
        self.chip.map_or(Ok(()), |chip| board.set_chip(chip))?;
        board::warn(&board);
        let replay = self.replay.as_deref().map(read_replay).transpose()?;
        let game = self.choose_game(&board, replay.as_ref())?;
        let unrecorded = if self.demo { Player::Demo } else { Player::Person };
        let player = if replay.is_some() { Player::Replay(()) } else { unrecorded };
        let mut run = replay.unwrap_or_default();
        let count = run.events.len();
        ensure!(
            count <= MAX_REPLAY_EVENTS,
            "the replay has {count} events, and firmware holds at most {MAX_REPLAY_EVENTS}"
        );
        run.level.take_if(|level| *level == 1);
        run.take_options(self.seed, self.level).map_err(WrongCall)?;
        let recorded = self.replay.is_some().then(|| run.screen());
        run.screen = screen::agree(self.screen, recorded).map_err(WrongCall)?;
        run.seed = run.seed.or(self.replay.map(|_| 0));
        let options =
            Options { player, run, levels: self.levels, backend: self.backend, console: self.console };
        Ok(Plan { board, game, options })
    }

    fn choose_game(&self, board: &Board, replay: Option<&Replay>) -> Result<Option<Game>> {
        if self.test_card {
            return Ok(None);
        }
        if self.game.is_none()
            && let Some(project) = games::project(self.levels.is_some(), replay)?
        {
            return Ok(Some(project));
        }
        let game = games::choose(self.game, replay);
        play::check(game, self.levels.clone(), self.replay.as_deref())?;
        // The build would refuse it too, but only after minutes.
        let screen = self.screen.or(replay.map(Replay::screen));
        screen::choose(game, self.screen, replay.map(Replay::screen)).map_err(WrongCall)?;
        board.check_fit(screen.unwrap_or(game.nearest_screen(gx::MIN_SCREEN)))?;
        Ok(Some(games::source(game)))
    }
}

impl Plan {
    /// Builds the firmware and prints what it takes.
    pub(crate) fn build(self) -> Result<Image> {
        let chip = self.board.chip();
        let image = firmware::build(SOURCES, &self.board, self.game, &self.options)?;
        println!("Chip:  {chip}");
        println!("Flash: {} of {}", kilobytes(image.flash_bytes()), kilobytes(chip.program_flash_bytes));
        if let Some(bytes) = image.static_ram_bytes() {
            let (used, all) = (kilobytes(bytes), kilobytes(chip.ram_bytes));
            println!("RAM:   {used} of {all}, before heap and stack, which `pocket emulate` measures");
        }
        println!("{}", board::describe_clock(&self.board));
        Ok(image)
    }
}
