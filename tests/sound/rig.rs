//! Makes sounds, plays them, and measures what comes out.

use gx::sound::{Audio, Playback, Voice};
use gx::{Context, Setup, Sound};
use gx_assets::Storage;
use gx_host::sound::Mixer;

pub(crate) const RATE: usize = 22_050;

/// Converts a file with this content, or gives the cause of its refusal.
pub(crate) fn convert(name: &str, content: impl AsRef<[u8]>) -> Result<Sound, String> {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join(name);
    std::fs::write(&path, content).unwrap();
    let words = gx_assets::convert(&path, Storage::Compact).map_err(|error| error.cause().to_owned())?;
    assert_eq!(gx_assets::convert(&path, Storage::Fast).as_ref(), Ok(&words));
    Ok(Sound::from_packed(words.leak()))
}

pub(crate) fn song(text: &str) -> Sound {
    convert("test.song", text).unwrap()
}

pub(crate) fn wav_bytes(rate: usize, samples: &[i16]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

pub(crate) fn recording(samples: &[i16]) -> Sound {
    convert("test.wav", wav_bytes(RATE, samples)).unwrap()
}

pub(crate) fn sine(rate: usize, hertz: f64, peak: f64, length: usize) -> Vec<i16> {
    let angle = |index| index as f64 * hertz * std::f64::consts::TAU / rate as f64;
    (0..length).map(|index| (angle(index).sin() * peak).round() as i16).collect()
}

/// A mixer that keeps all it has played.
pub(crate) struct Rig {
    pub(crate) mixer: Mixer,
    pub(crate) heard: Vec<i16>,
    cx: Context,
    rate: usize,
}

impl Rig {
    pub(crate) fn new(rate: usize, voices: usize) -> Self {
        Self { mixer: Mixer::new(rate as u32, voices), heard: vec![0], cx: Context::new(Setup::new(0)), rate }
    }

    pub(crate) fn audio(&mut self) -> &mut Audio {
        self.cx.audio()
    }

    pub(crate) fn play(&mut self, sound: Sound, playback: Playback) -> Voice {
        self.audio().play_with(&sound, playback)
    }

    pub(crate) fn run(&mut self, milliseconds: usize) -> &[i16] {
        let start = self.heard.len();
        self.heard.resize(start + milliseconds * self.rate / 1000, 0);
        self.mixer.take_commands(self.cx.audio());
        self.mixer.fill(&mut self.heard[start..]);
        &self.heard[start..]
    }

    /// The output once every ramp is over.
    pub(crate) fn settled(&mut self) -> i16 {
        *self.run(20).last().unwrap()
    }
}

/// The whole of a sound, played once.
pub(crate) fn render(sound: Sound, rate: usize) -> Vec<i16> {
    let mut rig = Rig::new(rate, 8);
    rig.play(sound, Playback::new());
    rig.run(1);
    while !rig.mixer.is_silent() {
        rig.run(1);
    }
    rig.heard
}

pub(crate) fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

pub(crate) fn largest_step(samples: &[i16]) -> u16 {
    samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap()
}

/// The frequency, from the first and last upward crossings of zero.
pub(crate) fn hertz(samples: &[i16], rate: usize) -> f64 {
    let crossings = Vec::from_iter((1..samples.len()).filter(|&at| samples[at - 1] < 0 && samples[at] >= 0));
    (crossings.len() - 1) as f64 * rate as f64 / (crossings[crossings.len() - 1] - crossings[0]) as f64
}

#[track_caller]
pub(crate) fn assert_near(found: impl Into<f64>, expected: f64, share: f64) {
    let found = found.into();
    assert!(
        (found - expected).abs() <= expected.abs() * share,
        "{found} is not within {share} of {expected}"
    );
}
