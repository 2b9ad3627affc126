//! One saved number as it lies in flash. sequential-storage puts its length and CRC-32 before it.

use gx::{SaveEntry, SaveKind};

use super::FlashError;

const VERSION: u8 = 1;
const NAME_BYTES: usize = 32;
const RECORD: u8 = b'R';
const SETTING: u8 = b'S';

/// The last bytes of every record. No name can hold them.
pub(super) const SEAL: [u8; 8] = *b"\xA5PocketX";

/// The version, the kind, then the game's id and the name, each padded with zeros.
pub(super) type Key = [u8; 2 + 2 * NAME_BYTES];
/// The number, little-endian, then the seal.
pub(super) type Value = [u8; 8 + SEAL.len()];

pub(super) fn encode(entry: &SaveEntry) -> (Key, Value) {
    let (mut key, mut value): (Key, Value) = ([0; _], [0; _]);
    key[0] = VERSION;
    key[1] = if entry.kind() == SaveKind::Record { RECORD } else { SETTING };
    for (field, name) in key[2..].chunks_mut(NAME_BYTES).zip([entry.game(), entry.name()]) {
        field[..name.len()].copy_from_slice(name.as_bytes());
    }
    value[..8].copy_from_slice(&entry.value().to_le_bytes());
    value[8..].copy_from_slice(&SEAL);
    (key, value)
}

pub(super) fn decode(key: &Key, value: &[u8]) -> Result<SaveEntry, FlashError> {
    let (kind, names) = match key {
        [VERSION, RECORD, names @ ..] => (SaveKind::Record, names),
        [VERSION, SETTING, names @ ..] => (SaveKind::Setting, names),
        [version, ..] if *version > VERSION => return Err(FlashError::Newer),
        _ => return Err(FlashError::Damaged),
    };
    let (game, name) = names.split_at(NAME_BYTES);
    let entry = || {
        let number = value.strip_suffix(&SEAL)?.try_into().ok()?;
        SaveEntry::new(text(game)?, kind, text(name)?, i64::from_le_bytes(number))
    };
    entry().ok_or(FlashError::Damaged)
}

fn text(field: &[u8]) -> Option<&str> {
    str::from_utf8(field).ok().map(|text| text.trim_end_matches('\0'))
}
