//! `--wav`: a run's sound, mixed in step with its ticks and so the same every time.

use gx::sound::Command;
use gx_host::sound::Mixer;
use hound::{SampleFormat, WavSpec};

use super::Tape;
use crate::Error;
use crate::audio::{RATE_HZ, SAMPLES_PER_TICK, new_mixer};

/// The format counts bytes in 32 bits.
const MAX_HOURS: u32 = 13;
const SPEC: WavSpec =
    WavSpec { channels: 1, sample_rate: RATE_HZ, bits_per_sample: 16, sample_format: SampleFormat::Int };
/// A chunk starts with its name and then its size, which leaves these out.
const CHUNK_HEADER_BYTES: usize = 8;

pub(super) struct WavFile {
    pub(super) tape: Tape,
    mixer: Mixer,
    /// It ends with the size of the samples. A stream keeps the sizes that mean "unknown".
    header: Vec<u8>,
    sample_bytes: u32,
}

impl WavFile {
    pub(super) fn new(mut tape: Tape) -> Result<Self, Error> {
        let header = SPEC.into_header_for_infinite_file();
        tape.append(&header)?;
        let mut wav = Self { tape, mixer: new_mixer(), header, sample_bytes: 0 };
        wav.write_sizes().map(|()| wav)
    }

    pub(super) fn add_tick(&mut self, commands: &[Command], loudness: u8) -> Result<(), Error> {
        if self.sample_bytes >= MAX_HOURS * 3600 * RATE_HZ * 2 {
            return Err(Error::writing(
                self.tape.path(),
                format!("a WAV file holds at most {MAX_HOURS} hours"),
            ));
        }
        self.mixer.set_loudness(loudness);
        commands.iter().for_each(|&command| self.mixer.apply(command));
        let mut samples = [0; SAMPLES_PER_TICK];
        self.mixer.fill(&mut samples);
        let bytes = samples.map(i16::to_le_bytes);
        self.tape.append(bytes.as_flattened())?;
        self.sample_bytes += size_of_val(&bytes) as u32;
        self.write_sizes()
    }

    fn write_sizes(&mut self) -> Result<(), Error> {
        let length = self.header.len();
        let riff_bytes = (length - CHUNK_HEADER_BYTES) as u32 + self.sample_bytes;
        self.header[4..CHUNK_HEADER_BYTES].copy_from_slice(&riff_bytes.to_le_bytes());
        self.header[length - 4..].copy_from_slice(&self.sample_bytes.to_le_bytes());
        self.tape.patch(0, &self.header)
    }
}
