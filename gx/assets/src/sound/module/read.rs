//! Takes a [`Tune`] from what xmrs reads.
//!
//! Only its file readers are used. Its `Module` is a timeline for editors, which no longer has the patterns.

use gx::sound::packed::module::MAX_CHANNELS;
use xmrs::prelude::{self as file, CellNote, InstrumentType, LoopType, SampleDataType, Waveform};
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::amiga::amiga_sample::AmigaSample;
use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::raw::{PatternSlot, RawModule, RawPcm};
use xmrs::tracker::import::xm::xmheader::XmHeader;
use xmrs::tracker::import::xm::xminstrument::XmInstrument;
use xmrs::tracker::import::xm::xmpattern::XmPattern;
use xmrs::tracker::import::xm::xmsample::XMSAMPLE_HEADER_SIZE;

use super::effect::{Column, Effect};
use super::pitch::top_note;
use super::tune::{
    AutoVibrato, Cell, Envelope, FULL_VOLUME, Format, Instrument, Note, Pace, Sample, Shape, Tune,
};

pub(super) const MAX_ROWS: usize = 1024;
const MAX_INSTRUMENTS: u16 = 255;
const NOTES: usize = 120;
/// Some trackers leave a few bytes off the last sample.
pub(super) const MISSING_BYTES: usize = 64;
pub(super) const CUT_SHORT: &str = "the file is cut short";
const DEFAULT_PACE: Pace = Pace { speed: 6, tempo: 125 };
/// These play a channel that is in the middle 3 dB louder than others do.
const LOUD_TRACKERS: [&[u8]; 2] = [b"FastTracker", b"MilkyTracker"];
/// The notes that ProTracker has.
const AMIGA_NOTES: std::ops::Range<u8> = 36..72;

pub(super) fn tune(bytes: &[u8]) -> Result<Tune, String> {
    complete(if bytes.starts_with(b"Extended Module:") { xm(bytes)? } else { amiga(bytes)? })
}

/// Makes every position of the order one that can be played.
pub(super) fn complete(mut tune: Tune) -> Result<Tune, String> {
    // Some trackers end the order with a pattern that they did not store, and OpenMPT passes over it.
    while tune.order.pop_if(|pattern| *pattern >= tune.patterns.len()).is_some() {}
    if tune.order.is_empty() {
        return Err("the tune has no patterns to play".to_owned());
    }
    // Any other such pattern is an empty one.
    let blank = tune.patterns.len();
    tune.patterns.push(vec![vec![Cell::default(); tune.channels]; 64]);
    tune.order.iter_mut().for_each(|pattern| *pattern = blank.min(*pattern));
    if tune.restart >= tune.order.len() {
        tune.restart = 0;
    }
    Ok(tune)
}

fn amiga(bytes: &[u8]) -> Result<Tune, String> {
    let module =
        AmigaModule::load(bytes).map_err(|_| "this is not a MOD, XM, S3M or IT tune, or it is damaged")?;
    let mut patterns = Vec::from_iter(module.raw_patterns().map(|rows| pattern(rows, false)));
    let channels = check_channels(patterns[0][0].len())?;
    let count = module.raw_sample_count();
    // The first trackers had 15 samples, and counted a loop's start in bytes.
    let is_early = count == 15;
    // xmrs stops at the top of the fifth octave, so the periods of higher notes are read again.
    let stored = bytes[if is_early { 600 } else { 1084 }..].as_chunks::<4>().0;
    for (cell, &[high, low, ..]) in patterns.iter_mut().flatten().flatten().zip(stored) {
        if let (Note::Play(83), Some(note)) = (cell.note, top_note(u16::from_be_bytes([high & 15, low]))) {
            cell.note = Note::Play(note);
        }
    }
    let (mut rest, mut samples, mut missing) = (&bytes[20..], Vec::new(), 0);
    for raw in module.raw_samples() {
        let header;
        (rest, header) = AmigaSample::load(rest).map_err(damaged)?;
        let frames = if let RawPcm::Mono8(frames) = raw.pcm { widen(frames) } else { Vec::new() };
        missing += 2 * usize::from(header.length_div2) - frames.len();
        let start = usize::from(header.repeat_offset_div2) * if is_early { 1 } else { 2 };
        let length =
            if header.repeat_length_div2 > 1 { 2 * usize::from(header.repeat_length_div2) } else { 0 };
        let (volume, finetune) =
            (FULL_VOLUME.min(header.volume.into()), ((header.finetune << 4) as i8).into());
        samples.push(Sample { volume, finetune, ..sample(frames, start, length, false) });
    }
    if missing > MISSING_BYTES {
        return Err(CUT_SHORT.to_owned());
    }
    let is_amiga_note = |cell: &Cell| !matches!(cell.note, Note::Play(note) if !AMIGA_NOTES.contains(&note));
    let instrument = |sample| Instrument { samples: vec![Some(sample); NOTES], ..Instrument::default() };
    Ok(Tune {
        format: Format::Mod {
            is_amiga: channels == 4 && patterns.iter().flatten().flatten().all(is_amiga_note),
        },
        channels,
        level: 32_768 / channels.clamp(2, 8) as u16,
        pace: DEFAULT_PACE,
        order: module.raw_orders().iter().map(|&pattern| pattern.into()).collect(),
        // The byte after the order's length. Many trackers put 120 or 127 there, and mean nothing by it.
        restart: if is_early || rest[1] >= 120 { 0 } else { rest[1].into() },
        patterns,
        instruments: (0..count).map(instrument).collect(),
        samples,
    })
}

fn xm(bytes: &[u8]) -> Result<Tune, String> {
    // xmrs fills in whatever a file lacks. A margin that it eats through shows that the file was cut short.
    let bytes = [bytes, &[0; MISSING_BYTES + 1]].concat();
    let (mut rest, _, order) = XmHeader::load(&bytes).map_err(damaged)?;
    // It keeps the header's numbers to itself.
    let number = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
    let [version, restart, channels, patterns, instruments, flags, speed, tempo] =
        [58, 66, 68, 70, 72, 74, 76, 78].map(number);
    if version < 0x104 {
        return Err("this XM is older than version 1.04: open it in a tracker and save it again".to_owned());
    }
    if instruments > MAX_INSTRUMENTS {
        return Err(format!("the tune has {instruments} instruments, past the limit of {MAX_INSTRUMENTS}"));
    }
    let mut tune = Tune {
        format: Format::Xm { is_linear: flags & 1 != 0 },
        channels: check_channels(channels.into())?,
        level: if LOUD_TRACKERS.iter().any(|name| bytes[38..].starts_with(name)) { 8689 } else { 6144 },
        pace: Pace {
            speed: if speed == 0 { DEFAULT_PACE.speed } else { speed.min(255).into() },
            tempo: if tempo == 0 { DEFAULT_PACE.tempo } else { tempo.clamp(32, 1000) },
        },
        order: order.into_iter().map(usize::from).collect(),
        restart: restart.into(),
        patterns: Vec::new(),
        instruments: Vec::new(),
        samples: Vec::new(),
    };
    for _ in 0..patterns {
        let rows;
        (rest, XmPattern { pattern: rows, .. }) =
            XmPattern::load(rest, channels).map_err(|_| "the file is cut short, or a pattern is damaged")?;
        if rows.len() > MAX_ROWS {
            return Err(format!("a pattern has more rows than the limit of {MAX_ROWS}"));
        }
        tune.patterns.push(pattern(&rows, true));
    }
    for _ in 0..instruments {
        let (after, read) = XmInstrument::load(rest).map_err(damaged)?;
        if after.is_empty() || rest.len() <= MISSING_BYTES + 1 {
            return Err(CUT_SHORT.to_owned());
        }
        let header_length =
            rest.first_chunk().map_or(0, |&length| u32::from_le_bytes(length).max(4) as usize);
        let instrument = xm_instrument(&read, &rest[header_length..], &mut tune.samples)?;
        tune.instruments.push(instrument);
        rest = after;
    }
    Ok(tune)
}

fn xm_instrument(
    read: &XmInstrument,
    headers: &[u8],
    samples: &mut Vec<Sample>,
) -> Result<Instrument, String> {
    let InstrumentType::Default(read) = read.to_instrument().instr_type else {
        return Ok(Instrument::default());
    };
    let first = samples.len();
    for (sample, header) in read.sample.iter().flatten().zip(headers.chunks(XMSAMPLE_HEADER_SIZE)) {
        samples.push(xm_sample(sample, header)?);
    }
    let vibrato = &read.voice.vibrato;
    // These ratios undo xmrs's own, and give back the file's numbers.
    Ok(Instrument {
        samples: read
            .keyboard
            .sample_for_pitch
            .iter()
            .map(|number| number.map(|number| first + number))
            .collect(),
        envelope: envelope(&read.voice.volume_envelope),
        fade: read.voice.volume_fadeout.to_ratio_u16(32_760).into(),
        vibrato: AutoVibrato {
            shape: match vibrato.waveform {
                Waveform::AutoVibSquare => Shape::Square,
                Waveform::BipolarRampDown => Shape::RampDown,
                Waveform::BipolarRampUp => Shape::RampUp,
                _ => Shape::Sine,
            },
            rate: vibrato.speed.to_ratio_byte(252),
            depth: vibrato.depth.to_ratio_byte(64),
            sweep: vibrato.sweep.to_ratio_byte(255),
        },
    })
}

fn xm_sample(read: &file::Sample, header: &[u8]) -> Result<Sample, String> {
    // Two extensions of ModPlug's, which xmrs does not know.
    let (is_stereo, is_adpcm) = (header[14] & 0x20 != 0, header[17] == 0xAD && header[14] & 0x30 == 0);
    if is_adpcm {
        return Err("a sample is packed as ADPCM: open the tune in a tracker and save it again".to_owned());
    }
    let mut frames = match &read.data {
        Some(SampleDataType::Mono8(frames)) => widen(frames),
        Some(SampleDataType::Mono16(frames)) => frames.to_vec(),
        _ => Vec::new(),
    };
    let mut bounds = [read.loop_start, read.loop_length].map(|frames| frames as usize);
    if is_stereo && frames.len() >= 2 {
        // The right side follows the left, and its steps were added up from where the left ended.
        let (left, right) = frames.split_at(frames.len() / 2);
        let mean = |(&a, &b): (&i16, &i16)| a.midpoint(b.wrapping_sub(left[left.len() - 1]));
        (frames, bounds) = (left.iter().zip(right).map(mean).collect(), bounds.map(|frames| frames / 2));
    }
    let length = if matches!(read.loop_flag, LoopType::No) { 0 } else { bounds[1] };
    Ok(Sample {
        volume: read.volume.to_byte_64().into(),
        transpose: read.relative_pitch.into(),
        // FastTracker drops the lowest three bits.
        finetune: (read.finetune.to_signed_byte(127) & !7).into(),
        ..sample(frames, bounds[0], length, matches!(read.loop_flag, LoopType::PingPong))
    })
}

pub(super) fn sample(mut frames: Vec<i16>, loop_start: usize, loop_length: usize, goes_back: bool) -> Sample {
    let mut loop_length = loop_length.min(frames.len().saturating_sub(loop_start));
    if loop_length > 0 {
        frames.truncate(loop_start + loop_length);
        if goes_back {
            frames.extend_from_within(loop_start..);
            frames[loop_start + loop_length..].reverse();
            loop_length *= 2;
        }
    }
    let is_wide = frames.iter().any(|frame| frame & 0xFF != 0);
    Sample { frames, is_wide, loop_length, volume: FULL_VOLUME, transpose: 0, finetune: 0 }
}

pub(super) fn widen(frames: &[i8]) -> Vec<i16> {
    frames.iter().map(|&frame| i16::from(frame) << 8).collect()
}

/// xmrs gives an envelope that has no loop or no sustain one at its last point, where it would rest anyway.
fn envelope(read: &file::Envelope) -> Option<Envelope> {
    let points =
        Vec::from_iter(read.point.iter().map(|point| (point.frame as u32, point.value.to_byte_64().into())));
    let last = points.len().checked_sub(1).filter(|_| read.enabled)?;
    let tick = |point: usize| points[point].0;
    let sustain = (read.sustain_start_point < last).then(|| tick(read.sustain_start_point));
    let repeat =
        (read.loop_start_point < last).then(|| (tick(read.loop_start_point), tick(read.loop_end_point)));
    Some(Envelope { points, sustain, repeat })
}

fn pattern(rows: &[Vec<PatternSlot>], is_xm: bool) -> Vec<Vec<Cell>> {
    let cell = |slot: &PatternSlot| Cell {
        note: match slot.note {
            CellNote::Play(pitch) => Note::Play(pitch.value()),
            CellNote::KeyOff => Note::Release,
            _ => Note::None,
        },
        instrument: slot.instrument.map(|number| number as u8),
        column: Column::new(slot.volume),
        effect: Effect::new(slot.effect_type, slot.effect_parameter, is_xm),
    };
    rows.iter().map(|row| row.iter().map(cell).collect()).collect()
}

fn check_channels(channels: usize) -> Result<usize, String> {
    if channels > MAX_CHANNELS {
        return Err(format!("the tune has {channels} channels, past the limit of {MAX_CHANNELS}"));
    }
    Ok(channels)
}

pub(super) fn damaged(error: ImportError) -> String {
    match error {
        ImportError::UnexpectedEof => CUT_SHORT.to_owned(),
        error => format!("the file is damaged ({error})"),
    }
}
