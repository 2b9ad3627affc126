//! Reads WAV and Ogg Vorbis files as one channel of samples.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

const RATES_HZ: RangeInclusive<u32> = 1_000..=192_000;
const MAX_MINUTES: usize = 5;
const UNSUPPORTED: &str = "this is not WAV (PCM, float, A-law, µ-law or ADPCM) or Ogg Vorbis";

/// Samples from -1 to 1, at least one of them.
pub(super) struct Mono {
    pub(super) rate_hz: u32,
    pub(super) samples: Vec<f32>,
}

/// Decodes a file by its content, and averages its channels.
pub(super) fn mono(bytes: Vec<u8>) -> Result<Mono, String> {
    let has_no_length = is_streamed_wav(&bytes);
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file =
        get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(cause)?;
    let track = file.default_track(TrackType::Audio).ok_or(UNSUPPORTED)?;
    let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(UNSUPPORTED)?;
    let (track_id, rate_hz) = (track.id, parameters.sample_rate.unwrap_or(0));
    if !RATES_HZ.contains(&rate_hz) {
        return Err(format!("the sample rate is {rate_hz} Hz, outside the limits of 1 to 192 kHz"));
    }
    let mut decoder = get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(cause)?;

    let (mut samples, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(_)) if has_no_length => break,
            Err(error) => return Err(cause(error)),
        };
        let audio = decoder.decode(&packet).map_err(cause)?;
        audio.copy_to_vec_interleaved(&mut interleaved);
        let frames = interleaved.chunks_exact(audio.num_planes().max(1));
        samples.extend(frames.map(|frame| frame.iter().map(finite).sum::<f32>() / frame.len() as f32));
        if samples.len() > MAX_MINUTES * 60 * rate_hz as usize {
            return Err(format!("the sound is longer than the limit of {MAX_MINUTES} minutes"));
        }
    }
    if samples.is_empty() {
        return Err("the file holds no samples".to_owned());
    }
    Ok(Mono { rate_hz, samples })
}

/// A program that writes WAV to a pipe cannot go back to fill in the length, and claims 2 or 4 GiB.
fn is_streamed_wav(bytes: &[u8]) -> bool {
    matches!(bytes, [b'R', b'I', b'F', b'F', _, _, _, 0x7F..=0xFF, ..])
}

/// A float file can hold anything.
fn finite(sample: &f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

fn cause(error: Error) -> String {
    match error {
        Error::Unsupported(_) => UNSUPPORTED.to_owned(),
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "the file is cut short".to_owned()
        }
        Error::ResetRequired => "the file chains several streams: save it as one".to_owned(),
        error => format!("the file is damaged ({error})"),
    }
}
