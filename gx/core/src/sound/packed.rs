//! The form in which the converter hands a sound to the mixer. Like [`crate::packed`], it is not public API.

#![allow(missing_docs)]

pub mod module;

use alloc::vec::Vec;

use self::module::Module;

/// The most tracks in a song.
pub const MAX_TRACKS: usize = 8;
/// The highest sample rate that a recording is stored at.
pub const MAX_RATE_HZ: u32 = 22_050;
/// A pitch is `log2(hertz)` in these units.
pub const OCTAVE: i32 = 4096;
/// The longest note, whose length in 1/65,536 ms still fits an `i32`.
pub const MAX_NOTE_MS: u16 = 30_000;
/// The samples in a compressed block.
pub const BLOCK_SAMPLES: usize = 32;
/// A compressed block is a word holding `scale << 2 | predictor`, then a signed 4-bit correction for each sample,
/// lowest bits first. A sample is its prediction plus its correction times the scale.
pub const BLOCK_WORDS: usize = 1 + BLOCK_SAMPLES / 4;
/// The weights, in 64ths, of the last sample and the one before it.
pub const PREDICTORS: [[i32; 2]; 4] = [[0, 0], [60, 0], [104, -48], [122, -60]];

const SONG: u16 = 0;
const PLAIN: u16 = 1;
const COMPRESSED: u16 = 2;
const MODULE: u16 = 3;

/// Guesses the next sample from the last two, newest first.
#[inline(always)]
pub const fn predict(weights: [i32; 2], history: [i32; 2]) -> i32 {
    (weights[0] * history[0] + weights[1] * history[1]) >> 6
}

/// The shape of a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wave {
    /// High for this percentage of each cycle, up to 50.
    Pulse(u8),
    Triangle,
    Saw,
    Sine,
    Noise,
}

/// How notes sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instrument {
    pub wave: Wave,
    /// The peak, out of 32,768.
    pub level: u16,
    pub attack_ms: u16,
    pub decay_ms: u16,
    /// The share of the peak that is held, out of 32,768.
    pub sustain: u16,
    pub release_ms: u16,
    /// In units of pitch.
    pub vibrato_depth: u16,
    /// In 1/65,536 of a cycle a millisecond.
    pub vibrato_rate: u16,
}

impl Instrument {
    pub fn pack(self) -> [u16; 8] {
        let wave = match self.wave {
            Wave::Triangle => 0,
            Wave::Saw => 1,
            Wave::Sine => 2,
            Wave::Noise => 3,
            Wave::Pulse(width) => u16::from(width) << 8,
        };
        let Self { level, attack_ms, decay_ms, sustain, release_ms, vibrato_depth, vibrato_rate, .. } = self;
        [wave, level, attack_ms, decay_ms, sustain, release_ms, vibrato_depth, vibrato_rate]
    }

    pub fn unpack(words: [u16; 8]) -> Self {
        let [wave, level, attack_ms, decay_ms, sustain, release_ms, vibrato_depth, vibrato_rate] = words;
        let wave = match wave {
            0 => Wave::Triangle,
            1 => Wave::Saw,
            2 => Wave::Sine,
            3 => Wave::Noise,
            pulse => Wave::Pulse((pulse >> 8) as u8),
        };
        Self { wave, level, attack_ms, decay_ms, sustain, release_ms, vibrato_depth, vibrato_rate }
    }
}

/// A note, or a rest if its instrument is [`REST`](Self::REST).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub length_ms: u16,
    pub instrument: u16,
    pub from_pitch: u16,
    pub to_pitch: u16,
}

impl Note {
    /// An index past every song's instruments.
    pub const REST: u16 = u16::MAX;

    pub fn pack(self) -> [u16; 4] {
        [self.length_ms, self.instrument, self.from_pitch, self.to_pitch]
    }

    pub fn unpack([length_ms, instrument, from_pitch, to_pitch]: [u16; 4]) -> Self {
        Self { length_ms, instrument, from_pitch, to_pitch }
    }
}

/// Tracks of equal length, none of them empty.
#[derive(Clone, Copy, Debug)]
pub struct Song<'a> {
    pub instruments: &'a [[u16; 8]],
    note_counts: &'a [u16],
    notes: &'a [[u16; 4]],
}

impl<'a> Song<'a> {
    pub fn pack(instruments: &[Instrument], tracks: &[Vec<Note>]) -> Vec<u16> {
        let mut words = Vec::from([SONG, instruments.len() as u16, tracks.len() as u16]);
        words.extend(instruments.iter().flat_map(|instrument| instrument.pack()));
        words.extend(tracks.iter().map(|track| track.len() as u16));
        words.extend(tracks.iter().flatten().flat_map(|note| note.pack()));
        words
    }

    pub fn tracks(self) -> impl ExactSizeIterator<Item = &'a [[u16; 4]]> {
        let mut rest = self.notes;
        self.note_counts.iter().map(move |&count| {
            let track;
            (track, rest) = rest.split_at(count.into());
            track
        })
    }
}

/// One channel of samples.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    pub rate_hz: u16,
    /// How many samples there are, at least 1.
    pub length: u32,
    /// Whether going from the last sample to the first would click.
    pub has_seam: bool,
    /// Whether `data` is two samples of history and then blocks, rather than samples.
    pub is_compressed: bool,
    pub data: &'a [u16],
}

impl Recording<'_> {
    pub fn pack(self) -> Vec<u16> {
        let kind = if self.is_compressed { COMPRESSED } else { PLAIN };
        let header =
            [kind, self.rate_hz, self.length as u16, (self.length >> 16) as u16, self.has_seam.into()];
        [&header, self.data].concat()
    }
}

/// What a sound holds.
#[derive(Clone, Copy, Debug)]
pub enum Content<'a> {
    Song(Song<'a>),
    Recording(Recording<'a>),
    Module(Module<'a>),
}

/// Reads what [`Song::pack`], [`Recording::pack`] or [`Module::pack`] wrote. `None` for an empty sound.
pub fn read(words: &[u16]) -> Option<Content<'_>> {
    match *words {
        [SONG, instruments, tracks, ref rest @ ..] => {
            let (instruments, rest) = rest.split_at(usize::from(instruments) * 8);
            let (note_counts, notes) = rest.split_at(tracks.into());
            let (instruments, notes) = (instruments.as_chunks().0, notes.as_chunks().0);
            Some(Content::Song(Song { instruments, note_counts, notes }))
        }
        [MODULE, ..] => Some(Content::Module(Module(words))),
        [kind, rate_hz, low, high, has_seam, ref data @ ..] => Some(Content::Recording(Recording {
            rate_hz,
            length: u32::from(high) << 16 | u32::from(low),
            has_seam: has_seam != 0,
            is_compressed: kind == COMPRESSED,
            data,
        })),
        _ => None,
    }
}
