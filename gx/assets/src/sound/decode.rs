//! Reads WAV, FLAC, MP3 and Ogg Vorbis files as one channel of samples.

mod stream;
mod wav;

use std::io::ErrorKind;
use std::ops::RangeInclusive;

use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::errors::Error;

const RATES_HZ: RangeInclusive<u32> = 1_000..=192_000;
const MAX_MINUTES: usize = 5;
/// The samples that may fill out a last block, and are then dropped.
const MOST_PADDING: usize = 1 << 17;
const UNSUPPORTED: &str = "this is not WAV (PCM, float, A-law, µ-law or ADPCM), FLAC, MP3 or Ogg Vorbis";
const CUT_SHORT: &str = "the file is cut short";

/// Samples from -1 to 1.
pub(super) struct Mono {
    pub(super) rate_hz: u32,
    pub(super) samples: Vec<f32>,
}

/// Decodes a file by its content, and averages its channels. There is at least one sample.
pub(super) fn mono(bytes: Vec<u8>) -> Result<Mono, String> {
    let sound = match wav::find(&bytes) {
        _ if bytes.starts_with(b"MThd") => return Err(crate::name::MIDI.to_owned()),
        Some(file) => wav::decode(file)?,
        None => stream::decode(bytes)?,
    };
    if sound.samples.is_empty() {
        return Err("the file holds no samples".to_owned());
    }
    sound.check_length(0)?;
    Ok(sound)
}

impl Mono {
    fn new(rate_hz: u32) -> Result<Self, String> {
        if !RATES_HZ.contains(&rate_hz) {
            return Err(format!("the sample rate is {rate_hz} Hz, outside the limits of 1 to 192 kHz"));
        }
        Ok(Self { rate_hz, samples: Vec::new() })
    }

    fn add(&mut self, audio: &GenericAudioBufferRef<'_>) -> Result<(), String> {
        let mut interleaved = Vec::new();
        audio.copy_to_vec_interleaved(&mut interleaved);
        self.add_frames(interleaved.chunks_exact(audio.num_planes().max(1)))
    }

    fn add_frames<'a>(&mut self, frames: impl Iterator<Item = &'a [f32]>) -> Result<(), String> {
        self.samples.extend(frames.map(|frame| frame.iter().map(finite).sum::<f32>() / frame.len() as f32));
        self.check_length(MOST_PADDING)
    }

    fn check_length(&self, padding: usize) -> Result<(), String> {
        if self.samples.len() > MAX_MINUTES * 60 * self.rate_hz as usize + padding {
            return Err(format!("the sound is longer than the limit of {MAX_MINUTES} minutes"));
        }
        Ok(())
    }
}

/// A float file can hold anything.
fn finite(sample: &f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

fn cause(error: Error) -> String {
    match error {
        Error::Unsupported(_) => UNSUPPORTED.to_owned(),
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.to_owned(),
        Error::ResetRequired => "the file chains several streams: save it as one".to_owned(),
        error => damaged(error),
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is damaged ({cause})")
}
