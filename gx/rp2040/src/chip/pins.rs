//! GPIO pins, by number.

use rp2040_hal::pac::io_bank0::gpio::gpio_ctrl::FUNCSEL_A as Function;

use super::registers;

fn connect(pin: u8, function: Function) {
    registers().IO_BANK0.gpio(pin.into()).gpio_ctrl().write(|w| w.funcsel().variant(function));
}

/// Makes `pin` an output, with no glitch on the way to its first level.
pub(super) fn drive(pin: u8, is_high: bool) {
    set(pin, is_high);
    // SAFETY: each bit is a pin.
    registers().SIO.gpio_oe_set().write(|w| unsafe { w.bits(1 << pin) });
    connect(pin, Function::SIO);
}

/// Drives each pin that has a bit in `pins`, high if it has one in `high`.
pub(super) fn hold(pins: u32, high: u32) {
    (0..u32::BITS as u8).filter(|pin| pins >> pin & 1 == 1).for_each(|pin| drive(pin, high >> pin & 1 == 1));
}

#[inline]
pub(super) fn set(pin: u8, is_high: bool) {
    let sio = registers().SIO;
    if is_high {
        // SAFETY: each bit is a pin.
        sio.gpio_out_set().write(|w| unsafe { w.bits(1 << pin) });
    } else {
        // SAFETY: each bit is a pin.
        sio.gpio_out_clr().write(|w| unsafe { w.bits(1 << pin) });
    }
}

/// Sets a pin that a board may lack.
#[inline]
pub(crate) fn set_optional(pin: Option<u8>, is_high: bool) {
    if let Some(pin) = pin {
        set(pin, is_high);
    }
}

/// Gives `pin` to its SPI block, with edges sharp enough for 62.5 MHz.
pub(super) fn connect_spi(pin: u8) {
    registers().PADS_BANK0.gpio(pin.into()).modify(|_, w| w.drive()._8m_a().slewfast().set_bit());
    connect(pin, Function::SPI);
}

pub(super) fn connect_pwm(pin: u8) {
    connect(pin, Function::PWM);
}

pub(super) fn pull_up(pin: u8) {
    registers().PADS_BANK0.gpio(pin.into()).modify(|_, w| w.ie().set_bit().pue().set_bit().pde().clear_bit());
    connect(pin, Function::SIO);
}

/// A bit for each pin that is high.
#[inline]
pub(super) fn levels() -> u32 {
    registers().SIO.gpio_in().read().bits()
}
