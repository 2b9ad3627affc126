//! The note that a channel is sounding: its place in its sample, its envelope, its fade and its own vibrato.

use std::f64::consts::TAU;

use super::tune::{Envelope, FULL_VOLUME, Instrument, Sample, Shape};

const FULL_FADE: i32 = 32_768;

pub(super) struct Voice<'a> {
    pub(super) instrument: &'a Instrument,
    /// Which of the tune's samples.
    pub(super) sample: usize,
    /// In frames.
    pub(super) position: f64,
    pub(super) envelope_tick: u32,
    pub(super) is_held: bool,
    fade: i32,
    vibrato_phase: u8,
    vibrato_ticks: u32,
}

impl<'a> Voice<'a> {
    pub(super) const fn new(instrument: &'a Instrument, sample: usize) -> Self {
        Self {
            instrument,
            sample,
            position: 0.0,
            envelope_tick: 0,
            is_held: true,
            fade: FULL_FADE,
            vibrato_phase: 0,
            vibrato_ticks: 0,
        }
    }

    /// Starts the envelope, the fade and the vibrato again, and leaves the sample playing.
    pub(super) const fn press(&mut self) {
        *self = Self { position: self.position, ..Self::new(self.instrument, self.sample) };
    }

    /// The share of the channel's volume that is heard on this tick.
    pub(super) fn next_loudness(&mut self) -> f64 {
        if !self.is_held {
            self.fade = (self.fade - self.instrument.fade).max(0);
        }
        let envelope = self.instrument.envelope.as_ref().map_or(1.0, |envelope| self.follow(envelope));
        envelope * f64::from(self.fade) / f64::from(FULL_FADE)
    }

    fn follow(&mut self, envelope: &Envelope) -> f64 {
        // A loop that ends on the sustain point is left when the note is released.
        if let Some((start, end)) = envelope.repeat
            && self.envelope_tick == end
            && (self.is_held || envelope.sustain != Some(end))
        {
            self.envelope_tick = start;
        }
        let tick = self.envelope_tick;
        self.envelope_tick += u32::from(!self.is_held || envelope.sustain != Some(tick));
        let volume = match envelope.points.windows(2).find(|pair| (pair[0].0..pair[1].0).contains(&tick)) {
            Some(&[(from, before), (to, after)]) => {
                f64::from(before) + f64::from(after - before) * f64::from(tick - from) / f64::from(to - from)
            }
            _ if tick < envelope.points[0].0 => envelope.points[0].1.into(),
            _ => envelope.points[envelope.points.len() - 1].1.into(),
        };
        volume / f64::from(FULL_VOLUME)
    }

    /// What the instrument's vibrato adds to the period on this tick.
    pub(super) fn next_vibrato(&mut self) -> f64 {
        let vibrato = self.instrument.vibrato;
        if vibrato.depth == 0 {
            return 0.0;
        }
        self.vibrato_phase = self.vibrato_phase.wrapping_add(vibrato.rate);
        self.vibrato_ticks += u32::from(self.is_held);
        let (phase, ramp) = (self.vibrato_phase, f64::from(self.vibrato_phase as i8) / 128.0);
        let swing = match vibrato.shape {
            Shape::Sine => -libm::sin(f64::from(phase) * TAU / 256.0),
            Shape::Square if phase < 128 => -1.0,
            Shape::Square => 1.0,
            Shape::RampDown => ramp,
            Shape::RampUp => -ramp,
        };
        let grown =
            if vibrato.sweep == 0 { 1.0 } else { f64::from(self.vibrato_ticks) / f64::from(vibrato.sweep) };
        swing * f64::from(vibrato.depth) * grown.min(1.0)
    }

    /// Whether a sample that does not loop has surely run out, though the mixer's timing differs a little.
    pub(super) fn has_ended(&self, sample: &Sample, frames_per_tick: f64) -> bool {
        sample.loop_length == 0 && self.position > 1.01 * sample.frames.len() as f64 + frames_per_tick
    }
}
