//! FLAC, MP3 and Ogg Vorbis files.
//!
//! symphonia reads them. Its own Vorbis decoder garbles more than two channels, so lewton does that part.

use std::io::{Cursor, ErrorKind};

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::default::{get_codecs, get_probe};

use super::{CUT_SHORT, Mono, UNSUPPORTED, cause, damaged};

/// The length of a Vorbis stream's first header.
const IDENTITY_BYTES: usize = 30;

pub(super) fn decode(bytes: Vec<u8>) -> Result<Mono, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file =
        get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(cause)?;
    let track = file.default_track(TrackType::Audio).ok_or(UNSUPPORTED)?;
    let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(UNSUPPORTED)?.clone();
    let (track, length, is_mp3) = (track.id, track.num_frames, parameters.codec == CODEC_ID_MP3);
    let mut sound = Mono::new(parameters.sample_rate.unwrap_or(0))?;
    // An MP3 is only a row of frames. It may have been cut anywhere, and players pass over what they cannot use.
    let packets = std::iter::from_fn(|| match file.next_packet() {
        Err(Error::IoError(error)) if is_mp3 && error.kind() == ErrorKind::UnexpectedEof => None,
        packet => packet.map_err(cause).transpose(),
    });
    let packets = packets.filter(|packet| packet.as_ref().map_or(true, |packet| packet.track_id == track));
    if parameters.codec == CODEC_ID_VORBIS {
        return vorbis(&parameters.extra_data.unwrap_or_default(), packets, sound);
    }
    let mut decoder = get_codecs().make_audio_decoder(&parameters, &Default::default()).map_err(cause)?;
    let (mut all, mut bad) = (0, 0);
    for packet in packets {
        all += 1;
        match decoder.decode(&packet?) {
            Err(Error::DecodeError(_)) if is_mp3 => bad += 1,
            audio => sound.add(&audio.map_err(cause)?)?,
        }
    }
    if bad > 2 + all / 100 {
        return Err(damaged(format!("{bad} of its {all} frames cannot be decoded")));
    }
    if parameters.codec == CODEC_ID_FLAC && length.is_some_and(|length| length > sound.samples.len() as u64) {
        return Err(CUT_SHORT.to_owned());
    }
    Ok(sound)
}

fn vorbis(
    headers: &[u8],
    packets: impl Iterator<Item = Result<Packet, String>>,
    mut sound: Mono,
) -> Result<Mono, String> {
    let (identity, setup) = headers.split_at_checked(IDENTITY_BYTES).ok_or(UNSUPPORTED)?;
    let identity = read_header_ident(identity).map_err(damaged)?;
    let block_sizes = (identity.blocksize_0, identity.blocksize_1);
    let setup = read_header_setup(setup, identity.audio_channels, block_sizes).map_err(damaged)?;
    let mut overlap = PreviousWindowRight::new();
    for packet in packets {
        let packet = packet?;
        let audio: InterleavedSamples<f32> =
            read_audio_packet_generic(&identity, &setup, &packet.data, &mut overlap).map_err(damaged)?;
        let frames = audio.samples.chunks_exact(identity.audio_channels.into());
        let end = frames.len().saturating_sub(packet.trim_end.get() as usize);
        sound.add_frames(frames.take(end).skip(packet.trim_start.get() as usize))?;
    }
    Ok(sound)
}
