//! Writes MOD, XM, S3M and IT files from patterns typed as a tracker shows them.

/// A cycle of a sine in 32 frames, which middle C plays at 261 Hz.
pub(crate) fn cycle() -> Vec<i16> {
    Vec::from_iter(
        (0..32).map(|at| ((f64::from(at) * std::f64::consts::TAU / 32.0).sin() * 120.0).round() as i16 * 256),
    )
}

/// An instrument of one sample. A MOD keeps only its frames, its loop, its volume and its finetune.
#[derive(Clone, Default)]
pub(crate) struct Instrument {
    pub(crate) frames: Vec<i16>,
    /// Start and length.
    pub(crate) repeat: (usize, usize),
    /// An XM's: 1 loops, 2 loops back and forth, 16 is 16 bits and 32 stereo.
    pub(crate) flags: u8,
    pub(crate) volume: u8,
    pub(crate) finetune: i8,
    pub(crate) transpose: i8,
    pub(crate) envelope: Vec<(u16, u16)>,
    pub(crate) sustain: Option<u8>,
    pub(crate) envelope_loop: Option<(u8, u8)>,
    /// Shape, sweep, depth and rate.
    pub(crate) vibrato: [u8; 4],
    pub(crate) fade: u16,
    /// An IT's: what a new note does to the last, which earlier ones it also ends, and how.
    pub(crate) endings: [u8; 3],
    /// An IT's envelope can be of pitch, and its sample's loop can last only while the note is held.
    pub(crate) bends: bool,
    pub(crate) is_sustained: bool,
}

impl Instrument {
    pub(crate) fn sine() -> Self {
        Self { frames: cycle(), repeat: (0, 32), flags: 1, volume: 64, ..Self::default() }
    }

    /// The same sine, dying away over 4,096 frames.
    pub(crate) fn pluck() -> Self {
        let frames = cycle().into_iter().cycle().zip((1..=4096).rev());
        let frames = frames.map(|(frame, left)| (i32::from(frame) * left / 4096) as i16).collect();
        Self { frames, volume: 64, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Mod,
    Xm,
    /// An XM that slides as a MOD does.
    AmigaXm,
    S3m,
    It,
    /// An IT with an S3M's slides and vibrato, and with samples but no instruments.
    OldIt,
}

/// A note from 1 (or 97 for a release), an instrument from 1, a volume column, an effect and its value.
pub(crate) type Cell = [u8; 5];

/// Patterns are parted by `/`, rows by `,` and channels by `|`. A cell is any of `C-4` or `off`, `i1`, `v40` and
/// `xA0F`. Each pattern is played once, in order.
fn patterns(text: &str) -> Vec<Vec<Vec<Cell>>> {
    let cell = |text: &'_ str| {
        let mut cell = [0; 5];
        for word in text.split_whitespace() {
            match word.split_at(1) {
                ("o", "ff") => cell[0] = 97,
                ("c", "ut") => cell[0] = 98,
                ("i", number) => cell[1] = number.parse().unwrap(),
                ("v", value) => cell[2] = u8::from_str_radix(value, 16).unwrap(),
                ("x", effect) => {
                    cell[3] = u8::from_str_radix(&effect[..1], 36).unwrap();
                    cell[4] = u8::from_str_radix(&effect[1..], 16).unwrap();
                }
                _ => {
                    let semitone = "C-C#D-D#E-F-F#G-G#A-A#B-".find(&word[..2]).unwrap() as u8 / 2;
                    cell[0] = 1 + semitone + 12 * word[2..].parse::<u8>().unwrap();
                }
            }
        }
        cell
    };
    let row = |text: &str| text.split('|').map(cell).collect();
    text.split('/').map(|pattern| pattern.split(',').map(row).collect()).collect()
}

pub(crate) fn file(format: Format, instruments: &[Instrument], text: &str) -> Vec<u8> {
    let mut patterns = patterns(text);
    let channels = patterns.iter().flatten().map(Vec::len).max().unwrap().max(4);
    patterns.iter_mut().flatten().for_each(|row| row.resize(channels, [0; 5]));
    match format {
        Format::Mod => amiga(instruments, patterns, channels),
        Format::S3m => crate::impulse::s3m(instruments, &patterns),
        Format::It | Format::OldIt => crate::impulse::it(instruments, &patterns, format == Format::OldIt),
        _ => xm(instruments, &patterns, channels, format == Format::Xm),
    }
}

fn order(count: usize, room: usize) -> impl Iterator<Item = u8> {
    (0..room).map(move |position| if position < count { position as u8 } else { 0 })
}

fn amiga(instruments: &[Instrument], patterns: Vec<Vec<Vec<Cell>>>, channels: usize) -> Vec<u8> {
    const PERIODS: [u16; 12] = [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453];
    let mut bytes = vec![0; 20];
    for number in 0..31 {
        let Instrument { frames, repeat, volume, finetune, .. } =
            instruments.get(number).cloned().unwrap_or_default();
        let words = |frames: usize| (frames as u16 / 2).to_be_bytes();
        bytes.extend([0; 22]);
        let tuning = [finetune as u8 >> 4, volume];
        bytes.extend([words(frames.len()), tuning, words(repeat.0), words(repeat.1.max(2))].concat());
    }
    bytes.extend([patterns.len() as u8, 127].into_iter().chain(order(patterns.len(), 128)));
    bytes.extend(if channels == 4 { "M.K.".to_owned() } else { format!("{channels}CHN") }.bytes());
    for mut rows in patterns {
        // A pattern always has 64 rows, so a short one breaks off.
        let last = rows.last_mut().unwrap();
        if !last.iter().any(|cell| matches!(cell[3], 0xB | 0xD)) {
            last[channels - 1][3..].copy_from_slice(&[0xD, 0]);
        }
        rows.resize(64, vec![[0; 5]; channels]);
        for [note, instrument, _, effect, value] in rows.concat() {
            let period =
                note.checked_sub(37).map_or(0, |note| PERIODS[usize::from(note % 12)] >> (note / 12));
            bytes.extend([
                instrument & 16 | (period >> 8) as u8,
                period as u8,
                instrument << 4 | effect,
                value,
            ]);
        }
    }
    bytes
        .extend(instruments.iter().flat_map(|instrument| &instrument.frames).map(|frame| (frame >> 8) as u8));
    bytes
}

fn xm(instruments: &[Instrument], patterns: &[Vec<Vec<Cell>>], channels: usize, is_linear: bool) -> Vec<u8> {
    let mut bytes = format!("Extended Module: {:20}\x1A{:20}", "", "Pocket GX tests").into_bytes();
    let header = [
        0x104,
        276,
        0,
        patterns.len(),
        0,
        channels,
        patterns.len(),
        instruments.len(),
        is_linear.into(),
        6,
        125,
    ];
    bytes.extend(header.iter().flat_map(|&number| (number as u16).to_le_bytes()));
    bytes.extend(order(patterns.len(), 256));
    for rows in patterns {
        bytes.extend([9, 0, 0, 0, 0]);
        bytes.extend(
            [rows.len(), rows.len() * channels * 5].iter().flat_map(|&number| (number as u16).to_le_bytes()),
        );
        bytes.extend(rows.concat().concat());
    }
    for instrument in instruments {
        let Instrument { frames, repeat, flags, envelope, sustain, envelope_loop, .. } = instrument;
        let mut header = [0; 263 + 40];
        let mut put = |at: usize, values: &[u8]| header[at..][..values.len()].copy_from_slice(values);
        put(0, &263u32.to_le_bytes());
        put(27, &[1, 0, 40]);
        put(
            129,
            &Vec::from_iter(
                envelope.iter().flat_map(|&(tick, volume)| [tick, volume]).flat_map(u16::to_le_bytes),
            ),
        );
        let (from, to) = envelope_loop.unwrap_or_default();
        put(225, &[envelope.len() as u8, 0, sustain.unwrap_or(0), from, to]);
        put(
            233,
            &[u8::from(!envelope.is_empty())
                | u8::from(sustain.is_some()) << 1
                | u8::from(envelope_loop.is_some()) << 2],
        );
        put(235, &instrument.vibrato);
        put(239, &instrument.fade.to_le_bytes());
        let (width, sides) = (1 + usize::from(flags & 16 != 0), 1 + usize::from(flags & 32 != 0));
        let lengths = [frames.len(), repeat.0 * sides, repeat.1 * sides];
        put(263, &lengths.map(|frames| ((frames * width) as u32).to_le_bytes()).concat());
        put(275, &[instrument.volume, instrument.finetune as u8, *flags, 128, instrument.transpose as u8]);
        bytes.extend(header);
        for side in frames.chunks((frames.len() / sides).max(1)) {
            let kept =
                Vec::from_iter(side.iter().map(|frame| if width == 1 { frame & !0xFF } else { *frame }));
            let steps =
                kept.iter().zip([&0].into_iter().chain(&kept)).map(|(frame, last)| frame.wrapping_sub(*last));
            bytes.extend(steps.flat_map(|step| step.to_le_bytes().into_iter().skip(2 - width)));
        }
    }
    bytes
}
