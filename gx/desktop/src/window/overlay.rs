//! What the host draws over the game: notices and the debug console. None of it reaches a trace or a picture.

use std::time::Instant;

use gx::{Color, GXGraphics, Surface};
use gx_host::console::{Console, Meter};
use gx_host::notice::{self, ERROR_COLOR};
use gx_panel::{Changes, Tracker};

use crate::run::Run;

const NOTICE_TICKS: u32 = 2 * gx::TICKS_PER_SECOND;
const REGION_COLOR: Color = Color::rgb(64, 255, 96);

pub(super) struct Overlay {
    is_console_open: bool,
    console: Console,
    /// The text and the ticks that it has left.
    notice: Option<(String, u32)>,
    /// Stays until the file is put right.
    error: Option<String>,
    opened: Instant,
    meter: Meter,
    /// Follows the frames while the console is open, as a board's panel would.
    tracker: Tracker,
    changes: Option<Changes>,
    picture: Surface,
}

impl Overlay {
    pub(super) fn new() -> Self {
        Self {
            is_console_open: false,
            console: Console::new(),
            notice: None,
            error: None,
            opened: Instant::now(),
            meter: Meter::default(),
            tracker: Tracker::new(),
            changes: None,
            picture: Surface::new(gx::WIDTH, gx::HEIGHT),
        }
    }

    pub(super) fn is_console_open(&self) -> bool {
        self.is_console_open
    }

    pub(super) fn set_console_open(&mut self, is_open: bool, run: &Run<'_>) {
        if is_open && !self.is_console_open {
            // The next frame must be compared with this one, and not with the last that the console saw.
            self.tracker.compare(&mut |g| run.play.session.draw(g));
        }
        self.is_console_open = is_open;
    }

    pub(super) fn notify(&mut self, text: &str) {
        self.notice = Some((text.into(), NOTICE_TICKS));
    }

    pub(super) fn set_error(&mut self, text: Option<&str>) {
        self.error = text.map(String::from);
    }

    /// Takes note of a tick that has run.
    pub(super) fn after_tick(&mut self, run: &mut Run<'_>) {
        self.meter.note_frame(0, 0);
        self.console.update(&mut run.play.session);
        self.changes = self.is_console_open.then(|| self.tracker.compare(&mut |g| run.play.session.draw(g)));
    }

    /// The frame with the overlay on it.
    pub(super) fn compose<'a>(&'a mut self, run: &'a Run<'_>) -> &'a [u16] {
        self.meter.turn_over(self.opened.elapsed().as_micros() as u32, None);
        self.notice = self.notice.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        if !self.is_console_open && self.notice.is_none() && self.error.is_none() {
            return run.frame.pixels();
        }
        self.picture.pixels_mut().copy_from_slice(run.frame.pixels());
        let g: &mut dyn GXGraphics = &mut self.picture.graphics();
        if self.is_console_open {
            let mut readings = self.meter.shown;
            readings.update_micros = run.costs.update.as_micros() as u32;
            readings.draw_micros = run.costs.draw.as_micros() as u32;
            readings.heap_bytes = u32::try_from(run.costs.heap).ok().filter(|&bytes| bytes > 0);
            if let Some(changes) = &self.changes {
                changes.regions().for_each(|region| g.draw_rect(region, REGION_COLOR));
                readings.panel = Some((changes.regions().count() as u32, changes.spi_bytes()));
            }
            self.console.draw(g, run.play.session.game(), &readings);
        }
        let mut bottom = gx::HEIGHT;
        let notice = self.notice.as_ref().map(|(text, _)| (text, Color::BLACK));
        for (text, color) in self.error.iter().map(|text| (text, ERROR_COLOR)).chain(notice) {
            bottom = notice::draw(g, text, color, bottom);
        }
        self.picture.pixels()
    }
}
