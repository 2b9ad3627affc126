//! The minifb window: whole-number scaling, black bars and full screen.

use std::sync::mpsc::{self, Receiver, Sender};

use gx::Event;
use minifb::{Scale, ScaleMode, Window, WindowOptions};

use super::keyboard::{Change, Keyboard, Listener};
use super::painter::Painter;
use super::x11::Server;
use crate::options::MAX_SCALE;
use crate::{Error, HEIGHT, WIDTH};

pub(super) struct Display {
    window: Window,
    server: Option<Server>,
    painter: Painter,
    title: String,
    changes: (Sender<Change>, Receiver<Change>),
    was_active: bool,
    is_full_screen: bool,
    is_pointer_visible: bool,
    /// The scale outside full screen.
    window_scale: u8,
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
        let window = open_window(&title, Some(scale), &changes.0)?;
        Ok(Self {
            server: Server::connect(&window),
            window,
            painter: Painter::default(),
            title,
            changes,
            was_active: false,
            is_full_screen: false,
            is_pointer_visible: true,
            window_scale: scale,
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
            self.painter.forget();
            if !is_active {
                keyboard.release_all();
                keyboard.events.push(Event::FocusLost);
            }
        }
        self.was_active = is_active;
    }

    pub(super) fn show(&mut self, frame: &[u16]) -> Result<(), Error> {
        let scale = scale_for(self.window.get_size());
        if !self.is_full_screen {
            self.window_scale = scale as u8;
        }
        self.painter.paint(&mut self.window, self.server.as_ref(), frame, scale)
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
        if self.server.as_ref().and_then(|server| server.set_full_screen(self.is_full_screen)).is_none() {
            let scale = (!self.is_full_screen).then_some(self.window_scale);
            self.window = open_window(&self.title, scale, &self.changes.0)?;
            self.server = Server::connect(&self.window);
            self.painter.forget();
            self.was_active = false;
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
