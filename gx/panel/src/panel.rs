//! Draws the changed parts of a frame in strips, and sends them.

use embedded_hal::delay::DelayNs;
use gx::backend::{Backend, Strip};
use gx::{GXGraphics, HEIGHT, Rect, SCREEN, WIDTH};

use crate::{Settings, Tracker, Transport};

const SET_COLUMNS: u8 = 0x2A;
const SET_ROWS: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;

/// A started panel, and what it is showing. The [crate's front page](crate) has an example.
#[derive(Debug)]
pub struct Panel<T> {
    transport: T,
    tracker: Tracker,
    /// The row to send with the next frame, changed or not.
    healing_row: i32,
}

impl<T: Transport> Panel<T> {
    /// Starts the controller. If the panel has a reset pin, pulse it low first.
    ///
    /// # Errors
    /// If the transport fails.
    ///
    /// # Panics
    /// If the transport's buffer is shorter than a row.
    pub fn start(mut transport: T, settings: Settings, delay: &mut impl DelayNs) -> Result<Self, T::Error> {
        settings.start(&mut transport, delay)?;
        Ok(Self { transport, tracker: Tracker::new(), healing_row: 0 })
    }

    /// Brings the panel up to date with `scene`, which must paint every pixel, as [`gx::Session::draw`] does.
    ///
    /// `scene` runs once to find the changes, and again for each strip of them. One more row is sent with each
    /// frame, so whatever a glitch on the bus leaves behind is gone within 320 frames.
    ///
    /// # Errors
    /// If the transport fails. The next frame is then sent whole.
    pub fn show(
        &mut self,
        backend: &mut dyn Backend,
        scene: &mut dyn FnMut(&mut dyn GXGraphics),
    ) -> Result<(), T::Error> {
        let changes = self.tracker.compare(scene);
        let row = Rect::new(0, self.healing_row, WIDTH, 1);
        self.healing_row = if row.bottom() == HEIGHT { 0 } else { row.bottom() };
        let healing = changes.regions().all(|region| region.intersection(row) != row).then_some(row);
        changes
            .regions()
            .chain(healing)
            .try_for_each(|region| send_region(&mut self.transport, region, backend, scene))
            .inspect_err(|_| self.tracker.forget())
    }

    /// The transport, for commands of your own such as sleep.
    pub fn transport_mut(&mut self) -> &mut T {
        &mut self.transport
    }
}

pub(crate) fn send_region<T: Transport>(
    transport: &mut T,
    region: Rect,
    backend: &mut dyn Backend,
    scene: &mut dyn FnMut(&mut dyn GXGraphics),
) -> Result<(), T::Error> {
    let rows = transport.buffer().len() / region.width as usize;
    for y in (region.y..region.bottom()).step_by(rows) {
        let area = Rect { y, height: rows.min((region.bottom() - y) as usize) as i32, ..region };
        backend.render(Strip::new(SCREEN.size(), area, transport.buffer()), scene);
        // A command waits for the bus, so it comes after the drawing that can overlap with the last strip.
        if y == region.y {
            transport.command(SET_COLUMNS, &limits(region.x, region.right()))?;
            transport.command(SET_ROWS, &limits(region.y, region.bottom()))?;
            transport.command(WRITE_MEMORY, &[])?;
        }
        transport.send((area.width * area.height) as usize)?;
    }
    Ok(())
}

/// The first and last of a range, as 16 bits each.
fn limits(start: i32, end: i32) -> [u8; 4] {
    (start << 16 | (end - 1)).to_be_bytes()
}
