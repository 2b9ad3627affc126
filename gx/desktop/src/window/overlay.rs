//! What the host draws over the game: notices and the debug console. None of it reaches a trace or a picture.

use std::time::{Duration, Instant};

use gx::{Color, Font, GXGraphics, Rect, Surface, TextStyle};
use gx_engine::console::{Console, Readings};
use gx_panel::{Changes, Tracker};

use crate::run::Run;

const NOTICE_TICKS: u32 = 2 * gx::TICKS_PER_SECOND;
const NOTICE_MARGIN: i32 = 4;
const NOTICE_LINES: usize = 10;
const ERROR_COLOR: Color = Color::rgb(140, 16, 24);
const REGION_COLOR: Color = Color::rgb(64, 255, 96);

pub(super) struct Overlay {
    is_console_open: bool,
    console: Console,
    /// The text and the ticks that it has left.
    notice: Option<(String, u32)>,
    /// Stays until the file is put right.
    error: Option<String>,
    rate: FrameRate,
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
            rate: FrameRate { since: Instant::now(), frames: 0, last: 0 },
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
            self.tracker.compare(&mut |g| run.session.draw(g));
        }
        self.is_console_open = is_open;
    }

    pub(super) fn notify(&mut self, text: &str) {
        self.notice = Some((wrap(text), NOTICE_TICKS));
    }

    pub(super) fn set_error(&mut self, text: Option<&str>) {
        self.error = text.map(wrap);
    }

    /// Takes note of a tick that has run.
    pub(super) fn after_tick(&mut self, run: &mut Run<'_>) {
        self.rate.frames += 1;
        self.console.update(&mut run.session);
        self.changes = self.is_console_open.then(|| self.tracker.compare(&mut |g| run.session.draw(g)));
    }

    /// The frame with the overlay on it.
    pub(super) fn compose<'a>(&'a mut self, run: &'a Run<'_>) -> &'a [u16] {
        self.rate.update();
        self.notice = self.notice.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        if !self.is_console_open && self.notice.is_none() && self.error.is_none() {
            return run.frame.pixels();
        }
        self.picture.pixels_mut().copy_from_slice(run.frame.pixels());
        let g: &mut dyn GXGraphics = &mut self.picture.graphics();
        if self.is_console_open {
            let mut readings = Readings::default();
            readings.frames_per_second = self.rate.last;
            readings.update_micros = run.costs.update.as_micros() as u32;
            readings.draw_micros = run.costs.draw.as_micros() as u32;
            readings.heap_bytes = u32::try_from(run.costs.heap).ok().filter(|&bytes| bytes > 0);
            if let Some(changes) = &self.changes {
                changes.regions().for_each(|region| g.draw_rect(region, REGION_COLOR));
                readings.panel = Some((changes.regions().count() as u32, changes.spi_bytes()));
            }
            self.console.draw(g, run.session.game(), &readings);
        }
        let mut bottom = gx::HEIGHT;
        let notice = self.notice.as_ref().map(|(text, _)| (text, Color::BLACK));
        for (text, color) in self.error.iter().map(|text| (text, ERROR_COLOR)).chain(notice) {
            let style = TextStyle::new(Color::WHITE);
            let height = style.measure(text).height + 2 * NOTICE_MARGIN;
            bottom -= height;
            g.blend_rect(Rect::new(0, bottom, gx::WIDTH, height), color, 224);
            g.draw_text(text, NOTICE_MARGIN, bottom + NOTICE_MARGIN, &style);
        }
        self.picture.pixels()
    }
}

/// Frames in the last whole second.
struct FrameRate {
    since: Instant,
    frames: u32,
    last: u32,
}

impl FrameRate {
    fn update(&mut self) {
        let elapsed = self.since.elapsed();
        if elapsed >= Duration::from_secs(1) {
            let last = (f64::from(self.frames) / elapsed.as_secs_f64()).round() as u32;
            *self = Self { since: Instant::now(), frames: 0, last };
        }
    }
}

/// Breaks text to the screen's width: after a space or a slash if it can, and inside a word if it must.
fn wrap(text: &str) -> String {
    let fits = |line: &str, more: &str| {
        Font::REGULAR.width(line) + Font::REGULAR.width(more) <= gx::WIDTH - 2 * NOTICE_MARGIN
    };
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.replace('\n', " ").split_inclusive([' ', '/', '\\']) {
        let pieces = if fits("", word) { vec![word] } else { word.split_inclusive(|_| true).collect() };
        for piece in pieces {
            if !fits(&line, piece.trim_end()) {
                lines.push(std::mem::take(&mut line));
            }
            line += piece;
        }
    }
    lines.push(line);
    lines.truncate(NOTICE_LINES);
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_character_on_the_screen() {
        let text =
            format!("levels/level1.xml: line 12: {} is not a number of pixels a second", "9".repeat(70));
        let wrapped = wrap(&text);
        assert_eq!(wrapped.replace('\n', ""), text);
        assert!(
            wrapped.lines().all(|line| Font::REGULAR.width(line.trim_end()) <= gx::WIDTH - 2 * NOTICE_MARGIN)
        );
    }
}
