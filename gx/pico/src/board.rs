//! What is wired to which pin.

use gx::{Event, Key};
use gx_panel::{Chord, Controller, Program, Settings};

/// The clock of the SPI blocks. Half of it is the ST7789's limit.
pub(crate) const PERIPHERAL_HZ: u32 = 125_000_000;
const GPIO_COUNT: u8 = 30;

/// A Pico with a panel, buttons and perhaps a speaker. Pins are GPIO numbers. The [crate's front page](crate)
/// describes one.
///
/// Each method panics on a pin that cannot do its job, which in a `static` is a build error.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Board {
    pub(crate) panel: Settings,
    pub(crate) spi: u8,
    pub(crate) sck: u8,
    pub(crate) mosi: u8,
    pub(crate) dc: u8,
    pub(crate) cs: Option<u8>,
    pub(crate) reset: Option<u8>,
    pub(crate) backlight: Option<u8>,
    pub(crate) speaker: Option<u8>,
    pub(crate) sync: Option<u8>,
    /// A bit for each pin that is held, and for each of those that is held high.
    pub(crate) held: u32,
    pub(crate) held_high: u32,
    pub(crate) clock_hz: u32,
    pub(crate) spi_mode: u8,
    pub(crate) buttons: &'static [(Key, u8)],
    pub(crate) chords: &'static [Chord],
}

pub(crate) const fn gpio(pin: u8) -> u8 {
    assert!(pin < GPIO_COUNT, "a Pico's pins are GPIO 0 to 29");
    pin
}

/// The pins go to the two blocks in turns of eight, as RX, CS, SCK, TX and the same again.
pub(crate) const fn check_spi_outputs(spi: u8, sck: u8, mosi: u8) {
    assert!(sck / 8 % 2 == spi && sck % 4 == 2, "that pin cannot be this SPI block's SCK");
    assert!(mosi / 8 % 2 == spi && mosi % 4 == 3, "that pin cannot be this SPI block's MOSI");
}

impl Board {
    /// A panel on SPI block 0 or 1, at 10 MHz in mode 0, with nothing else wired.
    pub const fn new(controller: Controller, spi: u8, sck: u8, mosi: u8, dc: u8) -> Self {
        check_spi_outputs(spi, sck, mosi);
        Self {
            panel: Settings::new(controller),
            spi,
            sck: gpio(sck),
            mosi: gpio(mosi),
            dc: gpio(dc),
            cs: None,
            reset: None,
            backlight: None,
            speaker: None,
            sync: None,
            held: 0,
            held_high: 0,
            clock_hz: 10_000_000,
            spi_mode: 0,
            buttons: &[],
            chords: &[],
        }
    }

    /// The fastest that the SPI clock may run. The chip gives 62.5 MHz divided by a whole number.
    pub const fn clock_hz(self, clock_hz: u32) -> Self {
        assert!(clock_hz > 0, "the SPI clock cannot be 0 Hz");
        Self { clock_hz, ..self }
    }

    /// The SPI mode. Panels take 0 or 3, and the chip leaves no gaps between words in 3.
    pub const fn spi_mode(self, spi_mode: u8) -> Self {
        assert!(spi_mode <= 3, "the SPI modes are 0 to 3");
        Self { spi_mode, ..self }
    }

    /// The panel's chip select.
    pub const fn cs(self, pin: u8) -> Self {
        Self { cs: Some(gpio(pin)), ..self }
    }

    /// The panel's reset.
    pub const fn reset(self, pin: u8) -> Self {
        Self { reset: Some(gpio(pin)), ..self }
    }

    /// The backlight, which is on when the pin is high.
    pub const fn backlight(self, pin: u8) -> Self {
        Self { backlight: Some(gpio(pin)), ..self }
    }

    /// A piezo or an amplifier, driven by PWM.
    pub const fn speaker(self, pin: u8) -> Self {
        Self { speaker: Some(gpio(pin)), ..self }
    }

    /// The panel's tearing-effect (TE) output. Frames are then timed so that they do not tear.
    pub const fn sync(self, pin: u8) -> Self {
        Self { sync: Some(gpio(pin)), ..self }
    }

    /// Holds a pin high or low from start-up, for example to keep an LED dark.
    pub const fn hold(self, pin: u8, is_high: bool) -> Self {
        let bit = 1 << gpio(pin);
        Self {
            held: self.held | bit,
            held_high: self.held_high & !bit | if is_high { bit } else { 0 },
            ..self
        }
    }

    /// All of the panel's settings at once, its controller included. The screen is the program's to set.
    pub const fn panel(self, panel: Settings) -> Self {
        Self { panel, ..self }
    }

    /// Turns the picture by 180 degrees.
    pub const fn upside_down(self, upside_down: bool) -> Self {
        Self { panel: self.panel.upside_down(upside_down), ..self }
    }

    /// Swaps the picture's left and right.
    pub const fn mirror(self, mirror: bool) -> Self {
        Self { panel: self.panel.mirror(mirror), ..self }
    }

    /// Turns on the panel's colour inversion.
    pub const fn invert(self, invert: bool) -> Self {
        Self { panel: self.panel.invert(invert), ..self }
    }

    /// Swaps red and blue.
    pub const fn bgr(self, bgr: bool) -> Self {
        Self { panel: self.panel.bgr(bgr), ..self }
    }

    /// Each key with its pin, which the button connects to ground.
    pub const fn buttons(self, buttons: &'static [(Key, u8)]) -> Self {
        let mut unchecked = buttons;
        while let [(_, pin), rest @ ..] = unchecked {
            gpio(*pin);
            unchecked = rest;
        }
        Self { buttons, ..self }
    }

    /// Ways to press the keys that have no button.
    pub const fn chords(self, chords: &'static [Chord]) -> Self {
        Self { chords, ..self }
    }

    /// Panics if the program does not fit the glass, which in a `const` is a build error.
    #[doc(hidden)]
    pub const fn check(&self, program: Program) {
        let _ = program.fit(self.panel);
    }

    /// An event as the game is to see it. Only a whole d-pad turns with the screen: a board with just `left` and
    /// `right` would lose them.
    pub(crate) fn turn(&self, panel: Settings, event: Event) -> Event {
        let has = |key| self.buttons.iter().any(|&(button, _)| button == key);
        match event {
            _ if !panel.is_turned() || ![Key::Up, Key::Down, Key::Left, Key::Right].into_iter().all(has) => {
                event
            }
            Event::Press(key) => Event::Press(panel.key_for(key)),
            Event::Release(key) => Event::Release(panel.key_for(key)),
            _ => event,
        }
    }

    pub(crate) fn spi_divisors(&self) -> (u32, u32) {
        spi_divisors(self.clock_hz)
    }
}

/// An SPI block's even prescaler and its further divisor, for the fastest clock that is not too fast.
pub(crate) fn spi_divisors(clock_hz: u32) -> (u32, u32) {
    const MAX_PRESCALER: u32 = 254;
    const MAX_DIVISOR: u32 = 256;
    let total = PERIPHERAL_HZ.div_ceil(clock_hz);
    let prescaler = total.div_ceil(MAX_DIVISOR).next_multiple_of(2).min(MAX_PRESCALER);
    (prescaler, total.div_ceil(prescaler).min(MAX_DIVISOR))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spi_clock_is_never_faster_than_asked() {
        let achieved = |asked| {
            let (prescaler, divisor) =
                Board::new(Controller::St7789, 1, 10, 11, 8).clock_hz(asked).spi_divisors();
            PERIPHERAL_HZ / (prescaler * divisor)
        };
        let asked = [u32::MAX, 62_500_000, 60_000_000, 20_833_334, 10_000_000, 100_000];
        assert_eq!(asked.map(achieved), [62_500_000, 62_500_000, 31_250_000, 20_833_333, 8_928_571, 99_681]);
    }

    #[test]
    fn a_whole_d_pad_turns_with_the_screen() {
        const PAD: &[(Key, u8)] = &[(Key::Left, 0), (Key::Right, 1), (Key::Up, 2), (Key::Down, 3)];
        let board = Board::new(Controller::St7789, 1, 10, 11, 8);
        let turned = board.panel.screen(gx::Size::new(320, 240));
        let seen = |buttons, panel| {
            [Key::Right, Key::Up, Key::A].map(|key| board.buttons(buttons).turn(panel, Event::Press(key)))
        };
        assert_eq!(seen(PAD, turned), [Key::Up, Key::Left, Key::A].map(Event::Press));
        assert_eq!(seen(PAD, board.panel), [Key::Right, Key::Up, Key::A].map(Event::Press));
        assert_eq!(seen(&PAD[..2], turned), seen(PAD, board.panel));
    }

    #[test]
    #[should_panic(expected = "SCK")]
    fn a_pin_of_the_other_block_is_refused() {
        let _ = Board::new(Controller::St7789, 0, 10, 19, 16);
    }
}
