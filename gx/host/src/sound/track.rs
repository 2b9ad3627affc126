//! Steps through one track of a song, shaping each note's loudness and pitch.

use gx::sound::packed::{Instrument, Note};

use super::oscillator::{Oscillator, sine};
use super::{Block, FULL, FULL_BITS, Timing};

/// A sharper attack or release would click.
const SHORTEST_EDGE_MS: u16 = 2;
/// Times are in 1/65,536 ms.
const TIME_BITS: u32 = 16;
/// A [`Span`] works in 1/16 ms.
const SPAN_BITS: u32 = 4;

/// A stretch of time, with the division done once.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    length: u32,
    reciprocal: u32,
}

impl Span {
    fn new(milliseconds: u16) -> Self {
        let length = u32::from(milliseconds) << SPAN_BITS;
        Self { length, reciprocal: (1u32 << (2 * FULL_BITS)).checked_div(length).unwrap_or(0) }
    }

    /// How much of it has gone by at `time`, from 0 to [`FULL`].
    fn progress(self, time: u32) -> i32 {
        let time = time >> (TIME_BITS - SPAN_BITS);
        if time >= self.length { FULL } else { ((time * self.reciprocal) >> FULL_BITS) as i32 }
    }
}

/// The note that is sounding. The default is a rest.
#[derive(Debug, Default)]
struct Shape {
    whole: Span,
    attack: Span,
    decay: Span,
    release: Span,
    level: u16,
    sustain: u16,
    from_pitch: u16,
    to_pitch: u16,
    vibrato_depth: u16,
    vibrato_rate: u16,
}

impl Shape {
    fn new(note: Note, instrument: Instrument) -> Self {
        Self {
            whole: Span::new(note.length_ms),
            attack: Span::new(instrument.attack_ms.max(SHORTEST_EDGE_MS)),
            decay: Span::new(instrument.decay_ms),
            release: Span::new(instrument.release_ms.min(note.length_ms).max(SHORTEST_EDGE_MS)),
            level: instrument.level,
            sustain: instrument.sustain,
            from_pitch: note.from_pitch,
            to_pitch: note.to_pitch,
            vibrato_depth: instrument.vibrato_depth,
            vibrato_rate: instrument.vibrato_rate,
        }
    }

    fn envelope(&self, elapsed: u32, remaining: u32) -> i32 {
        let since_attack = elapsed.saturating_sub(self.attack.length << (TIME_BITS - SPAN_BITS));
        let decayed = FULL - scale(FULL - i32::from(self.sustain), self.decay.progress(since_attack));
        let edges = scale(self.attack.progress(elapsed), self.release.progress(remaining));
        scale(scale(self.level.into(), decayed), edges)
    }

    fn pitch(&self, elapsed: u32) -> u16 {
        let (from, to) = (i32::from(self.from_pitch), i32::from(self.to_pitch));
        let mut pitch = from + scale(to - from, self.whole.progress(elapsed));
        if self.vibrato_depth != 0 {
            let phase = (elapsed >> 8).wrapping_mul(self.vibrato_rate.into()) << 8;
            pitch += scale(self.vibrato_depth.into(), sine(phase));
        }
        pitch as u16
    }
}

#[derive(Debug)]
pub(super) struct Track {
    notes: &'static [[u16; 4]],
    instruments: &'static [[u16; 8]],
    next: u16,
    is_looping: bool,
    /// Since the note began. What overshoots a note is carried into the next, so tracks never drift apart.
    elapsed: u32,
    length: u32,
    shape: Shape,
    oscillator: Oscillator,
}

impl Track {
    pub(super) fn new(
        notes: &'static [[u16; 4]],
        instruments: &'static [[u16; 8]],
        is_looping: bool,
    ) -> Self {
        let (shape, oscillator) = (Shape::default(), Oscillator::new());
        Self { notes, instruments, next: 0, is_looping, elapsed: 0, length: 0, shape, oscillator }
    }

    pub(super) fn is_finished(&self) -> bool {
        !self.is_looping && self.elapsed >= self.length && usize::from(self.next) == self.notes.len()
    }

    /// Moves on by a block, and gives the envelope at its end. That is 0 in a note's last block.
    pub(super) fn advance(&mut self, timing: &Timing) -> i32 {
        if self.elapsed >= self.length {
            self.elapsed -= self.length;
            self.start_next_note();
        }
        self.elapsed += timing.block_time;
        if self.shape.level == 0 {
            return 0;
        }
        self.oscillator.set_pitch(self.shape.pitch(self.elapsed), timing);
        self.shape.envelope(self.elapsed, self.length.saturating_sub(self.elapsed))
    }

    pub(super) fn render(&mut self, block: &mut Block) {
        self.oscillator.render(block);
    }

    #[inline(never)]
    fn start_next_note(&mut self) {
        if usize::from(self.next) == self.notes.len() {
            self.next = 0;
        }
        let note = Note::unpack(self.notes[usize::from(self.next)]);
        self.next += 1;
        self.length = u32::from(note.length_ms) << TIME_BITS;
        self.shape = match self.instruments.get(usize::from(note.instrument)) {
            Some(&words) => {
                let instrument = Instrument::unpack(words);
                self.oscillator.set_wave(instrument.wave);
                Shape::new(note, instrument)
            }
            None => Shape::default(),
        };
    }
}

fn scale(value: i32, gain: i32) -> i32 {
    (value * gain) >> FULL_BITS
}
