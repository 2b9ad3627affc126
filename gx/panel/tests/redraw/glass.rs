//! A panel that decodes what is written to an embedded-hal SPI device.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal::spi::{self, ErrorKind, Operation, SpiDevice};

#[derive(Default)]
pub(crate) struct Glass {
    pub(crate) pixels: Vec<u16>,
    /// Every command but those for pixels, with its arguments.
    pub(crate) commands: Vec<Vec<u8>>,
    pub(crate) bytes: u32,
    /// The bus fails when this many bytes have passed.
    pub(crate) fails_at: Option<u32>,
    madctl: u8,
    is_data: bool,
    command: u8,
    arguments: Vec<u8>,
    columns: [usize; 2],
    rows: [usize; 2],
    written: usize,
}

impl Glass {
    fn receive(&mut self, byte: u8) {
        if !self.is_data {
            (self.command, self.written) = (byte, 0);
            self.arguments.clear();
            if !(0x2A..=0x2C).contains(&byte) {
                self.commands.push(vec![byte]);
            }
            return;
        }
        self.arguments.push(byte);
        self.madctl = if self.command == 0x36 { byte } else { self.madctl };
        let number = |high, low| usize::from(u16::from_be_bytes([high, low]));
        match (self.command, &self.arguments[..]) {
            (0x2A, &[a, b, c, d]) => self.columns = [number(a, b), number(c, d)],
            (0x2B, &[a, b, c, d]) => self.rows = [number(a, b), number(c, d)],
            (0x2C, &[high, low]) => {
                let width = self.columns[1] - self.columns[0] + 1;
                let (x, y) = (self.columns[0] + self.written % width, self.rows[0] + self.written / width);
                assert!(y <= self.rows[1], "a pixel fell outside the window");
                let (x, y) = if self.madctl & 0x20 != 0 { (y, x) } else { (x, y) };
                assert!(x < 240 && y < 320, "a pixel fell outside the memory");
                let x = if self.madctl & 0x40 != 0 { 239 - x } else { x };
                let y = if self.madctl & 0x80 != 0 { 319 - y } else { y };
                self.pixels[y * 240 + x] = u16::from_be_bytes([high, low]);
                self.written += 1;
                self.arguments.clear();
            }
            (0x2A..=0x2C, _) => {}
            _ => self.commands.last_mut().unwrap().push(byte),
        }
    }
}

/// The SPI device, the DC pin and the delay, all in one.
#[derive(Clone)]
pub(crate) struct Wires(pub(crate) Rc<RefCell<Glass>>);

impl Wires {
    pub(crate) fn new() -> Self {
        Self(Rc::new(RefCell::new(Glass { pixels: vec![0xDEAD; 240 * 320], ..Glass::default() })))
    }
}

impl spi::ErrorType for Wires {
    type Error = ErrorKind;
}

impl SpiDevice for Wires {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        let mut glass = self.0.borrow_mut();
        let [Operation::Write(bytes)] = operations else { panic!("a panel can only be written to") };
        for &byte in *bytes {
            glass.bytes += 1;
            if glass.fails_at == Some(glass.bytes) {
                return Err(ErrorKind::Other);
            }
            glass.receive(byte);
        }
        Ok(())
    }
}

impl digital::ErrorType for Wires {
    type Error = Infallible;
}

impl OutputPin for Wires {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = false;
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = true;
        Ok(())
    }
}

impl DelayNs for Wires {
    fn delay_ns(&mut self, _: u32) {}
}
