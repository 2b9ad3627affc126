//! Ogg Vorbis files.
//!
//! symphonia reads the container. Its own decoder garbles more than two channels, so lewton decodes.

use std::io::Cursor;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::get_probe;

use super::{Mono, UNSUPPORTED, cause, damaged};

/// The length of a stream's first header.
const IDENTITY_BYTES: usize = 30;

pub(super) fn decode(bytes: Vec<u8>) -> Result<Mono, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file =
        get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(cause)?;
    let track = file.default_track(TrackType::Audio).ok_or(UNSUPPORTED)?;
    let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let parameters = parameters.filter(|audio| audio.codec == CODEC_ID_VORBIS).ok_or(UNSUPPORTED)?.clone();
    let track = track.id;
    let mut sound = Mono::new(parameters.sample_rate.unwrap_or(0))?;
    let headers = parameters.extra_data.unwrap_or_default();
    let (identity, setup) = headers.split_at_checked(IDENTITY_BYTES).ok_or(UNSUPPORTED)?;
    let identity = read_header_ident(identity).map_err(damaged)?;
    let block_sizes = (identity.blocksize_0, identity.blocksize_1);
    let setup = read_header_setup(setup, identity.audio_channels, block_sizes).map_err(damaged)?;
    let mut overlap = PreviousWindowRight::new();
    while let Some(packet) = file.next_packet().map_err(cause)? {
        if packet.track_id != track {
            continue;
        }
        let audio: InterleavedSamples<f32> =
            read_audio_packet_generic(&identity, &setup, &packet.data, &mut overlap).map_err(damaged)?;
        let frames = audio.samples.chunks_exact(identity.audio_channels.into());
        let end = frames.len().saturating_sub(packet.trim_end.get() as usize);
        sound.add_frames(frames.take(end).skip(packet.trim_start.get() as usize))?;
    }
    Ok(sound)
}
