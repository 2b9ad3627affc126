//! Writes down what the channels do, as the mixer's ops.
//!
//! A note's ops are a phrase, and a pattern's phrases on one channel a bar. Each is stored once, however often it
//! comes round, so a tune takes about as much room as its patterns did.

use std::collections::BTreeMap;

use gx::sound::packed::module::{
    Clip, MAX_OPERAND, MAX_PITCH, MAX_VOLUME, MAX_VOLUME_WAIT, Module, OCTAVE, Op,
};

use super::channel::Output;
use super::tune::{Sample, Tune};

/// A phrase of up to this many ops is no longer than a call and a return.
const SHORT_PHRASE: usize = 3;

pub(super) struct Recorder<'a> {
    tune: &'a Tune,
    tracks: Vec<Track>,
    code: Code,
    /// Where the frames of each sample that is played are.
    frames: BTreeMap<usize, u32>,
    /// The number of the clip for each sample and first frame.
    clip_numbers: BTreeMap<(usize, usize), u16>,
    clips: Vec<Clip>,
}

#[derive(Default)]
struct Code {
    words: Vec<u16>,
    routines: BTreeMap<Vec<u16>, u32>,
}

#[derive(Default)]
struct Track {
    /// The calls of its finished bars, for each pass.
    passes: Vec<Vec<Op>>,
    bars: Vec<Op>,
    bar: Vec<Op>,
    phrase: Vec<Op>,
    /// What this phrase, or for the tempo this bar, has set. Each sets its own, so it suits wherever it is called.
    pitch: Option<u16>,
    volume: Option<u16>,
    tempo: Option<u16>,
    is_heard: bool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(tune: &'a Tune, tracks: usize) -> Self {
        let tracks = (0..tracks).map(|_| Track::default()).collect();
        Self {
            tune,
            tracks,
            code: Code::default(),
            frames: BTreeMap::new(),
            clip_numbers: BTreeMap::new(),
            clips: Vec::new(),
        }
    }

    /// Adds one tick of one channel.
    pub(super) fn add(&mut self, channel: usize, output: Output, tempo: u16) -> Result<(), String> {
        let clip = output.start.map(|(sample, start)| self.clip(sample, start)).transpose()?;
        let track = &mut self.tracks[channel];
        if let Some(clip) = clip {
            track.end_phrase(&mut self.code);
            track.phrase.push(Op::Start(clip));
        }
        if track.tempo.replace(tempo) != Some(tempo) {
            track.phrase.push(Op::Tempo(tempo));
        }
        if let Some(hertz) = output.hertz {
            let pitch = MAX_PITCH.min((libm::log2(hertz / 16.0) * f64::from(OCTAVE)).round() as u16);
            if track.pitch.replace(pitch) != Some(pitch) {
                track.phrase.push(Op::Pitch { pitch, wait: 0 });
            }
        }
        let volume = (output.volume * f64::from(MAX_VOLUME)).round() as u16;
        if track.volume.replace(volume) != Some(volume) {
            track.phrase.push(Op::Volume { volume, wait: 0 });
        }
        track.is_heard |= volume > 0;
        match track.phrase.last_mut() {
            Some(Op::Pitch { wait: wait @ 0, .. }) => *wait += 1,
            Some(Op::Volume { wait: wait @ ..MAX_VOLUME_WAIT, .. } | Op::Wait(wait @ ..MAX_OPERAND)) => {
                *wait += 1
            }
            _ => track.phrase.push(Op::Wait(1)),
        }
        Ok(())
    }

    pub(super) fn end_bar(&mut self) {
        for track in &mut self.tracks {
            track.end_phrase(&mut self.code);
            if !track.bar.is_empty() {
                track.bars.push(self.code.routine(&std::mem::take(&mut track.bar)));
            }
            track.tempo = None;
        }
    }

    pub(super) fn end_pass(&mut self) {
        self.end_bar();
        self.tracks.iter_mut().for_each(|track| track.passes.push(std::mem::take(&mut track.bars)));
    }

    /// Packs two passes. A channel that is never heard is dropped, unless all are.
    pub(super) fn pack(mut self, seconds: f64) -> Vec<u16> {
        if self.tracks.iter().any(|track| track.is_heard) {
            self.tracks.retain(|track| track.is_heard);
        } else {
            self.tracks.truncate(1);
        }
        let mut starts = Vec::new();
        for track in &self.tracks {
            starts.push(self.code.words.len() as u32);
            let ops = [&track.passes[0][..], &[Op::Turn], &track.passes[1], &[Op::Again]].concat();
            ops.iter().for_each(|op| op.push(&mut self.code.words));
        }
        Module::pack(
            self.tune.level,
            (seconds * 1000.0).round() as u32,
            &self.clips,
            &starts,
            &self.code.words,
        )
    }

    fn clip(&mut self, number: usize, start: usize) -> Result<u16, String> {
        if let Some(&clip) = self.clip_numbers.get(&(number, start)) {
            return Ok(clip);
        }
        let clip = self.clips.len() as u16;
        if clip > MAX_OPERAND {
            return Err(format!("the tune starts its samples at more places than the limit of {clip}"));
        }
        let sample = &self.tune.samples[number];
        self.clips.push(Clip {
            place: *self.frames.entry(number).or_insert_with(|| self.code.frames(sample)),
            length: sample.frames.len() as u32,
            loop_length: sample.loop_length as u32,
            start: start as u32,
            is_wide: sample.is_wide,
        });
        self.clip_numbers.insert((number, start), clip);
        Ok(clip)
    }
}

impl Track {
    fn end_phrase(&mut self, code: &mut Code) {
        if self.phrase.len() <= SHORT_PHRASE {
            self.bar.append(&mut self.phrase);
        } else {
            self.bar.push(code.routine(&std::mem::take(&mut self.phrase)));
        }
        (self.pitch, self.volume) = (None, None);
    }
}

impl Code {
    /// Stores `ops` unless they are there already, and gives the call that runs them.
    fn routine(&mut self, ops: &[Op]) -> Op {
        let mut words = Vec::new();
        ops.iter().chain([&Op::Return]).for_each(|op| op.push(&mut words));
        Op::Call(*self.routines.entry(words).or_insert_with_key(|words| {
            self.words.extend(words);
            (self.words.len() - words.len()) as u32
        }))
    }

    fn frames(&mut self, sample: &Sample) -> u32 {
        let place = self.words.len() as u32;
        let after = &sample.frames[sample.frames.len() - sample.loop_length.max(1)];
        let frames = sample.frames.iter().chain([after]).map(|&frame| frame as u16);
        if sample.is_wide {
            self.words.extend(frames);
        } else {
            gx::packed::push_bytes(&mut self.words, &Vec::from_iter(frames.map(|frame| (frame >> 8) as u8)));
        }
        place
    }
}
