//! Sound on the desktop: through the speakers, and into a WAV file.

mod device;
#[cfg(target_os = "linux")]
mod hush;
mod speaker;
mod wav;

use gx_host::sound::Mixer;

pub(crate) use speaker::Speaker;
pub(crate) use wav::WavFile;

const RATE_HZ: u32 = 44_100;
const VOICES: usize = 100;
const SAMPLES_PER_TICK: usize = (RATE_HZ / gx::TICKS_PER_SECOND) as usize;

fn new_mixer() -> Mixer {
    Mixer::new(RATE_HZ, VOICES)
}
