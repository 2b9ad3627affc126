//! Converting what the first format wrote.

use alloc::{format, vec::Vec};

use gx::SaveKind::{Record, Setting};
use gx::{GameSaves, SaveEntry, Saves};

use super::chip::{Chip, Pico};
use super::store::{assert_left_alone, repaired};
use super::{FlashError, FlashStore, fixture, found, open, with_slot};

/// The number that gx/panel's test of the calibration has.
const CALIBRATION: i64 = 112_755_883_963_956_050;

fn saves<'a>(entries: impl IntoIterator<Item = Option<SaveEntry<'a>>>) -> Vec<GameSaves> {
    let mut saves = Saves::new();
    entries.into_iter().for_each(|entry| saves.load(entry.unwrap()));
    saves.games().to_vec()
}

/// Cuts the conversion after every `stride`th byte, and then lets it finish and saves something new.
fn assert_converts<const WORD: usize, const SECTOR: usize>(
    bytes: &[u8],
    expected: &[GameSaves],
    stride: usize,
) {
    let games = Vec::from_iter(expected.iter().map(GameSaves::id));
    for power in (0..).step_by(stride) {
        let mut has_finished = false;
        for tear in [None, Some(power as u64)] {
            let mut chip = Chip::<WORD, SECTOR> { power, tear, ..Chip::holding(bytes.to_vec()) };
            has_finished = open(&mut chip).problem().is_none();
            let mut unconverted = FlashStore::look(&mut chip, 0..bytes.len() as u32);
            assert!(
                expected.iter().all(|game| unconverted.load(game.id()) == *game),
                "cut after {power} bytes"
            );
            (chip.power, chip.tear) = (usize::MAX, None);
            let new = GameSaves::new("new").unwrap();
            assert_eq!(open(&mut chip).write(&new), Ok(()), "cut after {power} bytes");
            assert!(found(&chip, &games) == (expected.to_vec(), None), "cut after {power} bytes");
        }
        if has_finished {
            return assert!(power > 0);
        }
    }
}

#[test]
fn two_sectors_of_a_chip_with_single_bytes_survive_a_cut_at_any_byte() {
    let longest = "x".repeat(32);
    let entries = [
        SaveEntry::new("bust-this", Record, "best", 4321),
        SaveEntry::new(&longest, Setting, &longest, i64::MIN),
    ];
    assert_converts::<1, 512>(&fixture("version-1.flash"), &saves(entries), 1);
}

/// The file has one area after another. The first has gone round, and is full. In the others version 1 was itself cut:
/// as it began a sector, as it copied to that one, and as it erased the oldest.
#[test]
fn so_does_a_full_area_with_a_calibration_and_one_that_was_cut_before() {
    let names = Vec::from_iter((0..12).map(|number| format!("n{number}")));
    let settings = (0..).zip(&names).map(|(number, name)| SaveEntry::new("game", Setting, name, number));
    let others = [
        SaveEntry::new("system", Setting, "touch", CALIBRATION),
        SaveEntry::new("other", Record, "best", 40),
    ];
    let expected = saves(settings.chain(others));
    for (area, stride) in fixture("version-1-cut.flash").chunks(4 * 512).zip([1, 5, 5, 5]) {
        assert_converts::<4, 512>(area, &expected, stride);
    }
}

#[test]
fn a_picos_full_area_comes_through_whole_and_then_has_room() {
    let names = Vec::from_iter((0..658).map(|number| format!("k{number}")));
    let settings = (20..).zip(&names).map(|(value, name)| SaveEntry::new("my-game", Setting, name, value));
    let others = [SaveEntry::new("my-game", Setting, "x", 1), SaveEntry::new("my-game", Record, "best", 471)];
    let expected = saves(settings.chain(others));
    assert_converts::<4, 4096>(&fixture("version-1-full.flash"), &expected, 997);
    let mut chip = Pico::holding(fixture("version-1-full.flash"));
    assert_eq!(open(&mut chip).write(&with_slot("quest", Saves::MAX_BYTES, 0)), Ok(()));
}

#[test]
fn a_picos_worn_area_gives_the_latest_of_each_number() {
    let (games, problem) = found(&Pico::holding(fixture("version-1-worn.flash")), &["my-game"]);
    let values = Vec::from_iter(games[0].entries().map(|entry| entry.value()));
    assert_eq!((values, problem), ([&[471][..], &[1; 30]].concat(), None));
}

#[test]
fn a_damaged_item_is_told_of_and_a_repair_keeps_the_rest() {
    // The first item's checksum and body, but not its seal, whose loss looks like a cut.
    for index in (1..5).chain(9..9 + 74) {
        let mut bytes = fixture("version-1.flash");
        bytes[index] ^= 0x10;
        assert_left_alone::<1>(&bytes, FlashError::Damaged);
        let longest = "x".repeat(32);
        let rest = saves([SaveEntry::new(&longest, Setting, &longest, i64::MIN)]);
        assert_eq!(found(&Chip::<1>::holding(bytes.clone()), &[&longest]).0, rest);
        bytes.resize(4 * 512, 0xFF);
        assert_eq!(repaired::<1>(&bytes, &[&longest]), rest);
    }
}

#[test]
fn other_data_beside_it_stops_the_conversion() {
    for sector in 1..8 {
        let mut bytes = fixture("version-1.flash");
        bytes.resize(8 * 512, 0xFF);
        bytes[sector * 512..][..256].fill(b'e');
        assert_left_alone::<1>(&bytes, FlashError::Damaged);
        assert_eq!(
            repaired::<1>(&bytes, &["bust-this"]),
            saves([SaveEntry::new("bust-this", Record, "best", 4321)])
        );
    }
}
