//! Periods, in which trackers slide. A smaller one is a higher pitch.
//!
//! A period is a quarter of one of the Amiga's, or in a linear XM a 64th of a semitone.

use std::f64::consts::TAU;

use super::tune::{FINETUNE_STEPS, Format, MIDDLE_C};

/// A linear period of 0 is this note.
const TOP_NOTE: i32 = 120;
const LINEAR_SEMITONE: f64 = 64.0;
const MIDDLE_PERIOD: f64 = 1712.0;
/// The frames a second of [`MIDDLE_C`], in an XM and on a PAL Amiga.
const XM_HZ: f64 = 8363.0;
const AMIGA_HZ: f64 = 3_546_895.0 / 428.0;
/// ProTracker's three octaves, from the one below middle C. They are a little out of tune.
const AMIGA_PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320, 302, 285, 269,
    254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];
/// The two octaves that other trackers have above those.
const HIGH_PERIODS: [u16; 24] =
    [107, 101, 95, 90, 85, 80, 75, 71, 67, 63, 60, 56, 53, 50, 47, 45, 42, 40, 37, 35, 33, 31, 30, 28];

/// The note of a MOD's period, if it is in the highest octave.
pub(super) fn top_note(period: u16) -> Option<u8> {
    let index = (0..HIGH_PERIODS.len()).min_by_key(|&index| HIGH_PERIODS[index].abs_diff(period))?;
    (period > 0 && index >= 12).then_some(MIDDLE_C as u8 + 24 + index as u8)
}

impl Format {
    pub(super) fn period(self, note: i32, finetune: i32) -> f64 {
        let tuning = f64::from(finetune) / f64::from(FINETUNE_STEPS);
        let listed = usize::try_from(note - (MIDDLE_C - 12)).ok().and_then(|index| {
            AMIGA_PERIODS.iter().chain(HIGH_PERIODS.iter().filter(|_| finetune == 0)).nth(index)
        });
        match (self, listed) {
            (Self::Xm { is_linear: true }, _) => (f64::from(TOP_NOTE - note) - tuning) * LINEAR_SEMITONE,
            (Self::Mod { .. }, Some(&period)) => 4.0 * self.raise(period.into(), tuning).round(),
            _ => self.raise(MIDDLE_PERIOD, f64::from(note - MIDDLE_C) + tuning),
        }
    }

    pub(super) fn raise(self, period: f64, semitones: f64) -> f64 {
        match self {
            Self::Xm { is_linear: true } => period - semitones * LINEAR_SEMITONE,
            _ => period * libm::exp2(-semitones / 12.0),
        }
    }

    /// The period of the nearest note, or half way between two the lower.
    pub(super) fn snap(self, period: f64, finetune: i32) -> f64 {
        let semitones = 12.0 * libm::log2(self.hertz(period) / self.hertz(self.period(MIDDLE_C, finetune)));
        self.period(MIDDLE_C + (semitones - 0.001).round() as i32, finetune)
    }

    /// Where a slide stops.
    pub(super) fn limit(self, period: f64) -> f64 {
        match self {
            Self::Mod { is_amiga: true } => period.clamp(4.0 * 113.0, 4.0 * 856.0),
            _ => period.clamp(1.0, 31_999.0),
        }
    }

    /// Frames a second.
    pub(super) fn hertz(self, period: f64) -> f64 {
        match self {
            Self::Xm { is_linear: true } => {
                XM_HZ * libm::exp2((f64::from(TOP_NOTE - MIDDLE_C) - period / LINEAR_SEMITONE) / 12.0)
            }
            Self::Xm { .. } | Self::Impulse => XM_HZ * MIDDLE_PERIOD / period.max(1.0),
            Self::Mod { .. } => AMIGA_HZ * MIDDLE_PERIOD / period.max(1.0),
        }
    }
}

/// A vibrato or a tremolo.
#[derive(Default)]
pub(super) struct Wobble {
    /// A cycle is 64.
    phase: u8,
    rate: u8,
    depth: u8,
    /// Sine, ramp, square and square, plus 4 if a new note does not restart it.
    pub(super) shape: u8,
}

impl Wobble {
    /// 0 leaves either as it is.
    pub(super) fn set(&mut self, rate: u8, depth: u8) {
        self.rate = if rate == 0 { self.rate } else { rate };
        self.depth = if depth == 0 { self.depth } else { depth };
    }

    pub(super) fn restart(&mut self) {
        if self.shape & 4 == 0 {
            self.phase = 0;
        }
    }

    /// Its value now, which reaches twice its depth either way.
    pub(super) fn value(&self) -> f64 {
        let swing = match self.shape & 3 {
            0 => libm::sin(f64::from(self.phase) * TAU / 64.0),
            1 => f64::from((self.phase * 4) as i8) / 128.0,
            _ if self.phase < 32 => 1.0,
            _ => -1.0,
        };
        swing * f64::from(self.depth) * 255.0 / 128.0
    }

    /// Gives its value, and moves on by a tick.
    pub(super) fn step(&mut self) -> f64 {
        let value = self.value();
        self.phase = (self.phase + self.rate) % 64;
        value
    }
}
