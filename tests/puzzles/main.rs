//! Golden pictures of Bricks, Balloons and Impressive Solids.

#[path = "../support/mod.rs"]
mod support;

use gx::{Event, Key, Session, Setup};
use gx_desktop::testing::{play, screen};
use support::{assert_golden, repo};

fn tap(session: &mut Session, key: Key) {
    session.send(Event::Press(key));
    session.send(Event::Release(key));
    session.tick();
}

#[test]
fn every_screen_is_as_it_should_be() {
    for id in ["bricks", "balloons", "solids"] {
        let game = launcher::CARTRIDGE.games().iter().find(|game| game.id() == id).unwrap();
        let check = |session: &Session, name| assert_golden(&screen(session), &format!("{id}/{name}"));
        let field = |session: &Session, name| session.game().state().get(name).cloned();
        check(&Session::new(game, Setup::new(1)), "title");

        let mut session = play(game, repo(&format!("tests/replays/{id}.replay")));
        check(&session, "playing");
        tap(&mut session, Key::C);
        check(&session, "paused");
        tap(&mut session, Key::C);

        Key::ALL.iter().for_each(|&key| session.send(Event::Release(key)));
        let score = field(&session, "score");
        while field(&session, "score") == score {
            session.demo_events().for_each(|event| session.send(event));
            session.tick();
        }
        (0..6).for_each(|_| session.tick());
        check(&session, "clearing");

        while field(&session, "mode") != Some("game-over".into()) {
            tap(&mut session, Key::B);
        }
        (0..30).for_each(|_| session.tick());
        check(&session, "game-over");
    }
}
