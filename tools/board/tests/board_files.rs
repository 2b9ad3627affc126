//! Board files as people write, save and mistype them.

use std::fs;
use std::path::Path;

use gx_board::{Board, SHIPPED_BOARDS};

const FORMAT_1: &str = include_str!("fixtures/format-1.toml");

#[test]
fn shipped_boards_load_by_name_and_get_the_clock_they_ask_for() {
    for (name, _) in SHIPPED_BOARDS {
        let board = Board::load(Path::new(name)).unwrap();
        assert_eq!(board.spi_hz(), board.wanted_spi_hz(), "{name}");
    }
    assert!(Board::load(Path::new("pico")).unwrap_err().to_string().contains("pico-st7789"));
}

#[test]
fn format_1_reads_the_same_however_it_was_saved() {
    let expected = Board::parse(FORMAT_1).unwrap();
    assert_eq!((expected.description(), expected.spi_hz()), ("Café board", 31_250_000));

    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    let savings: [Vec<u8>; 4] = [
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        FORMAT_1.replace("ili9341", "ILI9341").replace("color_", "colour_").into(),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in savings {
        fs::write(&file, bytes).unwrap();
        assert_eq!(Board::load(file.path()).unwrap(), expected);
    }
}

#[test]
fn mistakes_are_refused_by_name() {
    let mistakes = [
        (
            "sck = 14",
            "sck = 13",
            "pins.sck = 13: GPIO 13 cannot be sck of SPI bus 1; use one of [10, 14, 26]",
        ),
        ("mosi = 15", "mosi = 19", "or set spi.bus = 0"),
        ("a = 6", "a = 1", "GPIO 1 is used twice, by pins.cs and by buttons.a"),
        ("dc = 0", "dc = 34", "pins.dc = 34: the chip has GPIO 0 to 29"),
        ("cs = 1", "cs = -1", "pins.cs = -1"),
        ("dc = 0", "dc = \"GP0\"", "a GPIO number"),
        ("dc = 0\n", "", "missing field `dc`"),
        ("backlight", "backlite", "unknown field `backlite`"),
        ("left = 4", "fire = 4", "there is no key `fire`"),
        ("a = 6\n", "", "uses `a`, which is not in [buttons]"),
        ("[\"a\", \"b\"]", "[]", "at least two"),
        ("rotation = 180", "rotation = 90", "panel.rotation = 90"),
        ("clock_mhz = 40", "clock_mhz = 40000000", "spi.clock_mhz"),
        ("clock_mhz = 40", "clock_mhz = nan", "spi.clock_mhz"),
        ("clock_mhz = 40", "clock_mhz = 62,5", "line 14"),
        ("mode = 3", "mode = 1", "spi.mode = 1"),
        ("bus = 1", "bus = 2", "spi.bus = 2"),
        ("format = 1", "format = 2\ntouch = true", "has format 2"),
        ("format = 1", "", "starts with `format = 1`"),
    ];
    for (right, wrong, expected) in mistakes {
        let message = format!("{:#}", Board::parse(&FORMAT_1.replace(right, wrong)).unwrap_err());
        assert!(message.contains(expected), "{wrong}: {message}");
    }
}

/// The emulator takes a board's wiring and glass from its file, so only this notices a slip in a shipped one.
#[test]
fn shipped_boards_match_their_modules() {
    let facts = [
        ("pico-st7789", "st7789 0 false true rgb, bus 0, pins 18 19 17 16 21 20 22, buttons 4 5 6 7"),
        ("pico-ili9341", "ili9341 0 true false bgr, bus 0, pins 18 19 17 16 21 20 22, buttons 4 5 6 7"),
        (
            "pimoroni-display-2",
            "st7789 180 false true rgb, bus 0, pins 18 19 17 16 - 20 -, buttons 12 13 14 15",
        ),
        ("waveshare-lcd-2", "st7789 0 false true rgb, bus 1, pins 10 11 9 8 12 13 -, buttons 15 17 2 3"),
    ];
    for (name, expected) in facts {
        let file: toml::Table = gx_board::shipped_board_file(name).unwrap().parse().unwrap();
        let show = |table: &str, keys: &str| {
            let value =
                |key| file[table].get(key).map_or("-".into(), |value| value.to_string().replace('"', ""));
            keys.split(' ').map(value).collect::<Vec<_>>().join(" ")
        };
        let actual = format!(
            "{}, bus {}, pins {}, buttons {}",
            show("panel", "controller rotation mirror invert color_order"),
            show("spi", "bus"),
            show("pins", "sck mosi cs dc reset backlight speaker"),
            show("buttons", "left right a b"),
        );
        assert_eq!(actual, expected, "{name}");
    }
}
