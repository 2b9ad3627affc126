//! One voice of the mixer: a source of samples under a gain that never jumps.

use gx::sound::{Group, Playback, Voice};

use super::part::Part;
use super::playhead::Playhead;
use super::track::Track;
use super::{BLOCK, Block, FULL, FULL_BITS, Timing, approach, gain_of, ramp};

#[derive(Debug)]
pub(super) enum Source {
    Track(Track),
    Recording(Playhead),
    Part(Part),
}

/// Which sound gives way first when the voices run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Worth {
    Stopping,
    Once,
    Looping,
}

#[derive(Debug)]
pub(super) struct Channel {
    pub(super) voice: Voice,
    pub(super) group: Group,
    pub(super) volume: i32,
    pub(super) is_paused: bool,
    worth: Worth,
    /// Follows the product of the voice's and the group's volumes.
    fader: i32,
    /// The fader times the envelope, at the end of the last block.
    gain: i32,
    last_output: i32,
    source: Source,
}

impl Channel {
    pub(super) fn new(voice: Voice, playback: Playback, source: Source) -> Self {
        Self {
            voice,
            group: playback.group,
            volume: gain_of(playback.volume),
            is_paused: playback.paused,
            worth: if playback.looping { Worth::Looping } else { Worth::Once },
            fader: 0,
            gain: 0,
            last_output: 0,
            source,
        }
    }

    pub(super) fn stop(&mut self) {
        self.worth = Worth::Stopping;
    }

    pub(super) fn worth(&self) -> Worth {
        self.worth
    }

    pub(super) fn last_output(&self) -> i32 {
        self.last_output
    }

    /// Whether it is paused and has faded out.
    pub(super) fn is_held(&self, group_is_paused: bool) -> bool {
        (self.is_paused || group_is_paused) && self.fader == 0
    }

    pub(super) fn is_finished(&self) -> bool {
        let has_run_out = match &self.source {
            Source::Track(track) => track.is_finished(),
            Source::Recording(playhead) => playhead.is_finished(),
            Source::Part(part) => part.is_finished(),
        };
        has_run_out || (self.worth == Worth::Stopping && self.fader == 0)
    }

    /// Plays one block into `sum`.
    pub(super) fn add_to(&mut self, sum: &mut Block, scratch: &mut Block, group_gain: i32, timing: &Timing) {
        let is_muted = self.is_paused || self.worth == Worth::Stopping;
        let target = if is_muted { 0 } else { (self.volume * group_gain) >> FULL_BITS };
        self.fader = approach(self.fader, target, timing.gain_step);
        let envelope = match &mut self.source {
            Source::Track(track) => track.advance(timing),
            Source::Recording(_) => FULL,
            Source::Part(part) => part.advance(timing),
        };
        let (from, to) = (self.gain, (self.fader * envelope) >> FULL_BITS);
        let is_audible = from != 0 || to != 0;
        match &mut self.source {
            Source::Track(track) if is_audible => track.render(scratch),
            Source::Track(_) => {}
            Source::Recording(playhead) => playhead.render(scratch),
            Source::Part(part) if is_audible => part.render(scratch, timing),
            Source::Part(part) => part.skip(),
        }
        if is_audible {
            accumulate(sum, scratch, from, to);
        }
        self.gain = to;
        self.last_output = (scratch[BLOCK - 1] * to) >> FULL_BITS;
    }
}

/// A function of its own, so that its loops get all the Cortex-M0+'s few registers.
#[inline(never)]
#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
fn accumulate(sum: &mut Block, samples: &Block, from: i32, to: i32) {
    let pairs = sum.iter_mut().zip(samples);
    if from == to {
        pairs.for_each(|(sum, sample)| *sum += (sample * to) >> FULL_BITS);
    } else {
        let mut gain = ramp(from, to);
        pairs.for_each(|(sum, sample)| *sum += (sample * gain()) >> FULL_BITS);
    }
}
