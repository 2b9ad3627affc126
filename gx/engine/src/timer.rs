//! Counting ticks.

/// Fires after a number of ticks, once or over and over.
///
/// A timer is a plain value that its owner ticks, so it stops when its world is paused, and it can be cancelled or
/// restarted as it fires.
///
/// ```
/// use gx_engine::Timer;
///
/// let mut fuse = Timer::repeating(2);
/// assert!(!fuse.tick());
/// if fuse.tick() {
///     fuse.cancel();
/// }
/// assert!(!fuse.is_running());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    period: u32,
    /// 0 while it is stopped.
    remaining: u32,
    repeats: bool,
}

impl Timer {
    /// A timer that waits for [`start`](Self::start), and then fires once.
    pub const fn stopped() -> Self {
        Self { period: 0, remaining: 0, repeats: false }
    }

    /// Fires on call number `ticks` of [`tick`](Self::tick), and stops. 0 acts as 1.
    pub const fn once(ticks: u32) -> Self {
        let mut timer = Self::stopped();
        timer.start(ticks);
        timer
    }

    /// Fires every `ticks`. 0 acts as 1.
    pub const fn repeating(ticks: u32) -> Self {
        Self { repeats: true, ..Self::once(ticks) }
    }

    /// Counts one tick, and says whether the timer fires on it.
    pub const fn tick(&mut self) -> bool {
        let fires = self.remaining == 1;
        self.remaining = if fires && self.repeats { self.period } else { self.remaining.saturating_sub(1) };
        fires
    }

    /// Starts again with a new length. 0 acts as 1.
    pub const fn start(&mut self, ticks: u32) {
        self.period = if ticks == 0 { 1 } else { ticks };
        self.remaining = self.period;
    }

    /// Starts again with the same length. A timer that has never had one stays stopped.
    pub const fn restart(&mut self) {
        self.remaining = self.period;
    }

    /// Stops it from firing until it is started again.
    pub const fn cancel(&mut self) {
        self.remaining = 0;
    }

    /// Whether it is going to fire.
    pub const fn is_running(&self) -> bool {
        self.remaining > 0
    }

    /// The ticks until it fires, or 0 if it is stopped.
    pub const fn remaining(&self) -> u32 {
        self.remaining
    }

    /// The ticks since it started or last repeated, or its whole length if it is stopped.
    pub const fn elapsed(&self) -> u32 {
        self.period - self.remaining
    }
}
