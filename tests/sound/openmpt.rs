//! Each effect of MOD, XM, S3M and IT, against OpenMPT's playing of the same file.

use std::fs;
use std::process::Command;

use crate::rig::{convert, render};
use crate::support::has_programs;
use crate::trackers::Format::{self, AmigaXm, It, Mod, OldIt, S3m, Xm};
use crate::trackers::{Instrument, cycle, file};

const RATE: usize = 44_100;
/// At the tempo of 125.
const TICK: usize = RATE / 50;
/// The rig starts with one sample, and the mixer is a block behind.
const LATENCY: usize = 33;

const MAX_CENTS: f64 = 12.0;
/// Of a channel at full volume.
const MAX_LOUDNESS_ERROR: f64 = 0.04;

const ALL: &[Format] = &[Mod, Xm, AmigaXm];
const XMS: &[Format] = &[Xm, AmigaXm];
const LETTERED: &[Format] = &[S3m, It, OldIt];
const ITS: &[Format] = &[It, OldIt];

const CASES: &[(&str, &[Format], &str)] = &[
    ("notes", ALL, "G-3 i1, C-4, D#4, A-4, C-5, B-5"),
    ("volume and finetune of a sample", ALL, "C-5 i3, , C-5 i1 xC10, i1, D-5 xC20, E-5"),
    ("a sample that ends", ALL, "C-5 i2, , , , C-5"),
    ("0 arpeggio", ALL, "C-5 i1 x047, x037, , x090"),
    ("1 and 2 slides", ALL, "C-5 i1 x103, x100, x205, x200, "),
    ("the Amiga's range", &[Mod], "A-5 i1 x110, x110, D-3 x220, x220"),
    ("3 portamento", ALL, "C-5 i1, G-5 x305, x300, , x300, C-5 i1 x3FF, "),
    ("4 vibrato", ALL, "C-5 i1 x446, x400, x480, x403, , D-5 i1 x400"),
    ("5 and 6 with volume slides", ALL, "C-5 i1, G-5 x303, x502, x510, x446, x603, x620"),
    ("7 tremolo", ALL, "C-5 i1 xC20, x746, x700, x783, "),
    ("9 offset", ALL, "C-5 i2 x908, , C-5 i2 x900, , C-5 i2 x90C"),
    ("A volume slide", ALL, "C-5 i1 xA04, xA00, xA20, xA0F, xA31"),
    ("B jump and D break", ALL, "C-5 i1 xE10, xB02 / D-5, E-5 / F-5, xD01 / G-5, A-5"),
    ("E1 and E2 fine slides", ALL, "C-5 i1 xE18, xE10, xE2F, xE20"),
    ("E3 glissando", &[Xm], "C-5 i1 xE31, G-5 x305, x300, x300, x300, "),
    ("E4 vibrato shapes", ALL, "C-5 i1 xE42, x486, x400, C-5 i1 xE41, x446, x400, x400"),
    ("E5 finetune", ALL, "C-5 i1 xE54, C-5 i1 xE5C, C-5 i1"),
    ("E6 loop", ALL, "C-5 i1 xE60, D-5, E-5 xE62, F-5 / G-5, A-5"),
    ("E7 tremolo shapes", ALL, "C-5 i1 xC20, xE72, x784, x700"),
    ("E9 retrigger", ALL, "C-5 i2 xE93, xE92, , "),
    ("EA and EB fine volume", ALL, "C-5 i1 xEBF, xEB0, xEB8, xEA9, xEA0"),
    ("EC cut and ED delay", ALL, "C-5 i1 xEC3, D-5 i1 xED2, E-5 i1 xED7, xEC0, "),
    ("EE row delay", ALL, "C-5 i1 xA02 | xEE2, D-5"),
    ("F speed and tempo", ALL, "C-5 i1 xF03, D-5, E-5 xF09, F-5 / G-5 xF05, A-5"),
    ("a change of sample with no note", &[Mod], "C-5 i1, i3, , i1"),
    ("G and H global volume", XMS, "C-5 i1 xG20, xH02, xH00, xH40, xG40"),
    ("K and key off", XMS, "C-5 i1, off, C-5 i4, , xK03, , , C-5 i1 xK02, "),
    ("L envelope position", XMS, "C-5 i5, , xL02, , "),
    ("R retrigger", XMS, "C-5 i2, xR43, xR00, xR72, xRC3"),
    ("T tremor", XMS, "C-5 i1 xT21, xT00, xT02, xC40"),
    ("X finest slides", XMS, "C-5 i1 xX1F, xX10, xX10, xX2F, xX20"),
    ("volume column", XMS, "C-5 i1 v30, v62, v73, v88, v94, vA4, vB6, vB0, G-5 vF1, vF0"),
    ("envelope, sustain and fade", XMS, "C-5 i4, , , , off, , , , D-5 i4, E-5, i4"),
    ("envelope loop", XMS, "C-5 i5, , , , , off, , , "),
    ("an instrument's vibrato", &[Xm], "C-5 i6, , , , , C-5 i7, , , C-5 i8, , "),
    ("16 bits, back and forth, and stereo", XMS, "C-4 i9, , , , C-5 i10, , "),
    ("notes and cuts", LETTERED, "G-3 i1, C-4, D#4 v20, A-4, cut, C-5 i2, , , , B-5 i1"),
    ("B jump and C break", LETTERED, "C-5 i1, xB02 / D-5, E-5 / F-5, xC01 / G-5, A-5"),
    ("A speed and T tempo", LETTERED, "C-5 i1 xA03, D-5, E-5 xTFA, , G-5 xT7D, A-5"),
    ("D volume slides", LETTERED, "C-5 i1 xD04, xD00, xD20, xDF8, xD4F, xD00, xD0F"),
    ("E and F slides", LETTERED, "C-5 i1 xF03, xF00, xE05, xE00, xFF8, xEE8, "),
    ("G portamento", LETTERED, "C-5 i1, G-5 xG05, xG00, , xG00, C-5 i1 xGFF, "),
    ("H and U vibrato", LETTERED, "C-5 i1 xH46, xH00, xH80, xU4F, , D-5 i1 xH00"),
    ("I tremor", LETTERED, "C-5 i1 xI32, xI00, xI00"),
    ("J arpeggio", LETTERED, "C-5 i1 xJ47, xJ00, , xJ90"),
    ("K and L with volume slides", LETTERED, "C-5 i1, G-5 xG03, xL02, xL10, xH46, xK03, xK20"),
    ("M and N channel volume", ITS, "C-5 i1 xM20, xN02, xN00, C-5 i1 xN40"),
    ("O offset", LETTERED, "C-5 i2 xO08, , C-5 i2 xO00, , C-5 i2 xO0C"),
    ("Q retrigger", LETTERED, "C-5 i2 xQ04, xQ00, C-5 i2 xQ43, xQ00, "),
    ("R tremolo", LETTERED, "C-5 i1 v20, xR46, xR00, xR83, "),
    ("S3 vibrato shapes", LETTERED, "C-5 i1 xS32, xH86, xH00, C-5 i1 xS31, xH46, xH00"),
    ("SB loop, SE and S6 delays", LETTERED, "C-5 i1 xSB0, E-5 xSB2, G-5 xSE1, A-5 xS63, B-5"),
    ("SC cut and SD delay", LETTERED, "C-5 i1 xSC3, E-5 i1 xSD2, G-5 i1 v20 xSD4, "),
    ("V and W global volume", LETTERED, "C-5 i1 xV20, xV40, xW02, xW10"),
    ("an IT's volume column", ITS, "C-5 i1 v20, v45, v4F, v58, v61, v6B, v75, G-5 vC4, xH41, vCF, "),
    ("an IT's envelopes", &[It], "C-5 i4, , , off, , , C-5 i5, , , , off, , , C-5 i7, , , "),
    ("an IT sample's vibrato and sustain", ITS, "C-5 i6, , , , , , C-5 i8, , , off, , , "),
    ("notes that ring on", &[It], "C-5 i9, C-5 i11, , , C-5 i10, C-5 i11, , xS70, C-5 i10, C-5 i10, cut, "),
    ("the highest notes", &[Mod], "C-6 i1, B-6, C-7, E-7, B-7"),
];

fn instruments(format: Format) -> Vec<Instrument> {
    let (sine, pluck) = (Instrument::sine, Instrument::pluck);
    let mut all = vec![sine(), pluck(), Instrument { volume: 24, finetune: 48, ..sine() }];
    if format != Mod {
        let mut swell = pluck().frames;
        swell.rotate_left(8);
        let two_sides = [cycle(), Vec::from_iter(cycle().iter().map(|frame| frame / 4))].concat();
        all.extend([
            Instrument {
                envelope: vec![(0, 16), (4, 64), (12, 40), (40, 20)],
                sustain: Some(2),
                fade: 1500,
                ..sine()
            },
            Instrument {
                envelope: vec![(0, 64), (8, 16), (14, 48), (20, 0)],
                envelope_loop: Some((1, 2)),
                fade: 900,
                ..sine()
            },
            Instrument { vibrato: [0, 12, 15, 20], ..sine() },
            Instrument { vibrato: [1, 0, 15, 32], ..sine() },
            Instrument { vibrato: [2, 0, 15, 24], ..sine() },
            Instrument { frames: swell, repeat: (1024, 2048), flags: 2 | 16, transpose: 14, ..sine() },
            Instrument { frames: two_sides, flags: 1 | 32, ..sine() },
        ]);
    }
    if ITS.contains(&format) {
        let (pluck, sine) = (Instrument::pluck, Instrument::sine);
        all.truncate(5);
        all.extend([
            Instrument { vibrato: [0, 200, 30, 20], ..sine() },
            Instrument { envelope: vec![(0, 0), (12, 12), (20, 4)], bends: true, ..sine() },
            Instrument { repeat: (0, 64), flags: 1, is_sustained: true, ..pluck() },
            Instrument { endings: [3, 0, 0], fade: 2400, ..sine() },
            Instrument { endings: [1, 1, 0], ..sine() },
            Instrument { volume: 0, ..sine() },
        ]);
    }
    all
}

fn reference(name: &str, bytes: &[u8]) -> Vec<i16> {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join(name), bytes).unwrap();
    let options = "--quiet --subsong 0 --batch --stdout --samplerate 44100 --channels 1 --no-float --filter 2 --ramping 0 --dither 0";
    let output =
        Command::new("openmpt123").args(options.split(' ')).arg(name).current_dir(&dir).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

/// The peak near the end of each tick, and its pitch in cents, from its whole cycles.
fn ticks(samples: &[i16]) -> Vec<(f64, Option<f64>)> {
    let measure = |tick: &[i16]| {
        let middle = Vec::from_iter(tick[TICK / 3..TICK - TICK / 16].iter().map(|&sample| f64::from(sample)));
        let rises = (1..middle.len()).filter(|&at| middle[at - 1] < 0.0 && middle[at] >= 0.0);
        let rises = Vec::from_iter(rises.map(|at| at as f64 - middle[at] / (middle[at] - middle[at - 1])));
        let peak =
            middle[middle.len() * 2 / 3..].iter().fold(0.0, |peak: f64, sample| peak.max(sample.abs()));
        let cents = (rises.len() > 1 && peak > 400.0)
            .then(|| 1200.0 * ((rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])).log2());
        (peak, cents)
    };
    samples.chunks_exact(TICK).map(measure).collect()
}

#[test]
fn every_effect_has_the_pitch_loudness_and_timing_that_openmpt_gives_it() {
    if !has_programs("effects against OpenMPT", &["openmpt123"]) {
        return;
    }
    let mut faults = Vec::new();
    for &(name, formats, text) in CASES {
        for &format in formats {
            let bytes = file(format, &instruments(format), text);
            let file_name = match format {
                Mod => "a.mod",
                Xm | AmigaXm => "a.xm",
                S3m => "a.s3m",
                It | OldIt => "a.it",
            };
            let ours = ticks(&render(convert(file_name, &bytes).unwrap(), RATE)[LATENCY..]);
            let theirs = ticks(&reference(file_name, &bytes));
            let full = theirs.iter().fold(0.0, |peak: f64, tick| peak.max(tick.0)).max(4000.0);
            let (mut cents, mut loudness) = (0.0f64, 0.0f64);
            let mut before = 0.0;
            for (ours, theirs) in ours.iter().zip(&theirs) {
                // OpenMPT spreads some changes over the whole tick, and is then up to a third behind.
                let behind = ours.0 + (std::mem::replace(&mut before, ours.0) - ours.0) / 3.0;
                let nearest = theirs.0.clamp(ours.0.min(behind), ours.0.max(behind));
                loudness = loudness.max((nearest - theirs.0).abs() / full);
                cents = cents.max(ours.1.zip(theirs.1).map_or(0.0, |(ours, theirs)| (ours - theirs).abs()));
            }
            // OpenMPT fades out for a tenth of a second after the end.
            let is_as_long = (ours.len() + 5..=ours.len() + 6).contains(&theirs.len());
            let line =
                format!("{name}, {format:?}: {cents:.1} cents, {:.1} % louder or softer", 100.0 * loudness);
            println!("{line}");
            if cents > MAX_CENTS || loudness > MAX_LOUDNESS_ERROR || !is_as_long {
                let show = |ticks: &[(f64, Option<f64>)]| {
                    let tick = |(peak, cents): &(f64, Option<f64>)| {
                        format!("{:3.0}/{:<5.0}", peak / 100.0, cents.map_or(0.0, |cents| cents + 10_000.0))
                    };
                    String::from_iter(ticks.iter().map(tick))
                };
                faults.push(format!("{line}\n  ours   {}\n  theirs {}", show(&ours), show(&theirs)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
