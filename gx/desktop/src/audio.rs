//! Sound on the desktop: its format, and the speakers.

mod device;
#[cfg(target_os = "linux")]
mod hush;
mod speaker;

use gx_host::sound::Mixer;

pub(crate) use speaker::Speaker;

pub(crate) const RATE_HZ: u32 = 44_100;
const VOICES: usize = 100;
pub(crate) const SAMPLES_PER_TICK: usize = (RATE_HZ / gx::TICKS_PER_SECOND) as usize;

pub(crate) fn new_mixer() -> Mixer {
    Mixer::new(RATE_HZ, VOICES)
}
