//! One channel of a song, and the notes that it strikes. Its effects are in [`commands`](super::commands).

use super::super::effect::{Column, Effect};
use super::super::tune::{Cell, FULL_VOLUME, Note};
use super::commands::Memory;
use super::song::{Duplicate, Ending, Instrument, MIDDLE_C, Settings, Song};
use super::voice::Voice;
use crate::Notes;

/// What the channels share.
pub(super) struct Stage<'a, 'b> {
    /// One for each track of the result.
    pub(super) voices: Vec<Option<Voice<'a>>>,
    pub(super) volume: i32,
    pub(super) notes: &'b mut Notes,
}

impl<'a> Stage<'a, '_> {
    /// The notes that a channel has struck.
    pub(super) fn voices_of(&mut self, channel: usize) -> impl Iterator<Item = &mut Voice<'a>> {
        self.voices.iter_mut().flatten().filter(move |voice| voice.channel == channel)
    }

    /// The note that a channel's effects act on.
    pub(super) fn front(&mut self, channel: usize) -> Option<&mut Voice<'a>> {
        self.voices_of(channel).find(|voice| voice.is_in_front)
    }
}

pub(super) struct Channel<'a> {
    pub(super) song: &'a Song,
    pub(super) number: usize,
    /// The last that a cell named.
    instrument: Option<&'a Instrument>,
    pub(super) key: Option<u8>,
    /// Where its last note was. Keeping to one track makes the same pattern give the same ops.
    track: Option<usize>,
    pub(super) hertz: f64,
    /// Where a portamento is going.
    pub(super) target: Option<f64>,
    /// Of the note, and of the channel.
    pub(super) volume: i32,
    pub(super) channel_volume: i32,
    /// For this tick: what the pitch is multiplied by, and what is added to the volume.
    pub(super) bend: f64,
    pub(super) swell: f64,
    pub(super) memory: Memory,
}

impl<'a> Channel<'a> {
    pub(super) fn new(song: &'a Song, number: usize) -> Self {
        Self {
            song,
            number,
            instrument: None,
            key: None,
            track: None,
            hertz: 1.0,
            target: None,
            volume: 0,
            channel_volume: song.channel_volumes[number].unwrap_or(0),
            bend: 1.0,
            swell: 0.0,
            memory: Memory::default(),
        }
    }

    /// Plays one tick of a cell. A delayed row has more than `speed` of them.
    pub(super) fn tick(&mut self, cell: &Cell, tick: u32, speed: u32, stage: &mut Stage<'a, '_>) {
        let (letter, value) = match cell.effect {
            Effect::Impulse(letter, value) => (letter, self.memory.recall(letter, value, self.song)),
            _ => ('@', 0),
        };
        let column = if let Column::Impulse(column) = cell.column { column } else { u8::MAX };
        let delay = if (letter, value >> 4) == ('S', 0xD) {
            u32::from(value & 15).max((!self.song.is_s3m).into())
        } else {
            0
        };
        (self.bend, self.swell) = (1.0, 0.0);
        if tick == delay && delay < speed {
            let glides = matches!(letter, 'G' | 'L') || (193..=202).contains(&column);
            self.strike(cell, glides, (letter == 'O').then_some(value), stage);
        }
        if tick >= delay && delay < speed {
            self.obey_column(column, tick == delay);
        }
        self.obey(letter, value, tick % speed, cell.note != Note::None, stage);
        if let Some(voice) = stage.front(self.number) {
            let full = f64::from(FULL_VOLUME);
            let volume = (f64::from(self.volume) + self.swell).clamp(0.0, full) / full;
            (voice.hertz, voice.volume) =
                (self.hertz * self.bend, volume * f64::from(self.channel_volume) / full);
        }
    }

    /// Takes a cell's note and instrument.
    fn strike(&mut self, cell: &Cell, glides: bool, offset: Option<u8>, stage: &mut Stage<'a, '_>) {
        let before = self.instrument;
        if let Some(number) = cell.instrument {
            self.instrument = self.song.instruments.get(usize::from(number));
        }
        if let Note::Play(key) = cell.note {
            self.key = Some(key);
        }
        if let Some((_, settings)) = self.chosen().filter(|_| cell.instrument.is_some()) {
            self.volume = settings.volume;
        }
        let is_other =
            !self.song.is_s3m && before.map(std::ptr::from_ref) != self.instrument.map(std::ptr::from_ref);
        match (cell.note, stage.front(self.number)) {
            (Note::Play(_), Some(voice)) if glides => {
                self.target = self.chosen().map(|(note, _)| hertz(voice.settings, note)).or(self.target);
            }
            (Note::Play(_), _) => self.play(offset.map_or(0, |offset| self.memory.offset(offset)), stage),
            // In an IT, naming another instrument plays the last note on it.
            (Note::None, Some(_)) if is_other && !glides => self.play(0, stage),
            (Note::Release, Some(voice)) => voice.end(Ending::Release),
            (Note::Fade, Some(voice)) => voice.end(Ending::Fade),
            (Note::Cut, Some(voice)) => voice.end(Ending::Cut),
            _ => {}
        }
    }

    /// The note and the sample that the instrument has for the last key.
    fn chosen(&self) -> Option<(u8, &'a Settings)> {
        let (note, sample) =
            (*self.instrument?.keys.get(usize::from(self.key.unwrap_or(MIDDLE_C as u8)))?)?;
        Some((note, &self.song.samples[sample]))
    }

    pub(super) fn play(&mut self, offset: usize, stage: &mut Stage<'a, '_>) {
        let (Some(instrument), Some(key), Some((note, settings))) =
            (self.instrument, self.key, self.chosen())
        else {
            return;
        };
        if self.song.channel_volumes[self.number].is_none() {
            return;
        }
        let mut voice = Voice::new(self.number, instrument, settings, key);
        voice.seek(offset, self.song);
        (self.hertz, self.target) = (hertz(settings, note), None);
        self.memory.restart(self.song);
        for slot in &mut stage.voices {
            let Some(old) = slot.as_mut().filter(|old| old.channel == self.number) else { continue };
            let is_same = std::ptr::eq(old.instrument, instrument);
            let is_duplicate = is_same
                && match instrument.duplicate.0 {
                    Duplicate::None => false,
                    Duplicate::Note => old.key == key,
                    Duplicate::Sample => std::ptr::eq(old.settings, settings),
                    Duplicate::Instrument => true,
                };
            for (index, envelope) in [&instrument.loudness, &instrument.pitch].into_iter().enumerate() {
                if old.is_in_front && is_same && envelope.as_ref().is_some_and(|envelope| envelope.carries) {
                    voice.envelope_ticks[index] = old.envelope_ticks[index];
                }
            }
            let endings =
                [is_duplicate.then_some(instrument.duplicate.1), old.is_in_front.then_some(old.ending)];
            endings.into_iter().flatten().for_each(|ending| old.end(ending));
            old.is_in_front = false;
            slot.take_if(|_| endings.contains(&Some(Ending::Cut)));
        }
        // With no track free, the faintest note that is only ringing on gives way.
        let cost = |track: usize| match &stage.voices[track] {
            None if self.track == Some(track) => -2.0,
            None => -1.0,
            Some(voice) => voice.heard + if voice.is_in_front { 2.0 } else { 0.0 },
        };
        let track = (0..stage.voices.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        if stage.voices[track].replace(voice).is_some_and(|old| old.is_in_front && old.heard > 0.0) {
            stage.notes.warn(format!(
                "more than {} channels sound at once, and the faintest are cut",
                stage.voices.len()
            ));
        }
        self.track = Some(track);
    }
}

fn hertz(settings: &Settings, note: u8) -> f64 {
    settings.hertz * libm::exp2(f64::from(i32::from(note) - MIDDLE_C) / 12.0)
}
