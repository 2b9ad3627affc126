//! One note as it sounds.

use std::f64::consts::TAU;

use super::super::channel::Output;
use super::super::tune::{FULL_VOLUME, Pace};
use super::song::{Ending, FULL_GLOBAL, Instrument, OCTAVE, Settings, Song};

const FULL_FADE: i32 = 1024;

/// A wave from -1 to 1, whose cycle is 256: a sine, a falling ramp, a square, or noise.
pub(super) fn wave(shape: u8, phase: u8) -> f64 {
    match shape & 3 {
        0 => libm::sin(f64::from(phase) * TAU / 256.0),
        1 => 1.0 - f64::from(phase) / 128.0,
        2 => f64::from(u8::from(phase < 128)),
        _ => f64::from((u32::from(phase).wrapping_mul(0x9E37_79B1) >> 24) as i8) / 128.0,
    }
}

pub(super) struct Voice<'a> {
    /// The channel that struck it, and whether that still has it.
    pub(super) channel: usize,
    pub(super) is_in_front: bool,
    pub(super) instrument: &'a Instrument,
    pub(super) settings: &'a Settings,
    pub(super) key: u8,
    pub(super) ending: Ending,
    /// What its channel last gave it: frames a second, and from 0 to 1.
    pub(super) hertz: f64,
    pub(super) volume: f64,
    /// How loud it was on the last tick.
    pub(super) heard: f64,
    /// For loudness and for pitch.
    pub(super) envelope_ticks: [u32; 2],
    pub(super) are_envelopes_on: [bool; 2],
    /// Which of the tune's samples it reads, where, and whether it starts there on this tick.
    frames: usize,
    position: f64,
    starts: bool,
    is_held: bool,
    /// What is left, once it is fading.
    fade: Option<i32>,
    vibrato_phase: u8,
    /// In 256ths.
    vibrato_depth: u32,
}

impl<'a> Voice<'a> {
    pub(super) fn new(channel: usize, instrument: &'a Instrument, settings: &'a Settings, key: u8) -> Self {
        Self {
            channel,
            is_in_front: true,
            instrument,
            settings,
            key,
            ending: instrument.ending,
            hertz: 0.0,
            volume: 0.0,
            heard: 1.0,
            envelope_ticks: [0; 2],
            are_envelopes_on: [true; 2],
            frames: settings.sustain.map_or(settings.frames, |(frames, _)| frames),
            position: 0.0,
            starts: true,
            is_held: true,
            fade: None,
            vibrato_phase: 0,
            vibrato_depth: 0,
        }
    }

    /// Starts the sample again from this frame. Past the end, that is the start.
    pub(super) fn seek(&mut self, frame: usize, song: &Song) {
        let sample = &song.tune.samples[self.frames];
        let frame = match (frame < sample.frames.len(), song.is_s3m, sample.loop_length) {
            (true, ..) | (_, true, 0) => frame,
            (_, true, length) => sample.frames.len() - length + (frame - sample.frames.len()) % length,
            _ => 0,
        };
        (self.position, self.starts) = (frame as f64, true);
    }

    pub(super) fn end(&mut self, ending: Ending) {
        match ending {
            Ending::Cut => self.fade = Some(0),
            Ending::Continue => {}
            Ending::Fade => self.fade = self.fade.or(Some(FULL_FADE)),
            Ending::Release => {
                if let Some((_, end)) = self.settings.sustain.filter(|_| self.is_held) {
                    // The way back through a loop is stored after the way there.
                    let position = self.position.min(2.0 * end as f64 - self.position).max(0.0);
                    (self.frames, self.position, self.starts) = (self.settings.frames, position, true);
                }
                self.is_held = false;
                if self.instrument.loudness.as_ref().is_none_or(|envelope| envelope.repeat.is_some()) {
                    self.end(Ending::Fade);
                }
            }
        }
    }

    /// What is heard on this tick, or `None` if it has ended.
    pub(super) fn output(&mut self, song: &Song, global_volume: i32, pace: Pace) -> Option<Output> {
        let [loudness, pitch] = [0, 1].map(|index| {
            [&self.instrument.loudness, &self.instrument.pitch][index]
                .as_ref()
                .filter(|_| self.are_envelopes_on[index])
        });
        let full = f64::from(FULL_VOLUME);
        let shape = loudness
            .map_or(1.0, |envelope| envelope.follow(&mut self.envelope_ticks[0], self.is_held) / full);
        if loudness.is_some_and(|envelope| envelope.has_ended(self.envelope_ticks[0], self.is_held)) {
            self.end(if shape <= 0.0 { Ending::Cut } else { Ending::Fade });
        }
        self.fade = self.fade.map(|fade| (fade - self.instrument.fade).max(0));
        let fade = f64::from(self.fade.unwrap_or(FULL_FADE)) / f64::from(FULL_FADE);
        let gain = f64::from(self.settings.gain * self.instrument.volume * global_volume)
            / (full * f64::from(FULL_GLOBAL * FULL_GLOBAL));
        self.heard = self.volume * shape.clamp(0.0, 1.0) * fade * gain;

        let semitones =
            pitch.map_or(0.0, |envelope| envelope.follow(&mut self.envelope_ticks[1], self.is_held) / 2.0);
        let hertz = self.hertz * libm::exp2(semitones / 12.0 + self.next_vibrato() / OCTAVE);
        let (sample, frames) = (&song.tune.samples[self.frames], hertz * pace.tick_seconds());
        let (length, loop_length) = (sample.frames.len() as f64, sample.loop_length as f64);
        if self.position >= length && loop_length > 0.0 {
            self.position = length - loop_length + (self.position - length) % loop_length;
        }
        // The mixer's timing differs a little, so a sample is given longer to run out.
        let has_run_out = self.position >= if self.starts { length } else { 1.01 * length + frames };
        if has_run_out || fade == 0.0 || (!self.is_in_front && self.volume == 0.0) {
            return None;
        }
        let start = std::mem::take(&mut self.starts).then_some((self.frames, self.position as usize));
        self.position += frames;
        Some(Output { start, hertz: Some(hertz), volume: self.heard })
    }

    /// The steps that the sample's own vibrato adds on this tick.
    fn next_vibrato(&mut self) -> f64 {
        let [speed, depth, rate, shape] = self.settings.vibrato;
        self.vibrato_depth = (self.vibrato_depth + u32::from(rate)).min(256 * u32::from(depth));
        let phase = self.vibrato_phase;
        self.vibrato_phase = phase.wrapping_add(speed);
        if speed == 0 { 0.0 } else { wave(shape, phase) * f64::from(self.vibrato_depth / 256) }
    }
}
