//! Records and settings in memory. Hosts keep them in a file or in flash.

use alloc::vec::Vec;

const NAME_BYTES: usize = 32;

type Name = heapless::String<NAME_BYTES, u8>;

/// How a saved number changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SaveKind {
    /// It only goes up.
    Record,
    /// The latest value counts.
    Setting,
}

/// One saved number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveEntry {
    game: Name,
    kind: SaveKind,
    name: Name,
    value: i64,
}

impl SaveEntry {
    /// `None` unless `game` and `name` are each 1 to 32 lower-case ASCII letters, digits, `-` and `_`.
    pub fn new(game: &str, kind: SaveKind, name: &str, value: i64) -> Option<Self> {
        let checked = |text: &str| Name::try_from(text).ok().filter(|_| is_name(text));
        Some(Self { game: checked(game)?, kind, name: checked(name)?, value })
    }

    /// The id of the game that it belongs to.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Whether it is a record or a setting.
    pub const fn kind(&self) -> SaveKind {
        self.kind
    }

    /// Its name within the game.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number.
    pub const fn value(&self) -> i64 {
        self.value
    }

    fn key(&self) -> (&str, SaveKind, &str) {
        (&self.game, self.kind, &self.name)
    }
}

/// The records and settings of every game. [`Context`](crate::Context) has shortcuts to the running game's.
///
/// ```
/// use gx::{SaveKind, Saves};
///
/// let mut saves = Saves::new();
/// saves.put("bricks", SaveKind::Record, "rows", 40);
/// saves.put("bricks", SaveKind::Record, "rows", 12);
/// assert_eq!(saves.get("bricks", SaveKind::Record, "rows"), Some(40));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Saves {
    /// In key order, each with whether the host has yet to store it.
    entries: Vec<(SaveEntry, bool)>,
}

impl Saves {
    /// The id under which settings for the whole device are kept.
    pub const SYSTEM: &'static str = "system";
    /// The system setting for loudness, from 0 to [`MAX_VOLUME`](Self::MAX_VOLUME).
    pub const VOLUME: &'static str = "volume";
    /// The system setting that picks one of [`Context::backends`](crate::Context::backends), by its index.
    pub const BACKEND: &'static str = "backend";
    /// The record that holds a game's best score.
    pub const BEST: &'static str = "best";
    /// The loudest setting.
    pub const MAX_VOLUME: u8 = 10;
    const DEFAULT_VOLUME: u8 = 7;

    /// No records and no settings.
    pub const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Makes room for one more number.
    pub(crate) fn reserve(&mut self) {
        self.entries.reserve(1);
    }

    /// A saved number.
    pub fn get(&self, game: &str, kind: SaveKind, name: &str) -> Option<i64> {
        self.find((game, kind, name)).ok().map(|index| self.entries[index].0.value)
    }

    /// Saves a number, and says whether that changed anything. A record that is no higher does not.
    ///
    /// # Panics
    /// If [`SaveEntry::new`] would refuse `game` or `name`.
    pub fn put(&mut self, game: &str, kind: SaveKind, name: &str, value: i64) -> bool {
        let entry = SaveEntry::new(game, kind, name, value);
        self.merge(entry.expect("a save's name is 1 to 32 lower-case letters, digits, - and _"), true)
    }

    /// A game's best score, or 0.
    pub fn best(&self, game: &str) -> u32 {
        self.get(game, SaveKind::Record, Self::BEST).map_or(0, |best| best.clamp(0, u32::MAX.into()) as u32)
    }

    /// The loudness, from 0 to [`MAX_VOLUME`](Self::MAX_VOLUME).
    pub fn volume(&self) -> u8 {
        let saved = self.get(Self::SYSTEM, SaveKind::Setting, Self::VOLUME);
        saved.map_or(Self::DEFAULT_VOLUME, |volume| volume.clamp(0, Self::MAX_VOLUME.into()) as u8)
    }

    /// Saves the loudness.
    pub fn set_volume(&mut self, volume: u8) {
        self.put(Self::SYSTEM, SaveKind::Setting, Self::VOLUME, volume.min(Self::MAX_VOLUME).into());
    }

    /// Every saved number, in a fixed order.
    pub fn entries(&self) -> impl Iterator<Item = &SaveEntry> {
        self.entries.iter().map(|(entry, _)| entry)
    }

    /// For hosts: adds a number that is already stored.
    pub fn load(&mut self, entry: SaveEntry) {
        self.merge(entry, false);
    }

    /// For hosts: a number that has changed and needs storing. Each change is given once.
    pub fn take_changed(&mut self) -> Option<SaveEntry> {
        let (entry, changed) = self.entries.iter_mut().find(|(_, changed)| *changed)?;
        *changed = false;
        Some(entry.clone())
    }

    fn merge(&mut self, entry: SaveEntry, changed: bool) -> bool {
        match self.find(entry.key()) {
            Ok(index) => {
                let old = self.entries[index].0.value;
                if entry.value == old || (entry.kind == SaveKind::Record && entry.value < old) {
                    return false;
                }
                self.entries[index] = (entry, changed);
            }
            Err(index) => self.entries.insert(index, (entry, changed)),
        }
        true
    }

    fn find(&self, key: (&str, SaveKind, &str)) -> Result<usize, usize> {
        self.entries.binary_search_by(|(entry, _)| entry.key().cmp(&key))
    }
}

/// Names this narrow are safe as file names and as words in a replay.
pub(crate) const fn is_name(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !text.is_empty() && text.len() <= NAME_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_changes_go_to_the_host() {
        let mut saves = Saves::new();
        saves.load(SaveEntry::new("a", SaveKind::Record, "best", 10).unwrap());
        saves.put("a", SaveKind::Record, "best", 9);
        assert_eq!(saves.take_changed(), None);
        saves.put("a", SaveKind::Setting, "best", 9);
        saves.put("a", SaveKind::Setting, "best", 3);
        assert_eq!(saves.take_changed(), SaveEntry::new("a", SaveKind::Setting, "best", 3));
        assert_eq!((saves.take_changed(), saves.best("a"), saves.best("b")), (None, 10, 0));
    }

    #[test]
    fn a_name_cannot_be_a_path_or_two_words() {
        for name in ["", "../x", "two words", "Upper", "é", &"x".repeat(33)] {
            assert_eq!(SaveEntry::new(name, SaveKind::Record, "best", 1), None);
        }
    }
}
