//! Plays a parsed `.song` through, writing out its repeats and phrases as plain notes.

use std::collections::BTreeMap;

use gx::sound::packed::{Instrument, MAX_NOTE_MS, Note, OCTAVE, Song, Wave};

use super::score::{Action, Item, MAX_DEPTH, Score, Setting, at_line, too_deep};
use super::words::{Length, quote};

const MAX_NOTES: usize = 20_000;
/// Bounds the work on repeats that hold no notes.
const MAX_ITEMS: usize = 50 * MAX_NOTES;
const MIN_NOTE_MS: f64 = 5.0;
const LOWEST_HZ: f64 = 16.0;
const HIGHEST_HZ: f64 = 10_000.0;
const FULL_SCALE: f64 = 32_768.0;
/// The peak of a track at volume 100.
const TRACK_LEVEL: f64 = FULL_SCALE / 4.0;

/// The settings in force.
#[derive(Clone, Copy)]
struct Style {
    instrument: Instrument,
    tempo: f64,
    steps: f64,
    length: Length,
    transpose: f64,
    /// What the phrases being played add to `transpose`.
    phrase_semitones: f64,
}

impl Style {
    const DEFAULT: Self = Self {
        instrument: Instrument {
            wave: Wave::Pulse(50),
            level: TRACK_LEVEL as u16,
            attack_ms: 0,
            decay_ms: 0,
            sustain: FULL_SCALE as u16,
            release_ms: 10,
            vibrato_depth: 0,
            vibrato_rate: 0,
        },
        tempo: 120.0,
        steps: 4.0,
        length: Length::Steps(1.0),
        transpose: 0.0,
        phrase_semitones: 0.0,
    };

    fn set(&mut self, setting: &Setting) {
        let instrument = &mut self.instrument;
        let word = |value: f64| value.round() as u16;
        match *setting {
            Setting::Tempo(tempo) => self.tempo = tempo,
            Setting::Steps(steps) => self.steps = steps,
            Setting::Length(length) => self.length = length,
            Setting::Transpose(semitones) => self.transpose = semitones,
            Setting::Wave(wave) => instrument.wave = wave,
            Setting::Volume(percent) => instrument.level = word(TRACK_LEVEL * percent / 100.0),
            Setting::Envelope { attack_ms, decay_ms, sustain_percent, release_ms } => {
                instrument.attack_ms = word(attack_ms);
                instrument.decay_ms = word(decay_ms);
                instrument.sustain = word(FULL_SCALE * sustain_percent / 100.0);
                instrument.release_ms = word(release_ms);
            }
            Setting::Vibrato { cents, hertz } => {
                instrument.vibrato_depth = word(f64::from(OCTAVE) * cents / 1200.0);
                instrument.vibrato_rate = word(65_536.0 * hertz / 1000.0);
            }
        }
    }

    fn milliseconds(&self, length: Option<Length>) -> Result<f64, String> {
        let milliseconds = match length.unwrap_or(self.length) {
            Length::Steps(count) => count * 60_000.0 / (self.tempo * self.steps),
            Length::Milliseconds(milliseconds) => milliseconds,
        };
        let is_in_range = (MIN_NOTE_MS..=MAX_NOTE_MS.into()).contains(&milliseconds);
        is_in_range.then_some(milliseconds).ok_or_else(wrong_length)
    }

    fn pitch(&self, log_hertz: f64) -> Result<u16, String> {
        let log_hertz = log_hertz + (self.transpose + self.phrase_semitones) / 12.0;
        if !(libm::log2(LOWEST_HZ)..=libm::log2(HIGHEST_HZ)).contains(&log_hertz) {
            return Err(format!("a pitch is outside the range of {LOWEST_HZ} to {HIGHEST_HZ} Hz"));
        }
        Ok((log_hertz * f64::from(OCTAVE)).round() as u16)
    }
}

fn wrong_length() -> String {
    format!("a note or a rest must last from {MIN_NOTE_MS} ms to {} s", MAX_NOTE_MS / 1000)
}

/// A track so far.
#[derive(Default)]
struct Take {
    notes: Vec<Note>,
    /// Unrounded, so that rounding each note does not add up.
    end_ms: f64,
}

impl Take {
    fn advance(&mut self, milliseconds: f64) -> u16 {
        let start = self.end_ms.round();
        self.end_ms += milliseconds;
        (self.end_ms.round() - start) as u16
    }

    fn rest(&mut self, length_ms: u16) {
        self.notes.push(Note { length_ms, instrument: Note::REST, from_pitch: 0, to_pitch: 0 });
    }

    fn padded_to(mut self, end_ms: f64) -> Vec<Note> {
        let mut missing_ms = (end_ms.round() - self.end_ms.round()) as u32;
        while missing_ms > 0 {
            let length_ms = missing_ms.min(MAX_NOTE_MS.into());
            self.rest(length_ms as u16);
            missing_ms -= length_ms;
        }
        self.notes
    }
}

struct Performer<'a> {
    score: &'a Score,
    /// Each with its index.
    instruments: BTreeMap<Instrument, u16>,
    take: Take,
    notes_played: usize,
    items_played: usize,
}

pub(super) fn pack(score: &Score) -> Result<Vec<u16>, String> {
    let (instruments, take) = Default::default();
    let mut performer = Performer { score, instruments, take, notes_played: 0, items_played: 0 };
    let mut first_style = Style::DEFAULT;
    let mut takes = Vec::new();
    if score.tracks.is_empty() {
        takes.push(performer.record(&score.preamble, first_style)?);
    } else {
        for item in &score.preamble {
            match &item.action {
                Action::Set(setting) => first_style.set(setting),
                _ => return Err(at_line(item.line, "notes above the first `track` belong to no track")),
            }
        }
    }
    for items in &score.tracks {
        takes.push(performer.record(items, first_style)?);
    }
    takes.retain(|take| !take.notes.is_empty());
    let end_ms = takes.iter().map(|take| take.end_ms).reduce(f64::max).ok_or("the song plays no notes")?;
    let tracks = Vec::from_iter(takes.into_iter().map(|take| take.padded_to(end_ms)));
    let mut instruments = Vec::from_iter(performer.instruments.keys().copied());
    instruments.sort_by_key(|instrument| performer.instruments[instrument]);
    Ok(Song::pack(&instruments, &tracks))
}

impl Performer<'_> {
    fn record(&mut self, items: &[Item], mut style: Style) -> Result<Take, String> {
        self.play(items, &mut style, 0)?;
        Ok(std::mem::take(&mut self.take))
    }

    fn play(&mut self, items: &[Item], style: &mut Style, depth: usize) -> Result<(), String> {
        for Item { line, action } in items {
            let blame = |cause| at_line(*line, cause);
            self.items_played += 1;
            match action {
                Action::Set(setting) => style.set(setting),
                Action::Repeat { .. } | Action::Phrase { .. } if depth == MAX_DEPTH => {
                    return Err(blame(too_deep()));
                }
                Action::Repeat { items, times } => {
                    self.items_played += *times as usize;
                    (0..*times).try_for_each(|_| self.play(items, style, depth + 1))?;
                }
                Action::Phrase { name, semitones } => {
                    let missing = || blame(format!("there is no phrase {}", quote(name)));
                    let items = self.score.phrases.get(name).ok_or_else(missing)?;
                    let mut inner = Style { phrase_semitones: style.phrase_semitones + semitones, ..*style };
                    self.play(items, &mut inner, depth + 1)?;
                }
                Action::Tone { from, to, length } => self.tone(*from, *to, *length, style).map_err(blame)?,
                Action::Rest(length) => self.rest(*length, style).map_err(blame)?,
                Action::Hold(length) => self.hold(*length, style).map_err(blame)?,
            }
            if self.notes_played > MAX_NOTES || self.items_played > MAX_ITEMS {
                return Err(blame(format!("the song grows past the limit of {MAX_NOTES} notes")));
            }
        }
        Ok(())
    }

    fn tone(&mut self, from: f64, to: f64, length: Option<Length>, style: &Style) -> Result<(), String> {
        let (from_pitch, to_pitch) = (style.pitch(from)?, style.pitch(to)?);
        let length_ms = self.take.advance(style.milliseconds(length)?);
        let unused_index = self.instruments.len() as u16;
        let instrument = *self.instruments.entry(style.instrument).or_insert(unused_index);
        self.take.notes.push(Note { length_ms, instrument, from_pitch, to_pitch });
        self.notes_played += 1;
        Ok(())
    }

    fn rest(&mut self, length: Option<Length>, style: &Style) -> Result<(), String> {
        let length_ms = self.take.advance(style.milliseconds(length)?);
        self.take.rest(length_ms);
        self.notes_played += 1;
        Ok(())
    }

    fn hold(&mut self, length: Option<Length>, style: &Style) -> Result<(), String> {
        let more_ms = self.take.advance(style.milliseconds(length)?);
        let note = self.take.notes.last_mut().ok_or("`~` has no note before it to hold")?;
        note.length_ms += more_ms;
        (note.length_ms <= MAX_NOTE_MS).then_some(()).ok_or_else(wrong_length)
    }
}
