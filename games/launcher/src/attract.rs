//! A game that plays itself while nobody is there.

use alloc::boxed::Box;

use gx::{Context, Game, Session, Setup};

use crate::GAMES;

const TICKS_FOR_EACH_GAME: u32 = 25 * gx::TICKS_PER_SECOND;

/// It runs in a session of its own, on a copy of its saves, so it sets no record and makes no sound.
pub(crate) struct Attract {
    /// Which of [`GAMES`] it is.
    pub(crate) index: usize,
    /// Boxed, or every move of the launcher's screen would take its size of a board's stack.
    session: Box<Session>,
}

impl Attract {
    pub(crate) fn new(index: usize, cx: &mut Context) -> Self {
        let setup = Setup::new(cx.random().next_u32().into())
            .with_screen(cx.screen().size())
            .with_saves(cx.saves().of(GAMES[index]));
        Self { index, session: Box::new(Session::new(GAMES[index], setup)) }
    }

    pub(crate) fn update(&mut self) {
        for event in self.session.demo_events() {
            self.session.send(event);
        }
        self.session.tick();
        // Nobody takes the game's sound commands, so they would pile up.
        self.session.audio().reset();
    }

    pub(crate) const fn is_over(&self) -> bool {
        self.session.ticks() >= TICKS_FOR_EACH_GAME || self.session.has_left()
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.session.game()
    }
}
