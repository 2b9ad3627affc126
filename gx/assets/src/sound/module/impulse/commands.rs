//! What the effects and the volume column of an S3M or an IT do to a channel.

use super::super::tune::FULL_VOLUME;
use super::channel::{Channel, Stage};
use super::read::FILTERS;
use super::song::{Ending, FULL_GLOBAL, Song};
use super::voice::wave;

/// The steps of an extra fine slide that make one of any other.
const STEP: f64 = 4.0;
/// The speeds of the volume column's portamento.
const COLUMN_GLIDES: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];

/// What effects last held, and how far those that count have got.
#[derive(Default)]
pub(super) struct Memory {
    /// By letter.
    values: [u8; 28],
    column_slide: u8,
    high_offset: u8,
    vibrato: Wobble,
    tremolo: Wobble,
    tremor_ticks: u8,
    since_retrigger: u8,
}

impl Memory {
    /// `value`, or in place of 0 the last that was not.
    pub(super) fn recall(&mut self, letter: char, value: u8, song: &Song) -> u8 {
        let kept_with = match letter {
            'K' | 'L' => 'D',
            'F' => 'E',
            'G' if song.shares_slides => 'E',
            'D' | 'E' | 'G' | 'I' | 'J' | 'N' | 'O' | 'Q' | 'S' | 'W' => letter,
            _ => return value,
        };
        let last = &mut self.values[kept_with as usize - '@' as usize];
        *last = if value == 0 { *last } else { value };
        *last
    }

    pub(super) fn offset(&self, value: u8) -> usize {
        usize::from(self.high_offset) << 16 | usize::from(value) << 8
    }

    /// For a new note.
    pub(super) fn restart(&mut self, song: &Song) {
        (self.vibrato.phase, self.since_retrigger) = (0, 0);
        if song.is_s3m {
            self.tremolo.phase = 0;
        }
    }
}

#[derive(Default)]
struct Wobble {
    phase: u8,
    speed: u8,
    /// In quarters.
    depth: u8,
    shape: u8,
}

impl Wobble {
    /// A digit of 0 leaves its part as it is.
    fn set(&mut self, value: u8, quarters: u8) {
        self.speed = if value >> 4 == 0 { self.speed } else { value >> 4 };
        self.depth = if value & 15 == 0 { self.depth } else { (value & 15) * quarters };
    }

    /// Its swing on this tick, up to its depth. With old effects it stands still on a row's first. An IT's
    /// vibrato `moves_first`, and is then read.
    fn step(&mut self, is_first: bool, moves_first: bool, song: &Song) -> f64 {
        let before = self.phase;
        if !(is_first && song.has_old_effects) {
            self.phase = before.wrapping_add(4 * self.speed);
        }
        let swing = match (song.is_s3m, self.shape & 3) {
            (true, 1) => -f64::from(before as i8) / 128.0,
            (true, 2) => 2.0 * wave(2, before) - 1.0,
            (true, shape) => wave(shape, before),
            (false, shape) => wave(shape, if moves_first { self.phase } else { before }),
        };
        swing * f64::from(self.depth)
    }
}

/// What a volume slide adds on this tick. An F in one digit makes the other a step on the first tick alone.
fn slide_change(value: u8, is_first: bool, song: &Song) -> i32 {
    let (up, down) = (i32::from(value >> 4), i32::from(value & 15));
    match (up, down) {
        (0, _) | (_, 0) if is_first && !song.has_fast_slides && up + down < 15 => 0,
        (0, _) | (_, 0) => up - down,
        (_, 15) => up * i32::from(is_first),
        (15, _) => -down * i32::from(is_first),
        _ if song.is_s3m && !is_first => -down,
        _ => 0,
    }
}

impl<'a> Channel<'a> {
    pub(super) fn obey_column(&mut self, column: u8, is_first: bool) {
        match column {
            0..=64 if is_first => self.volume = column.into(),
            65..=104 => {
                let (kind, amount) = ((column - 65) / 10, (column - 65) % 10);
                self.memory.column_slide = if amount == 0 { self.memory.column_slide } else { amount };
                // Fine up, fine down, up and down.
                if (kind < 2) == is_first {
                    self.add_volume(i32::from(self.memory.column_slide) * if kind % 2 == 0 { 1 } else { -1 });
                }
            }
            105..=124 => {
                let value = self.memory.recall('E', 4 * ((column - 105) % 10), self.song);
                self.slide_pitch(value, column >= 115, is_first);
            }
            193..=202 => self.glide(COLUMN_GLIDES[usize::from(column - 193)], is_first),
            203..=212 => self.vibrate(column - 203, 4, is_first),
            // Nothing, or panning.
            _ => {}
        }
    }

    pub(super) fn obey(
        &mut self,
        letter: char,
        value: u8,
        tick: u32,
        has_note: bool,
        stage: &mut Stage<'a, '_>,
    ) {
        let (song, is_first) = (self.song, tick == 0);
        let (high, low, change) = (value >> 4, value & 15, slide_change(value, is_first, song));
        match letter {
            'E' | 'F' => self.slide_pitch(value, letter == 'F', is_first),
            'G' => self.glide(value, is_first),
            'H' => self.vibrate(value, 4, is_first),
            'U' => self.vibrate(value, 1, is_first),
            'K' => self.vibrate(0, 4, is_first),
            'L' => self.glide(0, is_first),
            'I' => {
                let [on, off] =
                    [high, low].map(|ticks| if song.has_old_effects { ticks + 1 } else { ticks.max(1) });
                let count = self.memory.tremor_ticks % (on + off);
                self.memory.tremor_ticks = count + 1;
                self.swell = if count < on { 0.0 } else { -f64::from(FULL_VOLUME) };
            }
            'J' => self.bend *= libm::exp2(f64::from([0, high, low][tick as usize % 3]) / 12.0),
            'M' if i32::from(value) <= FULL_VOLUME => self.channel_volume = value.into(),
            'N' => self.channel_volume = (self.channel_volume + change).clamp(0, FULL_VOLUME),
            'Q' => self.retrigger(high, low, is_first && has_note, stage),
            'R' => {
                self.memory.tremolo.set(value, 4);
                self.swell = self.memory.tremolo.step(is_first, false, song) / 2.0;
            }
            'S' => self.obey_special(high, low, tick, stage),
            'V' => {
                let volume = i32::from(value) << i32::from(song.is_s3m);
                stage.volume = if volume <= FULL_GLOBAL { volume } else { stage.volume };
            }
            'W' => stage.volume = (stage.volume + (change << i32::from(song.is_s3m))).clamp(0, FULL_GLOBAL),
            'Z' if !song.is_s3m => stage.notes.warn(FILTERS),
            _ => {}
        }
        if matches!(letter, 'D' | 'K' | 'L') {
            self.add_volume(change);
        }
    }

    fn obey_special(&mut self, kind: u8, value: u8, tick: u32, stage: &mut Stage<'a, '_>) {
        let is_s3m = self.song.is_s3m;
        match (kind, value) {
            (0x1, 1..) => stage.notes.warn("the effect S1x (glissando) is left out"),
            (0x2, _) if is_s3m => stage.notes.warn("the effect S2x (finetune) is left out"),
            (0x3, _) => self.memory.vibrato.shape = value,
            (0x4, _) => self.memory.tremolo.shape = value,
            (0xA, _) if !is_s3m => self.memory.high_offset = value,
            (0xC, 1..) if is_s3m && tick == u32::from(value) => self.volume = 0,
            (0xC, _) if !is_s3m && tick == u32::from(value.max(1)) => {
                stage.front(self.number).into_iter().for_each(|voice| voice.end(Ending::Cut));
            }
            (0x7, _) if tick == 0 => {
                for voice in stage.voices_of(self.number) {
                    match (value, voice.is_in_front) {
                        (0..=2, false) => {
                            voice.end([Ending::Cut, Ending::Release, Ending::Fade][usize::from(value)])
                        }
                        (3..=6, true) => {
                            voice.ending = [Ending::Cut, Ending::Continue, Ending::Release, Ending::Fade]
                                [usize::from(value - 3)]
                        }
                        (7 | 8, true) => voice.are_envelopes_on[0] = value == 8,
                        (0xB | 0xC, true) => voice.are_envelopes_on[1] = value == 0xC,
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn add_volume(&mut self, change: i32) {
        self.volume = (self.volume + change).clamp(0, FULL_VOLUME);
    }

    /// From F0 it is a step on the first tick alone, and from E0 a quarter of one.
    fn slide_pitch(&mut self, value: u8, is_up: bool, is_first: bool) {
        let steps = match (value >> 4, is_first) {
            (0xF, true) => STEP * f64::from(value & 15),
            (0xE, true) => f64::from(value & 15),
            (..0xE, false) => STEP * f64::from(value),
            _ => return,
        };
        self.hertz = self.song.slide(self.hertz, if is_up { steps } else { -steps });
    }

    fn glide(&mut self, value: u8, is_first: bool) {
        let steps = STEP * f64::from(self.memory.recall('G', value, self.song));
        if let Some(target) = self.target.filter(|_| !is_first) {
            self.hertz =
                target.max(self.song.slide(self.hertz, -steps)).min(self.song.slide(self.hertz, steps));
        }
    }

    fn vibrate(&mut self, value: u8, quarters: u8, is_first: bool) {
        self.memory.vibrato.set(value, quarters);
        let steps = self.memory.vibrato.step(is_first, true, self.song)
            * if self.song.has_old_effects { -2.0 } else { 1.0 };
        self.bend *= self.song.slide(self.hertz, steps) / self.hertz;
    }

    fn retrigger(&mut self, change: u8, ticks: u8, was_struck: bool, stage: &mut Stage<'a, '_>) {
        self.memory.since_retrigger += u8::from(!was_struck);
        if self.memory.since_retrigger < ticks.max(1) {
            return;
        }
        self.memory.since_retrigger = 0;
        self.add_volume(match change {
            1..=5 => -(1 << (change - 1)),
            6 => self.volume * 10 / 16 - self.volume,
            7 => self.volume / 2 - self.volume,
            9..=13 => 1 << (change - 9),
            14 => self.volume / 2,
            15 => self.volume,
            _ => 0,
        });
        match stage.front(self.number) {
            Some(voice) => voice.seek(0, self.song),
            None if self.song.is_s3m => self.play(0, stage),
            None => {}
        }
    }
}
