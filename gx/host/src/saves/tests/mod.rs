//! The store and the saver on a simulated chip.

mod chip;
mod saver;
mod store;
mod version_1;

use alloc::format;
use alloc::vec::Vec;

use gx::GameSaves;

use super::{FlashError, FlashStore};
use chip::Chip;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/saves/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn open<const WORD: usize, const SECTOR: usize>(
    chip: &mut Chip<WORD, SECTOR>,
) -> FlashStore<&mut Chip<WORD, SECTOR>> {
    let area = 0..chip.bytes.len() as u32;
    FlashStore::open(chip, area)
}

/// What a power-on finds of these games, and its problem.
fn found<const WORD: usize, const SECTOR: usize>(
    chip: &Chip<WORD, SECTOR>,
    games: &[&str],
) -> (Vec<GameSaves>, Option<FlashError>) {
    let mut chip = Chip::<WORD, SECTOR>::holding(chip.bytes.clone());
    let mut store = open(&mut chip);
    (games.iter().map(|game| store.load(game)).collect(), store.problem())
}

/// A game with one slot of `size` bytes, which follow from `seed`.
fn with_slot(game: &str, size: usize, seed: usize) -> GameSaves {
    let (mut saves, bytes) =
        (GameSaves::new(game).unwrap(), Vec::from_iter((0..size).map(|at| (at * 7 + seed) as u8)));
    saves.apply(gx::SaveEntry::slot(game, "slot", &bytes).unwrap());
    saves
}
