//! What the glass of each shipped board does to colours, worked out from its maker's driver and not from our file. So
//! a mistake in the file shows in the emulator.

/// What firmware has to make up for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colors {
    pub(crate) is_inverted: bool,
    pub(crate) is_bgr: bool,
}

const MADCTL_BGR: u8 = 0x08;
const RED_FIRST: bool = true;
const INVERSION_ON: bool = true;

/// A board, and what its maker's driver puts on the wire: the argument of MADCTL, whether a pixel's first bits are its
/// red, and whether inversion is turned on.
const DRIVERS: [(&str, u8, bool, bool); 5] = [
    // hackclub/sprig: ST7735_TFT.h sets the bit, and color16 in firmware/c_scaffold/src/common.h puts blue first.
    ("sprig", 0x58, !RED_FIRST, !INVERSION_ON),
    // pimoroni/picosystem: libraries/hardware.cpp
    ("picosystem", 0x04, RED_FIRST, INVERSION_ON),
    // pimoroni/pimoroni-pico: drivers/st7789/st7789.cpp
    ("pimoroni-display-2", 0xC0, RED_FIRST, INVERSION_ON),
    ("pimoroni-display-2-8", 0x70, RED_FIRST, INVERSION_ON),
    // waveshare/Pico_code: Python/Pico-LCD-1.3, whose red of 0x07E0 is sent low byte first.
    ("waveshare-lcd-1-3", 0x70, RED_FIRST, INVERSION_ON),
];

pub(super) fn colors(board: &str) -> Option<Colors> {
    let &(_, madctl, is_red_first, is_inverted) =
        DRIVERS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(board))?;
    Some(Colors { is_inverted, is_bgr: (madctl & MADCTL_BGR != 0) == is_red_first })
}
