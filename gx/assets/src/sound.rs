//! Converts `.song`, recordings and trackers' tunes. The result is the same for every [`Storage`](crate::Storage).

mod compress;
mod decode;
pub(crate) mod module;
mod perform;
mod resample;
mod score;
mod words;

use gx::sound::packed::{self, Content, MAX_RATE_HZ, Note, Recording};

/// The largest `.song` file.
pub(crate) const MAX_SONG_BYTES: u64 = 1 << 20;
/// A recording of up to this many samples, a second at the highest rate, is stored exactly.
const MAX_PLAIN_SAMPLES: usize = MAX_RATE_HZ as usize;
/// How many samples at each end show what steps are natural at a loop's seam.
const SEAM_SAMPLES: usize = 32;

/// Converts the text of a `.song` file.
pub(crate) fn song(text: &str) -> Result<Vec<u16>, String> {
    perform::pack(&score::parse(text)?)
}

/// Converts a WAV, FLAC, MP3 or Ogg Vorbis file.
pub(crate) fn recording(bytes: Vec<u8>) -> Result<Vec<u16>, String> {
    // The decoder overflows on some damaged headers.
    let source = crate::guard::catch(|| decode::mono(bytes))?;
    let rate_hz = source.rate_hz.min(MAX_RATE_HZ);
    let resampled = resample::lower(source.samples, source.rate_hz, rate_hz);
    let mut samples = Vec::from_iter(resampled.iter().map(|sample| (sample * 32_768.0).round() as i16));
    let is_compressed = samples.len() > MAX_PLAIN_SAMPLES;
    let data = match is_compressed {
        true => compress::blocks(&mut samples),
        false => samples.iter().map(|&sample| sample as u16).collect(),
    };
    let (length, has_seam) = (samples.len() as u32, has_seam(&samples));
    Ok(Recording { rate_hz: rate_hz as u16, length, has_seam, is_compressed, data: &data }.pack())
}

/// What a converted sound is, for its item's doc comment.
pub(crate) fn describe(words: &[u16]) -> String {
    match packed::read(words) {
        Some(Content::Song(song)) => {
            let notes = song.tracks().next().unwrap_or_default();
            let length_ms: u32 = notes.iter().map(|&note| u32::from(Note::unpack(note).length_ms)).sum();
            format!("{:.2} s on {} voices", f64::from(length_ms) / 1000.0, song.tracks().len())
        }
        Some(Content::Recording(Recording { length, rate_hz, .. })) => {
            format!("{:.2} s at {rate_hz} Hz", f64::from(length) / f64::from(rate_hz))
        }
        Some(Content::Module(module)) => {
            format!("{:.2} s on {} voices", f64::from(module.length_ms()) / 1000.0, module.channels())
        }
        None => "silence".to_owned(),
    }
}

/// Whether the step from the last sample to the first stands out from the steps around it.
fn has_seam(samples: &[i16]) -> bool {
    let count = samples.len().min(SEAM_SAMPLES);
    let (head, tail) = (&samples[..count], &samples[samples.len() - count..]);
    let steps = head.windows(2).chain(tail.windows(2)).map(|pair| pair[0].abs_diff(pair[1]));
    let natural = steps.max().unwrap_or(0);
    head[0].abs_diff(tail[count - 1]) > natural.saturating_add(natural / 4)
}
