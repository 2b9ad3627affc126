//! Puts frames in the window, sending as few pixels as the system allows.

use gx::{Rect, Size, Surface};
use minifb::Window;

use super::x11::Server;
use crate::patches::{self, Patch};
use crate::{Error, present};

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
        frame: &Surface,
        scale: usize,
    ) -> Result<(), Error> {
        if std::mem::replace(&mut self.size, window.get_size()) != self.size {
            self.forget();
        }
        // Not every system keeps a window to its least size.
        let fitted = picture(frame.size(), 1, self.size).size();
        let shrunk = (fitted != frame.size()).then(|| present::shrink(frame, fitted));
        let frame = shrunk.as_ref().unwrap_or(frame);
        let needs_whole = match server.filter(|server| server.takes_0rgb()) {
            Some(server) => self.shown.is_empty() || self.send_changes(server, frame, scale).is_none(),
            None => self.is_due(frame.pixels()),
        };
        frame.pixels().clone_into(&mut self.shown);
        if needs_whole {
            let (width, height) = lengths(frame);
            self.enlarge(frame, &Patch { columns: 0..width, rows: 0..height }, scale);
            let sent = window.update_with_buffer(&self.enlarged, width * scale, height * scale);
            sent.map_err(|cause| Error::new(format!("cannot draw in the window: {cause:?}")))?;
        }
        Ok(())
    }

    fn send_changes(&mut self, server: &Server, frame: &Surface, scale: usize) -> Option<()> {
        let (picture, (width, _)) = (picture(frame.size(), scale, self.size), lengths(frame));
        let patches = patches::between(&self.shown, frame.pixels(), width);
        for patch @ Patch { columns, rows } in &patches {
            self.enlarge(frame, patch, scale);
            let corner =
                (picture.x + (columns.start * scale) as i32, picture.y + (rows.start * scale) as i32);
            server.put(&self.enlarged, columns.len() * scale, corner)?;
        }
        if patches.is_empty() { Some(()) } else { server.finish() }
    }

    fn is_due(&mut self, frame: &[u16]) -> bool {
        self.ticks_unchanged = if frame == self.shown { self.ticks_unchanged.wrapping_add(1) } else { 0 };
        // The early repeats cover a window that is still being mapped or resized.
        matches!(self.ticks_unchanged, 2 | 8) || self.ticks_unchanged.is_multiple_of(REPAINT_TICKS)
    }

    fn enlarge(&mut self, frame: &Surface, Patch { columns, rows }: &Patch, scale: usize) {
        let band = columns.len() * scale * scale;
        self.enlarged.resize(band * rows.len(), 0);
        for (y, band) in rows.clone().zip(self.enlarged.chunks_exact_mut(band)) {
            present::enlarge(
                &frame.pixels()[y * lengths(frame).0..][columns.clone()],
                columns.len(),
                scale,
                band,
            );
        }
    }
}

fn lengths(frame: &Surface) -> (usize, usize) {
    (frame.size().width as usize, frame.size().height as usize)
}

/// Where a frame of size `screen` shows in a window, at `scale` or shrunk to fit.
pub(super) fn picture(screen: Size, scale: usize, room: (usize, usize)) -> Rect {
    let (across, down) = (room.0 as i32, room.1 as i32);
    let (width, height) = (screen.width * scale as i32, screen.height * scale as i32);
    let columns = width.min(across).min(down * width / height).max(1);
    let rows = height.min(down).min(across * height / width).max(1);
    // This rounds as minifb does when it centres a picture.
    Rect::new((across - columns) / 2, (down - rows) / 2, columns, rows)
}
