//! How a touch screen is wired.

use gx_panel::touch::{Calibration, Edges};

use crate::board::{check_spi_outputs, gpio};

/// A resistive touch screen behind an XPT2046, for `run_with_touch`. Pins are GPIO numbers.
///
/// Each method panics on a value that cannot work, which in a `static` is a build error.
///
/// ```
/// use gx_pico::Touch;
///
/// static TOUCH: Touch = Touch::new(12, 16).irq(17).edges([3850, 262], [3880, 340], false).zones(true);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Touch {
    /// Its SCK and MOSI, unless they are the panel's.
    pub(crate) outputs: Option<[u8; 2]>,
    pub(crate) miso: u8,
    pub(crate) cs: u8,
    pub(crate) irq: Option<u8>,
    pub(crate) clock_hz: u32,
    pub(crate) calibration: Calibration,
    pub(crate) has_zones: bool,
}

const fn calibration(x: [i32; 2], y: [i32; 2], swap: bool) -> Calibration {
    Calibration::from_edges(Edges { x, y, swap })
        .expect("opposite edges read 0 to 4095, and 1000 or more apart")
}

impl Touch {
    /// A controller on the panel's SPI block, at 2 MHz. The panel has to have a CS pin.
    pub const fn new(miso: u8, cs: u8) -> Self {
        assert!(miso.is_multiple_of(4), "that pin cannot be an SPI block's MISO");
        Self {
            outputs: None,
            miso: gpio(miso),
            cs: gpio(cs),
            irq: None,
            clock_hz: 2_000_000,
            calibration: calibration([300, 3800], [300, 3800], false),
            has_zones: false,
        }
    }

    /// Puts it on the SPI block that the panel is not on.
    pub const fn own_bus(self, sck: u8, mosi: u8) -> Self {
        check_spi_outputs(self.spi(), sck, mosi);
        Self { outputs: Some([gpio(sck), gpio(mosi)]), ..self }
    }

    /// PENIRQ. With it, the bus is used only while the pen is down.
    pub const fn irq(self, pin: u8) -> Self {
        Self { irq: Some(gpio(pin)), ..self }
    }

    /// The fastest that its clock may run, up to 2.5 MHz.
    pub const fn clock_hz(self, clock_hz: u32) -> Self {
        assert!(matches!(clock_hz, 100_000..=2_500_000), "the touch controller's clock is 0.1 to 2.5 MHz");
        Self { clock_hz, ..self }
    }

    /// The calibration to start from: the readings at the glass's left and right, and at its top and bottom, at a
    /// rotation of 0. With `swap`, the first two are of the controller's Y.
    pub const fn edges(self, x: [i32; 2], y: [i32; 2], swap: bool) -> Self {
        Self { calibration: calibration(x, y, swap), ..self }
    }

    /// Makes parts of the screen into keys, for a game that does not read the pen.
    pub const fn zones(self, has_zones: bool) -> Self {
        Self { has_zones, ..self }
    }

    /// The SPI block that MISO belongs to.
    pub(crate) const fn spi(&self) -> u8 {
        self.miso / 8 % 2
    }
}
