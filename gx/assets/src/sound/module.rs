//! Converts MOD, XM, S3M and IT files by playing them, tick by tick, and noting what each channel does.
//!
//! So patterns, effects and envelopes cost a board nothing, and the mixer only has to read samples.

mod channel;
mod effect;
mod impulse;
mod order;
mod pitch;
mod read;
mod record;
mod tune;
mod voice;

use self::channel::Channel;
use self::order::Visit;
use self::record::Recorder;
use self::tune::{FULL_VOLUME, Tune};
use crate::Notes;

/// Converts a file by its content.
pub(crate) fn convert(bytes: &[u8], notes: &mut Notes) -> Result<Vec<u16>, String> {
    if impulse::is_one(bytes) {
        return crate::guard::catch(|| impulse::convert(bytes, notes));
    }
    let tune = crate::guard::catch(|| read::tune(bytes))?;
    let [first, later] = order::passes(&tune)?;
    for visit in first.iter().chain(&later) {
        let left_out = tune.row(visit.place).iter().filter_map(|cell| cell.effect.left_out());
        left_out.for_each(|effect| notes.warn(format!("the effect {effect} is left out")));
    }

    let mut channels = Vec::from_iter((0..tune.channels).map(|_| Channel::new(&tune)));
    let mut recorder = Recorder::new(&tune, tune.channels);
    let (mut global_volume, mut restart_volume) = (FULL_VOLUME, FULL_VOLUME);
    for pass in [&first, &later] {
        for visit in pass {
            // A tune that fades out would otherwise be heard only once.
            if visit.is_restart {
                global_volume = restart_volume;
            } else if (visit.place.position, visit.place.row) == (tune.restart, 0) {
                restart_volume = global_volume;
            }
            play_row(&tune, visit, &mut channels, &mut global_volume, &mut recorder)?;
        }
        recorder.end_pass();
    }
    Ok(recorder.pack(first.iter().map(Visit::seconds).sum()))
}

fn play_row(
    tune: &Tune,
    visit: &Visit,
    channels: &mut [Channel<'_>],
    global_volume: &mut i32,
    recorder: &mut Recorder<'_>,
) -> Result<(), String> {
    if visit.is_new_pattern {
        recorder.end_bar();
    }
    for tick in 0..visit.ticks() {
        for (channel, cell) in channels.iter_mut().zip(tune.row(visit.place)) {
            channel.tick(cell, tick, visit.pace.speed, global_volume);
        }
        for (number, channel) in channels.iter_mut().enumerate() {
            recorder.add(number, channel.output(*global_volume, visit.pace), visit.pace.tempo)?;
        }
    }
    Ok(())
}
