//! A quick 32-bit hash, for telling whether a drawing call or a bitmap has changed.

use core::hash::Hasher;

/// Takes one multiplication for each 32 bits. Every step is one-to-one, so inputs that differ in a single word
/// never collide.
#[derive(Clone, Copy)]
pub(crate) struct WordHasher(u32);

impl WordHasher {
    #[inline]
    pub(crate) const fn new(seed: u32) -> Self {
        Self(seed)
    }

    #[inline]
    pub(crate) const fn value(self) -> u32 {
        self.0
    }
}

impl Hasher for WordHasher {
    #[inline]
    fn write_u32(&mut self, word: u32) {
        let mixed = (self.0 ^ word).wrapping_mul(0x9E37_79B1);
        self.0 = mixed ^ (mixed >> 15);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.write_u32(value.into());
    }

    #[inline]
    fn write_u16(&mut self, value: u16) {
        self.write_u32(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.write_u32(value as u32);
        self.write_u32((value >> 32) as u32);
    }

    /// Lengths and enum tags hash alike on 32 and 64 bits.
    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u32(value as u32);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.into()
    }
}

/// A 64-bit identity for a run of words.
pub(crate) fn identity(words: impl Iterator<Item = u32>) -> u64 {
    let (mut low, mut high) = (WordHasher::new(1), WordHasher::new(0x85EB_CA6B));
    for word in words {
        low.write_u32(word);
        high.write_u32(word.rotate_left(16));
    }
    high.finish() << 32 | low.finish()
}
