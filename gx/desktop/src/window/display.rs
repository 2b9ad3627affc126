//! The minifb window: whole-number scaling, black bars and full screen.

use std::sync::mpsc::{self, Receiver, Sender};

use gx::Event;
use minifb::{Scale, ScaleMode, Window, WindowOptions};

use super::keyboard::{Change, Keyboard, Listener};
use crate::options::MAX_SCALE;
use crate::{Error, present};

const WIDTH: usize = gx::WIDTH as usize;
const HEIGHT: usize = gx::HEIGHT as usize;
/// minifb does not say when the window needs repainting, so an unchanged frame is sent again this often.
const REPAINT_TICKS: u32 = 25;

pub(super) struct Display {
    window: Window,
    title: String,
    changes: (Sender<Change>, Receiver<Change>),
    was_active: bool,
    is_full_screen: bool,
    is_pointer_visible: bool,
    /// The scale outside full screen.
    window_scale: u8,
    size: (usize, usize),
    /// The frame that `enlarged` holds.
    shown: Vec<u16>,
    enlarged: Vec<u32>,
    ticks_unchanged: u32,
}

/// The largest whole scale that fits in a window.
fn scale_for((width, height): (usize, usize)) -> usize {
    (width / WIDTH).min(height / HEIGHT).clamp(1, MAX_SCALE.into())
}

/// With no `scale`, the window has no border and is as large as minifb can make it.
fn open_window(title: &str, scale: Option<u8>, changes: &Sender<Change>) -> Result<Window, Error> {
    let options = WindowOptions {
        resize: true,
        borderless: scale.is_none(),
        topmost: scale.is_none(),
        scale: if scale.is_some() { Scale::X1 } else { Scale::FitScreen },
        scale_mode: ScaleMode::Center,
        ..WindowOptions::default()
    };
    let scale = usize::from(scale.unwrap_or(1));
    let mut window = Window::new(title, WIDTH * scale, HEIGHT * scale, options).map_err(|cause| {
        Error::new(format!("cannot open a window, as there seems to be no display ({cause:?}). To run without one, use --headless"))
    })?;
    window.set_target_fps(0);
    window.set_input_callback(Box::new(Listener(changes.clone())));
    Ok(window)
}

impl Display {
    pub(super) fn open(game: &str, scale: u8) -> Result<Self, Error> {
        let (title, changes) = (format!("{game} - Pocket GX").replace('\0', ""), mpsc::channel());
        Ok(Self {
            window: open_window(&title, Some(scale), &changes.0)?,
            title,
            changes,
            was_active: false,
            is_full_screen: false,
            is_pointer_visible: true,
            window_scale: scale,
            size: (0, 0),
            shown: Vec::new(),
            enlarged: Vec::new(),
            ticks_unchanged: 0,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub(super) fn window_scale(&self) -> u8 {
        self.window_scale
    }

    /// Passes on what the keyboard and the focus have done since the last call.
    pub(super) fn poll(&mut self, keyboard: &mut Keyboard) {
        self.window.update();
        self.changes.1.try_iter().for_each(|(control, is_down)| keyboard.change(control, is_down));
        // With no window manager the window may never be active, so only a change counts.
        let is_active = self.window.is_active();
        if is_active != self.was_active {
            self.ticks_unchanged = 0;
            if !is_active {
                keyboard.release_all();
                keyboard.events.push(Event::FocusLost);
            }
        }
        self.was_active = is_active;
    }

    pub(super) fn show(&mut self, frame: &[u16]) -> Result<(), Error> {
        let size = self.window.get_size();
        let scale = scale_for(size);
        if size != self.size {
            self.size = size;
            self.shown = Vec::from_iter(frame.iter().map(|pixel| !pixel));
            self.enlarged.resize(frame.len() * scale * scale, 0);
            if !self.is_full_screen {
                self.window_scale = scale as u8;
            }
        }
        let rows = frame.chunks_exact(WIDTH).zip(self.shown.chunks_exact_mut(WIDTH));
        for ((row, shown), band) in rows.zip(self.enlarged.chunks_exact_mut(WIDTH * scale * scale)) {
            if row != shown {
                shown.copy_from_slice(row);
                present::enlarge(row, WIDTH, scale, band);
                self.ticks_unchanged = 0;
            }
        }
        // The early repeats cover a window that is still being mapped or resized.
        let is_due =
            matches!(self.ticks_unchanged, 2 | 8) || self.ticks_unchanged.is_multiple_of(REPAINT_TICKS);
        self.ticks_unchanged = self.ticks_unchanged.wrapping_add(1);
        if is_due {
            let sent = self.window.update_with_buffer(&self.enlarged, WIDTH * scale, HEIGHT * scale);
            sent.map_err(|cause| Error::new(format!("cannot draw in the window: {cause:?}")))?;
        }
        Ok(())
    }

    pub(super) fn is_pointer_visible(&self) -> bool {
        self.is_pointer_visible
    }

    pub(super) fn set_pointer_visible(&mut self, is_visible: bool) {
        self.is_pointer_visible = is_visible;
        self.window.set_cursor_visibility(is_visible && !self.is_full_screen);
    }

    pub(super) fn toggle_full_screen(&mut self, keyboard: &mut Keyboard) -> Result<(), Error> {
        self.is_full_screen = !self.is_full_screen;
        #[cfg(all(unix, not(target_os = "macos")))]
        let is_done = super::x11::set_full_screen(&self.window, self.is_full_screen).is_some();
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        let is_done = false;
        if !is_done {
            let scale = (!self.is_full_screen).then_some(self.window_scale);
            self.window = open_window(&self.title, scale, &self.changes.0)?;
            (self.was_active, self.size) = (false, (0, 0));
            keyboard.release_all();
        }
        self.set_pointer_visible(self.is_pointer_visible);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_scale_is_whole_and_fits_both_ways() {
        let sizes = [(240, 320), (100, 100), (719, 2000), (1920, 1080), (0, 0)];
        assert_eq!(sizes.map(super::scale_for), [1, 1, 2, 3, 1]);
    }
}
