//! Turns a game's sound commands into samples. Hosts use it; games call [`gx::Context::audio`].
//!
//! ```
//! use gx::{Context, Setup};
//! use gx_host::sound::Mixer;
//!
//! let mut cx = Context::new(Setup::new(0));
//! let mut mixer = Mixer::new(22_050, 8);
//! let mut one_tick = [1; 441];
//! mixer.take_commands(cx.audio());
//! mixer.fill(&mut one_tick);
//! assert!(mixer.is_silent() && one_tick == [0; 441]);
//! ```

mod channel;
mod limiter;
mod mixer;
mod oscillator;
mod part;
mod playhead;
mod sampler;
mod track;

pub use mixer::Mixer;

/// Volumes, envelopes and pitches are worked out once for this many samples.
const BLOCK: usize = 1 << BLOCK_BITS;
const BLOCK_BITS: u32 = 5;
/// A gain of 1, and a sample at full scale.
const FULL: i32 = 1 << FULL_BITS;
const FULL_BITS: u32 = 15;
/// How long a change from full scale to nothing is spread over, so that it does not click.
const RAMP_MS: u32 = 4;

type Block = [i32; BLOCK];

/// What follows from the output's sample rate.
#[derive(Clone, Copy, Debug)]
struct Timing {
    rate_hz: u32,
    /// A block's length in 1/65,536 ms.
    block_time: u32,
    /// The phase that 1 Hz gains in a sample, where a cycle is 2^32.
    phase_per_hertz: u32,
    /// The most that a gain changes in a block.
    gain_step: i32,
}

impl Timing {
    fn new(rate_hz: u32) -> Self {
        Self {
            rate_hz,
            block_time: ((BLOCK as u32 * 1000) << 16) / rate_hz,
            phase_per_hertz: u32::MAX / rate_hz,
            gain_step: ramp_slope(rate_hz) * BLOCK as i32,
        }
    }
}

/// How far a ramp moves in one sample.
fn ramp_slope(rate_hz: u32) -> i32 {
    (FULL as u32 * 1000 / (RAMP_MS * rate_hz)) as i32
}

/// Moves `value` at most `step` towards `target`.
#[inline]
fn approach(value: i32, target: i32, step: i32) -> i32 {
    value + (target - value).max(-step).min(step)
}

/// The gain for each sample of a block, running from one value to another.
#[inline]
fn ramp(from: i32, to: i32) -> impl FnMut() -> i32 {
    let (mut gain, slope) = (from << BLOCK_BITS, to - from);
    move || {
        gain += slope;
        gain >> BLOCK_BITS
    }
}

/// A volume as a gain. NaN is 0.
fn gain_of(volume: f32) -> i32 {
    (volume.clamp(0.0, 1.0) * FULL as f32) as i32
}
