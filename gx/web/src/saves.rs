//! What the page asks about saves. page/saves.js keeps them as lines of [words](Words), and these turn those into the
//! desktop's file and back.

#![allow(unsafe_code, reason = "the page finds these functions by their unmangled names")]

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use gx::{Cartridge, GameSaves, SaveEntry};
use gx_host::save_text::{self, Words};

use crate::page::{self, Topic};
use crate::run::{Run, find};

/// A file does not name its game, so any id will do.
const ANY_GAME: &str = "game";

/// Answers with a line for each id that has saves: the id, and the game's title if it is a game's.
pub fn list_games(cartridge: &'static Cartridge) {
    let title = |id| find(cartridge, id).map_or("", Cartridge::title).replace('\n', " ");
    let lines = cartridge.save_ids().into_iter().map(|id| format!("{id} {}", title(id)));
    page::tell(Topic::Save, &Vec::from_iter(lines).join("\n"));
}

/// Writes the ids of `games` and of their games from `at` on, each with a space after it, and gives where they end.
/// With no `text` it only counts.
pub const fn write_ids(mut games: &[&Cartridge], text: &mut [u8], mut at: usize) -> usize {
    while let [game, rest @ ..] = games {
        let id = game.id().as_bytes();
        if !text.is_empty() {
            text.split_at_mut(at).1.split_at_mut(id.len()).0.copy_from_slice(id);
            text[at + id.len()] = b' ';
        }
        (at, games) = (write_ids(game.games(), text, at + id.len() + 1), rest);
    }
    at
}

pub(crate) fn tell_changes(game: &GameSaves) {
    page::tell(Topic::Save, &format!("{}\n{}", game.id(), to_lines(game.changes())));
}

/// Answers the page's lines with their file.
#[unsafe(no_mangle)]
extern "C" fn export_saves() {
    let (text, mut saves) = (page::text(), GameSaves::new(ANY_GAME).unwrap_or_default());
    for words in save_text::lines_of(&text) {
        save_text::read_words(ANY_GAME, &words, |entry| saves.apply(entry));
    }
    page::tell(Topic::Save, &save_text::encode(&saves));
}

/// Answers the page's file with its lines, or fails with what is wrong with it.
#[unsafe(no_mangle)]
extern "C" fn import_saves() {
    match save_text::decode(ANY_GAME, &page::text()) {
        Ok(saves) => page::tell(Topic::Save, &to_lines(saves.entries())),
        Err(flaw) => page::tell(Topic::Failure, &format!("the file is {flaw}")),
    }
}

/// The page's text has a line "GAME record NAME NUMBER" for each stored record.
#[unsafe(no_mangle)]
extern "C" fn hear_records(run: &mut Run) {
    let text = page::text();
    for words in save_text::lines_of(&text) {
        let news = save_text::read_words(words[0], &words[1..], |entry| run.play.session.saves().news(entry));
        news.flatten().into_iter().for_each(|event| run.send(event));
    }
}

fn to_lines<'a>(entries: impl Iterator<Item = SaveEntry<'a>>) -> String {
    Vec::from_iter(entries.map(|entry| Words(entry).to_string())).join("\n")
}
