//! The games that `pocket` carries.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gx::Cartridge;

/// The last one is what `pocket` opens when it is given no command.
pub(crate) static ALL: &[&Cartridge] = &[&bust_this::CARTRIDGE, &asteroids::CARTRIDGE, &launcher::CARTRIDGE];

/// Reads a GAME argument.
pub(crate) fn parser() -> impl TypedValueParser<Value = &'static Cartridge> {
    PossibleValuesParser::new(ALL.iter().map(|game| game.id()))
        .try_map(|id| ALL.iter().copied().find(|game| game.id() == id).ok_or("there is no such game"))
}

/// Whether a game is Bust This or can start it.
pub(crate) fn uses_levels(game: &Cartridge) -> bool {
    game.id() == bust_this::CARTRIDGE.id() || game.games().iter().any(|inner| uses_levels(inner))
}
