//! One channel of a tune: its notes, and what comes out of it. Its effects are in [`commands`].

mod commands;

use self::commands::Memory;
use super::effect::{Column, Effect};
use super::pitch::Wobble;
use super::tune::{Cell, FULL_VOLUME, Instrument, Note, Pace, Sample, Tune};
use super::voice::Voice;

/// What a channel does for one tick.
#[derive(Default)]
pub(super) struct Output {
    /// The sample that starts, and the frame that it starts from.
    pub(super) start: Option<(usize, usize)>,
    /// Frames a second, unless it makes no difference.
    pub(super) hertz: Option<f64>,
    /// From 0 to 1.
    pub(super) volume: f64,
}

pub(super) struct Channel<'a> {
    tune: &'a Tune,
    /// The last that a cell named.
    instrument: Option<&'a Instrument>,
    note: Option<u8>,
    voice: Option<Voice<'a>>,
    /// The frame that the voice starts from on this tick.
    start: Option<usize>,
    /// In a MOD, the sample that takes over when this one reaches its end.
    next_sample: Option<usize>,
    finetune: i32,
    period: f64,
    /// Where a portamento is going.
    target: Option<f64>,
    volume: i32,
    /// What arpeggio, vibrato and glissando add to the period.
    bend: f64,
    /// What tremolo adds to the volume.
    swell: f64,
    /// Whether a tremor has left it silent.
    is_hushed: bool,
    vibrato: Wobble,
    tremolo: Wobble,
    memory: Memory,
}

impl<'a> Channel<'a> {
    pub(super) fn new(tune: &'a Tune) -> Self {
        Self {
            tune,
            instrument: None,
            note: None,
            voice: None,
            start: None,
            next_sample: None,
            finetune: 0,
            period: 0.0,
            target: None,
            volume: 0,
            bend: 0.0,
            swell: 0.0,
            is_hushed: false,
            vibrato: Wobble::default(),
            tremolo: Wobble::default(),
            memory: Memory::default(),
        }
    }

    /// Plays one tick of a cell. A delayed row has more than `speed` of them.
    pub(super) fn tick(&mut self, cell: &Cell, tick: u32, speed: u32, global_volume: &mut i32) {
        let delay = if let Effect::Delay(ticks) = cell.effect { ticks.into() } else { 0 };
        if tick == 0 && delay > 0 && !self.tune.is_xm() {
            // ProTracker delays only the note.
            self.strike(&Cell { note: Note::None, ..*cell });
        }
        if tick == delay && delay < speed {
            self.strike(cell);
            self.start_column(cell.column);
        } else if tick > 0 {
            self.continue_column(cell.column);
        }
        // In a MOD, each time round a delayed row has a first tick.
        if tick == 0 || (tick.is_multiple_of(speed) && !self.tune.is_xm()) {
            self.start_effect(cell, global_volume);
            self.settle(cell);
        } else {
            self.continue_effect(cell.effect, tick % speed, speed, global_volume);
        }
    }

    /// Takes a cell's note and instrument.
    fn strike(&mut self, cell: &Cell) {
        if let Some(number) = cell.instrument {
            self.instrument = self.tune.instruments.get(usize::from(number));
        }
        let slides = matches!(cell.effect, Effect::Portamento(_) | Effect::PortamentoAndVolumeSlide(_))
            || matches!(cell.column, Column::Portamento(_));
        let is_delayed = self.tune.is_xm() && matches!(cell.effect, Effect::Delay(1..));
        match cell.note {
            Note::Play(note) if slides => {
                let transpose = self.sample().map_or(0, |sample| sample.transpose);
                self.target = Some(self.tune.format.period(i32::from(note) + transpose, self.finetune));
            }
            Note::Play(_) if cell.effect == Effect::Release(0) => {}
            Note::Play(note) => self.play(note, cell.effect),
            Note::None if is_delayed => self.play_again(),
            Note::None | Note::Release | Note::Cut | Note::Fade => {}
        }
        let is_released = cell.note == Note::Release || cell.effect == Effect::Release(0);
        if is_released {
            self.release();
        }
        if cell.instrument.is_some() {
            self.take_sample_settings();
        }
        if (cell.instrument.is_some() || is_delayed) && !is_released && self.tune.is_xm() {
            self.press();
        }
    }

    fn play(&mut self, note: u8, effect: Effect) {
        self.note = Some(note);
        let chosen = self
            .instrument
            .and_then(|instrument| Some((instrument, (*instrument.samples.get(usize::from(note))?)?)));
        let Some((instrument, number)) = chosen else { return self.voice = None };
        let sample = &self.tune.samples[number];
        self.finetune = match effect {
            Effect::Finetune(steps) if self.tune.is_xm() => i32::from(steps) * 16 - 128,
            Effect::Finetune(steps) => ((steps << 4) as i8).into(),
            _ => sample.finetune,
        };
        self.period = self.tune.format.period(i32::from(note) + sample.transpose, self.finetune);
        // Without an instrument's number, a note goes on with the last one's envelope.
        let voice = self.voice.get_or_insert(Voice::new(instrument, number));
        (voice.instrument, voice.sample) = (instrument, number);
        (self.next_sample, self.bend) = (None, 0.0);
        self.start = Some(if let Effect::Offset(offset) = effect { self.memory.offset(offset) } else { 0 });
        if !self.tune.is_xm() {
            self.press();
        }
    }

    fn play_again(&mut self) {
        match self.note {
            Some(note) if self.tune.is_xm() => self.play(note, Effect::None),
            _ => self.start = Some(0),
        }
    }

    fn press(&mut self) {
        self.vibrato.restart();
        self.tremolo.restart();
        self.memory.restart_counts();
        if let Some(voice) = &mut self.voice {
            voice.press();
        }
    }

    fn release(&mut self) {
        if let Some(voice) = &mut self.voice {
            voice.is_held = false;
            if voice.instrument.envelope.is_none() {
                self.set_volume(0);
            }
        }
    }

    /// An XM goes back to the settings of the sample that is playing, and a MOD takes those of the one named.
    fn take_sample_settings(&mut self) {
        let playing = self.voice.as_ref().map(|voice| voice.sample);
        let named =
            if self.tune.is_xm() { playing } else { self.instrument.and_then(|named| named.samples[0]) };
        if let Some(number) = named {
            self.set_volume(self.tune.samples[number].volume);
            self.next_sample = named.filter(|_| named != playing);
        }
    }

    fn set_volume(&mut self, volume: i32) {
        (self.volume, self.is_hushed) = (volume.clamp(0, FULL_VOLUME), false);
    }

    fn sample(&self) -> Option<&'a Sample> {
        self.voice.as_ref().map(|voice| &self.tune.samples[voice.sample])
    }

    /// What is heard on this tick. It moves the voice on to the next.
    pub(super) fn output(&mut self, global_volume: i32, pace: Pace) -> Output {
        let (start, samples) = (self.start.take(), &self.tune.samples);
        let Some(voice) = &mut self.voice else { return Output::default() };
        let mut start = start.inspect(|&frame| voice.position = frame as f64);
        let mut sample = &samples[voice.sample];
        if voice.position >= sample.frames.len() as f64 && sample.loop_length > 0 {
            let loop_start = (sample.frames.len() - sample.loop_length) as f64;
            match start {
                // An offset past the end stops an XM's note, and goes to a MOD's loop.
                Some(_) if self.tune.is_xm() => {
                    self.voice = None;
                    return Output::default();
                }
                Some(_) => (voice.position, start) = (loop_start, Some(loop_start as usize)),
                None if self.next_sample.is_some() => {}
                None => {
                    voice.position = loop_start + (voice.position - loop_start) % sample.loop_length as f64
                }
            }
        }
        if let Some(next) = self.next_sample.take_if(|_| voice.position >= sample.frames.len() as f64) {
            (voice.sample, sample) = (next, &samples[next]);
            let loop_start = sample.frames.len() - sample.loop_length;
            (voice.position, start) = (loop_start as f64, Some(loop_start));
        }
        if start.is_some_and(|frame| frame >= sample.frames.len()) {
            (voice.position, start) = (f64::INFINITY, None);
        }

        let hertz = self.tune.format.hertz(self.period + self.bend + voice.next_vibrato());
        let full = f64::from(FULL_VOLUME);
        let is_off = self.is_hushed || self.volume == 0;
        let volume = if is_off { 0.0 } else { (f64::from(self.volume) + self.swell).clamp(0.0, full) / full };
        let volume = volume * voice.next_loudness() * f64::from(global_volume) / full;
        let frames = hertz * pace.tick_seconds();
        if voice.has_ended(sample, frames) {
            return Output::default();
        }
        voice.position += frames;
        let is_heard = volume > 0.0 || sample.loop_length == 0 || start.is_some();
        Output { start: start.map(|frame| (voice.sample, frame)), hertz: is_heard.then_some(hertz), volume }
    }
}
