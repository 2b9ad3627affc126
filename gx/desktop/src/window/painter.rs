//! Puts frames in the window, sending as few pixels as the system allows.

use minifb::Window;

use super::patches::{self, Patch};
use super::x11::Server;
use crate::{Error, HEIGHT, WIDTH, present};

/// minifb does not say when the window needs repainting, so without X11 an unchanged frame is sent again this often.
const REPAINT_TICKS: u32 = 25;

#[derive(Default)]
pub(super) struct Painter {
    /// The window's size and its frame, as of the last painting.
    size: (usize, usize),
    shown: Vec<u16>,
    enlarged: Vec<u32>,
    ticks_unchanged: u32,
}

impl Painter {
    /// Has the next frame sent whole.
    pub(super) fn forget(&mut self) {
        self.shown.clear();
    }

    /// Shows `frame` in the middle of the window, enlarged by `scale`.
    pub(super) fn paint(
        &mut self,
        window: &mut Window,
        server: Option<&Server>,
        frame: &[u16],
        scale: usize,
    ) -> Result<(), Error> {
        let size = window.get_size();
        if server.is_some_and(Server::was_exposed) || size != self.size {
            self.size = size;
            self.forget();
        }
        let needs_whole = match server.filter(|server| server.takes_0rgb()) {
            Some(server) => self.shown.is_empty() || self.send_changes(server, frame, scale).is_none(),
            None => self.is_due(frame),
        };
        frame.clone_into(&mut self.shown);
        if needs_whole {
            self.enlarge(frame, &Patch { columns: 0..WIDTH, rows: 0..HEIGHT }, scale);
            let sent = window.update_with_buffer(&self.enlarged, WIDTH * scale, HEIGHT * scale);
            sent.map_err(|cause| Error::new(format!("cannot draw in the window: {cause:?}")))?;
        }
        Ok(())
    }

    fn send_changes(&mut self, server: &Server, frame: &[u16], scale: usize) -> Option<()> {
        // This rounds as minifb does when it centres a picture.
        let place = |room: usize, length: usize, start: usize| {
            (room as i32 - (length * scale) as i32) / 2 + (start * scale) as i32
        };
        let patches = patches::between(&self.shown, frame);
        for patch @ Patch { columns, rows } in &patches {
            self.enlarge(frame, patch, scale);
            let corner = (place(self.size.0, WIDTH, columns.start), place(self.size.1, HEIGHT, rows.start));
            server.put(&self.enlarged, columns.len() * scale, corner)?;
        }
        if patches.is_empty() { Some(()) } else { server.finish() }
    }

    fn is_due(&mut self, frame: &[u16]) -> bool {
        self.ticks_unchanged = if frame == self.shown { self.ticks_unchanged.wrapping_add(1) } else { 0 };
        // The early repeats cover a window that is still being mapped or resized.
        matches!(self.ticks_unchanged, 2 | 8) || self.ticks_unchanged.is_multiple_of(REPAINT_TICKS)
    }

    fn enlarge(&mut self, frame: &[u16], Patch { columns, rows }: &Patch, scale: usize) {
        let band = columns.len() * scale * scale;
        self.enlarged.resize(band * rows.len(), 0);
        for (y, band) in rows.clone().zip(self.enlarged.chunks_exact_mut(band)) {
            present::enlarge(&frame[y * WIDTH..][columns.clone()], columns.len(), scale, band);
        }
    }
}
