//! Which panel is fitted, and starting it through mipidsi.

use embedded_hal::delay::DelayNs;
use mipidsi::interface::{Interface, InterfaceKind, InterfacePixelFormat};
use mipidsi::models::{ILI9341Rgb565, Model, ST7789};
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use mipidsi::{Builder, InitError};

use crate::Transport;

/// The chip that drives a 240x320 panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controller {
    /// Sitronix's ST7789.
    St7789,
    /// Ilitek's ILI9341.
    Ili9341,
}

/// A controller, and how the glass is fixed to it. The [`TestCard`](crate::TestCard) shows which settings a panel
/// needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    controller: Controller,
    upside_down: bool,
    mirror: bool,
    invert: bool,
    bgr: bool,
}

impl Settings {
    /// Every setting off.
    pub const fn new(controller: Controller) -> Self {
        Self { controller, upside_down: false, mirror: false, invert: false, bgr: false }
    }

    /// Turns the picture by 180 degrees.
    pub const fn upside_down(self, upside_down: bool) -> Self {
        Self { upside_down, ..self }
    }

    /// Swaps left and right.
    pub const fn mirror(self, mirror: bool) -> Self {
        Self { mirror, ..self }
    }

    /// Turns on the controller's colour inversion, which most IPS panels need.
    pub const fn invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Swaps red and blue.
    pub const fn bgr(self, bgr: bool) -> Self {
        Self { bgr, ..self }
    }

    /// Resets the controller, wakes it and turns the display on, which takes about 0.3 s.
    pub(crate) fn start<T: Transport>(
        self,
        transport: &mut T,
        delay: &mut impl DelayNs,
    ) -> Result<(), T::Error> {
        assert!(transport.buffer().len() >= gx::WIDTH as usize, "a transport's buffer must hold 240 pixels");
        match self.controller {
            Controller::St7789 => self.start_model(ST7789, transport, delay),
            Controller::Ili9341 => self.start_model(ILI9341Rgb565, transport, delay),
        }
    }

    fn start_model<M, T>(self, model: M, transport: &mut T, delay: &mut impl DelayNs) -> Result<(), T::Error>
    where
        M: Model<ColorFormat: InterfacePixelFormat<u16>>,
        T: Transport,
    {
        let rotation = if self.upside_down { Rotation::Deg180 } else { Rotation::Deg0 };
        let started = Builder::new(model, Adapter(transport))
            .orientation(Orientation { rotation, mirrored: self.mirror })
            .invert_colors(if self.invert { ColorInversion::Inverted } else { ColorInversion::Normal })
            .color_order(if self.bgr { ColorOrder::Bgr } else { ColorOrder::Rgb })
            .init(delay);
        match started {
            Ok(_) => Ok(()),
            Err(InitError::Interface(error)) => Err(error),
            Err(_) => unreachable!("both models take SPI at their full size, and there is no reset pin"),
        }
    }
}

/// A transport as mipidsi sees it.
struct Adapter<'a, T>(&'a mut T);

impl<T: Transport> Interface for Adapter<'_, T> {
    type Word = u16;
    type Error = T::Error;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), T::Error> {
        self.0.command(command, arguments)
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u16; N]>,
    ) -> Result<(), T::Error> {
        pixels.into_iter().try_for_each(|words| {
            self.0.buffer()[..N].copy_from_slice(&words);
            self.0.send(N)
        })
    }

    fn send_repeated_pixel<const N: usize>(&mut self, pixel: [u16; N], count: u32) -> Result<(), T::Error> {
        self.send_pixels((0..count).map(|_| pixel))
    }
}
