//! What an S3M or an IT has besides its patterns and its samples' frames.

use super::super::tune::Tune;

/// Of the whole tune, and of an instrument.
pub(super) const FULL_GLOBAL: i32 = 128;
/// The note that plays a sample at its own rate.
pub(super) const MIDDLE_C: i32 = 60;
/// A period, in which an S3M slides, times its frames a second.
const PERIOD_HZ: f64 = 1712.0 * 8363.0;
/// A linear slide's steps in an octave.
pub(super) const OCTAVE: f64 = 768.0;

pub(super) struct Song {
    pub(super) tune: Tune,
    pub(super) is_s3m: bool,
    pub(super) is_linear: bool,
    /// Vibrato and tremor as in Scream Tracker.
    pub(super) has_old_effects: bool,
    /// Whether G remembers its value together with E and F.
    pub(super) shares_slides: bool,
    /// Whether a volume slide acts on a row's first tick too.
    pub(super) has_fast_slides: bool,
    pub(super) volume: i32,
    /// `None` for a channel that is muted.
    pub(super) channel_volumes: Vec<Option<i32>>,
    /// Without instruments of its own, a file gets a plain one for each sample.
    pub(super) instruments: Vec<Instrument>,
    pub(super) samples: Vec<Settings>,
}

impl Song {
    /// Raises a pitch by the steps of an extra fine slide.
    pub(super) fn slide(&self, hertz: f64, steps: f64) -> f64 {
        match self.is_linear {
            true => (hertz * libm::exp2(steps / OCTAVE)).clamp(1.0, PERIOD_HZ),
            false => PERIOD_HZ / (PERIOD_HZ / hertz - steps).max(if self.is_s3m { 64.0 } else { 1.0 }),
        }
    }
}

/// What becomes of a note when another takes its place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Cut,
    Continue,
    Release,
    Fade,
}

/// Which earlier notes of an instrument a new one ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Duplicate {
    #[default]
    None,
    Note,
    Sample,
    Instrument,
}

#[derive(Default)]
pub(super) struct Instrument {
    /// For each key, the note and the sample that it plays.
    pub(super) keys: Vec<Option<(u8, usize)>>,
    pub(super) volume: i32,
    /// What a fading note loses each tick, out of 1,024.
    pub(super) fade: i32,
    pub(super) ending: Ending,
    pub(super) duplicate: (Duplicate, Ending),
    /// From 0 to 64.
    pub(super) loudness: Option<Envelope>,
    /// In half semitones.
    pub(super) pitch: Option<Envelope>,
}

pub(super) struct Envelope {
    /// Each a tick and a value. There is at least one.
    pub(super) points: Vec<(u32, f64)>,
    /// Each is a first and a last tick. The second lasts until the note is released.
    pub(super) repeat: Option<(u32, u32)>,
    pub(super) sustain: Option<(u32, u32)>,
    /// Whether a new note goes on from where the last had got to.
    pub(super) carries: bool,
}

impl Envelope {
    /// Gives the value at `tick`, and moves that on.
    pub(super) fn follow(&self, tick: &mut u32, is_held: bool) -> f64 {
        if let Some((first, _)) =
            self.sustain.filter(|_| is_held).or(self.repeat).filter(|&(_, last)| *tick > last)
        {
            *tick = first;
        }
        let now = std::mem::replace(tick, *tick + 1);
        match self.points.windows(2).find(|pair| (pair[0].0..pair[1].0).contains(&now)) {
            Some(&[(from, before), (to, after)]) => {
                before + (after - before) * f64::from(now - from) / f64::from(to - from)
            }
            _ => self.points[if now < self.points[0].0 { 0 } else { self.points.len() - 1 }].1,
        }
    }

    pub(super) fn has_ended(&self, tick: u32, is_held: bool) -> bool {
        self.sustain.filter(|_| is_held).or(self.repeat).is_none()
            && tick > self.points[self.points.len() - 1].0
    }
}

/// How one of the file's samples is played.
#[derive(Default)]
pub(super) struct Settings {
    /// Which of the tune's samples has its frames with its usual loop.
    pub(super) frames: usize,
    /// Which has them with its sustain loop, and where that ends going forwards.
    pub(super) sustain: Option<(usize, usize)>,
    pub(super) hertz: f64,
    pub(super) volume: i32,
    /// From 0 to 64. No effect changes it.
    pub(super) gain: i32,
    /// Speed, depth, how quickly it reaches that, and shape.
    pub(super) vibrato: [u8; 4],
}
