//! MOD and XM files.

use gx::Random;
use gx::sound::{Group, Playback};
use gx_assets::{Notes, Storage};

use crate::rig::*;
use crate::trackers::Format::{self, AmigaXm, Mod, Xm};
use crate::trackers::{Instrument, file};

/// A row lasts 120 ms.
const ROW: usize = RATE * 120 / 1000;

fn bytes(format: Format, text: &str) -> Vec<u8> {
    file(format, &[Instrument::sine(), Instrument::pluck()], text)
}

fn tune(format: Format, text: &str) -> gx::Sound {
    convert("a.xm", bytes(format, text)).unwrap()
}

/// The frequency and peak in the middle of each of the first `rows` of a tune that loops.
fn looped_rows(sound: gx::Sound, rows: usize) -> Vec<(u32, u16)> {
    let mut rig = Rig::new(RATE, 8);
    rig.audio().play_music(&sound);
    let middles = rig.run(120 * rows).chunks_exact(ROW).map(|row| &row[ROW / 4..ROW * 3 / 4]);
    middles.map(|row| (if peak(row) == 0 { 0 } else { hertz(row, RATE).round() as u32 }, peak(row))).collect()
}

fn pitches(format: Format, text: &str, rows: usize) -> Vec<u32> {
    looped_rows(tune(format, text), rows).iter().map(|row| row.0).collect()
}

#[test]
fn a_tune_has_its_pitch_and_length_at_any_rate() {
    for (format, middle_c) in [(Mod, 8287.1 / 32.0), (Xm, 8363.0 / 32.0), (AmigaXm, 8363.0 / 32.0)] {
        for rate in [8000, RATE, 48_000] {
            // Four rows at 125, and four at 250.
            let heard = render(tune(format, "C-4 i1, , , , xFFA, , , "), rate);
            assert_near(hertz(&heard[rate / 50..rate / 2], rate), middle_c, 0.001);
            assert_near(heard.len() as f64 / rate as f64, 0.73, 0.02);
        }
    }
}

#[test]
fn a_loop_goes_where_the_tune_says_and_carries_its_notes_over() {
    assert_eq!(pitches(Xm, "C-4 i1 / C-5, A-4 xB01", 7), [261, 523, 440, 523, 440, 523, 440]);
    assert_eq!(pitches(Xm, ", C-5 i1", 6), [0, 523, 523, 523, 523, 523]);
    let mut unstored = bytes(Xm, "C-4 i1 / C-5");
    (unstored[64], unstored[82]) = (3, 2);
    assert_eq!(looped_rows(convert("a.xm", unstored).unwrap(), 3)[2].0, 261);
    let mut restarting = bytes(Xm, "C-4 i1 / C-5 / A-4");
    restarting[66] = 1;
    let rows = looped_rows(convert("a.xm", restarting).unwrap(), 7);
    assert!(rows.iter().map(|row| row.0).eq([261, 523, 440, 523, 440, 523, 440]));
}

#[test]
fn a_tune_that_fades_and_slows_at_its_end_starts_afresh() {
    let rows = looped_rows(tune(Xm, "C-5 i1, xG00 | xF0C"), 9);
    assert!(rows.iter().map(|row| row.1 > 0).eq([true, false, false].repeat(3)));
}

#[test]
fn more_channels_than_voices_all_play_and_leave_the_effects_alone() {
    let one = peak(&render(tune(Xm, "C-4 i1 v14"), RATE));
    let mut rig = Rig::new(RATE, 8);
    rig.play(song("volume 0 C4:5000ms"), Playback::new());
    rig.audio().play_music(&tune(Xm, &["C-4 i1 v14"; 32].join("|")));
    assert_near(peak(rig.run(100)), 32.0 * f64::from(one), 0.01);
    assert_eq!(rig.mixer.voices_in_use(), 33);
    rig.audio().stop(Group::Music);
    assert_eq!((rig.settled(), rig.mixer.voices_in_use()), (0, 1));
}

#[test]
fn notes_start_and_end_without_a_click() {
    let level = Instrument { frames: vec![0x7F00; 600], volume: 64, ..Instrument::default() };
    let under = Instrument { frames: vec![-0x7F00; 3000], ..level.clone() };
    let heard =
        render(convert("a.xm", file(Xm, &[level, under], "C-4 i1, C-4 i2, C-4 i1, C-4 i2")).unwrap(), RATE);
    assert!(largest_step(&heard) < peak(&heard) / 16, "{} of {}", largest_step(&heard), peak(&heard));
}

#[test]
fn what_comes_round_again_is_stored_once() {
    let pattern = "C-4 i1 x446, xA01, E-4 i1 x047, G-4 x305";
    let words = |times| tune(Xm, &vec![pattern; times].join("/")).words().len();
    // A call for each playing, in the first pass and in the loop.
    assert_eq!(words(50) - words(2), 48 * 4);
}

#[test]
fn an_effect_that_is_left_out_is_named_once() {
    let warnings = |format, text| {
        let dir = tempfile::tempdir().unwrap();
        let (path, mut notes) = (dir.path().join("a.mod"), Notes::default());
        std::fs::write(&path, bytes(format, text)).unwrap();
        gx_assets::convert_noting(&path, Storage::Fast, &mut notes).unwrap();
        notes.warnings
    };
    assert_eq!(warnings(Mod, "C-4 i1 xE01, x880, xEF0"), [""; 0]);
    assert_eq!(
        warnings(Mod, "C-4 i1 xE00, xEF4, xEF8"),
        [
            "the effect E0x (the Amiga's filter) is left out",
            "the effect EFx (invert loop, or set macro) is left out"
        ]
    );
    assert_eq!(
        warnings(Xm, "C-4 i1 xZ40, xW01"),
        ["the effect Zxx (MIDI macro or filter) is left out", "the effect Wxx is left out"]
    );
}

#[test]
fn a_bad_tune_is_refused_with_its_cause() {
    let (amiga, xm) = (bytes(Mod, "C-4 i1"), bytes(Xm, "C-4 i1"));
    let edited = |at: usize, byte: u8| [&xm[..at], &[byte], &xm[at + 1..]].concat();
    for (bytes, expected) in [
        (&b""[..], "not a MOD, XM, S3M or IT"),
        (b"module example.org/game\n\ngo 1.22\n", "not a MOD, XM, S3M or IT"),
        (&amiga[..1500], "not a MOD, XM, S3M or IT"),
        (&amiga[..amiga.len() - 1000], "cut short"),
        (&xm[..350], "cut short"),
        (&xm[..xm.len() - 1000], "cut short"),
        (&edited(58, 2), "older than version 1.04"),
        (&edited(64, 0), "no patterns"),
        (&edited(73, 1), "258 instruments"),
        (&bytes(Xm, &"|".repeat(32)), "33 channels, past the limit of 32"),
        (&bytes(Xm, &",".repeat(1024)), "limit of 1024"),
        (&bytes(Xm, "xE60 | xE60 | xE60 | xE60, xE6F, | xE6F, || xE6F, ||| xE6F"), "limit of 20 minutes"),
    ] {
        let cause = convert("a.xm", bytes).map(drop).expect_err(expected);
        assert!(cause.contains(expected), "{cause}, not {expected}");
    }
    assert!(
        convert("a.mod", &amiga[..amiga.len() - 4]).is_ok() && convert("a.xm", &xm[..xm.len() - 4]).is_ok()
    );
}

#[test]
fn a_damaged_tune_is_refused_or_plays() {
    let mut random = Random::new(3);
    let (mut refusals, instrument) =
        (0, Instrument { envelope: vec![(0, 64), (9, 0)], ..Instrument::sine() });
    for format in [Mod, Xm] {
        let clean = file(format, std::slice::from_ref(&instrument), "C-4 i1 x901, E-4 x3FF | G-4 i1 xE93");
        for _ in 0..150 {
            let mut bytes = clean.clone();
            for _ in 0..8 {
                let byte = [0, 1, 0x7F, 0xFF, random.range(0..256)][random.range(0..5) as usize];
                bytes[random.range(17..clean.len().min(1120) as i32) as usize] = byte as u8;
            }
            let Ok(sound) = convert("a.xm", bytes).map_err(|_| refusals += 1) else { continue };
            let mut rig = Rig::new(8000, 8);
            rig.audio().play_music(&sound);
            rig.run(500);
        }
    }
    assert!((30..270).contains(&refusals), "{refusals}");
}

#[test]
fn any_commands_play() {
    let mut random = Random::new(9);
    let (looped, empty) =
        (Instrument { frames: vec![256; 2], repeat: (0, 2), ..Instrument::sine() }, Instrument::default());
    let instruments =
        [Instrument::sine(), Instrument::pluck(), Instrument { transpose: 96, ..looped }, empty];
    for format in [Mod, Xm, AmigaXm].repeat(12) {
        let mut cell = || {
            let note = ["", "", "C-3", "B-7", "F#4"][random.range(0..5) as usize];
            let effect = char::from(
                b"0123456779AACEEEEEGHKLRTX"[random.range(0..if format == Mod { 18 } else { 25 }) as usize],
            );
            // Any value but a loop's, which could go on for ever.
            let value = Some(random.range(0..256)).filter(|value| value >> 4 != 6).unwrap_or(0);
            format!("{note} i{} v{:X} x{effect}{value:02X}", random.range(0..6), random.range(0..256))
        };
        let text = Vec::from_iter((0..24).map(|_| format!("{} | {}", cell(), cell()))).join(",");
        let heard = render(convert("a.xm", file(format, &instruments, &text)).unwrap(), 8000);
        assert!(heard.len() >= 24 * 8000 * 120 / 1000, "{text}");
    }
}

#[test]
fn a_damaged_s3m_or_it_is_refused_or_played_and_never_hangs() {
    use crate::trackers::Format::{It, S3m};
    for (format, name) in [(S3m, "a.s3m"), (It, "a.it")] {
        let bytes = file(format, &[Instrument::pluck()], "C-5 i1 xD04 | E-5 i1, off / G-5 xH44");
        assert!(convert(name, &bytes[..bytes.len() / 2]).unwrap_err().contains("cut short"));
        let mut random = gx::Random::new(1);
        for _ in 0..60 {
            let mut damaged = bytes.clone();
            damaged[random.range(0x20..0x100) as usize] = random.range(0..256) as u8;
            let end = damaged.len() - 1 - random.range(0..200) as usize;
            damaged[end] = random.range(0..256) as u8;
            convert(name, damaged).into_iter().for_each(|sound| assert!(!sound.words().is_empty()));
        }
    }
}
