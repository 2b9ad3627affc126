//! Saves as text: the words of one entry, which a replay and a page have too, and the file of one game's saves.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Write};

use crc::{CRC_32_ISO_HDLC, Crc};
use gx::{GameSaves, SaveEntry, SaveKind};

const MAGIC: &str = "pocket-save";
/// Version 2 added slots. A file with none is written as version 1, which games of that release can then share.
const VERSION: u32 = 2;
/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
const KINDS: [(SaveKind, &str); 3] =
    [(SaveKind::Record, "record"), (SaveKind::Setting, "setting"), (SaveKind::Slot, "slot")];
/// Stands for the bytes of an empty slot.
const NO_BYTES: &str = "-";

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// An entry's kind, name and value. A removal has no value.
pub struct Words<'a>(pub SaveEntry<'a>);

impl fmt::Display for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(entry) = self;
        let kind = KINDS.iter().find(|(kind, _)| *kind == entry.kind()).ok_or(fmt::Error)?.1;
        write!(f, "{kind} {}", entry.name())?;
        match entry.kind() {
            _ if entry.is_removal() => Ok(()),
            SaveKind::Slot if entry.bytes().is_empty() => write!(f, " {NO_BYTES}"),
            SaveKind::Slot => write!(f, " {}", hex::encode(entry.bytes())),
            _ => write!(f, " {}", entry.value()),
        }
    }
}

/// Gives `take` the entry that has these [`Words`], if there is one.
pub fn read_words<T>(game: &str, words: &[&str], take: impl FnOnce(SaveEntry<'_>) -> T) -> Option<T> {
    let [kind, name, value] = *words else { return None };
    match KINDS.iter().find(|(_, word)| *word == kind)?.0 {
        SaveKind::Slot => {
            let bytes = if value == NO_BYTES { vec![] } else { hex::decode(value).ok()? };
            SaveEntry::slot(game, name, &bytes).map(take)
        }
        kind => SaveEntry::new(game, kind, name, value.parse().ok()?).map(take),
    }
}

/// Why a file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    NotSaves,
    Damaged,
    Newer,
}

/// What the file is.
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "damaged (empty)",
            Self::NotSaves => "damaged, or not a save file",
            Self::Damaged => "damaged",
            Self::Newer => "from a newer Pocket GX",
        })
    }
}

/// The text of a game's file.
pub fn encode(saves: &GameSaves) -> String {
    let mut text = format!("{MAGIC} {}\n", if saves.has_slots() { VERSION } else { 1 });
    for entry in saves.entries() {
        let _ = writeln!(text, "{}", Words(entry));
    }
    let checksum = CRC.checksum(text.as_bytes());
    text + &format!("crc32 {checksum:08x}\n")
}

/// A file is sound if it is what [`encode`] writes for its entries, however its lines are ended and spaced.
pub fn decode(game: &str, text: &str) -> Result<GameSaves, Flaw> {
    let mut saves = GameSaves::new(game).ok_or(Flaw::Damaged)?;
    let lines = lines_of(text);
    match lines.first().ok_or(Flaw::Empty)?[..] {
        [MAGIC, version] if version.parse().is_ok_and(|version: u32| version > VERSION) => {
            return Err(Flaw::Newer);
        }
        [MAGIC, _] => {}
        _ => return Err(Flaw::NotSaves),
    }
    lines.iter().for_each(|words| _ = read_words(game, words, |entry| saves.apply(entry)));
    if lines_of(&encode(&saves)) == lines { Ok(saves) } else { Err(Flaw::Damaged) }
}

/// The words of each line that has any.
pub fn lines_of(text: &str) -> Vec<Vec<&str>> {
    let lines = text.split(['\n', '\r']).map(|line| Vec::from_iter(line.split_whitespace()));
    lines.filter(|words| !words.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use gx::Saves;

    use super::*;

    fn sample() -> String {
        let mut saves = Saves::new();
        saves.put("a", SaveKind::Record, "best", i64::MAX);
        saves.put("a", SaveKind::Setting, "tilt", i64::MIN);
        saves.put_slot("a", "empty", b"").unwrap();
        saves.put_slot("a", "one", b"\0\n\xFF").unwrap();
        encode(&saves.games()[0])
    }

    #[test]
    fn line_endings_and_spacing_do_not_matter() {
        let text = sample();
        assert!(text.contains("\nslot empty -\nslot one 000aff\n"), "{text}");
        let endings = ["\n", "\r\n", "\r", " \n\n"].map(|ending| text.replace('\n', ending));
        for saved in endings.into_iter().chain([text.trim_end().into(), text.replace(' ', "\t")]) {
            assert_eq!(decode("a", &saved).map(|saves| encode(&saves)), Ok(sample()));
        }
    }

    #[test]
    fn any_cut_or_flipped_bit_is_noticed() {
        let text = sample();
        for index in 0..text.trim_end().len() {
            assert!(decode("a", &text[..index]).is_err());
            for bit in 0..8 {
                let mut bytes = text.clone().into_bytes();
                bytes[index] ^= 1 << bit;
                assert!(decode("a", &String::from_utf8_lossy(&bytes)).is_err(), "byte {index}, bit {bit}");
            }
        }
    }
}
