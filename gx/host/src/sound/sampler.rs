//! Reads a tracker's sample where it lies, at any pitch.

use gx::sound::packed::module::{Clip, Frames, OCTAVE};

use super::oscillator::RATIOS;
use super::{BLOCK, Block, FULL, Timing, approach, ramp_slope};

/// One frame, as a distance.
const ONE: u32 = 1 << ONE_BITS;
const ONE_BITS: u32 = 20;
/// A block of these still fits 32 bits.
const MAX_STRIDE: u32 = 64 * ONE;
/// The units of pitch between two of [`RATIOS`].
const RATIO_STEP: u16 = OCTAVE / 32;

#[derive(Debug)]
pub(super) struct Sampler {
    frames: Frames<'static>,
    /// 0 once there is nothing more to play.
    length: u32,
    loop_length: u32,
    position: u32,
    /// How far the next output sample lies past `position`.
    fraction: u32,
    /// The distance that one output sample covers.
    stride: u32,
    last: i32,
    /// Added to the samples after a jump, at a start or the end, and run down to 0.
    offset: i32,
}

impl Sampler {
    pub(super) const fn new() -> Self {
        let frames = Frames::Narrow(&[]);
        Self { frames, length: 0, loop_length: 0, position: 0, fraction: 0, stride: 0, last: 0, offset: 0 }
    }

    pub(super) const fn is_silent(&self) -> bool {
        self.length == 0 && self.offset == 0
    }

    pub(super) fn start(&mut self, (clip, frames): (Clip, Frames<'static>)) {
        let first = match frames {
            Frames::Narrow(frames) => i32::from(frames[clip.start as usize]) << 8,
            Frames::Wide(frames) => frames[clip.start as usize].into(),
        };
        (self.frames, self.length, self.loop_length) = (frames, clip.length, clip.loop_length);
        (self.position, self.fraction, self.offset) = (clip.start, 0, self.last - first);
    }

    pub(super) fn set_pitch(&mut self, pitch: u16, timing: &Timing) {
        let (octave, step) = (pitch / OCTAVE, usize::from(pitch % OCTAVE / RATIO_STEP));
        let rise = (RATIOS[step + 1] - RATIOS[step]) * u32::from(pitch % RATIO_STEP) / u32::from(RATIO_STEP);
        // The ratio has 16 bits of fraction and the phase 32, and pitch 0 is 2^4 Hz.
        let stride = (u64::from(RATIOS[step] + rise) * u64::from(timing.phase_per_hertz))
            >> (16 + 32 - 4 - ONE_BITS - u32::from(octave));
        self.stride = stride.min(MAX_STRIDE.into()) as u32;
    }

    pub(super) fn render(&mut self, block: &mut Block, timing: &Timing) {
        let mut done = 0;
        while done < BLOCK && self.length != 0 {
            let (position, rest) = (self.position as usize, &mut block[done..]);
            let count = match self.frames {
                Frames::Narrow(frames) => {
                    interpolate::<_, 8>(&frames[position..], self.fraction, self.stride, rest)
                }
                Frames::Wide(frames) => {
                    interpolate::<_, 0>(&frames[position..], self.fraction, self.stride, rest)
                }
            };
            self.smooth(&mut rest[..count], timing);
            done += count;
            self.last = block[done - 1];
            self.pass(count);
        }
        if done < BLOCK {
            block[done..].fill(0);
            self.smooth(&mut block[done..], timing);
            self.last = block[BLOCK - 1];
        }
    }

    pub(super) fn skip(&mut self) {
        self.last = 0;
        if self.length != 0 {
            self.pass(BLOCK);
        }
        self.offset = 0;
    }

    /// Moves on by `count` output samples, going round the loop or stopping at the end.
    fn pass(&mut self, count: usize) {
        let distance = self.fraction + self.stride * count as u32;
        (self.position, self.fraction) = (self.position + distance / ONE, distance % ONE);
        match self.position.checked_sub(self.length) {
            None => {}
            Some(_) if self.loop_length == 0 => (self.length, self.offset) = (0, self.last),
            Some(beyond) if beyond < self.loop_length => self.position -= self.loop_length,
            Some(beyond) => self.position = self.length - self.loop_length + beyond % self.loop_length,
        }
    }

    fn smooth(&mut self, samples: &mut [i32], timing: &Timing) {
        if self.offset != 0 {
            let slope = ramp_slope(timing.rate_hz);
            for sample in samples {
                self.offset = approach(self.offset, 0, slope);
                *sample = (*sample + self.offset).clamp(-FULL, FULL - 1);
            }
        }
    }
}

/// Fills `samples` until the frames run out, and says how many it filled. `SHIFT` widens a frame to 16 bits.
///
/// A function of its own, so that its loop gets all the Cortex-M0+'s few registers.
#[inline(never)]
#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
fn interpolate<F: Copy + Into<i32>, const SHIFT: u32>(
    frames: &[F],
    mut distance: u32,
    stride: u32,
    samples: &mut [i32],
) -> usize {
    for (done, sample) in samples.iter_mut().enumerate() {
        let index = (distance / ONE) as usize;
        let Some(&[before, after]) = frames.get(index..index + 2) else { return done };
        let (before, after) = (before.into(), after.into());
        // 14 bits of the fraction, so that the product fits.
        let fraction = ((distance % ONE) >> (ONE_BITS - 14)) as i32;
        *sample = (before << SHIFT) + (((after - before) * fraction) >> (14 - SHIFT));
        distance += stride;
    }
    samples.len()
}
