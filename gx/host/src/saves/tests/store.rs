//! Power cuts, damage and a full area.

use alloc::{format, vec, vec::Vec};

use gx::SaveKind::{Record, Setting};
use gx::{GameSaves, Random, SaveEntry, Saves};

use super::chip::{Chip, Pico};
use super::{FlashError, fixture, found, open, with_slot};

const GAMES: &[&str] = &["a", "bb", "still"];

/// A write, and whether it is whole. One game is written once and has to be carried along, one is rewritten across
/// several sectors, and one gets changes and is now and then deleted.
fn history(step: usize) -> (GameSaves, bool) {
    let mut changes = GameSaves::new("bb").unwrap();
    match step % 4 {
        _ if step == 0 => return (with_slot("still", 90, 0), true),
        0 => return (with_slot("a", 480 + step % 70, step), true),
        1 if step % 12 == 5 => return (changes, true),
        1 => return (with_slot("bb", 60, step), true),
        2 => changes.note(SaveEntry::new("bb", Setting, "x", step as i64).unwrap()),
        _ => changes.note(SaveEntry::removal("bb", Setting, "x").unwrap()),
    }
    changes.note(SaveEntry::new("bb", Setting, "y", step as i64).unwrap());
    (changes, false)
}

/// Makes a write, checks that it is all there or not at all, and says whether the power lasted.
fn cut_write<const WORD: usize>(chip: &mut Chip<WORD>, step: usize, power: usize, tear: Option<u64>) -> bool {
    let ((saves, is_whole), (old, _)) = (history(step), found(chip, GAMES));
    let mut new = old.clone();
    let game = new.iter_mut().find(|game| game.id() == saves.id()).unwrap();
    if is_whole {
        *game = saves.clone();
    }
    saves.entries().for_each(|entry| game.apply(entry));

    (chip.power, chip.tear) = (power, tear);
    let mut store = open(chip);
    while store.prepare(&saves) == Ok(false) {}
    let outcome = store.commit(&saves, is_whole);
    while step.is_multiple_of(3) && store.make_room() == Ok(true) {}
    let has_lasted = store.problem().is_none();
    assert!(matches!(outcome, Ok(()) | Err(FlashError::Flash)), "{outcome:?} at step {step}");
    let (now, problem) = found(chip, GAMES);
    assert_eq!(problem, None, "step {step}, cut after {power} bytes");
    assert!(now == new || (now == old && outcome.is_err()), "step {step}, cut after {power} bytes");
    has_lasted
}

fn cut_everywhere<const WORD: usize>(stride: usize) {
    let mut chip = Chip::<WORD>::blank(6);
    for step in 0..22 {
        for power in (0..).step_by(stride) {
            let [mut clean, mut torn] = [chip.clone(), chip.clone()];
            if cut_write(&mut clean, step, power, None) {
                break;
            }
            cut_write(&mut torn, step, power, Some(power as u64));
            let after = if power % 2 == 0 { &mut clean } else { &mut torn };
            assert!(cut_write(after, step + 1, usize::MAX, None), "saving must go on after a cut");
        }
        assert!(cut_write(&mut chip, step, usize::MAX, None));
    }
    assert!(chip.all_erases() >= 5, "sectors must have been used again: {:?}", chip.erases);
}

#[test]
fn a_cut_at_any_byte_leaves_a_write_done_or_not_begun() {
    cut_everywhere::<4>(1);
}

#[test]
fn so_does_a_cut_on_chips_with_other_words() {
    cut_everywhere::<1>(11);
    cut_everywhere::<16>(11);
}

#[test]
fn cuts_during_the_recovery_from_cuts_lose_nothing() {
    for seed in 0..10 {
        let (mut random, mut chip) = (Random::new(seed), Chip::<4>::blank(7));
        cut_write(&mut chip, 0, usize::MAX, None);
        for step in 1..300 {
            let longest = [60, 700, 3000][random.range(0..3) as usize];
            let tear = Some(random.next_u32().into()).filter(|seed| seed % 2 == 0);
            cut_write(&mut chip, step, random.range(0..longest) as usize, tear);
        }
        assert!(cut_write(&mut chip, 300, usize::MAX, None) && chip.all_erases() > 30);
        assert_eq!(found(&chip, &["still"]).0, [history(0).0]);
    }
}

#[track_caller]
pub(super) fn assert_left_alone<const WORD: usize>(bytes: &[u8], expected: FlashError) {
    let mut chip = Chip::<WORD>::holding(bytes.to_vec());
    let mut store = open(&mut chip);
    assert_eq!((store.write(&history(0).0), store.make_room()), (Err(expected), Err(expected)));
    assert_eq!(chip.power, usize::MAX);
}

/// What is found after the player has agreed to a repair, and a game has then saved.
pub(super) fn repaired<const WORD: usize>(bytes: &[u8], games: &[&str]) -> Vec<GameSaves> {
    let mut chip = Chip::<WORD>::holding(bytes.to_vec());
    let mut store = open(&mut chip);
    while !store.repair().unwrap() {}
    store.write(&with_slot("new", 5, 0)).unwrap();
    assert_eq!(found(&chip, &["new"]), (vec![with_slot("new", 5, 0)], None));
    found(&chip, games).0
}

fn after_history(steps: usize) -> Chip<4> {
    let mut chip = Chip::<4>::blank(6);
    (0..steps).for_each(|step| assert!(cut_write(&mut chip, step, usize::MAX, None)));
    chip
}

#[test]
fn other_data_is_left_alone_until_a_repair() {
    let mut random = Random::new(1);
    let noise = Vec::from_iter((0..6 * 512).map(|_| random.range(1..255) as u8));
    for bytes in [noise.clone(), [&noise[..40], &[0xFF; 6 * 512 - 40]].concat(), vec![0; 6 * 512]] {
        assert_left_alone::<4>(&bytes, FlashError::Damaged);
        repaired::<4>(&bytes, &[]);
    }
}

/// As a program that emulates an EEPROM leaves it.
#[test]
fn so_is_other_data_in_any_one_sector_that_we_had_erased_or_never_used() {
    for chip in [after_history(2), after_history(22)] {
        let blank = Vec::from_iter((0..6).filter(|sector| chip.bytes[sector * 512] == 0xFF));
        assert!(!blank.is_empty());
        for (sector, offset) in blank.into_iter().flat_map(|sector| [(sector, 0), (sector, 300)]) {
            let mut bytes = chip.bytes.clone();
            bytes[sector * 512 + offset..][..4].fill(0);
            assert_left_alone::<4>(&bytes, FlashError::Damaged);
            assert_eq!(repaired::<4>(&bytes, GAMES), found(&chip, GAMES).0);
        }
    }
}

#[test]
fn a_flipped_bit_before_other_writes_is_told_of_and_costs_only_its_own() {
    let chip = after_history(3);
    // The first piece, after the sector's header and marks. With a longer length it would look torn.
    let piece = 28..28 + 12 + "still".len() + history(0).0.size();
    for index in piece.filter(|index| ![36, 37, 39].contains(index)) {
        let mut bytes = chip.bytes.clone();
        bytes[index] ^= 1;
        assert_left_alone::<4>(&bytes, FlashError::Damaged);
        let kept = repaired::<4>(&bytes, GAMES);
        assert_eq!(kept[2], GameSaves::new("still").unwrap());
        assert_eq!(kept[1], found(&chip, GAMES).0[1], "byte {index}");
    }
}

#[test]
fn a_newer_area_is_never_written() {
    let mut chip = after_history(2);
    chip.bytes[7] += 1;
    assert_left_alone::<4>(&chip.bytes, FlashError::Newer);
    assert_left_alone::<1>(&fixture("newer.flash"), FlashError::Newer);
}

#[test]
fn version_2_is_read_and_written_unchanged() {
    let (mut saves, mut chip) = (Saves::new(), Chip::<4>::blank(6));
    saves.put("quest", Record, "best", 4321);
    saves.put("quest", Setting, "tilt", -7);
    saves.put_slot("quest", "slot-1", &[0xA5; 600]).unwrap();
    let mut changes = GameSaves::new("quest").unwrap();
    changes.note(SaveEntry::removal("quest", Setting, "tilt").unwrap());
    let mut store = open(&mut chip);
    store.write(&saves.games()[0]).unwrap();
    store.commit(&changes, false).unwrap();
    assert!(chip.bytes == fixture("version-2.flash"));
    changes.entries().for_each(|entry| saves.load(entry));
    assert_eq!(found(&chip, &["quest"]), (saves.games().to_vec(), None));
}

#[test]
fn in_a_full_area_what_is_stored_can_be_changed_and_a_deletion_makes_room() {
    let (mut chip, mut random) = (Pico::blank(16), Random::new(3));
    let mut store = open(&mut chip);
    let mut games = Vec::new();
    for size in [Saves::MAX_BYTES, 4000, 500, 20] {
        loop {
            let id = format!("{:x>32}", games.len());
            match store.write(&with_slot(&id, size, 0)) {
                Ok(()) => games.push((id, size, 0)),
                Err(problem) => break assert_eq!((problem, store.problem()), (FlashError::Full, None)),
            }
        }
    }
    assert_eq!(games.iter().filter(|game| game.1 == Saves::MAX_BYTES).count(), 2);
    for round in 1..400 {
        let place = if round % 4 == 0 { 0 } else { random.range(0..games.len() as i32) as usize };
        let (id, size, seed) = &mut games[place];
        *seed = round;
        assert_eq!(store.write(&with_slot(id, *size, round)), Ok(()), "round {round}");
    }
    let late = with_slot("late", 9000, 0);
    assert_eq!(store.write(&late), Err(FlashError::Full));
    store.write(&GameSaves::new(&games.remove(1).0).unwrap()).unwrap();
    store.write(&late).unwrap();

    let mut store = open(&mut chip);
    assert_eq!((store.games().count(), store.load("late")), (games.len() + 1, late));
    games.iter().for_each(|(id, size, seed)| assert_eq!(store.load(id), with_slot(id, *size, *seed)));
}
