//! The debug console, with the readings that a board can give.

use gx::{GXGraphics, Session};
use gx_engine::console::{Console, Readings};

use crate::chip::{clock, heap};

const READING_MICROS: u32 = 1_000_000;

/// The readings change once a second, so that they can be read and seldom need sending. Each time is that second's
/// longest.
pub(crate) struct BoardConsole {
    console: Console,
    shown: Readings,
    gathering: Readings,
    gathering_since: u32,
}

impl BoardConsole {
    /// A console if the feature asks for one.
    pub(crate) fn if_enabled() -> Option<Self> {
        let blank = Readings::default();
        let console = || Self {
            console: Console::new(),
            shown: blank,
            gathering: blank,
            gathering_since: clock::now(),
        };
        cfg!(feature = "console").then(console)
    }

    pub(crate) fn note_tick(&mut self, session: &mut Session, started: u32) {
        self.gathering.update_micros = self.gathering.update_micros.max(clock::now().wrapping_sub(started));
        self.console.update(session);
    }

    pub(crate) fn note_frame(&mut self, started: u32) {
        let now = clock::now();
        self.gathering.draw_micros = self.gathering.draw_micros.max(now.wrapping_sub(started));
        self.gathering.frames_per_second += 1;
        if now.wrapping_sub(self.gathering_since) >= READING_MICROS {
            self.gathering_since = self.gathering_since.wrapping_add(READING_MICROS);
            self.shown = core::mem::take(&mut self.gathering);
            self.shown.heap_bytes = Some(heap::bytes_in_use() as u32);
        }
    }

    pub(crate) fn draw(&self, g: &mut dyn GXGraphics, session: &Session) {
        self.console.draw(g, session.game(), &self.shown);
    }
}
