//! A tune as a tracker shows it, whichever format it came in.

use super::effect::{Column, Effect};

/// Of a sample, a channel, an envelope and the whole tune.
pub(super) const FULL_VOLUME: i32 = 64;
/// Notes count semitones up from C-0. This one is C-4, which plays a sample at its own rate.
pub(super) const MIDDLE_C: i32 = 48;
/// A finetune is in these parts of a semitone.
pub(super) const FINETUNE_STEPS: i32 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// ProTracker's. If the tune would play on an Amiga, its slides stop where they would there.
    Mod { is_amiga: bool },
    /// FastTracker 2's. Its slides are in pitch, or else in the length of a wave as a MOD's are.
    Xm { is_linear: bool },
    /// Scream Tracker's or Impulse Tracker's, which have a [player](super::impulse) of their own.
    Impulse,
}

pub(super) struct Tune {
    pub(super) format: Format,
    pub(super) channels: usize,
    /// The gain of a channel at full volume, out of 32,768, with which OpenMPT plays such a tune in mono.
    pub(super) level: u16,
    pub(super) pace: Pace,
    /// The pattern at each position, of which there is at least one.
    pub(super) order: Vec<usize>,
    /// The position that follows the last.
    pub(super) restart: usize,
    /// Rows of a cell for each channel. None is empty.
    pub(super) patterns: Vec<Vec<Vec<Cell>>>,
    pub(super) instruments: Vec<Instrument>,
    pub(super) samples: Vec<Sample>,
}

impl Tune {
    pub(super) fn is_xm(&self) -> bool {
        matches!(self.format, Format::Xm { .. })
    }

    pub(super) fn rows(&self, position: usize) -> usize {
        self.patterns[self.order[position]].len()
    }

    pub(super) fn row(&self, place: Place) -> &[Cell] {
        &self.patterns[self.order[place.position]][place.row]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) position: usize,
    pub(super) row: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// Ticks in a row.
    pub(super) speed: u32,
    /// What trackers call BPM.
    pub(super) tempo: u16,
}

impl Pace {
    pub(super) fn tick_seconds(self) -> f64 {
        2.5 / f64::from(self.tempo)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Note {
    #[default]
    None,
    Play(u8),
    Release,
    /// Only an S3M or an IT has this, and only an IT the next.
    Cut,
    Fade,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub(super) note: Note,
    pub(super) instrument: Option<u8>,
    pub(super) column: Column,
    pub(super) effect: Effect,
}

#[derive(Default)]
pub(super) struct Instrument {
    /// Which of the tune's samples each note plays.
    pub(super) samples: Vec<Option<usize>>,
    pub(super) envelope: Option<Envelope>,
    /// What a released note loses each tick, out of 32,768.
    pub(super) fade: i32,
    pub(super) vibrato: AutoVibrato,
}

/// Volumes over a note's ticks.
pub(super) struct Envelope {
    /// Each a tick and a volume. There is at least one.
    pub(super) points: Vec<(u32, i32)>,
    /// The tick at which it waits until the note is released.
    pub(super) sustain: Option<u32>,
    /// The tick that it goes back to, and the tick at which it does.
    pub(super) repeat: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shape {
    #[default]
    Sine,
    Square,
    RampDown,
    RampUp,
}

/// The vibrato that an instrument gives all its notes.
#[derive(Clone, Copy, Default)]
pub(super) struct AutoVibrato {
    pub(super) shape: Shape,
    /// In 256ths of a cycle a tick.
    pub(super) rate: u8,
    pub(super) depth: u8,
    /// The ticks that it takes to reach its depth.
    pub(super) sweep: u8,
}

pub(super) struct Sample {
    /// Up to the end of the loop, which is written out forwards and backwards if it is played so.
    pub(super) frames: Vec<i16>,
    /// Whether the frames need more than their top 8 bits.
    pub(super) is_wide: bool,
    /// How many frames at the end are played over and over.
    pub(super) loop_length: usize,
    pub(super) volume: i32,
    /// Semitones added to each note.
    pub(super) transpose: i32,
    pub(super) finetune: i32,
}
