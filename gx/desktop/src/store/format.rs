//! The text of one game's save file. docs/saves.md describes it.

use gx::{SaveEntry, SaveKind, Saves};

const MAGIC: &str = "pocket-save";
const VERSION: u32 = 1;
const KINDS: [(SaveKind, &str); 2] = [(SaveKind::Record, "record"), (SaveKind::Setting, "setting")];

/// Why a file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Damaged,
    Newer,
}

/// `saves` holds one game's entries.
pub(super) fn encode(saves: &Saves) -> String {
    let mut text = format!("{MAGIC} {VERSION}\n");
    for entry in saves.entries() {
        for (_, kind) in KINDS.iter().filter(|(kind, _)| *kind == entry.kind()) {
            text += &format!("{kind} {} {}\n", entry.name(), entry.value());
        }
    }
    let checksum = crc32fast::hash(text.as_bytes());
    text + &format!("crc32 {checksum:08x}\n")
}

/// A file is sound if it is what [`encode`] writes for its entries, whatever its line endings.
pub(super) fn decode(game: &str, text: &str) -> Result<Saves, Flaw> {
    let version = text.lines().next().and_then(|line| line.strip_prefix(MAGIC)?.trim().parse::<u32>().ok());
    if version > Some(VERSION) {
        return Err(Flaw::Newer);
    }
    let mut saves = Saves::new();
    text.lines().filter_map(|line| entry(game, line)).for_each(|entry| saves.load(entry));
    if encode(&saves).lines().eq(text.trim_end().lines()) { Ok(saves) } else { Err(Flaw::Damaged) }
}

fn entry(game: &str, line: &str) -> Option<SaveEntry> {
    let [kind, name, value] = Vec::from_iter(line.split(' '))[..] else { return None };
    let (kind, _) = KINDS.into_iter().find(|(_, word)| *word == kind)?;
    SaveEntry::new(game, kind, name, value.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> String {
        let mut saves = Saves::new();
        saves.put("a", SaveKind::Record, "best", i64::MAX);
        saves.put("a", SaveKind::Setting, "tilt", i64::MIN);
        encode(&saves)
    }

    #[test]
    fn line_endings_do_not_matter() {
        for text in
            [sample(), sample().replace('\n', "\r\n"), sample() + "\n", sample().trim_end().to_owned()]
        {
            assert_eq!(decode("a", &text).map(|saves| encode(&saves)), Ok(sample()));
        }
    }

    #[test]
    fn any_cut_or_flipped_bit_is_noticed() {
        let text = sample();
        for index in 0..text.trim_end().len() {
            assert_eq!(decode("a", &text[..index]).err(), Some(Flaw::Damaged));
            for bit in 0..8 {
                let mut bytes = text.clone().into_bytes();
                bytes[index] ^= 1 << bit;
                assert!(decode("a", &String::from_utf8_lossy(&bytes)).is_err(), "byte {index}, bit {bit}");
            }
        }
    }
}
