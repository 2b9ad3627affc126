//! The system's default output, through miniaudio, which loads the system's audio library at run time.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// The device holds three periods.
const PERIOD_MS: u32 = 10;

/// In order of preference. JACK is left out because it prints its failures, and miniaudio's null device because it
/// would hide that there is no real one.
const BACKENDS: [Backend; 8] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
];

/// A device that plays until it is dropped.
pub(super) struct Playing(Device<i16>);

impl Drop for Playing {
    fn drop(&mut self) {
        // Only stopping wakes miniaudio's thread. Without that, closing waits for ever on a server that has died.
        let _ = self.0.device_stop();
    }
}

/// Starts a device that calls `fill` for mono samples. This can take seconds.
pub(super) fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Option<Playing> {
    #[cfg(target_os = "linux")]
    super::hush::libraries();
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::try_from(super::RATE_HZ).ok()?)
        .period_size_millis(PERIOD_MS)
        .with_callback(move |_, samples| fill(samples))
        .ok()?;
    device.device_start().ok()?;
    Some(Playing(device))
}
