//! Names inside maps and animations.

/// The name of a tag, slice, layer, object or class.
///
/// The build makes a constant of each, in a module with its asset's name, such as `assets::HERO::tag::WALK`. So a
/// misspelt one does not compile. A name stands for its text and not for a position: it is the same in every file,
/// and still holds after a reload. Constants can be patterns in a `match`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(crate) i32);

impl Name {
    /// What something with no name or no class has.
    pub const NONE: Self = Self::new("");

    /// The name with exactly this text, unchecked. Only its 32-bit FNV-1a hash is kept.
    pub const fn new(text: &str) -> Self {
        Self(0x811C_9DC5_u32 as i32).then(text)
    }

    /// The name with `text` after this one's.
    pub(crate) const fn then(self, text: &str) -> Self {
        let (mut hash, mut bytes) = (self.0 as u32, text.as_bytes());
        while let [first, rest @ ..] = bytes {
            hash = (hash ^ *first as u32).wrapping_mul(0x0100_0193);
            bytes = rest;
        }
        Self(hash as i32)
    }
}
