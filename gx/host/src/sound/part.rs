//! Follows one channel of a tracker's tune.

use gx::sound::packed::module::{CALL_DEPTH, Module, Op, VOLUME_BITS};

use super::sampler::Sampler;
use super::{Block, Timing};

/// A tick at a tempo of 1, in 1/65,536 ms.
const SLOWEST_TICK: u32 = 2500 << 16;

#[derive(Debug)]
pub(super) struct Part {
    module: Module<'static>,
    /// Where the next op is.
    place: u32,
    /// Where each open call goes back to, newest first.
    callers: [u32; CALL_DEPTH],
    /// Where the loop starts.
    turn: u32,
    is_looping: bool,
    is_finished: bool,
    /// The ticks until the next op.
    wait: u16,
    /// Times are in 1/65,536 ms. What overshoots a tick is carried into the next, so parts never drift apart.
    tick_time: i32,
    until_tick: i32,
    gain: i32,
    sampler: Sampler,
}

impl Part {
    pub(super) const fn new(module: Module<'static>, place: u32, is_looping: bool) -> Self {
        Self {
            module,
            place,
            callers: [0; CALL_DEPTH],
            turn: 0,
            is_looping,
            is_finished: false,
            wait: 0,
            tick_time: 0,
            until_tick: 0,
            gain: 0,
            sampler: Sampler::new(),
        }
    }

    /// Whether it has ended and faded out.
    pub(super) const fn is_finished(&self) -> bool {
        self.is_finished && self.gain == 0
    }

    /// Moves on by a block, and gives the gain at its end.
    pub(super) fn advance(&mut self, timing: &Timing) -> i32 {
        while self.until_tick <= 0 && !self.is_finished {
            if self.wait == 0 {
                self.run_ops(timing);
            }
            self.wait -= 1;
            self.until_tick += self.tick_time;
        }
        self.until_tick -= timing.block_time as i32;
        if self.is_finished {
            self.gain = (self.gain - timing.gain_step / 8).max(0);
        }
        if self.sampler.is_silent() { 0 } else { self.gain }
    }

    pub(super) fn render(&mut self, block: &mut Block, timing: &Timing) {
        self.sampler.render(block, timing);
    }

    /// Passes over a block that nobody would hear.
    pub(super) fn skip(&mut self) {
        self.sampler.skip();
    }

    /// Runs ops until one waits.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn run_ops(&mut self, timing: &Timing) {
        let code = self.module.code();
        while self.wait == 0 {
            match Op::read(code, &mut self.place) {
                Op::Pitch { pitch, wait } => {
                    self.sampler.set_pitch(pitch, timing);
                    self.wait = wait;
                }
                Op::Volume { volume, wait } => {
                    self.gain = (i32::from(volume) * i32::from(self.module.level())) >> VOLUME_BITS;
                    self.wait = wait;
                }
                Op::Wait(ticks) => self.wait = ticks,
                Op::Start(clip) => self.sampler.start(self.module.clip(clip)),
                Op::Tempo(tempo) => self.tick_time = (SLOWEST_TICK / u32::from(tempo)) as i32,
                Op::Call(place) => (self.place, self.callers) = (place, [self.place, self.callers[0]]),
                Op::Return => (self.place, self.callers) = (self.callers[0], [self.callers[1], 0]),
                Op::Turn if self.is_looping => self.turn = self.place,
                Op::Turn => (self.is_finished, self.wait) = (true, 1),
                Op::Again => self.place = self.turn,
            }
        }
    }
}
