//! Scores are kept as they are earned, and stay in their places.

use gx::{Key, Point, Rect, SaveEntry, SaveKind, Saves, Session, Setup, Size, Surface};

use crate::games::look;
use crate::support::assert_golden;
use crate::{demo, game, lose, score, tap};

#[test]
fn every_game_submits_each_point_on_its_tick_and_rests_only_out_of_play() {
    for game in launcher::CARTRIDGE.games().iter().copied().chain([&game::CARTRIDGE]) {
        let mut session = Session::new(game, Setup::new(2));
        for _ in 0..3 {
            let before = score(&session);
            while score(&session) == before {
                demo(&mut session, 1);
                assert_eq!(session.saves().best(game.id()), score(&session), "{}", game.id());
            }
            assert!(!session.is_resting(), "{}", game.id());
        }
        if game.id() != game::CARTRIDGE.id() {
            tap(&mut session, Key::C);
            assert!(session.is_resting(), "{}", game.id());
            tap(&mut session, Key::C);
            lose(&mut session);
            assert!(session.is_resting(), "{}", game.id());
        }
    }
}

#[test]
fn the_launcher_rests_in_its_menu_and_not_in_play() {
    let mut session = Session::new(&launcher::CARTRIDGE, Setup::new(2));
    let rests = [Key::Right, Key::A, Key::A, Key::A, Key::Home].map(|key| {
        tap(&mut session, key);
        session.tick();
        session.is_resting()
    });
    assert_eq!(rests, [true, true, false, false, true]);
}

#[test]
fn no_game_announces_a_record_that_another_copy_has_passed_meanwhile() {
    for game in launcher::CARTRIDGE.games() {
        let stored = SaveEntry::new(game.id(), SaveKind::Record, Saves::BEST, 900_000).unwrap();
        let ending = |is_loaded: bool, is_heard: bool| {
            let mut saves = Saves::new();
            is_loaded.then(|| saves.load(stored));
            let mut session = Session::new(game, Setup::new(2).with_saves(saves));
            while score(&session) == 0 {
                demo(&mut session, 1);
            }
            session
                .saves()
                .news(stored)
                .filter(|_| is_heard)
                .into_iter()
                .for_each(|event| session.send(event));
            lose(&mut session);
            look(&session).pixels().to_vec()
        };
        let heard = ending(false, true);
        assert!(heard == ending(true, false) && heard != ending(false, false), "{}", game.id());
    }
}

fn playing(id: &str, size: Size, record: u32) -> Surface {
    let mut saves = Saves::new();
    saves.put(id, SaveKind::Record, Saves::BEST, record.into());
    let mut session = Session::new(game(id), Setup::new(1).with_screen(size).with_saves(saves));
    tap(&mut session, Key::A);
    look(&session)
}

#[test]
fn a_record_of_any_length_stays_in_its_place() {
    let places = [
        ("asteroids", gx::SCREEN.size(), Rect::new(141, 0, 95, 18)),
        ("bricks", gx::SCREEN.size(), Rect::new(179, 274, 54, 14)),
        ("bricks", Size::new(160, 128), Rect::new(97, 110, 60, 14)),
        ("solids", gx::SCREEN.size(), Rect::new(196, 113, 42, 14)),
        ("bust-this", Size::new(240, 240), Rect::new(186, 76, 48, 14)),
    ];
    for (id, size, place) in places {
        let plain = playing(id, size, 1);
        for record in (4..10).map(|digits| 10_u32.pow(digits) - 2).chain([u32::MAX]) {
            let long = playing(id, size, record);
            let all = (0..size.height).flat_map(|y| (0..size.width).map(move |x| Point::new(x, y)));
            let changed = Vec::from_iter(all.filter(|at| plain.pixel(at.x, at.y) != long.pixel(at.x, at.y)));
            assert!(
                !changed.is_empty() && changed.iter().all(|&at| place.contains(at)),
                "{id} on {size}: {record}"
            );
        }
    }
}

#[test]
fn the_largest_level_and_score_fit_in_bricks() {
    let mut session = Session::new(game("bricks"), Setup::new(1).with_level(u32::MAX));
    while score(&session) == 0 {
        demo(&mut session, 1);
    }
    assert_golden(&look(&session), "bricks/largest-score");
}
