//! The waves that notes are made of.

use gx::sound::packed::{OCTAVE, Wave};

use super::{Block, FULL, Timing};

/// Noise takes a new value this many times in a cycle, at most once a sample.
const NOISE_VALUES_PER_CYCLE: u32 = 8;
/// Just under half a cycle a sample.
const MAX_STEP: u32 = u32::MAX / 2;
const HALF_CYCLE: i32 = 1 << 15;

/// A cycle, and the first value again.
static SINE: [i16; 257] = {
    let mut table = [0; 257];
    let (mut sine, mut cosine, mut index) = (0.0f64, 1.0, 0);
    // The sine and cosine of 1/256 turn.
    let (sine_step, cosine_step) = (0.024_541_228_522_912_288, 0.999_698_818_696_204_2);
    while index < 256 {
        table[index] = (sine * i16::MAX as f64) as i16;
        (sine, cosine) = (sine * cosine_step + cosine * sine_step, cosine * cosine_step - sine * sine_step);
        index += 1;
    }
    table
};

/// The frequency ratios, in 1/65,536, of an octave in 32 equal steps.
pub(super) static RATIOS: [u32; 33] = {
    let mut table = [0; 33];
    let (mut ratio, mut index) = (65_536.0f64, 0);
    while index < table.len() {
        table[index] = (ratio + 0.5) as u32;
        ratio *= 1.021_897_148_654_116_6;
        index += 1;
    }
    table
};

/// The sine, at full scale, of a phase whose cycle is 2^32.
#[inline]
pub(super) fn sine(phase: u32) -> i32 {
    let (index, fraction) = ((phase >> 24) as usize, i32::from((phase >> 16) as u8));
    let (before, after) = (i32::from(SINE[index]), i32::from(SINE[index + 1]));
    before + (((after - before) * fraction) >> 8)
}

#[derive(Debug)]
pub(super) struct Oscillator {
    wave: Wave,
    pitch: u16,
    /// A cycle is 2^32.
    phase: u32,
    step: u32,
    /// The slope that spreads the edge of a pulse or a saw over two samples. A sheer edge would alias.
    steepness: i32,
    /// A pulse's lower level, which makes its mean 0.
    low: i32,
    noise: u32,
}

impl Oscillator {
    pub(super) const fn new() -> Self {
        Self { wave: Wave::Sine, pitch: 0, phase: 0, step: 0, steepness: 1, low: -FULL, noise: 0x1234_5678 }
    }

    pub(super) fn set_wave(&mut self, wave: Wave) {
        if let Wave::Pulse(width) = wave {
            self.low = -FULL * i32::from(width) / (100 - i32::from(width));
        }
        // No note has pitch 0, so the next pitch is worked out afresh.
        (self.wave, self.pitch) = (wave, 0);
    }

    pub(super) fn set_pitch(&mut self, pitch: u16, timing: &Timing) {
        if pitch == self.pitch {
            return;
        }
        self.pitch = pitch;
        let (octave, within) = (u32::from(pitch) / OCTAVE as u32, u32::from(pitch) % OCTAVE as u32);
        let (index, fraction) = (within as usize / 128, within % 128);
        let ratio = RATIOS[index] + (RATIOS[index + 1] - RATIOS[index]) * fraction / 128;
        let step = ((u64::from(ratio) * u64::from(timing.phase_per_hertz)) >> 16) as u32;
        self.step = if step > MAX_STEP >> octave { MAX_STEP } else { step << octave };
        if matches!(self.wave, Wave::Pulse(_) | Wave::Saw) {
            self.steepness = (FULL as u32 / (self.step >> 16).max(1)) as i32;
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    pub(super) fn render(&mut self, block: &mut Block) {
        let (steepness, low) = (self.steepness, self.low);
        match self.wave {
            Wave::Pulse(width) => {
                // A triangle, cut off at the height where it is as wide as the pulse, and then stretched.
                let half_width = (i32::from(width) * (HALF_CYCLE * 256 / 100)) >> 8;
                let top = half_width * steepness + (FULL + low) / 2;
                self.run(block, |phase| (top - centred(phase).abs() * steepness).max(low).min(FULL));
            }
            Wave::Saw => self.run(block, |phase| {
                let (rise, distance) = (centred(phase), HALF_CYCLE - centred(phase).abs());
                let edge = distance * steepness;
                rise.max(-edge).min(edge)
            }),
            Wave::Triangle => self.run(block, |phase| FULL - 2 * centred(phase).abs()),
            Wave::Sine => self.run(block, sine),
            Wave::Noise => self.run_noise(block),
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn run(&mut self, block: &mut Block, shape: impl Fn(u32) -> i32) {
        let (mut phase, step) = (self.phase, self.step);
        for sample in block {
            phase = phase.wrapping_add(step);
            *sample = shape(phase);
        }
        self.phase = phase;
    }

    fn run_noise(&mut self, block: &mut Block) {
        let (mut phase, mut noise) = (self.phase, self.noise);
        let step = self.step.saturating_mul(NOISE_VALUES_PER_CYCLE);
        for sample in block {
            let has_wrapped;
            (phase, has_wrapped) = phase.overflowing_add(step);
            if has_wrapped {
                // Marsaglia's xorshift.
                noise ^= noise << 13;
                noise ^= noise >> 17;
                noise ^= noise << 5;
            }
            *sample = centred(noise);
        }
        (self.phase, self.noise) = (phase, noise);
    }
}

/// A phase as a signed 16-bit number.
#[inline]
fn centred(phase: u32) -> i32 {
    phase as i32 >> 16
}
