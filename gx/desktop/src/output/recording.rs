//! `--record`: a replay that is written as it happens.

use std::fmt;

use gx_host::Replay;

use super::Tape;
use crate::Error;

/// The length is kept up to date in place, so it has room for any `u32`.
const LENGTH_DIGITS: usize = 10;

/// A run so far. It displays as its replay.
pub(crate) struct Log {
    pub(crate) header: Replay,
    pub(crate) events: String,
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.header, self.events)
    }
}

pub(super) struct Recording {
    pub(super) tape: Tape,
    length_offset: u64,
    ticks: u32,
}

impl Recording {
    pub(super) fn new(mut tape: Tape, header: &Replay) -> Result<Self, Error> {
        let mut endless = header.clone();
        endless.length = None;
        let mut text = endless.to_string();
        let length_offset = (text.len() + "ticks ".len()) as u64;
        if tape.is_file() {
            text += &format!("ticks {:<LENGTH_DIGITS$}\n", 0);
        }
        tape.append(text.as_bytes())?;
        Ok(Self { tape, length_offset, ticks: 0 })
    }

    pub(super) fn add_tick(&mut self, events: &str) -> Result<(), Error> {
        // The length goes first, since a replay with an event past its end is refused.
        self.ticks = self.ticks.saturating_add(1);
        self.tape.patch(self.length_offset, self.ticks.to_string().as_bytes())?;
        if events.is_empty() { Ok(()) } else { self.tape.append(events.as_bytes()) }
    }

    /// Leaves the same replay in its usual form.
    pub(super) fn finish(self, log: &Log) -> Result<(), Error> {
        self.tape.finish_as(log.to_string().as_bytes())
    }
}
