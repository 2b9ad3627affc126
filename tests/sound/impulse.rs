//! Writes S3M and IT files. Their notes sound as an XM's of the same names do, and a volume column holds its own byte.

use crate::trackers::{Cell, Instrument};

fn put(bytes: &mut [u8], at: usize, numbers: &[usize], width: usize) {
    let all = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(width)));
    bytes[at..][..all.len()].copy_from_slice(&all);
}

/// Appends a part at a multiple of 16 bytes, and gives its place.
fn append(file: &mut Vec<u8>, part: &[u8]) -> usize {
    file.resize(file.len().next_multiple_of(16), 0);
    file.extend(part);
    file.len() - part.len()
}

pub(crate) fn s3m(instruments: &[Instrument], patterns: &[Vec<Vec<Cell>>]) -> Vec<u8> {
    let table = 0x60 + patterns.len();
    let mut file = vec![0; table + 2 * (instruments.len() + patterns.len())];
    put(&mut file, 0x1C, &[0x101A, 0, patterns.len(), instruments.len(), patterns.len(), 0, 0x5130, 2], 2);
    file[0x2C..0x34].copy_from_slice(b"SCRM\x40\x06\x7D\xB0");
    put(&mut file, 0x60, &Vec::from_iter(0..patterns.len()), 1);
    let mut places = Vec::new();
    for Instrument { frames, repeat, volume, .. } in instruments {
        let data = append(&mut file, &Vec::from_iter(frames.iter().map(|frame| (frame >> 8) as u8 ^ 0x80)));
        let mut header = [0; 0x50];
        put(&mut header, 0x0C, &[data << 12, frames.len(), repeat.0, repeat.0 + repeat.1, 0, 8363], 4);
        (header[0], header[0x1C], header[0x1F]) = (1, *volume, (repeat.1 > 0).into());
        header[0x4C..].copy_from_slice(b"SCRS");
        places.push(append(&mut file, &header) / 16);
    }
    for rows in patterns {
        let mut packed = vec![0, 0];
        for row in 0..64 {
            for (channel, &[note, instrument, volume, effect, value]) in
                (0..).zip(rows.get(row).into_iter().flatten())
            {
                let note = if note > 96 {
                    254
                } else {
                    note.checked_sub(1).map_or(255, |note| note / 12 * 16 + note % 12)
                };
                // A pattern always has 64 rows, so a short one breaks off.
                let effect = if row + 1 == rows.len()
                    && channel == 3
                    && !rows[row].iter().any(|cell| matches!(cell[3], 11 | 12))
                {
                    3
                } else {
                    effect.saturating_sub(9)
                };
                packed.extend([channel | if volume > 0 { 0xE0 } else { 0xA0 }, note, instrument]);
                packed.extend([volume, effect, value].into_iter().skip((volume == 0).into()));
            }
            packed.push(0);
        }
        let length = packed.len();
        put(&mut packed, 0, &[length], 2);
        places.push(append(&mut file, &packed) / 16);
    }
    put(&mut file, table, &places, 2);
    file
}

pub(crate) fn it(instruments: &[Instrument], patterns: &[Vec<Vec<Cell>>], is_old: bool) -> Vec<u8> {
    let (table, count) = (0xC0 + patterns.len(), instruments.len());
    let mut file = vec![0; table + 4 * (2 * count + patterns.len())];
    file[..4].copy_from_slice(b"IMPM");
    put(
        &mut file,
        0x20,
        &[patterns.len(), count, count, patterns.len(), 0x214, 0x214, if is_old { 0x31 } else { 0x0D }],
        2,
    );
    file[0x30..0x35].copy_from_slice(&[128, 48, 6, 125, 128]);
    file[0x40..0x80].fill(32);
    file[0x80..0xC0].fill(64);
    put(&mut file, 0xC0, &Vec::from_iter(0..patterns.len()), 1);
    let mut places = Vec::from_iter(
        (1..)
            .zip(instruments)
            .map(|(sample, instrument)| append(&mut file, &it_instrument(instrument, sample))),
    );
    for Instrument {
        frames,
        repeat,
        flags,
        volume,
        vibrato: [shape, rate, depth, speed],
        is_sustained,
        ..
    } in instruments
    {
        let data = append(&mut file, &Vec::from_iter(frames.iter().map(|frame| (frame >> 8) as u8)));
        let mut header = [0; 0x50];
        let (start, end, loops) = (repeat.0, repeat.0 + repeat.1, [0, 0x10, 0x50, 0][usize::from(flags & 3)]);
        header[..4].copy_from_slice(b"IMPS");
        (header[0x11], header[0x12], header[0x13], header[0x2E]) =
            (64, 1 | loops << u8::from(*is_sustained), *volume, 1);
        put(&mut header, 0x30, &[frames.len(), start, end, 2 * 8363, start, end, data], 4);
        header[0x4C..].copy_from_slice(&[*speed, *depth, *rate, *shape]);
        places.push(append(&mut file, &header));
    }
    for rows in patterns {
        let mut packed = vec![0; 8];
        for row in rows {
            for (channel, &[note, instrument, volume, effect, value]) in (0x81..).zip(row) {
                let present = [note, instrument, volume].map(|part| u8::from(part > 0));
                packed.extend([channel, 8 | present[0] | present[1] << 1 | present[2] << 2]);
                let note = if note > 96 { 255 - (note - 97) } else { note.wrapping_sub(1) };
                packed.extend(
                    [note, instrument, volume]
                        .into_iter()
                        .zip(present)
                        .filter(|part| part.1 == 1)
                        .map(|part| part.0),
                );
                packed.extend([effect.saturating_sub(9), value]);
            }
            packed.push(0);
        }
        let length = packed.len() - 8;
        put(&mut packed, 0, &[length, rows.len()], 2);
        places.push(append(&mut file, &packed));
    }
    put(&mut file, table, &places, 4);
    file
}

fn it_instrument(instrument: &Instrument, sample: usize) -> [u8; 0x22A] {
    let Instrument { envelope, sustain, envelope_loop, fade, endings, bends, .. } = instrument;
    let mut header = [0; 0x22A];
    header[..4].copy_from_slice(b"IMPI");
    header[0x11..0x14].copy_from_slice(endings);
    put(&mut header, 0x14, &[usize::from(*fade) / 32, 0, 0xA080], 2);
    put(&mut header, 0x40, &Vec::from_iter((0..120).map(|note| sample << 8 | note)), 2);
    let at = if *bends { 0x1D4 } else { 0x130 };
    let flags = u8::from(!envelope.is_empty())
        | u8::from(envelope_loop.is_some()) << 1
        | u8::from(sustain.is_some()) << 2;
    let ((first, last), held) = (envelope_loop.unwrap_or_default(), sustain.unwrap_or(0));
    header[at..][..6].copy_from_slice(&[flags, envelope.len() as u8, first, last, held, held]);
    put(
        &mut header,
        at + 6,
        &Vec::from_iter(envelope.iter().map(|&(tick, value)| usize::from(tick) << 8 | usize::from(value))),
        3,
    );
    header
}
