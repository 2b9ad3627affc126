//! What effects do to a channel, on a row's first tick and on the others.

use super::super::effect::{Column, Effect};
use super::super::tune::{Cell, FULL_VOLUME, Note};
use super::Channel;

/// The period that one step of a slide, or of a vibrato's swing, covers.
const STEP: f64 = 4.0;

/// What effects last held, and how far those that count have got.
#[derive(Default)]
pub(super) struct Memory {
    slide_up: u8,
    slide_down: u8,
    fine_up: u8,
    fine_down: u8,
    finest_up: u8,
    finest_down: u8,
    portamento: u8,
    volume_slide: u8,
    fine_volume_up: u8,
    fine_volume_down: u8,
    global_slide: u8,
    offset: u8,
    retrigger_change: u8,
    retrigger_ticks: u8,
    tremor: u8,
    is_glissando: bool,
    since_retrigger: u8,
    tremor_left: u8,
    is_tremor_on: bool,
}

impl Memory {
    /// The frame that an offset effect starts from.
    pub(super) fn offset(&mut self, value: u8) -> usize {
        256 * usize::from(recall(&mut self.offset, value, true))
    }

    pub(super) fn restart_counts(&mut self) {
        (self.since_retrigger, self.tremor_left, self.is_tremor_on) = (0, 0, false);
    }
}

/// `value`, or in place of 0 the last that was not, if the effect `remembers`.
fn recall(last: &mut u8, value: u8, remembers: bool) -> u8 {
    if value != 0 || !remembers {
        *last = value;
    }
    *last
}

/// Up by the first digit, or else down by the second.
fn volume_change(value: u8) -> i32 {
    if value >> 4 == 0 { -i32::from(value) } else { i32::from(value >> 4) }
}

impl Channel<'_> {
    /// On a row's first tick, ends what lasts only as long as its row. An XM's wobbles stand still.
    pub(super) fn settle(&mut self, cell: &Cell) {
        let vibrates = matches!(cell.effect, Effect::Vibrato(..) | Effect::VibratoAndVolumeSlide(_))
            || matches!(cell.column, Column::Vibrato(_));
        self.bend = if vibrates && self.tune.is_xm() {
            (STEP * self.vibrato.value()).trunc()
        } else {
            self.rounding()
        };
        let trembles = self.tune.is_xm() && matches!(cell.effect, Effect::Tremolo(..));
        self.swell = if trembles { (2.0 * self.tremolo.value()).trunc() } else { 0.0 };
    }

    /// What glissando adds to the period, to keep it on a note.
    fn rounding(&self) -> f64 {
        if self.memory.is_glissando {
            self.tune.format.snap(self.period, self.finetune) - self.period
        } else {
            0.0
        }
    }

    pub(super) fn start_column(&mut self, column: Column) {
        match column {
            Column::Volume(volume) => self.set_volume(volume.into()),
            Column::FineSlide(change) => self.set_volume(self.volume + i32::from(change)),
            Column::VibratoRate(rate) => self.vibrato.set(rate, 0),
            Column::Vibrato(depth) => self.vibrato.set(0, depth),
            Column::Portamento(speed) => _ = recall(&mut self.memory.portamento, speed, true),
            Column::None | Column::Slide(_) | Column::Impulse(_) => {}
        }
    }

    pub(super) fn continue_column(&mut self, column: Column) {
        match column {
            Column::Slide(change) => self.set_volume(self.volume + i32::from(change)),
            Column::Vibrato(_) => self.vibrate(),
            Column::Portamento(_) => self.glide(),
            _ => {}
        }
    }

    pub(super) fn start_effect(&mut self, cell: &Cell, global_volume: &mut i32) {
        let (memory, is_xm) = (&mut self.memory, self.tune.is_xm());
        let steps = |last: &mut u8, value: u8| recall(last, value, is_xm);
        let (mut slide, mut louder) = (0.0, 0);
        match cell.effect {
            Effect::FineSlideUp(value) => slide = -STEP * f64::from(steps(&mut memory.fine_up, value)),
            Effect::FineSlideDown(value) => slide = STEP * f64::from(steps(&mut memory.fine_down, value)),
            Effect::FinestSlideUp(value) => slide = -f64::from(steps(&mut memory.finest_up, value)),
            Effect::FinestSlideDown(value) => slide = f64::from(steps(&mut memory.finest_down, value)),
            Effect::FineVolumeUp(value) => louder = steps(&mut memory.fine_volume_up, value).into(),
            Effect::FineVolumeDown(value) => louder = -i32::from(steps(&mut memory.fine_volume_down, value)),
            Effect::Portamento(speed) if !matches!(cell.column, Column::Portamento(_)) => {
                recall(&mut memory.portamento, speed, true);
            }
            Effect::Offset(value) => _ = memory.offset(value),
            Effect::Glissando(is_on) => memory.is_glissando = is_on,
            Effect::Vibrato(rate, depth) => self.vibrato.set(rate, depth),
            Effect::Tremolo(rate, depth) => self.tremolo.set(rate, depth),
            Effect::VibratoShape(shape) => self.vibrato.shape = shape,
            Effect::TremoloShape(shape) => self.tremolo.shape = shape,
            Effect::Volume(volume) => self.set_volume(volume.into()),
            Effect::Cut(0) => self.set_volume(0),
            Effect::GlobalVolume(volume) => *global_volume = FULL_VOLUME.min(volume.into()),
            Effect::EnvelopePosition(tick) => {
                if let Some(voice) = &mut self.voice {
                    voice.envelope_tick = tick.into();
                }
            }
            Effect::Retrigger(0) if is_xm => self.retrigger(),
            Effect::Retrigger(1..) if !is_xm && cell.note == Note::None => self.retrigger(),
            Effect::MultiRetrigger(change, ticks) => {
                recall(&mut memory.retrigger_change, change, true);
                recall(&mut memory.retrigger_ticks, ticks, true);
                if cell.note != Note::None {
                    memory.since_retrigger = 1 + u8::from(cell.instrument.is_some());
                } else if !matches!(cell.column, Column::Volume(1..)) {
                    self.count_to_retrigger();
                }
            }
            _ => {}
        }
        if slide != 0.0 {
            self.slide(slide);
        }
        if louder != 0 {
            self.set_volume(self.volume + louder);
        }
    }

    pub(super) fn continue_effect(&mut self, effect: Effect, tick: u32, speed: u32, global_volume: &mut i32) {
        let (memory, is_xm) = (&mut self.memory, self.tune.is_xm());
        match effect {
            Effect::Arpeggio(first, second) => {
                // FastTracker counts a row's ticks down.
                let turn = if is_xm && tick > 0 { speed - tick } else { tick };
                let semitones = [0, first, second][turn as usize % 3];
                self.bend = self.tune.format.raise(self.period, semitones.into()) - self.period;
            }
            Effect::SlideUp(value) => {
                let steps = recall(&mut memory.slide_up, value, is_xm);
                self.slide(-STEP * f64::from(steps));
            }
            Effect::SlideDown(value) => {
                let steps = recall(&mut memory.slide_down, value, is_xm);
                self.slide(STEP * f64::from(steps));
            }
            Effect::Portamento(_) => self.glide(),
            Effect::Vibrato(..) => self.vibrate(),
            Effect::VolumeSlide(value) => self.slide_volume(value),
            Effect::PortamentoAndVolumeSlide(value) => {
                self.glide();
                self.slide_volume(value);
            }
            Effect::VibratoAndVolumeSlide(value) => {
                self.vibrate();
                self.slide_volume(value);
            }
            Effect::Tremolo(..) => self.swell = (2.0 * self.tremolo.step()).trunc(),
            Effect::Tremor(value) => self.tremor(value),
            Effect::GlobalVolumeSlide(value) => {
                let change = volume_change(recall(&mut memory.global_slide, value, true));
                *global_volume = (*global_volume + change).clamp(0, FULL_VOLUME);
            }
            Effect::Retrigger(ticks @ 1..) if tick.is_multiple_of(ticks.into()) => self.retrigger(),
            Effect::MultiRetrigger(..) => self.count_to_retrigger(),
            Effect::Cut(at) if tick == u32::from(at) => self.set_volume(0),
            Effect::Release(at) if tick == u32::from(at) => self.release(),
            _ => {}
        }
    }

    fn slide(&mut self, change: f64) {
        self.period = self.tune.format.limit(self.period + change);
    }

    fn glide(&mut self) {
        let Some(target) = self.target else { return };
        let step = STEP * f64::from(self.memory.portamento);
        self.period = target.clamp(self.period - step, self.period + step);
        self.bend = self.rounding();
        // ProTracker forgets a note once it gets there.
        if self.period == target && !self.tune.is_xm() {
            self.target = None;
        }
    }

    fn vibrate(&mut self) {
        self.bend = (STEP * self.vibrato.step()).trunc();
    }

    fn slide_volume(&mut self, value: u8) {
        let change = volume_change(recall(&mut self.memory.volume_slide, value, self.tune.is_xm()));
        self.set_volume(self.volume + change);
    }

    /// Sounds for one more tick than the first digit, and rests for one more than the second.
    fn tremor(&mut self, value: u8) {
        let memory = &mut self.memory;
        let value = recall(&mut memory.tremor, value, true);
        if memory.tremor_left == 0 {
            memory.is_tremor_on = !memory.is_tremor_on;
            memory.tremor_left = if memory.is_tremor_on { value >> 4 } else { value & 15 };
        } else {
            memory.tremor_left -= 1;
        }
        self.is_hushed = !memory.is_tremor_on;
    }

    fn retrigger(&mut self) {
        self.play_again();
        if self.tune.is_xm() {
            self.press();
        }
    }

    fn count_to_retrigger(&mut self) {
        self.memory.since_retrigger += 1;
        if self.memory.since_retrigger <= self.memory.retrigger_ticks {
            return;
        }
        self.memory.since_retrigger = 1;
        self.set_volume(match self.memory.retrigger_change {
            change @ 1..=5 => self.volume - (1 << (change - 1)),
            6 => self.volume * 11 / 16,
            7 => self.volume / 2,
            change @ 9..=13 => self.volume + (1 << (change - 9)),
            14 => self.volume * 3 / 2,
            15 => self.volume * 2,
            _ => self.volume,
        });
        self.play_again();
    }
}
