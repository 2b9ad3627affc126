//! The saves that `--saves` names, for a run to start from.

use std::path::Path;

use gx::{GameSaves, Saves};
use gx_host::save_text::{self, MAX_FILE_BYTES};

use super::folder::file_of;
use crate::Error;

/// Adds to `saves` those at `path`. That is the file of the first of `games`, or a folder with a file for any of them.
///
/// # Errors
/// If there is no such file, one cannot be used, or `saves` already has something of its game's.
pub fn give_saves(path: &Path, games: &[&str], saves: &mut Saves) -> Result<(), Error> {
    let mut files = Vec::from_iter(games.iter().take(1).map(|&game| (game, path.to_owned())));
    if path.is_dir() {
        files =
            games.iter().map(|&game| (game, file_of(path, game))).filter(|(_, file)| file.exists()).collect();
    }
    if files.iter().all(|&(game, _)| game == Saves::SYSTEM) {
        let game = games.first().unwrap_or(&"GAME");
        return Err(Error::new(format!("{}: there is no {game}.save in this folder", path.display())));
    }
    for (game, file) in files {
        let name = file.display();
        let text = gx_assets::read_text(&file, MAX_FILE_BYTES).map_err(Error::new)?;
        let given = save_text::decode(game, &text)
            .map_err(|flaw| Error::new(format!("{name}: the file is {flaw}")))?;
        if saves.game(game).map_or(0, GameSaves::size) > 0 && saves.game(game) != Some(&given) {
            let advice = format!("leave the option out, or remove the replay's \"save {game}\" lines");
            return Err(Error::wrong_call(format!(
                "--saves {name} differs from the replay's saves: {advice}"
            )));
        }
        saves.load_game(given);
    }
    Ok(())
}
