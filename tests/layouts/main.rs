//! The built-in games and the template on each screen, and what a player sees and keeps in all of them.

#[path = "../support/mod.rs"]
mod support;

mod games;
mod scores;
mod template;

use gx::{Cartridge, Event, Key, Session, Value};

/// Longer than any wait here should be.
const PATIENCE_TICKS: u32 = 20_000;

fn game(id: &str) -> &'static Cartridge {
    launcher::CARTRIDGE.games().iter().find(|game| game.id() == id).unwrap()
}

fn tap(session: &mut Session, key: Key) {
    session.send(Event::Press(key));
    session.send(Event::Release(key));
    session.tick();
}

fn demo(session: &mut Session, ticks: u32) {
    for _ in 0..ticks {
        session.demo_events().for_each(|event| session.send(event));
        session.tick();
    }
}

fn field(session: &Session, name: &str) -> Value {
    session.game().state().get(name).unwrap().clone()
}

fn score(session: &Session) -> u32 {
    let Value::Int(score) = field(session, "score") else { panic!("no score") };
    score as u32
}

/// Hurries, or serves and stands still, until the game is over and its prompt shows.
fn lose(session: &mut Session) {
    Key::ALL.iter().for_each(|&key| session.send(Event::Release(key)));
    while field(session, "mode") != "game-over".into() {
        assert!(session.ticks() < PATIENCE_TICKS, "still going: {:?}", session.game().state());
        tap(session, if field(session, "mode") == "ready".into() { Key::Left } else { Key::B });
    }
    (0..30).for_each(|_| session.tick());
}
