//! Takes a [`Song`] from what xmrs reads, which is the patterns and the samples' frames.
//!
//! It keeps the headers' numbers to itself, so those are read here, at the offsets in Impulse Tracker's `ITTECH.TXT` and
//! Scream Tracker's `TECH.DOC`.

use xmrs::prelude::CellNote;
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::{PatternSlot, RawModule, RawPcm};
use xmrs::tracker::import::s3m::s3m_module::S3mModule;

use super::super::effect::{Column, Effect};
use super::super::read::{CUT_SHORT, MAX_ROWS, MISSING_BYTES, complete, damaged, sample, widen};
use super::super::tune::{Cell, FULL_VOLUME, Format, Note, Pace, Tune};
use super::song::{Duplicate, Ending, Envelope, FULL_GLOBAL, Instrument, Settings, Song};
use crate::Notes;

const MAX_PARTS: usize = 255;
const MAX_ALL_ROWS: usize = 32_768;
const MAX_FRAMES: usize = 32 << 20;
const KEYS: u8 = 120;
/// In the order, these two pass over a position and end the tune.
const SKIP: u8 = 254;
const END: u8 = 255;
pub(super) const FILTERS: &str = "filters are left out, so some notes are brighter than in the tracker";

#[derive(Clone, Copy)]
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn part(self, at: usize, length: usize) -> Result<&'a [u8], String> {
        Ok(self.0.get(at..).and_then(|rest| rest.get(..length)).ok_or(CUT_SHORT)?)
    }

    /// A header that is known to be whole, so that its numbers can be read without a check.
    fn header(self, at: usize, length: usize) -> Result<Self, String> {
        self.part(at, length).map(Self)
    }

    fn number(self, at: usize, length: usize) -> usize {
        self.0[at..][..length].iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }

    /// The headers that a table of `count` places of `width` bytes points at. An S3M counts them in 16 bytes.
    fn table(
        self,
        at: usize,
        count: usize,
        width: usize,
        length: usize,
    ) -> Result<Vec<Option<Self>>, String> {
        if count > MAX_PARTS {
            return Err(format!(
                "it has {count} instruments, samples or patterns, past the limit of {MAX_PARTS}"
            ));
        }
        let places = self.part(at, count * width)?.chunks(width).map(|place| Self(place).number(0, width));
        places
            .map(|place| {
                (place > 0).then(|| self.header(place * if width == 2 { 16 } else { 1 }, length)).transpose()
            })
            .collect()
    }

    /// Checks that the samples are there, from each one's place, frames and bytes.
    fn check_samples(self, samples: impl Iterator<Item = [usize; 3]>) -> Result<(), String> {
        let mut all = 0;
        for [place, frames, bytes] in samples.filter(|sample| sample[1] > 0) {
            all += frames;
            if all > MAX_FRAMES {
                return Err(format!("its samples have more than the limit of {MAX_FRAMES} frames in all"));
            }
            if place + bytes > self.0.len() + MISSING_BYTES {
                return Err(CUT_SHORT.to_owned());
            }
        }
        Ok(())
    }
}

pub(super) fn it(bytes: &[u8], notes: &mut Notes) -> Result<Song, String> {
    let (file, header) = (Bytes(bytes), Bytes(bytes).header(0, 0xC0)?);
    let [orders, instrument_count, sample_count, pattern_count, maker, version, flags] =
        [0, 1, 2, 3, 4, 5, 6].map(|index| header.number(0x20 + 2 * index, 2));
    let instruments = file.table(0xC0 + orders, instrument_count, 4, 0x22A)?;
    let samples = file.table(0xC0 + orders + 4 * instrument_count, sample_count, 4, 0x50)?;
    let patterns = file.table(0xC0 + orders + 4 * (instrument_count + sample_count), pattern_count, 4, 8)?;
    let rows = || patterns.iter().flatten().map(|pattern| pattern.number(2, 2));
    if rows().any(|rows| rows > MAX_ROWS) || rows().sum::<usize>() > MAX_ALL_ROWS {
        return Err(format!(
            "its patterns are past the limit of {MAX_ROWS} rows each, or {MAX_ALL_ROWS} in all"
        ));
    }
    file.check_samples(samples.iter().flatten().filter(|sample| sample.0[0x12] & 1 != 0).map(|sample| {
        let (flags, frames) = (sample.0[0x12], sample.number(0x30, 4));
        // A compressed sample takes at least a bit for each frame.
        let bytes =
            if flags & 8 != 0 || sample.0[0x2E] == 0xFF { frames / 8 } else { frames << (flags >> 1 & 1) };
        [sample.number(0x48, 4), frames, bytes]
    }))?;
    let module = ItModule::load(bytes).map_err(damaged)?;
    let pace = [header.0[0x32], header.0[0x33]];
    // ModPlug Tracker, which signs its files with these two versions, mixed more quietly.
    let scale = if (maker, version) == (0x217, 0x200) { 85 } else { 128 };
    let level = scale * u16::from(header.0[0x31].min(128));
    let mut tune = tune(&module, file.part(0xC0, orders)?, pace, level, false)?;
    let settings = |(index, sample): (usize, &Option<Bytes<'_>>)| {
        let sample = sample.unwrap_or(Bytes(&[0; 0x50]));
        let repeat = |at: usize, bit: u8| {
            let flags = sample.0[0x12];
            (flags & bit != 0)
                .then(|| (sample.number(at, 4), sample.number(at + 4, 4), flags & bit << 2 != 0))
        };
        let mut add = |repeat| add_sample(&mut tune, &module, index, repeat);
        Settings {
            frames: add(repeat(0x34, 0x10)),
            sustain: repeat(0x40, 0x20)
                .filter(|repeat| repeat.0 < repeat.1)
                .map(|repeat| (add(Some(repeat)), repeat.1)),
            hertz: rate(sample.number(0x3C, 4)),
            volume: FULL_VOLUME.min(sample.0[0x13].into()),
            gain: FULL_VOLUME.min(sample.0[0x11].into()),
            vibrato: [0x4C, 0x4D, 0x4E, 0x4F].map(|at| sample.0[at]),
        }
    };
    let samples = Vec::from_iter(samples.iter().enumerate().map(settings));
    let mut own = |header: &Option<Bytes<'_>>| {
        header.map(|header| instrument(header, version < 0x200, samples.len(), notes)).unwrap_or_default()
    };
    let channel_volume = |channel: usize| {
        (header.0[0x40 + channel] < 128).then(|| FULL_VOLUME.min(header.0[0x80 + channel].into()))
    };
    Ok(Song {
        is_s3m: false,
        is_linear: flags & 8 != 0,
        has_old_effects: flags & 16 != 0,
        shares_slides: flags & 32 == 0,
        has_fast_slides: false,
        volume: FULL_GLOBAL.min(header.0[0x30].into()),
        channel_volumes: (0..tune.channels).map(channel_volume).collect(),
        instruments: if flags & 4 != 0 {
            instruments.iter().map(&mut own).collect()
        } else {
            plain_instruments(samples.len())
        },
        samples,
        tune,
    })
}

pub(super) fn s3m(bytes: &[u8], notes: &mut Notes) -> Result<Song, String> {
    let (file, header) = (Bytes(bytes), Bytes(bytes).header(0, 0x60)?);
    let [orders, sample_count, pattern_count, flags, version] =
        [0, 1, 2, 3, 4].map(|index| header.number(0x20 + 2 * index, 2));
    let samples = file.table(0x60 + orders, sample_count, 2, 0x50)?;
    file.table(0x60 + orders + 2 * sample_count, pattern_count, 2, 2)?;
    file.check_samples(samples.iter().flatten().filter(|sample| sample.0[0] == 1).map(|sample| {
        let (place, frames) =
            (sample.number(0x0D, 1) << 20 | sample.number(0x0E, 2) << 4, sample.number(0x10, 4));
        [place, frames, frames << (sample.0[0x1F] >> 2 & 1)]
    }))?;
    if samples.iter().flatten().any(|sample| sample.0[0] > 1) {
        notes.warn("its AdLib instruments are left out: save the tune as a WAV file to keep them");
    }
    let module = S3mModule::load(bytes).map_err(damaged)?;
    let (master, is_stereo) = (u16::from(header.0[0x33] & 127), header.0[0x33] >= 128);
    let level = 128 * if master == 0 { 48 } else { master.max(16) };
    let level = if is_stereo { level } else { level / 11 * 8 };
    let mut tune = tune(&module, file.part(0x60, orders)?, [header.0[0x31], header.0[0x32]], level, true)?;
    let settings = |(index, sample): (usize, &Option<Bytes<'_>>)| {
        let sample = sample.unwrap_or(Bytes(&[0; 0x50]));
        let repeat =
            (sample.0[0x1F] & 1 != 0).then(|| (sample.number(0x14, 4), sample.number(0x18, 4), false));
        let frames = add_sample(&mut tune, &module, index, repeat);
        // xmrs takes every file's frames to be unsigned, as all but the earliest are.
        if header.number(0x2A, 2) == 1 {
            tune.samples[frames].frames.iter_mut().for_each(|frame| *frame ^= i16::MIN);
        }
        let volume = FULL_VOLUME.min(sample.0[0x1C].into());
        Settings {
            frames,
            hertz: rate(sample.number(0x20, 4)),
            volume,
            gain: FULL_VOLUME,
            ..Settings::default()
        }
    };
    let samples = Vec::from_iter(samples.iter().enumerate().map(settings));
    Ok(Song {
        is_s3m: true,
        is_linear: false,
        has_old_effects: true,
        shares_slides: false,
        has_fast_slides: flags & 64 != 0 || version == 0x1300,
        volume: FULL_GLOBAL.min(2 * i32::from(header.0[0x30])),
        channel_volumes: header.0[0x40..]
            .iter()
            .map(|&setting| (setting < 128).then_some(FULL_VOLUME))
            .collect(),
        instruments: plain_instruments(samples.len()),
        samples,
        tune,
    })
}

fn rate(hertz: usize) -> f64 {
    if hertz == 0 { 8363.0 } else { hertz as f64 }
}

fn tune(
    module: &impl RawModule,
    order: &[u8],
    [speed, tempo]: [u8; 2],
    level: u16,
    is_s3m: bool,
) -> Result<Tune, String> {
    let order = order.split(|&pattern| pattern == END).next().unwrap_or_default();
    let is_used = |slot: &PatternSlot| slot.note != CellNote::Empty || slot.effect_type != 0;
    let rows = module.raw_patterns().flatten();
    let channels = rows.filter_map(|row| row.iter().rposition(is_used)).max().map_or(1, |last| last + 1);
    let row = |slots: &Vec<PatternSlot>| {
        let mut cells = Vec::from_iter(slots.iter().take(channels).map(|slot| cell(slot, order, is_s3m)));
        cells.resize(channels, Cell::default());
        cells
    };
    let pattern = |rows: &[Vec<PatternSlot>]| {
        let mut cells = Vec::from_iter(rows.iter().map(row));
        // One that is not stored is empty, and an S3M's always has 64 rows.
        if is_s3m || rows.first().is_none_or(Vec::is_empty) {
            cells.resize(64, vec![Cell::default(); channels]);
        }
        cells
    };
    complete(Tune {
        format: Format::Impulse,
        channels,
        level,
        pace: Pace {
            speed: if matches!(speed, 0 | 255) { 6 } else { speed.into() },
            tempo: if tempo < 32 { 125 } else { tempo.into() },
        },
        order: order.iter().filter(|&&pattern| pattern != SKIP).map(|&pattern| pattern.into()).collect(),
        restart: 0,
        patterns: module.raw_patterns().map(pattern).collect(),
        instruments: Vec::new(),
        samples: Vec::new(),
    })
}

fn cell(slot: &PatternSlot, order: &[u8], is_s3m: bool) -> Cell {
    let value = slot.effect_parameter;
    let (letter, high, low) = (char::from(b'@' + slot.effect_type.min(27)), value >> 4, value & 15);
    let effect = match (letter, high) {
        ('@', _) => Effect::None,
        ('A', _) if value > 0 => Effect::Speed(value),
        ('B', _) => Effect::Jump(
            value - order.iter().take(value.into()).filter(|&&pattern| pattern == SKIP).count() as u8,
        ),
        ('C', _) => Effect::Break(if is_s3m { high * 10 + low } else { value }),
        ('S', 0x6) => Effect::TickDelay(low),
        ('S', 0xB) => Effect::Loop(low),
        ('S', 0xE) => Effect::RowDelay(low),
        ('T', 0 | 1) if !is_s3m => Effect::TempoSlide(if high == 0 { -(low as i8) } else { low as i8 }),
        ('T', 2..) => Effect::Tempo(value),
        _ => Effect::Impulse(letter, value),
    };
    let note = match slot.note {
        // An S3M's middle C is an octave below an IT's.
        CellNote::Play(pitch) => Note::Play(pitch.value() + if is_s3m { 12 } else { 0 }),
        CellNote::KeyOff if !is_s3m => Note::Release,
        CellNote::KeyOff | CellNote::NoteCut => Note::Cut,
        CellNote::NoteFade => Note::Fade,
        CellNote::Empty => Note::None,
    };
    Cell {
        note,
        instrument: slot.instrument.map(|number| number as u8),
        column: Column::Impulse(slot.volume),
        effect,
    }
}

/// Adds a sample's frames with a loop, which is a start, an end and whether it goes back and forth. Gives their number.
fn add_sample(
    tune: &mut Tune,
    module: &impl RawModule,
    index: usize,
    repeat: Option<(usize, usize, bool)>,
) -> usize {
    let mixed =
        |frames: &[i16]| frames.as_chunks().0.iter().map(|&[left, right]| left.midpoint(right)).collect();
    let frames = match module.raw_sample(index).map(|sample| sample.pcm) {
        Some(RawPcm::Mono8(frames)) => widen(frames),
        Some(RawPcm::Mono16(frames)) => frames.to_vec(),
        Some(RawPcm::Stereo8(frames)) => mixed(&widen(frames)),
        Some(RawPcm::Stereo16(frames)) => mixed(frames),
        _ => Vec::new(),
    };
    let (start, end, goes_back) = repeat.unwrap_or_default();
    tune.samples.push(sample(frames, start, end.saturating_sub(start), goes_back));
    tune.samples.len() - 1
}

fn plain_instruments(count: usize) -> Vec<Instrument> {
    let keys = |sample| (0..KEYS).map(|note| Some((note, sample))).collect();
    (0..count)
        .map(|sample| Instrument { keys: keys(sample), volume: FULL_GLOBAL, ..Instrument::default() })
        .collect()
}

/// Impulse Tracker 1 had a simpler header, which `is_old`.
fn instrument(header: Bytes<'_>, is_old: bool, sample_count: usize, notes: &mut Notes) -> Instrument {
    let key = |&[note, sample]: &[u8; 2]| {
        Some((
            note.min(KEYS - 1),
            usize::from(sample).checked_sub(1).filter(|&sample| sample < sample_count)?,
        ))
    };
    let keys = header.0[0x40..0x130].as_chunks().0.iter().map(key).collect();
    let ending =
        |at: usize| [Ending::Cut, Ending::Continue, Ending::Release, Ending::Fade][header.number(at, 1) & 3];
    if is_old {
        let nodes = header.0[0x1F8..].as_chunks().0.iter().take_while(|[tick, _]| *tick != 255);
        let points = nodes.map(|&[tick, value]| (tick.into(), value.into())).collect();
        return Instrument {
            keys,
            volume: FULL_GLOBAL,
            fade: 2 * header.number(0x18, 2) as i32,
            ending: ending(0x1A),
            duplicate: (if header.0[0x1B] == 0 { Duplicate::None } else { Duplicate::Note }, Ending::Cut),
            loudness: envelope(header.0[0x11], &header.0[0x12..0x16], points),
            pitch: None,
        };
    }
    let envelope_at = |at: usize| {
        let nodes = header.0[at + 6..][..75].as_chunks().0.iter().take(header.number(at + 1, 1));
        let points =
            nodes.map(|&[value, low, high]| (u16::from_le_bytes([low, high]).into(), (value as i8).into()));
        envelope(header.0[at], &header.0[at + 2..at + 6], points.collect())
    };
    let is_filter_envelope = header.0[0x1D4] >= 128;
    if (128..255).contains(&header.0[0x3A]) || (is_filter_envelope && envelope_at(0x1D4).is_some()) {
        notes.warn(FILTERS);
    }
    Instrument {
        keys,
        volume: FULL_GLOBAL.min(header.0[0x18].into()),
        fade: header.number(0x14, 2) as i32,
        ending: ending(0x11),
        duplicate: (
            [Duplicate::None, Duplicate::Note, Duplicate::Sample, Duplicate::Instrument]
                [header.number(0x12, 1) & 3],
            [Ending::Cut, Ending::Release, Ending::Fade][header.number(0x13, 1) % 3],
        ),
        loudness: envelope_at(0x130),
        pitch: envelope_at(0x1D4).filter(|_| !is_filter_envelope),
    }
}

/// `loops` are the first and last points of its loop, and then of its sustain loop.
fn envelope(flags: u8, loops: &[u8], points: Vec<(u32, f64)>) -> Option<Envelope> {
    let tick = |index: usize| Some(points.get(usize::from(loops[index]))?.0);
    let span = |bit: u8, index: usize| tick(index).zip(tick(index + 1)).filter(|_| flags & bit != 0);
    let (repeat, sustain) = (span(2, 0), span(4, 2));
    (flags & 1 != 0 && !points.is_empty()).then_some(Envelope {
        points,
        repeat,
        sustain,
        carries: flags & 8 != 0,
    })
}
