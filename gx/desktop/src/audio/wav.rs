//! `--wav`: a run's sound, mixed in step with its ticks and so the same every time.

use std::fs::File;
use std::io::{self, BufWriter};

use gx::sound::Command;
use gx_host::sound::Mixer;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{RATE_HZ, SAMPLES_PER_TICK, new_mixer};

/// The format counts bytes in 32 bits.
const MAX_HOURS: u32 = 13;

pub(crate) struct WavFile {
    mixer: Mixer,
    writer: WavWriter<BufWriter<File>>,
}

impl WavFile {
    pub(crate) fn new(file: File) -> hound::Result<Self> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: RATE_HZ,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(Self { mixer: new_mixer(), writer: WavWriter::new(BufWriter::new(file), spec)? })
    }

    pub(crate) fn add_tick(&mut self, commands: &[Command], loudness: u8) -> hound::Result<()> {
        if self.writer.len() >= MAX_HOURS * 3600 * RATE_HZ {
            return Err(io::Error::other(format!("a WAV file holds at most {MAX_HOURS} hours")).into());
        }
        self.mixer.set_loudness(loudness);
        commands.iter().for_each(|&command| self.mixer.apply(command));
        let mut samples = [0; SAMPLES_PER_TICK];
        self.mixer.fill(&mut samples);
        let mut writer = self.writer.get_i16_writer(SAMPLES_PER_TICK as u32);
        samples.into_iter().for_each(|sample| writer.write_sample(sample));
        writer.flush()
    }

    pub(crate) fn finish(self) -> hound::Result<()> {
        self.writer.finalize()
    }
}
