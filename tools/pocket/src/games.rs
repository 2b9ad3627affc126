//! The games that `pocket` carries.

use std::env;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gx::Cartridge;
use gx_cross::{Game, GameCrate};
use gx_host::Replay;

use crate::{WrongCall, platform};

/// The launcher's games, and then the launcher.
pub(crate) fn all() -> impl Iterator<Item = &'static Cartridge> {
    launcher::CARTRIDGE.games().iter().copied().chain([&launcher::CARTRIDGE])
}

/// Reads a GAME argument.
pub(crate) fn parser() -> impl TypedValueParser<Value = &'static Cartridge> {
    PossibleValuesParser::new(all().map(|game| game.id()))
        .try_map(|id| all().find(|game| game.id() == id).ok_or("there is no such game"))
}

/// The project that the current folder is in, which a build takes if it is given no game.
pub(crate) fn project(has_levels: bool) -> Result<Option<GameCrate>> {
    let Some(project) = GameCrate::around(&env::current_dir()?)? else { return Ok(None) };
    platform::check_release(project.platform.parent().unwrap_or(&project.platform))?;
    ensure!(!has_levels, WrongCall("--levels is for Bust This: add --game bust-this".into()));
    Ok(Some(project))
}

/// The game that is named, or else the replay's, or else the launcher.
pub(crate) fn choose(named: Option<&'static Cartridge>, replay: Option<&Replay>) -> &'static Cartridge {
    let recorded = all().find(|game| replay.is_some_and(|replay| replay.game == game.id()));
    named.or(recorded).unwrap_or(&launcher::CARTRIDGE)
}

/// Where a build finds a game.
pub(crate) fn source(game: &'static Cartridge) -> Game {
    match game.id() {
        "balloons" => Game::BuiltIn("bricks", "BALLOONS"),
        id => Game::BuiltIn(id, "CARTRIDGE"),
    }
}

/// Whether a game is Bust This or can start it.
pub(crate) fn uses_levels(game: &Cartridge) -> bool {
    game.id() == bust_this::CARTRIDGE.id() || game.games().iter().any(|inner| uses_levels(inner))
}
