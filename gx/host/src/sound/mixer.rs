//! Commands, groups and the sharing of voices.

use alloc::vec::Vec;

use gx::sound::packed::{self, Content, MAX_TRACKS};
use gx::sound::{Audio, Command, Group, Playback, Target, Voice};
use gx::{Saves, Session, Sound};

use super::channel::{Channel, Source};
use super::limiter::Limiter;
use super::part::Part;
use super::playhead::Playhead;
use super::track::Track;
use super::{BLOCK, FULL, Timing, approach, gain_of, ramp_slope};

const MIN_RATE_HZ: u32 = 8_000;
const MAX_RATE_HZ: u32 = 192_000;
const MAX_VOICES: usize = 1024;
/// Keeps the sum of all voices and the residue far from overflow.
const MAX_RESIDUE: i32 = FULL << 10;

#[derive(Clone, Copy, Debug)]
struct GroupState {
    volume: i32,
    is_paused: bool,
}

const FRESH_GROUPS: [GroupState; 3] = [GroupState { volume: FULL, is_paused: false }; 3];

/// Mixes voices into signed 16-bit mono, with integer arithmetic, so that every machine gives the same samples.
///
/// Every start, stop and change of volume is a ramp of a few milliseconds. A mix that would pass full scale is
/// turned down rather than clipped.
#[derive(Debug)]
pub struct Mixer {
    timing: Timing,
    voices: usize,
    /// Oldest first.
    channels: Vec<Channel>,
    groups: [GroupState; 3],
    /// What stolen voices were putting out when they were cut off, on its way to 0.
    residue: i32,
    master_volume: i32,
    limiter: Limiter,
    output: [i16; BLOCK],
    /// How much of `output` has been handed out.
    taken: usize,
}

impl Mixer {
    /// A mixer with `voices` (8 to 1,024) for effects and as many again for [`Group::Music`], at a rate from
    /// 8 to 192 kHz. Other numbers are clamped. It allocates again only for a tracker's tune that has more channels
    /// than `voices`, which gets them all.
    ///
    /// A recording takes one voice, a song one for each track, and a tracker's tune one for each channel. When none
    /// is free the oldest sound gives way, and sounds that loop go last.
    pub fn new(rate_hz: u32, voices: usize) -> Self {
        let voices = voices.clamp(MAX_TRACKS, MAX_VOICES);
        Self {
            timing: Timing::new(rate_hz.clamp(MIN_RATE_HZ, MAX_RATE_HZ)),
            voices,
            channels: Vec::with_capacity(2 * voices),
            groups: FRESH_GROUPS,
            residue: 0,
            master_volume: FULL,
            limiter: Limiter::new(),
            output: [0; BLOCK],
            taken: BLOCK,
        }
    }

    /// Takes a session's commands and its saved loudness. Call it after each tick.
    pub fn follow(&mut self, session: &mut Session) {
        self.set_loudness(session.saves().volume());
        self.take_commands(session.audio());
    }

    /// Carries out the commands that are waiting.
    pub fn take_commands(&mut self, audio: &mut Audio) {
        audio.take_commands().for_each(|command| self.apply(command));
    }

    /// Sets the volume of the whole mix, clamped to 0..=1. It starts at 1.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.master_volume = gain_of(volume);
    }

    /// Sets the master volume from a loudness of 0 to [`Saves::MAX_VOLUME`]. It goes with the square, which the
    /// ear takes for even steps.
    pub fn set_loudness(&mut self, loudness: u8) {
        let loudness = i32::from(loudness.min(Saves::MAX_VOLUME));
        self.master_volume = FULL * loudness.pow(2) / i32::from(Saves::MAX_VOLUME).pow(2);
    }

    /// How many voices are playing or paused.
    pub fn voices_in_use(&self) -> usize {
        self.channels.len()
    }

    /// Whether [`fill`](Self::fill) gives only zeros until the next command.
    pub fn is_silent(&self) -> bool {
        let is_held = |channel: &Channel| channel.is_held(self.groups[index_of(channel.group)].is_paused);
        let is_drained =
            self.limiter.is_empty() && self.output[self.taken..].iter().all(|&sample| sample == 0);
        self.residue == 0 && is_drained && self.channels.iter().all(is_held)
    }

    /// Writes the next samples. How they are divided among calls makes no difference to them.
    pub fn fill(&mut self, mut samples: &mut [i16]) {
        while !samples.is_empty() {
            if self.taken == BLOCK {
                self.mix_block();
            }
            let count = samples.len().min(BLOCK - self.taken);
            let front;
            (front, samples) = samples.split_at_mut(count);
            front.copy_from_slice(&self.output[self.taken..][..count]);
            self.taken += count;
        }
    }

    /// For a host that gives the same commands to several mixers.
    #[doc(hidden)]
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Play(voice, sound, playback) => self.play(voice, sound, playback),
            Command::Pause(Target::Group(group)) => self.groups[index_of(group)].is_paused = true,
            Command::Resume(Target::Group(group)) => self.groups[index_of(group)].is_paused = false,
            Command::SetVolume(Target::Group(group), volume) => {
                self.groups[index_of(group)].volume = gain_of(volume);
            }
            Command::Pause(target) => self.each(target, |channel| channel.is_paused = true),
            Command::Resume(target) => self.each(target, |channel| channel.is_paused = false),
            Command::SetVolume(target, volume) => {
                self.each(target, |channel| channel.volume = gain_of(volume))
            }
            Command::Stop(target) => self.each(target, Channel::stop),
            Command::Reset => {
                self.channels.iter_mut().for_each(Channel::stop);
                self.groups = FRESH_GROUPS;
            }
        }
    }

    fn each(&mut self, target: Target, change: impl Fn(&mut Channel)) {
        let is_meant =
            |channel: &&mut Channel| target == channel.voice.into() || target == channel.group.into();
        self.channels.iter_mut().filter(is_meant).for_each(change);
    }

    fn play(&mut self, voice: Voice, sound: Sound, playback: Playback) {
        match packed::read(sound.words()) {
            Some(Content::Song(song)) => {
                self.make_room(playback.group, song.tracks().len());
                for notes in song.tracks() {
                    let track = Track::new(notes, song.instruments, playback.looping);
                    self.channels.push(Channel::new(voice, playback, Source::Track(track)));
                }
            }
            Some(Content::Recording(recording)) => {
                self.make_room(playback.group, 1);
                let playhead = Playhead::new(recording, playback.looping, &self.timing);
                self.channels.push(Channel::new(voice, playback, Source::Recording(playhead)));
            }
            Some(Content::Module(module)) => {
                self.make_room(playback.group, module.channels());
                self.channels.reserve_exact(module.channels());
                for start in module.starts() {
                    let part = Part::new(module, start, playback.looping);
                    self.channels.push(Channel::new(voice, playback, Source::Part(part)));
                }
            }
            None => {}
        }
    }

    fn make_room(&mut self, group: Group, needed: usize) {
        let is_rival = |channel: &&Channel| (channel.group == Group::Music) == (group == Group::Music);
        while self.channels.iter().filter(is_rival).count() + needed > self.voices {
            let rivals = self.channels.iter().filter(is_rival);
            let Some(victim) = rivals.min_by_key(|channel| channel.worth()) else { return };
            let victim = victim.voice;
            for stolen in self.channels.extract_if(.., |channel| channel.voice == victim) {
                self.residue = (self.residue + stolen.last_output()).clamp(-MAX_RESIDUE, MAX_RESIDUE);
            }
        }
    }

    fn mix_block(&mut self) {
        let mut sum = [0; BLOCK];
        if self.residue != 0 {
            let slope = ramp_slope(self.timing.rate_hz);
            for sample in &mut sum {
                self.residue = approach(self.residue, 0, slope);
                *sample = self.residue;
            }
        }
        let mut scratch = [0; BLOCK];
        for channel in &mut self.channels {
            let group = self.groups[index_of(channel.group)];
            if !channel.is_held(group.is_paused) {
                let group_gain = if group.is_paused { 0 } else { group.volume };
                channel.add_to(&mut sum, &mut scratch, group_gain, &self.timing);
            }
        }
        self.channels.retain(|channel| !channel.is_finished());
        self.limiter.process(&sum, self.master_volume, &self.timing, &mut self.output);
        self.taken = 0;
    }
}

fn index_of(group: Group) -> usize {
    match group {
        Group::Music => 1,
        Group::Interface => 2,
        _ => 0,
    }
}
