//! Seeded randomness that is the same on every target.

use core::ops::Range;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded generator: rand's xoshiro128++.
///
/// Replays depend on its numbers, so they never change. That is why ranges are worked out here: rand is free to
/// change how it samples one.
///
/// ```
/// let mut random = gx::Random::new(7);
/// assert!((1..7).contains(&random.range(1..7)));
/// ```
#[derive(Clone, Debug)]
pub struct Random(Xoshiro128PlusPlus);

impl Random {
    /// A generator whose numbers depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    /// 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 up to but not including `limit`, or 0 if `limit` is.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    /// A number in `range`, or its start if it is empty.
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        range.start.wrapping_add_unsigned(self.below(range.end.max(range.start).abs_diff(range.start)))
    }

    /// A number from 0 up to but not including 1.
    pub fn unit(&mut self) -> f32 {
        // Dividing by 2^24 only lowers the exponent, which with no FPU is far quicker done by hand.
        let whole = (self.next_u32() >> 8) as f32;
        f32::from_bits(whole.to_bits().saturating_sub(24 << (f32::MANTISSA_DIGITS - 1)))
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A new generator seeded from this one, so that effects can draw numbers without disturbing the rules.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(u64::from(self.next_u32()) << 32 | u64::from(self.next_u32()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_never_change() {
        let mut random = Random::new(7);
        assert_eq!([random.next_u32(), random.next_u32(), random.below(100)], [408_380_677, 241_951_010, 37]);
    }

    #[test]
    fn ranges_reach_both_ends_and_nothing_else() {
        let mut random = Random::new(1);
        let seen = alloc::collections::BTreeSet::from_iter((0..200).map(|_| random.range(-2..3)));
        assert!(seen.into_iter().eq(-2..3));
        assert_eq!(random.range(Range { start: 5, end: -5 }), 5);
        assert_eq!(random.choose::<u8>(&[]), None);
    }
}
