//! The games that `pocket` carries.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gx::Cartridge;

/// The launcher's games, and then the launcher.
pub(crate) fn all() -> impl Iterator<Item = &'static Cartridge> {
    launcher::CARTRIDGE.games().iter().copied().chain([&launcher::CARTRIDGE])
}

/// Reads a GAME argument.
pub(crate) fn parser() -> impl TypedValueParser<Value = &'static Cartridge> {
    PossibleValuesParser::new(all().map(|game| game.id()))
        .try_map(|id| all().find(|game| game.id() == id).ok_or("there is no such game"))
}

/// Whether a game is Bust This or can start it.
pub(crate) fn uses_levels(game: &Cartridge) -> bool {
    game.id() == bust_this::CARTRIDGE.id() || game.games().iter().any(|inner| uses_levels(inner))
}
