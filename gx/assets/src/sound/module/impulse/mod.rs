//! S3M and IT files. Their effects have the same letters, and unlike a MOD's or an XM's, an IT's notes can ring on
//! after their channel has started another. So here a track of the result is a voice, and not a channel.

mod channel;
mod commands;
mod read;
mod song;
mod voice;

use gx::sound::packed::module::MAX_CHANNELS;

use self::channel::{Channel, Stage};
use super::order::{self, Visit};
use super::record::Recorder;
use crate::Notes;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"IMPM") || bytes.get(44..48) == Some(b"SCRM")
}

pub(super) fn convert(bytes: &[u8], notes: &mut Notes) -> Result<Vec<u16>, String> {
    let song = if bytes.starts_with(b"IMPM") { read::it(bytes, notes)? } else { read::s3m(bytes, notes)? };
    let [first, later] = order::passes(&song.tune)?;
    let mut channels = Vec::from_iter((0..song.tune.channels).map(|number| Channel::new(&song, number)));
    let voices = (0..MAX_CHANNELS).map(|_| None).collect();
    let mut stage = Stage { voices, volume: song.volume, notes };
    let mut recorder = Recorder::new(&song.tune, MAX_CHANNELS);
    for pass in [&first, &later] {
        for visit in pass {
            // A tune that fades out would otherwise be heard only once.
            if visit.is_restart {
                stage.volume = song.volume;
            }
            if visit.is_new_pattern {
                recorder.end_bar();
            }
            for tick in 0..visit.ticks() {
                for (channel, cell) in channels.iter_mut().zip(song.tune.row(visit.place)) {
                    channel.tick(cell, tick, visit.pace.speed, &mut stage);
                }
                for (track, slot) in stage.voices.iter_mut().enumerate() {
                    let output =
                        slot.as_mut().and_then(|voice| voice.output(&song, stage.volume, visit.pace));
                    slot.take_if(|_| output.is_none());
                    recorder.add(track, output.unwrap_or_default(), visit.pace.tempo)?;
                }
            }
        }
        recorder.end_pass();
    }
    Ok(recorder.pack(first.iter().map(Visit::seconds).sum()))
}
