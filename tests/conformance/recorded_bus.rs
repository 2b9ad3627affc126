//! An SPI bus that keeps what is sent on it, and the picture that a panel would make of that.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal::spi::{self, ErrorKind, Operation, SpiDevice};
use gx::Surface;

const SET_COLUMNS: u8 = 0x2A;
const SET_ROWS: u8 = 0x2B;
const WRITE_PIXELS: u8 = 0x2C;

/// A reference to it is both the SPI device and the data/command pin. It cannot be read.
#[derive(Default)]
pub(crate) struct Bus {
    is_data: Cell<bool>,
    /// Each command, with the bytes that followed it.
    commands: RefCell<Vec<(u8, Vec<u8>)>>,
    /// While this is set, every transaction fails and is counted.
    pub(crate) failures: Cell<Option<u32>>,
}

impl Bus {
    /// The number of pixels in each write so far.
    pub(crate) fn writes(&self) -> Vec<usize> {
        let commands = self.commands.borrow();
        commands
            .iter()
            .filter(|(command, _)| *command == WRITE_PIXELS)
            .map(|(_, data)| data.len() / 2)
            .collect()
    }

    pub(crate) fn picture(&self) -> Surface {
        let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
        let (mut columns, mut rows) = (0..=0, 0..=0);
        for (command, data) in self.commands.borrow().iter() {
            let words = Vec::from_iter(data.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)));
            match *command {
                SET_COLUMNS => columns = usize::from(words[0])..=usize::from(words[1]),
                SET_ROWS => rows = usize::from(words[0])..=usize::from(words[1]),
                WRITE_PIXELS => {
                    let window =
                        rows.clone().flat_map(|y| columns.clone().map(move |x| y * gx::WIDTH as usize + x));
                    window.zip(words).for_each(|(index, color)| screen.pixels_mut()[index] = color);
                }
                _ => {}
            }
        }
        screen
    }
}

impl spi::ErrorType for &Bus {
    type Error = ErrorKind;
}

impl SpiDevice for &Bus {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        if let Some(count) = self.failures.get() {
            self.failures.set(Some(count + 1));
            return Err(ErrorKind::Other);
        }
        let mut commands = self.commands.borrow_mut();
        for operation in operations {
            let Operation::Write(bytes) = operation else { panic!("the panel is write-only") };
            match commands.last_mut() {
                Some((_, data)) if self.is_data.get() => data.extend_from_slice(bytes),
                _ => commands.extend(bytes.iter().map(|&command| (command, Vec::new()))),
            }
        }
        Ok(())
    }
}

impl digital::ErrorType for &Bus {
    type Error = Infallible;
}

impl OutputPin for &Bus {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.is_data.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.is_data.set(true);
        Ok(())
    }
}

pub(crate) struct NoDelay;

impl DelayNs for NoDelay {
    fn delay_ns(&mut self, _: u32) {}
}

/// A started panel on `bus`, which draws in strips of the size of `buffer`.
pub(crate) fn panel<'a>(
    bus: &'a Bus,
    buffer: &'a mut [u16],
) -> gx_panel::Panel<gx_panel::BlockingSpi<'a, &'a Bus, &'a Bus>> {
    let settings = gx_panel::Settings::new(gx_panel::Controller::St7789);
    gx_panel::Panel::start(gx_panel::BlockingSpi::new(bus, bus, buffer), settings, &mut NoDelay).unwrap()
}
