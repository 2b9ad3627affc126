//! A tracker's tune. The converter has played its patterns, effects and envelopes, and what is left for each channel
//! is a list of [`Op`]s: which sample to start, at what pitch and volume, and when.

use alloc::vec::Vec;

use bytemuck::{must_cast, must_cast_slice};

use super::MODULE;

/// The most channels.
pub const MAX_CHANNELS: usize = 32;
/// A pitch is `log2(samples a second / 16)` in these units.
pub const OCTAVE: u16 = 1024;
pub const MAX_PITCH: u16 = 16 * OCTAVE - 1;
pub const VOLUME_BITS: u32 = 10;
pub const MAX_VOLUME: u16 = (1 << VOLUME_BITS) - 1;
/// The most ticks that a [`Op::Volume`] waits.
pub const MAX_VOLUME_WAIT: u16 = 15;
/// The largest number that any other op holds.
pub const MAX_OPERAND: u16 = 0xFFF;
/// How deep [`Op::Call`]s nest.
pub const CALL_DEPTH: usize = 2;

/// Kind, channels, clips, level, and length in ms (two words).
const HEADER_WORDS: usize = 6;
const CLIP_WORDS: usize = 9;

/// One step of a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Sets the pitch, and waits for 0 or 1 ticks.
    Pitch {
        pitch: u16,
        wait: u16,
    },
    /// Sets the volume, and waits.
    Volume {
        volume: u16,
        wait: u16,
    },
    /// Waits for at least one tick.
    Wait(u16),
    /// Plays the clip with this number.
    Start(u16),
    /// Makes a tick last 2.5 s divided by this.
    Tempo(u16),
    /// Runs the ops at this place in the code, up to a [`Return`](Self::Return).
    Call(u32),
    Return,
    /// The tune has been heard once. If it loops, what follows is the tune as it sounds from then on.
    Turn,
    /// Goes back to just after the [`Turn`](Self::Turn).
    Again,
}

impl Op {
    pub fn push(self, code: &mut Vec<u16>) {
        match self {
            Self::Pitch { pitch, wait } => code.push(0x8000 | wait << 14 | pitch),
            Self::Volume { volume, wait } => code.push(0x4000 | wait << VOLUME_BITS | volume),
            Self::Start(clip) => code.push(0x3000 | clip),
            Self::Call(place) => code.extend([0x2000 | (place >> 16) as u16, place as u16]),
            Self::Wait(ticks) => code.push(0x1000 | ticks),
            Self::Return => code.push(0),
            Self::Turn => code.push(1),
            Self::Again => code.push(2),
            Self::Tempo(tempo) => code.push(tempo),
        }
    }

    /// Reads the op at `place`, and moves past it.
    #[inline]
    pub fn read(code: &[u16], place: &mut u32) -> Self {
        let mut next = || {
            *place += 1;
            code[*place as usize - 1]
        };
        match next() {
            word @ 0x8000.. => Self::Pitch { pitch: word & MAX_PITCH, wait: word >> 14 & 1 },
            word @ 0x4000.. => {
                Self::Volume { volume: word & MAX_VOLUME, wait: word >> VOLUME_BITS & MAX_VOLUME_WAIT }
            }
            word @ 0x3000.. => Self::Start(word & MAX_OPERAND),
            word @ 0x2000.. => Self::Call(u32::from(word & MAX_OPERAND) << 16 | u32::from(next())),
            word @ 0x1000.. => Self::Wait(word & MAX_OPERAND),
            0 => Self::Return,
            1 => Self::Turn,
            2 => Self::Again,
            tempo => Self::Tempo(tempo),
        }
    }
}

/// A sample, and where in it to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clip {
    /// Where its frames are in the code. One more follows them, the first of its loop or else its last again.
    pub place: u32,
    pub length: u32,
    /// How many frames at its end are played over and over.
    pub loop_length: u32,
    pub start: u32,
    /// Whether a frame has 16 bits, rather than 8.
    pub is_wide: bool,
}

/// The frames of a clip, and the one after them.
#[derive(Clone, Copy, Debug)]
pub enum Frames<'a> {
    Narrow(&'a [i8]),
    Wide(&'a [i16]),
}

/// A header, the clips, where each channel starts, and then the code, in which the frames lie too.
#[derive(Clone, Copy, Debug)]
pub struct Module<'a>(pub(super) &'a [u16]);

impl<'a> Module<'a> {
    /// `level` is the gain of a channel at full volume, out of 32,768.
    pub fn pack(level: u16, length_ms: u32, clips: &[Clip], starts: &[u32], code: &[u16]) -> Vec<u16> {
        let mut words = Vec::from([MODULE, starts.len() as u16, clips.len() as u16, level]);
        words.extend(must_cast::<u32, [u16; 2]>(length_ms));
        for clip in clips {
            words.extend(must_cast::<_, [u16; 8]>([clip.place, clip.length, clip.loop_length, clip.start]));
            words.push(clip.is_wide.into());
        }
        words.extend(must_cast_slice::<u32, u16>(starts));
        words.extend(code);
        words
    }

    pub fn channels(self) -> usize {
        self.0[1].into()
    }

    pub fn level(self) -> u16 {
        self.0[3]
    }

    /// How long it takes to hear once.
    pub fn length_ms(self) -> u32 {
        must_cast([self.0[4], self.0[5]])
    }

    /// Where each channel starts in the code.
    pub fn starts(self) -> impl Iterator<Item = u32> + use<'a> {
        self.after_clips()[..2 * self.channels()].as_chunks::<2>().0.iter().map(|&start| must_cast(start))
    }

    pub fn code(self) -> &'a [u16] {
        &self.after_clips()[2 * self.channels()..]
    }

    pub fn clip(self, number: u16) -> (Clip, Frames<'a>) {
        let [numbers @ .., is_wide] = self.0[HEADER_WORDS..].as_chunks::<CLIP_WORDS>().0[usize::from(number)];
        let [place, length, loop_length, start] = must_cast::<_, [u32; 4]>(numbers);
        let (words, count) = (&self.code()[place as usize..], length as usize + 1);
        let frames = match is_wide {
            0 => Frames::Narrow(&must_cast_slice(words)[..count]),
            _ => Frames::Wide(must_cast_slice(&words[..count])),
        };
        (Clip { place, length, loop_length, start, is_wide: is_wide != 0 }, frames)
    }

    fn after_clips(self) -> &'a [u16] {
        &self.0[HEADER_WORDS + CLIP_WORDS * usize::from(self.0[2])..]
    }
}
