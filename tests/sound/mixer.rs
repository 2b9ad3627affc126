//! Commands, voices, and the absence of clicks. Most sounds here are a constant level, so that any step in the
//! output is the mixer's own.

use gx::sound::{Group, Playback};
use gx::{Random, Sound};

use crate::rig::*;

const LOOPING: Playback = Playback::new().looping();
/// A full-scale change spread over 4 ms at 22,050 Hz moves 372 a sample. A click would be 88 times that.
const RAMP_STEP: u16 = 380;

fn level(value: i16) -> Sound {
    recording(&[value; 2000])
}

#[test]
fn no_command_clicks() {
    for rate in [RATE, 44_100, 48_000] {
        let mut rig = Rig::new(rate, 8);
        let voice = rig.play(level(32_000), LOOPING);
        assert_eq!(rig.settled(), 32_000);
        for target in [gx::sound::Target::from(voice), Group::Effects.into()] {
            rig.audio().pause(target);
            assert_eq!((rig.settled(), rig.mixer.is_silent()), (0, true));
            rig.audio().resume(target);
            assert_eq!((rig.settled(), rig.mixer.is_silent()), (32_000, false));
            for (volume, expected) in
                [(0.25, 8000), (-1.0, 0), (f32::INFINITY, 32_000), (f32::NAN, 0), (7.0, 32_000)]
            {
                rig.audio().set_volume(target, volume);
                assert_eq!(rig.settled(), expected);
            }
        }
        for (volume, expected) in [(0.5, 16_000), (f32::NAN, 0), (2.0, 32_000)] {
            rig.mixer.set_master_volume(volume);
            assert_eq!(rig.settled(), expected);
        }
        rig.audio().stop(voice);
        assert_eq!((rig.settled(), rig.mixer.voices_in_use()), (0, 0));
        assert!(largest_step(&rig.heard) <= RAMP_STEP, "{}", largest_step(&rig.heard));
    }
}

#[test]
fn an_abrupt_end_and_a_bad_seam_do_not_click() {
    // The longest is compressed, which adds noise to each step.
    for (length, rate, noise) in [(4000, RATE, 20), (4001, 44_100, 20), (30_000, RATE, 250)] {
        let slope =
            recording(&Vec::from_iter((0..length).map(|index| (index * 60_000 / length - 30_000) as i16)));
        for playback in [Playback::new(), LOOPING] {
            let mut rig = Rig::new(rate, 8);
            rig.play(slope, playback);
            rig.run(3000);
            assert_eq!(rig.mixer.is_silent(), playback != LOOPING);
            let step = largest_step(&rig.heard);
            assert!(peak(&rig.heard) > 29_000 && step <= RAMP_STEP + noise, "{length}: {step}");
        }
    }
}

#[test]
fn a_seamless_loop_is_played_exactly() {
    let cycle = sine(RATE, 441.0, 20_000.0, 50);
    let mut rig = Rig::new(RATE, 8);
    rig.play(recording(&cycle), LOOPING);
    rig.run(20);
    let heard = rig.run(200);
    assert!((0..50).any(|phase| heard.iter().eq(cycle.iter().cycle().skip(phase).take(heard.len()))));
}

#[test]
fn a_stolen_voice_does_not_click_and_loops_are_stolen_last() {
    let mut rig = Rig::new(RATE, 8);
    rig.play(level(100), LOOPING);
    rig.play(level(30_000), Playback::new());
    let quiet = level(1);
    (0..6).for_each(|_| _ = rig.play(quiet, Playback::new()));
    assert_eq!(rig.settled(), 30_106);
    rig.play(quiet, Playback::new());
    assert_eq!((rig.settled(), rig.mixer.voices_in_use()), (107, 8));
    assert!(largest_step(&rig.heard) <= RAMP_STEP);
}

#[test]
fn a_hundred_voices_all_sound_and_never_wrap_or_clip() {
    let mut rig = Rig::new(44_100, 100);
    let quiet = level(300);
    (0..100).for_each(|_| _ = rig.play(quiet, LOOPING));
    assert_eq!(rig.settled(), 30_000);

    let mut rig = Rig::new(44_100, 100);
    let loud = recording(&sine(RATE, 441.0, 32_767.0, 50));
    (0..100).for_each(|_| _ = rig.play(loud, LOOPING));
    let heard = rig.run(500);
    // A clipped sine would be steeper than the 2,059 a sample of a clean one.
    assert!(peak(heard) > 32_000 && largest_step(&heard[1000..]) < 2200, "{}", largest_step(&heard[1000..]));
    assert!(largest_step(heard) < 8000, "{}", largest_step(heard));
}

#[test]
fn music_and_effects_never_take_each_others_voices() {
    let mut rig = Rig::new(RATE, 8);
    rig.audio().play_music(&song(&"track t volume 10 C4:100 ".repeat(8)));
    let effect = level(1000);
    (0..50).for_each(|_| _ = rig.play(effect, LOOPING));
    rig.run(20);
    assert_eq!(rig.mixer.voices_in_use(), 16);
    rig.audio().pause(Group::Music);
    assert_eq!(rig.settled(), 8000);
    rig.audio().stop(Group::Effects);
    rig.audio().resume(Group::Music);
    rig.run(20);
    assert_near(peak(rig.run(100)), 8.0 * 819.0, 0.01);
}

#[test]
fn a_pause_holds_the_position_and_needs_both_voice_and_group_resumed() {
    let mut rig = Rig::new(RATE, 8);
    let voice = rig.play(song("wave sine A4:100ms A5:100ms"), Playback::new().paused());
    rig.audio().pause(Group::Effects);
    rig.audio().resume(voice);
    assert_eq!(peak(rig.run(500)), 0);
    rig.audio().resume(Group::Effects);
    assert_near(hertz(rig.run(100), RATE), 440.0, 0.01);
    rig.audio().pause(voice);
    rig.run(500);
    rig.audio().resume(voice);
    assert_near(hertz(rig.run(80), RATE), 880.0, 0.01);
}

#[test]
fn reset_ends_paused_voices_too_and_stale_handles_do_nothing() {
    let mut rig = Rig::new(RATE, 8);
    let stale = rig.play(level(500), LOOPING.paused());
    rig.audio().set_volume(Group::Effects, 0.0);
    rig.audio().pause(Group::Effects);
    rig.run(20);
    rig.audio().reset();
    rig.play(level(70), LOOPING);
    rig.audio().resume(stale);
    assert_eq!((rig.settled(), rig.mixer.voices_in_use()), (70, 1));
    rig.audio().stop(stale);
    assert_eq!(rig.settled(), 70);
}

#[test]
fn the_samples_do_not_depend_on_how_they_are_asked_for() {
    let tune = song("track a vibrato 50 6 [C4 E4>G4]x9 track b wave noise C6:9");
    let [mut whole, mut pieces] = [(); 2].map(|()| Rig::new(8000, 8));
    for rig in [&mut whole, &mut pieces] {
        rig.play(tune, LOOPING);
    }
    whole.run(900);
    (0..300).for_each(|_| _ = pieces.run(3));
    assert!(peak(&whole.heard) > 8000 && whole.heard == pieces.heard);
}

/// Overflow checks are on, so arithmetic that could wrap panics here.
#[test]
fn random_commands_on_extreme_sounds_never_overflow_or_leak_voices() {
    let mut sounds =
        vec![level(i16::MIN), recording(&[i16::MAX]), recording(&[i16::MIN, i16::MAX].repeat(12_000))];
    for wave in ["square", "pulse 5", "saw", "triangle", "sine", "noise"] {
        let notes =
            "16hz>10000hz:5ms 10000hz:30ms 16hz:40ms envelope 30000 30000 0 30000 10000hz>16hz:30000ms";
        sounds.push(song(&format!("wave {wave} vibrato 1200 100 track a {notes} track b C4:6ms")));
    }
    for (seed, rate) in [(1, 8000), (2, RATE), (3, 192_000)] {
        let (mut random, mut rig) = (Random::new(seed), Rig::new(rate, 20));
        for _ in 0..600 {
            let mut pick = |count: usize| random.range(0..count as i32) as usize;
            let group = [Group::Effects, Group::Music, Group::Interface][pick(3)];
            let playback = [Playback::new(), LOOPING][pick(2)].group(group);
            match pick(12) {
                0 => rig.audio().pause(group),
                1 | 2 => rig.audio().resume(group),
                3 => rig.audio().set_volume(group, pick(20) as f32 / 10.0),
                _ => _ = rig.play(sounds[pick(sounds.len())], playback),
            }
            rig.run(pick(8));
            assert!(rig.mixer.voices_in_use() <= 40);
        }
        rig.audio().reset();
        rig.run(200);
        assert_eq!((rig.mixer.is_silent(), rig.mixer.voices_in_use()), (true, 0));
    }
}
