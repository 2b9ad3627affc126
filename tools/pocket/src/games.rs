//! The games that `pocket` carries.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gx::Cartridge;
use gx_board::firmware::Content;

/// The launcher's games, and then the launcher.
pub(crate) fn all() -> impl Iterator<Item = &'static Cartridge> {
    launcher::CARTRIDGE.games().iter().copied().chain([&launcher::CARTRIDGE])
}

/// Reads a GAME argument.
pub(crate) fn parser() -> impl TypedValueParser<Value = &'static Cartridge> {
    PossibleValuesParser::new(all().map(|game| game.id()))
        .try_map(|id| all().find(|game| game.id() == id).ok_or("there is no such game"))
}

/// Where firmware finds a game.
pub(crate) fn source(game: &'static Cartridge) -> Content {
    match game.id() {
        "balloons" => Content::BuiltIn("bricks", "BALLOONS"),
        id => Content::BuiltIn(id, "CARTRIDGE"),
    }
}

/// Whether a game is Bust This or can start it.
pub(crate) fn uses_levels(game: &Cartridge) -> bool {
    game.id() == bust_this::CARTRIDGE.id() || game.games().iter().any(|inner| uses_levels(inner))
}
