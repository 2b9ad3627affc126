//! The board's store.

use gx::SaveKind::{Record, Setting};
use gx::{Random, SaveEntry, Saves};
use gx_host::saves::{FlashError, FlashStore};

use crate::chip::{Chip, PAGE};
use crate::support::repo;

fn setting(name: usize, value: i64) -> SaveEntry {
    SaveEntry::new("game", Setting, &format!("n{name}"), value).unwrap()
}

/// Switches on, writes the entries, and gives what was loaded and the store's problem at the end.
fn boot<const WORD: usize>(
    chip: &mut Chip<WORD>,
    writes: &[SaveEntry],
) -> (Vec<SaveEntry>, Option<FlashError>) {
    let (area, mut saves) = (0..chip.bytes.len() as u32, Saves::new());
    let mut store = FlashStore::open(chip, area, &mut saves);
    for entry in writes {
        assert_eq!(store.write(entry).err(), store.problem());
    }
    (saves.entries().cloned().collect(), store.problem())
}

#[track_caller]
fn stored<const WORD: usize>(chip: &Chip<WORD>) -> Vec<SaveEntry> {
    let mut chip = Chip::<WORD>::holding(chip.bytes.clone());
    let (entries, problem) = boot(&mut chip, &[]);
    assert_eq!((problem, chip.power), (None, usize::MAX));
    entries
}

fn with(entries: &[SaveEntry], entry: &SaveEntry) -> Vec<SaveEntry> {
    let mut saves = Saves::new();
    entries.iter().chain([entry]).for_each(|entry| saves.load(entry.clone()));
    saves.entries().cloned().collect()
}

/// Three names are written once, and must be carried along as pages are reused. Two keep changing.
fn history(step: usize) -> SaveEntry {
    setting(if step < 3 { step } else { 3 + step % 2 }, step as i64 - 1)
}

/// Says whether the write was finished, after checking what it left.
fn cut_write<const WORD: usize>(
    chip: &mut Chip<WORD>,
    entry: &SaveEntry,
    power: usize,
    torn_bits: u8,
) -> bool {
    let old = stored(chip);
    (chip.power, chip.torn_bits) = (power, torn_bits);
    let (_, problem) = boot(chip, std::slice::from_ref(entry));
    let found = stored(chip);
    assert!(matches!(problem, None | Some(FlashError::Flash)), "{problem:?}");
    assert!(found == with(&old, entry) || (found == old && problem.is_some()), "cut after {power} bytes");
    problem.is_none()
}

fn cut_everywhere<const WORD: usize>() {
    let mut chip = Chip::<WORD>::blank(3);
    for step in 0..24 {
        for torn_bits in [0, 0b0000_0101, 0b1111_1010] {
            for power in 0.. {
                let mut cut = chip.clone();
                if cut_write(&mut cut, &history(step), power, torn_bits) {
                    break;
                }
                assert!(
                    cut_write(&mut cut, &setting(4, 1000), usize::MAX, 0),
                    "saving must go on after a cut"
                );
            }
        }
        cut_write(&mut chip, &history(step), usize::MAX, 0);
    }
    assert!(chip.erases > 3, "every page must have been reused");
}

#[test]
fn a_cut_at_any_byte_leaves_the_old_or_the_new_value() {
    cut_everywhere::<1>();
}

#[test]
fn a_cut_at_any_byte_of_a_chip_with_wide_words_does_too() {
    cut_everywhere::<8>();
}

#[test]
fn cuts_during_the_recovery_from_cuts_lose_nothing() {
    for seed in 0..20 {
        let (mut random, mut chip) = (Random::new(seed), Chip::<4>::blank(4));
        for step in 0..300 {
            let longest = [120, 1500][random.range(0..2) as usize];
            cut_write(
                &mut chip,
                &history(step),
                random.range(0..longest) as usize,
                random.range(0..256) as u8,
            );
        }
        assert!(cut_write(&mut chip, &history(300), usize::MAX, 0) && chip.erases > 20);
    }
}

#[track_caller]
fn assert_left_alone(bytes: Vec<u8>, expected: FlashError) -> Vec<SaveEntry> {
    let mut chip = Chip::<1>::holding(bytes);
    let (entries, problem) = boot(&mut chip, &[setting(0, 5)]);
    assert_eq!((problem, chip.power), (Some(expected), usize::MAX));
    entries
}

#[test]
fn a_damaged_area_is_never_written() {
    let mut chip = Chip::<1>::blank(3);
    boot(&mut chip, &[setting(0, 1), setting(1, 2), setting(2, 3)]);
    // The second record, with its header but not its seal, whose loss looks like a cut.
    for index in 91..91 + 8 + 74 {
        let mut bytes = chip.bytes.clone();
        bytes[index] ^= 0x10;
        assert_eq!(assert_left_alone(bytes, FlashError::Damaged)[0], setting(0, 1));
    }
    let mut random = Random::new(1);
    for _ in 0..100 {
        // A zero and then a few bytes is what a cut in the very first write leaves.
        let noise = Vec::from_iter((0..3 * PAGE).map(|_| random.range(1..256) as u8));
        assert_left_alone([&noise[..40], &[0xFF; 3 * PAGE - 40]].concat(), FlashError::Damaged);
        assert_left_alone(noise, FlashError::Damaged);
    }
    assert_left_alone(vec![0; 3 * PAGE], FlashError::Damaged);
}

#[test]
fn a_newer_area_is_never_written() {
    let newer = std::fs::read(repo("tests/saves/data/newer.flash")).unwrap();
    assert_left_alone(newer, FlashError::Newer);
}

#[test]
fn a_full_area_keeps_what_it_has() {
    let mut chip = Chip::<1>::blank(2);
    let entries = Vec::from_iter((0..9).map(|name| setting(name, 1)));
    assert_eq!(boot(&mut chip, &entries).1, Some(FlashError::Full));
    assert_eq!(stored(&chip), entries[..5]);
}

#[test]
fn version_1_is_read_and_written_unchanged() {
    let fixture = std::fs::read(repo("tests/saves/data/version-1.flash")).unwrap();
    let longest = "x".repeat(32);
    let entries = [("bust-this", Record, "best", 4321), (&longest, Setting, &longest, i64::MIN)];
    let entries = entries.map(|(game, kind, name, value)| SaveEntry::new(game, kind, name, value).unwrap());
    assert_eq!(stored(&Chip::<1>::holding(fixture.clone())), entries);
    let mut chip = Chip::<1>::blank(2);
    boot(&mut chip, &entries);
    assert_eq!(chip.bytes, fixture);
}

/// Switches on, writes an entry and makes room. Says whether the power lasted.
fn write_and_make_room(chip: &mut Chip<4>, entry: &SaveEntry) -> bool {
    let area = 0..chip.bytes.len() as u32;
    let mut store = FlashStore::open(chip, area, &mut Saves::new());
    let _ = store.write(entry);
    while store.make_room() == Ok(true) {}
    assert!(matches!(store.problem(), None | Some(FlashError::Flash)), "{:?}", store.problem());
    store.problem().is_none()
}

#[test]
fn a_cut_while_pages_are_erased_ahead_loses_nothing() {
    // Each page holds few names, so that it is worth erasing early. One name is carried along for good.
    let history = |step: usize| setting(usize::from(step > 0), step as i64);
    let mut chip = Chip::<4>::blank(8);
    for step in 0..56 {
        let (old, entry) = (stored(&chip), history(step));
        for power in (0..).step_by(3) {
            let mut cut = Chip { power, torn_bits: 0b0000_0101, ..chip.clone() };
            if write_and_make_room(&mut cut, &entry) {
                break;
            }
            let found = stored(&cut);
            assert!(found == old || found == with(&old, &entry), "step {step}, cut after {power} bytes");
            cut.power = usize::MAX;
            let more =
                Vec::from_iter((0..if power < 30 { 40 } else { 1 }).map(|value| setting(1, 1000 + value)));
            assert_eq!(boot(&mut cut, &more).1, None);
            assert_eq!(stored(&cut), with(&found, &more[more.len() - 1]), "step {step}, after {power} bytes");
        }
        assert!(write_and_make_room(&mut chip, &entry));
        assert!(chip.bytes.chunks(PAGE).filter(|page| page[0] == 0xFF).count() >= 4, "step {step}");
    }
    assert!(chip.erases > 8, "the blank pages must have gone round the end of the area");
}
