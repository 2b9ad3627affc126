//! Division by a number that is known in advance, because a Cortex-M0+ has no instruction for it.

/// Bits after the point in a reciprocal.
const BITS: u32 = 20;

/// A number from 1 to 32767, ready to divide by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    value: u16,
    /// Below this, multiplying by the reciprocal is exact and fits 32 bits.
    limit: u16,
    reciprocal: u32,
}

impl Divisor {
    pub(crate) const fn new(value: i32) -> Self {
        let (value, one) = (value as u32, 1u32 << BITS);
        let (exact, fitting) = (one / value, u32::MAX >> BITS);
        let limit = if exact < fitting { exact } else { fitting };
        Self { value: value as u16, limit: limit as u16, reciprocal: one.div_ceil(value) }
    }

    #[inline(always)]
    pub(crate) const fn get(self) -> i32 {
        self.value as i32
    }

    /// `dividend` divided by this, rounding down.
    #[inline(always)]
    pub(crate) const fn quotient(self, dividend: u32) -> u32 {
        if dividend < self.limit as u32 {
            (dividend * self.reciprocal) >> BITS
        } else {
            core::hint::cold_path();
            dividend / self.value as u32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_exact_on_both_sides_of_its_limit() {
        for value in (1..300).chain([1000, 1023, 1025, 4097, 32767]) {
            let divisor = Divisor::new(value);
            assert!((0..4200).chain([u32::MAX]).all(|n| divisor.quotient(n) == n / value as u32), "{value}");
        }
    }
}
