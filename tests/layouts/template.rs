//! The template on any screen, and `pocket new --screen`.

use std::fs;

use gx::{Event, Point, Session, Setup, Size};
use gx_desktop::testing::{play, screen};

use crate::games::look;
use crate::support::{assert_golden, exits_with, pocket, succeeds};
use crate::{demo, field, score};

#[test]
fn the_demo_player_catches_stars_on_any_screen_and_a_game_can_be_lost() {
    for (width, height) in [(96, 64), (97, 479), (480, 64), (160, 128), (199, 200), (320, 240), (480, 480)] {
        let (cartridge, size) = (game::CARTRIDGE.with_screen(width, height), Size::new(width, height));
        let mut session = Session::new(&cartridge, Setup::new(1));
        demo(&mut session, 1000);
        assert!(session.saves().best(cartridge.id()) >= 5, "{size}");
        (0..5000).for_each(|_| session.tick());
        assert!(field(&session, "lives") == 0.into() && session.is_resting(), "{size}");
        if height == 64 {
            assert_golden(&look(&session), &format!("template/{size}"));
        }
    }
}

#[test]
fn the_basket_follows_the_pen_and_a_tap_starts_again() {
    let mut session = Session::new(&game::CARTRIDGE, Setup::new(1));
    let mut x = 120;
    while score(&session) < 3 {
        let keys = session.game().demo(session.ticks());
        x += 4 * (i32::from(keys.contains(gx::Key::Right)) - i32::from(keys.contains(gx::Key::Left)));
        session.send(Event::PenDown(Point::new(x.clamp(20, 220), 9)));
        session.tick();
        assert_eq!(field(&session, "lives"), 3.into());
    }
    session.send(Event::PenUp);
    (0..5000).for_each(|_| session.tick());
    assert!(field(&session, "lives") == 0.into() && session.reads_pen());
    session.send(Event::PenDown(Point::new(9, 9)));
    session.tick();
    assert_eq!(field(&session, "lives"), 3.into());
}

#[test]
fn a_new_project_has_the_screen_and_a_test_that_passes_on_it() {
    let dir = tempfile::tempdir().unwrap();
    succeeds(pocket(dir.path()).args(["new", "--screen", "321x239", "--", "-wide game"]));
    let file = |name: &str| dir.path().join("-wide game").join(name);
    assert!(fs::read_to_string(file("src/about.rs")).unwrap().matches("Size::new(321, 239);").count() == 2);

    let replay: gx_host::Replay = fs::read_to_string(file("tests/play.replay")).unwrap().parse().unwrap();
    assert!(replay.game.starts_with("wide-game-") && replay.screen() == Size::new(321, 239), "{replay}");
    fs::write(file("tests/play.replay"), gx_host::Replay { game: "my-game".into(), ..replay }.to_string())
        .unwrap();
    let session = play(&game::CARTRIDGE.with_screen(321, 239), file("tests/play.replay"));
    assert!(score(&session) > 0);
    gx_desktop::testing::assert_golden(&screen(&session), file("tests/play.png"));
}

#[test]
fn a_screen_out_of_range_makes_no_project() {
    let dir = tempfile::tempdir().unwrap();
    let message = exits_with(2, pocket(dir.path()).args(["new", "game", "--screen", "95x64"]));
    assert!(message.contains("95x64") && message.contains("96x64 to 480x480"), "{message}");
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}
