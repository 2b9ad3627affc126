//! WAV and Ogg Vorbis files.

use std::fs;

use gx::Random;
use gx::sound::packed::{self, Content, Recording};

use crate::rig::*;
use crate::support::repo;

fn sample_files() -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(repo("tests/sound/data")).unwrap().map(Result::unwrap);
    let mut files = Vec::from_iter(
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())),
    );
    files.sort();
    assert!(files.len() >= 14);
    files
}

#[test]
fn every_variant_gives_the_same_tone() {
    for (name, bytes) in sample_files() {
        println!("{name}");
        let heard = render(convert(&name, bytes).unwrap(), 44_100);
        assert_near(hertz(&heard[500..4000], 44_100), 440.0, 0.005);
        assert_near(peak(&heard[500..4000]), 16_384.0, 0.06);
        assert_near(heard.len() as f64, 4410.0, 0.08);
    }
}

#[test]
fn chunks_that_editors_add_change_nothing() {
    let clean = wav_bytes(RATE, &sine(RATE, 440.0, 9000.0, 1000));
    let expected = convert("a.wav", &clean).unwrap();
    let list = b"LIST\x12\0\0\0INFOISFT\x05\0\0\0Edit\0\0";
    for (chunk, at) in [(&b"JUNK\x03\0\0\0abc\0"[..], 12), (list, 36), (list, clean.len())] {
        let mut bytes = [&clean[..at], chunk, &clean[at..]].concat();
        let riff_length = bytes.len() as u32 - 8;
        bytes[4..8].copy_from_slice(&riff_length.to_le_bytes());
        assert_eq!(convert("a.WAV", bytes).unwrap().words(), expected.words());
    }
    // A program that writes to a pipe cannot go back for the lengths.
    let mut streamed = clean.clone();
    streamed[4..8].fill(0xFF);
    streamed[40..44].fill(0xFF);
    assert_eq!(convert("a.wav", streamed).unwrap().words(), expected.words());
}

fn stored(bytes: impl AsRef<[u8]>) -> Recording<'static> {
    let Some(Content::Recording(recording)) = packed::read(convert("a.wav", bytes).unwrap().words()) else {
        panic!("not a recording");
    };
    recording
}

fn awkward(name: &str) -> Vec<u8> {
    fs::read(repo("tests/sound/awkward").join(name)).unwrap()
}

#[test]
fn a_wrong_length_or_an_odd_header_loses_no_sample() {
    let files = ["riff-size-36.wav", "data-size-2-long.wav", "pcm-fmt20.wav"];
    assert_eq!(files.map(|name| stored(awkward(name)).length), [2205; 3]);

    let clean = wav_bytes(RATE, &sine(RATE, 440.0, 9000.0, 3000));
    let with = |numbers: &[(usize, usize)]| {
        let mut bytes = clean.clone();
        for &(at, number) in numbers {
            bytes[at..][..4].copy_from_slice(&(number as u32).to_le_bytes());
        }
        bytes
    };
    for (what, bytes) in [
        ("no whole length", with(&[(4, 0)])),
        ("both lengths are the file's", with(&[(4, clean.len()), (40, clean.len())])),
        ("never finished", with(&[(4, 36), (40, 0)])),
        ("12 bits, and no block size", with(&[(32, 12 << 16)])),
        ("a chunk with no padding", [&clean[..36], b"note\x01\0\0\0a", &clean[36..]].concat()),
        ("the format last", [&clean[..12], &clean[36..], &clean[12..36]].concat()),
        ("a damaged list after", [&clean[..], b"LIST\xFF\0\0\0INFO"].concat()),
        ("a tag in front", [b"ID3\x03\0\0\0\0\0\0", &clean[..]].concat()),
    ] {
        assert!(stored(bytes).data == stored(&clean).data, "{what}");
    }
}

#[test]
fn adpcm_is_as_long_as_its_file_says() {
    let mut bytes = awkward("ima-loop.wav");
    assert_eq!(stored(&bytes).length, 8820);
    // A count that is not in the last block is a mistake.
    bytes[48..52].copy_from_slice(&100u32.to_le_bytes());
    assert_eq!(stored(&bytes).length, 9090);
    // A last block may be short.
    bytes.truncate(bytes.len() - 20);
    assert_eq!(stored(&bytes).length, 9050);
}

#[test]
fn surround_sound_is_the_mean_of_its_channels() {
    let heard = render(convert("a.ogg", awkward("surround.ogg")).unwrap(), RATE);
    let power = heard.iter().map(|&sample| (f64::from(sample) / 32_768.0).powi(2)).sum::<f64>();
    assert_near((power / f64::from(stored(awkward("surround.ogg")).length)).sqrt(), 0.107, 0.02);
}

#[test]
fn a_long_recording_is_compressed_and_keeps_40_db() {
    let parts = [(110.0, 14_000.0), (587.0, 9000.0), (1760.0, 3000.0)]
        .map(|(hz, peak)| sine(RATE, hz, peak, 3 * RATE));
    let source = Vec::from_iter((0..3 * RATE).map(|index| parts.iter().map(|part| part[index]).sum::<i16>()));
    let sound = recording(&source);
    assert!(sound.words().len() < source.len() * 29 / 100);

    // The rig starts with one sample, and the mixer is a block behind.
    let heard = &render(sound, RATE)[33..];
    let pairs = || source.iter().zip(heard).skip(200).map(|(&a, &b)| (f64::from(a), f64::from(b)));
    let signal: f64 = pairs().map(|(a, _)| a * a).sum();
    let noise: f64 = pairs().map(|(a, b)| (a - b).powi(2)).sum();
    let decibels = 10.0 * (signal / noise).log10();
    assert!(decibels > 40.0, "{decibels}");
}

#[test]
fn what_the_stored_rate_cannot_hold_is_filtered_out() {
    let peak_of = |hertz| {
        let sound = convert("a.wav", wav_bytes(48_000, &sine(48_000, hertz, 30_000.0, 9600))).unwrap();
        peak(&render(sound, RATE)[500..4000])
    };
    assert_near(peak_of(7000.0), 30_000.0, 0.02);
    assert!(peak_of(15_000.0) < 100);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = wav_bytes(8000, &[1; 8000]);
    let ogg = fs::read(repo("tests/sound/data/vorbis-mono.ogg")).unwrap();
    for (bytes, expected) in [
        (&b""[..], "not WAV"),
        (b"ID3 an MP3 under another name", "not WAV"),
        (&good[..30], "cut short"),
        (&good[..5000], "cut short"),
        (&ogg[..ogg.len() - 20], "cut short"),
        (&wav_bytes(8000, &[]), "no samples"),
        (&wav_bytes(384_000, &[1]), "1 to 192 kHz"),
        (&wav_bytes(1000, &vec![1; 300_001]), "limit of 5 minutes"),
    ] {
        let cause = convert("a.wav", bytes).map(drop).expect_err(expected);
        assert!(cause.contains(expected), "{cause}, not {expected}");
    }
    assert!(convert("a.m4a", "").unwrap_err().contains("WAV, FLAC, MP3 or Ogg Vorbis"));
}

#[test]
fn a_damaged_header_is_refused_or_plays() {
    let mut random = Random::new(5);
    let mut refusals = 0;
    for (name, clean) in sample_files() {
        for _ in 0..40 {
            let mut bytes = clean.clone();
            bytes[random.range(0..64) as usize] = [0, 1, 0x7F, 0xFF][random.range(0..4) as usize];
            match convert(&name, bytes) {
                Ok(sound) => drop(render(sound, 8000)),
                Err(_) => refusals += 1,
            }
        }
    }
    assert!(refusals > 100, "{refusals}");
}

#[test]
fn mp3_and_flac_give_their_tones_and_midi_gets_advice() {
    for (name, hertz, seconds) in [("tone.mp3", 440, 0.5), ("chime.flac", 880, 0.3)] {
        let bytes = awkward(name);
        let heard = render(convert(name, &bytes).unwrap(), RATE);
        let loud = |sample: &i16| sample.abs() > 1000;
        let tone = &heard[heard.iter().position(loud).unwrap()..heard.iter().rposition(loud).unwrap()];
        assert!((tone.len() as f64 / RATE as f64 - seconds).abs() < 0.01, "{name}: {}", tone.len());
        let rises = tone[..RATE / 4].windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
        assert!((4 * rises).abs_diff(hertz) <= 4, "{name}: {rises}");
        assert!(convert(name, &bytes[..20]).is_err());
    }
    let flac = awkward("chime.flac");
    assert!(convert("a.flac", &flac[..flac.len() - 300]).unwrap_err().contains("cut short"));
    for name in ["a.mid", "a.wav"] {
        assert!(convert(name, "MThd").unwrap_err().contains("open it in OpenMPT"));
    }
}

#[test]
fn a_sound_of_just_five_minutes_is_taken() {
    let silence = |length| crate::rig::wav_bytes(1000, &vec![0; length]);
    assert_eq!(stored(silence(300_000)).length, 300_000);
    assert!(convert("a.wav", silence(300_001)).unwrap_err().contains("limit of 5 minutes"));
}
