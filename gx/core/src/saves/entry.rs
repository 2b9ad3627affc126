//! One saved thing, and its packed form. Flash holds that form too, so it cannot change.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 1 | The kind: 0 for a record, 1 for a setting and 2 for a slot. 4 is added if it has been removed |
//! | 1 | The length of the name |
//! | 1 to 32 | The name |
//! | 8, or 2 and more | A number, or a slot's length and then its bytes, little-endian. A removal has neither |

const NAME_BYTES: usize = 32;
const KIND_BITS: u8 = 0b11;
const REMOVED: u8 = 0b100;
/// The rest of the first byte is free for marks in memory.
pub(super) const STORED_BITS: u8 = KIND_BITS | REMOVED;

/// A game's id, or a name within a game.
pub(super) type Word = heapless::String<NAME_BYTES, u8>;

/// What is saved under a name. Each kind has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SaveKind {
    /// A number that only goes up.
    Record,
    /// A number whose latest value counts.
    Setting,
    /// Bytes.
    Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content<'a> {
    Number(i64),
    Bytes(&'a [u8]),
    Removed,
}

/// A record, a setting or a slot. Among [changes](crate::GameSaves::changes) it can also be the removal of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveEntry<'a> {
    game: &'a str,
    kind: SaveKind,
    name: &'a str,
    content: Content<'a>,
}

impl<'a> SaveEntry<'a> {
    /// A record or a setting. `None` unless `game` and `name` are each 1 to 32 lower-case ASCII letters, digits, `-`
    /// and `_`.
    pub fn new(game: &'a str, kind: SaveKind, name: &'a str, value: i64) -> Option<Self> {
        Self::checked(game, kind, name, Content::Number(value)).filter(|_| kind != SaveKind::Slot)
    }

    /// A slot. `None` for such names as [`new`](Self::new) refuses, or for more bytes than a game may hold.
    pub fn slot(game: &'a str, name: &'a str, bytes: &'a [u8]) -> Option<Self> {
        let entry = Self::checked(game, SaveKind::Slot, name, Content::Bytes(bytes));
        entry.filter(|_| bytes.len() <= super::Saves::MAX_BYTES)
    }

    /// The removal of a setting or a slot. `None` for a record, and for such names as [`new`](Self::new) refuses.
    pub fn removal(game: &'a str, kind: SaveKind, name: &'a str) -> Option<Self> {
        Self::checked(game, kind, name, Content::Removed).filter(|_| kind != SaveKind::Record)
    }

    fn checked(game: &'a str, kind: SaveKind, name: &'a str, content: Content<'a>) -> Option<Self> {
        (is_name(game) && is_name(name)).then_some(Self { game, kind, name, content })
    }

    /// The id of the game that it belongs to.
    pub const fn game(&self) -> &'a str {
        self.game
    }

    /// Whether it is a record, a setting or a slot.
    pub const fn kind(&self) -> SaveKind {
        self.kind
    }

    /// Its name within the game.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// A record's or a setting's number. It is 0 for anything else.
    pub const fn value(&self) -> i64 {
        if let Content::Number(value) = self.content { value } else { 0 }
    }

    /// A slot's bytes. Nothing else has any.
    pub const fn bytes(&self) -> &'a [u8] {
        if let Content::Bytes(bytes) = self.content { bytes } else { &[] }
    }

    /// Whether it says that there is no longer anything of this kind and name.
    pub const fn is_removal(&self) -> bool {
        matches!(self.content, Content::Removed)
    }

    /// The bytes that it takes, in memory and in flash.
    pub const fn size(&self) -> usize {
        let content = match self.content {
            Content::Number(_) => size_of::<i64>(),
            Content::Bytes(bytes) => size_of::<u16>() + bytes.len(),
            Content::Removed => 0,
        };
        2 + self.name.len() + content
    }

    /// What entries are sorted by.
    pub(super) const fn key(&self) -> (u8, &'a [u8]) {
        (self.kind as u8, self.name.as_bytes())
    }

    /// Fills `packed`, which is [`size`](Self::size) long.
    pub(super) fn pack(&self, packed: &mut [u8]) {
        packed[0] = self.kind as u8 | if self.is_removal() { REMOVED } else { 0 };
        packed[1] = self.name.len() as u8;
        let (name, content) = packed[2..].split_at_mut(self.name.len());
        name.copy_from_slice(self.name.as_bytes());
        match self.content {
            Content::Number(value) => content.copy_from_slice(&value.to_le_bytes()),
            Content::Bytes(bytes) => {
                content[..2].copy_from_slice(&(bytes.len() as u16).to_le_bytes());
                content[2..].copy_from_slice(bytes);
            }
            Content::Removed => {}
        }
    }

    /// The entry that `packed` starts with.
    pub(super) fn unpack(game: &'a str, packed: &'a [u8]) -> Option<Self> {
        let ([tag, length], rest) = packed.split_first_chunk()?;
        let (name, rest) = rest.split_at_checked((*length).into())?;
        let kind =
            *[SaveKind::Record, SaveKind::Setting, SaveKind::Slot].get(usize::from(tag & KIND_BITS))?;
        let content = if tag & REMOVED != 0 {
            Content::Removed
        } else if kind == SaveKind::Slot {
            let (length, rest) = rest.split_first_chunk()?;
            Content::Bytes(rest.get(..u16::from_le_bytes(*length).into())?)
        } else {
            Content::Number(i64::from_le_bytes(*rest.first_chunk()?))
        };
        Some(Self { game, kind, name: str::from_utf8(name).ok()?, content })
    }
}

/// The [key](SaveEntry::key) of the entry that `packed` starts with.
pub(super) fn key_of(packed: &[u8]) -> (u8, &[u8]) {
    (packed[0] & KIND_BITS, &packed[2..][..packed[1].into()])
}

/// Names this narrow are safe as file names and as words in a replay.
pub(crate) const fn is_name(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !text.is_empty() && text.len() <= NAME_BYTES
}
