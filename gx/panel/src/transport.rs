//! The way that bytes reach a panel.

use core::fmt;

use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;

/// Carries commands and pixels to a panel's controller, in the order given.
///
/// It owns the memory that strips are drawn in. With two buffers and DMA, it can send one while the next is drawn.
pub trait Transport {
    /// What the bus or a pin can fail with.
    type Error: fmt::Debug;

    /// Sends a command and its arguments, once earlier pixels have left the bus.
    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Self::Error>;

    /// The memory to draw the next strip in. It holds at least 240 pixels, and as many all through a frame.
    fn buffer(&mut self) -> &mut [u16];

    /// Sends the first `count` pixels of [`buffer`](Self::buffer), high byte first. It may return before they
    /// have gone.
    fn send(&mut self, count: usize) -> Result<(), Self::Error>;

    /// The refresh of the glass that is under way, if the panel's sync pin tells.
    #[doc(hidden)]
    fn scan(&mut self) -> Option<crate::Scan> {
        None
    }

    /// Waits for a time on the clock of [`scan`](Self::scan).
    #[doc(hidden)]
    fn wait_until(&mut self, _micros: u32) {}

    /// Comes before a frame's first strip. A game whose `draw` is slow gains by large ones.
    #[doc(hidden)]
    fn begin_frame(&mut self, _wants_large_strips: bool) {}

    /// Comes after the last strip of this tick's frame.
    #[doc(hidden)]
    fn end_frame(&mut self, _tick: u32) {}
}

/// A [`Transport`] for any embedded-hal SPI device, which waits for each strip to go. The
/// [crate's front page](crate) uses one.
#[derive(Debug)]
pub struct BlockingSpi<'a, Spi, Dc> {
    spi: Spi,
    dc: Dc,
    buffer: &'a mut [u16],
}

/// What went wrong in a [`BlockingSpi`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BusError<Spi, Dc> {
    /// The SPI device failed.
    Spi(Spi),
    /// The data/command pin failed.
    Dc(Dc),
}

impl<Spi: fmt::Debug, Dc: fmt::Debug> fmt::Display for BusError<Spi, Dc> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spi(error) => write!(f, "the panel's SPI device failed: {error:?}"),
            Self::Dc(error) => write!(f, "the panel's DC pin failed: {error:?}"),
        }
    }
}

impl<Spi: fmt::Debug, Dc: fmt::Debug> core::error::Error for BusError<Spi, Dc> {}

impl<'a, Spi: SpiDevice, Dc: OutputPin> BlockingSpi<'a, Spi, Dc> {
    /// Draws strips in `buffer`. The longer it is, the fewer times a frame is drawn; 16 rows is a good size.
    pub fn new(spi: Spi, dc: Dc, buffer: &'a mut [u16]) -> Self {
        Self { spi, dc, buffer }
    }
}

impl<Spi: SpiDevice, Dc: OutputPin> Transport for BlockingSpi<'_, Spi, Dc> {
    type Error = BusError<Spi::Error, Dc::Error>;

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Self::Error> {
        self.dc.set_low().map_err(BusError::Dc)?;
        self.spi.write(&[command]).map_err(BusError::Spi)?;
        self.dc.set_high().map_err(BusError::Dc)?;
        if arguments.is_empty() { Ok(()) } else { self.spi.write(arguments).map_err(BusError::Spi) }
    }

    fn buffer(&mut self) -> &mut [u16] {
        self.buffer
    }

    fn send(&mut self, count: usize) -> Result<(), Self::Error> {
        let pixels = &mut self.buffer[..count];
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.to_be());
        self.spi.write(bytemuck::must_cast_slice(pixels)).map_err(BusError::Spi)
    }
}
