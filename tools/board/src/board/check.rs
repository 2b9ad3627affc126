//! Refuses wiring that cannot work, naming each setting at fault.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::{Board, Chord, Pin};

const GPIO: RangeInclusive<i64> = 0..=29;
/// For each SPI block, the pins that the chip can connect to it.
const SCK_PINS: [&[i64]; 2] = [&[2, 6, 18, 22], &[10, 14, 26]];
const MOSI_PINS: [&[i64]; 2] = [&[3, 7, 19, 23], &[11, 15, 27]];
const CLOCK_MHZ: RangeInclusive<f64> = 1.0..=62.5;
const MAX_CHORDS: usize = 8;
const MAX_CHORD_MS: u32 = 10_000;

pub(super) fn check(board: &Board) -> Result<()> {
    let mut problems = Vec::new();
    check_panel(board, &mut problems);
    check_spi(board, &mut problems);
    check_pins(board, &mut problems);
    if board.chords.len() > MAX_CHORDS {
        problems.push(format!("there are {} chords, and the limit is {MAX_CHORDS}", board.chords.len()));
    }
    for chord in &board.chords {
        check_chord(board, chord, &mut problems);
    }
    ensure!(problems.is_empty(), problems.join("\n"));
    Ok(())
}

fn check_panel(board: &Board, problems: &mut Vec<String>) {
    let rotation = board.panel.rotation;
    if !matches!(rotation, 0 | 180) {
        problems.push(format!(
            "panel.rotation = {rotation}: use 0 or 180, since games are 240 wide and 320 high like the panel"
        ));
    }
}

fn check_spi(board: &Board, problems: &mut Vec<String>) {
    let spi = &board.spi;
    if !CLOCK_MHZ.contains(&spi.clock_mhz) {
        let (slowest, fastest) = CLOCK_MHZ.into_inner();
        problems.push(format!("spi.clock_mhz = {}: use {slowest} to {fastest}", spi.clock_mhz));
    }
    if !matches!(spi.mode, 0 | 3) {
        problems.push(format!("spi.mode = {}: these panels read modes 0 and 3", spi.mode));
    }
    let bus = usize::from(spi.bus);
    if bus >= SCK_PINS.len() {
        problems.push(format!("spi.bus = {bus}: the chip has buses 0 and 1"));
        return;
    }
    for (name, Pin(pin), usable) in [("sck", board.pins.sck, SCK_PINS), ("mosi", board.pins.mosi, MOSI_PINS)]
    {
        if !usable[bus].contains(&pin) {
            let other = 1 - bus;
            let hint = if usable[other].contains(&pin) {
                format!(", or set spi.bus = {other}")
            } else {
                String::new()
            };
            problems.push(format!(
                "pins.{name} = {pin}: GPIO {pin} cannot be {name} of SPI bus {bus}; use one of {:?}{hint}",
                usable[bus]
            ));
        }
    }
}

fn check_pins(board: &Board, problems: &mut Vec<String>) {
    let pins = &board.pins;
    let wires = [
        ("sck", Some(pins.sck)),
        ("mosi", Some(pins.mosi)),
        ("dc", Some(pins.dc)),
        ("cs", pins.cs),
        ("reset", pins.reset),
        ("backlight", pins.backlight),
        ("speaker", pins.speaker),
    ];
    let wires = wires.into_iter().filter_map(|(name, pin)| Some((format!("pins.{name}"), pin?)));
    let buttons = board.buttons().map(|(key, pin)| (format!("buttons.{}", key.name()), pin));
    let uses: Vec<(String, Pin)> = wires.chain(buttons).collect();
    for (index, (name, Pin(pin))) in uses.iter().enumerate() {
        if !GPIO.contains(pin) {
            problems.push(format!(
                "{name} = {pin}: the chip has GPIO 0 to 29. Give the GP number, or leave out a wire that is not there"
            ));
        } else if let Some((first, _)) = uses[..index].iter().find(|(_, earlier)| earlier.0 == *pin) {
            problems.push(format!("GPIO {pin} is used twice, by {first} and by {name}"));
        }
    }
}

fn check_chord(board: &Board, chord: &Chord, problems: &mut Vec<String>) {
    let mut refuse =
        |why: String| problems.push(format!("the chord that gives `{}` {why}", chord.gives.0.name()));
    if chord.keys.iter().all(|key| *key == chord.keys[0]) {
        refuse("needs at least two different keys".into());
    }
    if chord.keys.contains(&chord.gives) {
        refuse("has that key among its own".into());
    }
    if chord.after_ms > MAX_CHORD_MS {
        refuse(format!("has after_ms = {}, and the limit is {MAX_CHORD_MS}", chord.after_ms));
    }
    for key in chord.keys.iter().filter(|key| !board.buttons.contains_key(key)) {
        refuse(format!("uses `{}`, which is not in [buttons]", key.0.name()));
    }
}
