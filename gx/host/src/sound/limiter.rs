//! The master volume, and the turning down of a mix that would not fit 16 bits.

use super::{BLOCK, Block, FULL, FULL_BITS, Timing, approach, ramp};

/// The gain comes back up this many times more slowly than a ramp, so that it does not ride on the waveform.
const RECOVERY_SLOWNESS: i32 = 64;

/// Holds each block back until it has seen the next, so the gain is already low enough when a peak arrives.
#[derive(Debug)]
pub(super) struct Limiter {
    held: Block,
    held_peak: i32,
    master: i32,
    /// The highest gain that recent peaks allow.
    ceiling: i32,
    gain: i32,
}

impl Limiter {
    pub(super) const fn new() -> Self {
        Self { held: [0; BLOCK], held_peak: 0, master: FULL, ceiling: FULL, gain: FULL }
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.held_peak == 0
    }

    /// Takes a block, and gives out the one before it.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    pub(super) fn process(&mut self, next: &Block, master: i32, timing: &Timing, output: &mut [i16; BLOCK]) {
        let next_peak = next.iter().fold(0, |peak, sample| sample.abs().max(peak));
        let peak = next_peak.max(self.held_peak);
        let allowed = if peak < FULL { FULL } else { (FULL - 1) * FULL / peak };
        self.ceiling = allowed.min(self.ceiling + timing.gain_step / RECOVERY_SLOWNESS);
        // Silence can change its volume at once, which keeps a muted start quite silent.
        let step = if self.is_empty() { FULL } else { timing.gain_step };
        self.master = approach(self.master, master, step);

        let target = self.master.min(self.ceiling);
        let mut gain = ramp(self.gain, target);
        for (output, sample) in output.iter_mut().zip(&self.held) {
            *output = ((sample * gain()) >> FULL_BITS) as i16;
        }
        (self.held, self.held_peak, self.gain) = (*next, next_peak, target);
    }
}
