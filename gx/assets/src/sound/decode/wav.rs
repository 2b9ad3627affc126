//! WAV files. Many have a length or a header that is slightly wrong, which symphonia's reader refuses, so the chunks
//! are found here and only decoded there.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::packet::Packet;
use symphonia::default::get_codecs;

use super::{CUT_SHORT, Mono, UNSUPPORTED, cause, damaged};

const RIFF_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// A program that writes to a pipe cannot go back to fill in a length, and claims about 2 or 4 GiB.
const UNKNOWN_LENGTH: usize = 0x7F00_0000;
/// The format that names the real one further on.
const EXTENSIBLE: u16 = 0xFFFE;
const MAX_CHANNELS: usize = 32;
/// Of samples that are not in blocks of their own.
const PACKET_FRAMES: usize = 1024;

/// The file from its first header on, if it is a WAV. Some programs put a tag in front.
pub(super) fn find(bytes: &[u8]) -> Option<&[u8]> {
    let is_header = |header: &[u8]| header.starts_with(b"RIFF") && header.ends_with(b"WAVE");
    let start = if bytes.starts_with(b"OggS") || bytes.starts_with(b"fLaC") {
        None
    } else {
        bytes.windows(RIFF_HEADER_BYTES).position(is_header)
    };
    start.map(|start| &bytes[start..])
}

pub(super) fn decode(file: &[u8]) -> Result<Mono, String> {
    let Chunks { format, fact, data } = Chunks::of(file)?;
    let (format, data) = format.zip(data).ok_or(CUT_SHORT)?;
    let format = Format::read(format)?;
    let mut sound = Mono::new(format.rate_hz)?;
    let packet_frames = format.frames_in(format.packet_bytes);
    let mut parameters = AudioCodecParameters::new();
    parameters
        .for_codec(format.codec)
        .with_sample_rate(format.rate_hz)
        .with_channels(Channels::Discrete(format.channels as u16))
        .with_max_frames_per_packet(packet_frames as u64)
        .with_frames_per_block(packet_frames as u64);
    let mut decoder = get_codecs().make_audio_decoder(&parameters, &Default::default()).map_err(cause)?;
    let mut length = 0;
    for bytes in data.chunks(format.packet_bytes) {
        length += format.frames_in(bytes.len());
        let mut whole = bytes.to_vec();
        whole.resize(format.packet_bytes, 0);
        let packet = Packet::new(0, 0.into(), (packet_frames as u64).into(), whole);
        sound.add(&decoder.decode(&packet).map_err(cause)?)?;
        sound.samples.truncate(length);
    }
    // The last block is padded, and only this says by how much. Some programs get it wrong altogether.
    if let Some(fact) = fact.filter(|&fact| format.is_adpcm() && fact > length.saturating_sub(packet_frames))
    {
        sound.samples.truncate(fact);
    }
    Ok(sound)
}

#[derive(Default)]
struct Chunks<'a> {
    format: Option<&'a [u8]>,
    /// How many frames there are.
    fact: Option<usize>,
    data: Option<&'a [u8]>,
}

impl<'a> Chunks<'a> {
    /// Goes by the file's real length, and not by the one in its header.
    fn of(file: &'a [u8]) -> Result<Self, String> {
        let (mut chunks, mut at) = (Self::default(), RIFF_HEADER_BYTES);
        while let Some(length) = number(file, at + 4) {
            let start = at + CHUNK_HEADER_BYTES;
            let (name, rest) = (&file[at..at + 4], &file[start..]);
            let body = &rest[..length.min(rest.len())];
            match name {
                b"fmt " if chunks.format.is_none() => chunks.format = Some(body),
                b"fact" => chunks.fact = number(body, 0),
                b"data" if chunks.data.is_none() => {
                    // A length that counts the headers too is a slip. A greater one means that samples are lost.
                    if (file.len() + 1..UNKNOWN_LENGTH).contains(&length) {
                        return Err(CUT_SHORT.to_owned());
                    }
                    // A recorder that was stopped leaves both lengths as they were before the first sample.
                    let is_unfinished = length == 0 && number(file, 4).is_some_and(|whole| whole <= start);
                    chunks.data = Some(if is_unfinished { rest } else { body });
                }
                _ => {}
            }
            // An odd length is followed by a 0, which some programs leave out.
            let is_padded = length % 2 == 1 && !rest.get(length).is_some_and(u8::is_ascii_alphabetic);
            at = start + body.len() + usize::from(is_padded);
        }
        Ok(chunks)
    }
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

struct Format {
    codec: AudioCodecId,
    rate_hz: u32,
    channels: usize,
    sample_bytes: usize,
    packet_bytes: usize,
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self, String> {
        let word = |at: usize| Some(u16::from_le_bytes(*chunk.get(at..)?.first_chunk()?));
        let [Some(tag), Some(channels), Some(block_bytes), Some(bits)] = [0, 2, 12, 14].map(word) else {
            return Err(CUT_SHORT.to_owned());
        };
        let tag = if tag == EXTENSIBLE { word(24).ok_or(CUT_SHORT)? } else { tag };
        // A sample of 12 or 20 bits fills its bytes from the top.
        let (channels, sample_bytes) = (usize::from(channels), usize::from(bits).div_ceil(8));
        let codec = match (tag, sample_bytes) {
            (1, 1) => CODEC_ID_PCM_U8,
            (1, 2) => CODEC_ID_PCM_S16LE,
            (1, 3) => CODEC_ID_PCM_S24LE,
            (1, 4) => CODEC_ID_PCM_S32LE,
            (2, _) if bits == 4 => CODEC_ID_ADPCM_MS,
            (3, 4) => CODEC_ID_PCM_F32LE,
            (3, 8) => CODEC_ID_PCM_F64LE,
            (6, _) => CODEC_ID_PCM_ALAW,
            (7, _) => CODEC_ID_PCM_MULAW,
            (0x11, _) if bits == 4 => CODEC_ID_ADPCM_IMA_WAV,
            _ => return Err(UNSUPPORTED.to_owned()),
        };
        if !(1..=MAX_CHANNELS).contains(&channels) {
            return Err(format!("the sound has {channels} channels, but must have from 1 to {MAX_CHANNELS}"));
        }
        let sample_bytes = if matches!(tag, 6 | 7) { 1 } else { sample_bytes };
        let rate_hz = number(chunk, 4).unwrap_or(0) as u32;
        let packet_bytes =
            if bits == 4 { block_bytes.into() } else { PACKET_FRAMES * channels * sample_bytes };
        let format = Self { codec, rate_hz, channels, sample_bytes, packet_bytes };
        if format.frames_in(packet_bytes) == 0 {
            return Err(damaged("a block has no room for samples"));
        }
        Ok(format)
    }

    fn is_adpcm(&self) -> bool {
        matches!(self.codec, CODEC_ID_ADPCM_MS | CODEC_ID_ADPCM_IMA_WAV)
    }

    /// The frames in a packet, or in the start of one.
    fn frames_in(&self, bytes: usize) -> usize {
        // A block starts, for each channel, with a header that holds whole samples.
        let (header_bytes, header_frames) = match self.codec {
            CODEC_ID_ADPCM_MS => (7, 2),
            CODEC_ID_ADPCM_IMA_WAV => (4, 1),
            _ => return bytes / (self.channels * self.sample_bytes),
        };
        bytes
            .checked_sub(header_bytes * self.channels)
            .map_or(0, |rest| header_frames + 2 * rest / self.channels)
    }
}
