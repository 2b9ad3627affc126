//! A program as it runs: who presses the keys, and what happens when the game is left.

use gx::{Event, Saves, Session};

use crate::program::{Player, Program};

pub(crate) struct Play {
    program: Program,
    entropy: fn() -> u64,
    pub(crate) session: Session,
    /// Ticks since power-on. Unlike the session's, they go on through a restart.
    pub(crate) ticks: u32,
}

impl Play {
    pub(crate) fn new(program: Program, saves: Saves, entropy: fn() -> u64) -> Self {
        let session = Session::new(program.cartridge, program.setup(saves, entropy));
        Self { program, entropy, session, ticks: 0 }
    }

    /// Runs one update, for which `buttons` are the events from the real buttons.
    pub(crate) fn tick(&mut self, buttons: impl Iterator<Item = Event>) {
        if self.session.has_left() {
            self.restart();
        }
        let session = &mut self.session;
        match &mut self.program.player {
            Player::Person | Player::Replay([]) => buttons.for_each(|event| session.send(event)),
            Player::Demo => {
                buttons.for_each(drop);
                session.demo_events().for_each(|event| session.send(event));
            }
            Player::Replay(events) => {
                buttons.for_each(drop);
                let (due, later) = events.split_at(events.partition_point(|&(tick, _)| tick <= self.ticks));
                due.iter().for_each(|&(_, event)| session.send(event));
                *events = later;
            }
        }
        session.tick();
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// A board has nothing to go back to, so the game starts again.
    #[inline(never)]
    fn restart(&mut self) {
        let setup = self.program.setup(core::mem::take(self.session.saves_mut()), self.entropy);
        // The test card takes next to no memory, and holds the place so that two games never share the heap.
        self.session = Session::new(Program::test_card().cartridge, gx::Setup::new(0));
        self.session = Session::new(self.program.cartridge, setup);
    }
}

#[cfg(test)]
mod tests {
    use gx::{Cartridge, Context, GXGraphics, Game, Key, SaveKind};

    use super::*;

    /// Its record counts presses of `a`.
    struct Counter;

    impl Game for Counter {
        fn new(_: &mut Context) -> Self {
            Self
        }
        fn update(&mut self, cx: &mut Context) {
            cx.submit_record(cx.record() + u32::from(cx.input().just_pressed(Key::A)));
        }
        fn draw(&self, _: &mut dyn GXGraphics) {}
    }

    static COUNTER: Cartridge = Cartridge::new::<Counter>("counter", "Counter");

    /// The record and the session's ticks after a tick with a tap of each of `keys`.
    fn tap(program: Program, keys: &[Key]) -> (u32, u32) {
        let mut play = Play::new(program, program.starting_saves(), || 0);
        for &key in keys {
            play.tick([Event::Press(key), Event::Release(key)].into_iter());
        }
        (play.session.saves().best("counter"), play.session.ticks())
    }

    #[test]
    fn leaving_restarts_the_game_with_its_saves() {
        let program = Program::new(&COUNTER).saved(&[("counter", SaveKind::Record, "best", 10)]);
        assert_eq!(tap(program, &[Key::A, Key::Home, Key::A]), (12, 1));
    }

    #[test]
    fn buttons_cannot_disturb_a_demo_or_a_replay_until_it_ends() {
        assert_eq!(tap(Program::new(&COUNTER).demo(), &[Key::A; 5]), (0, 5));
        let replay = &[(1, Event::Press(Key::A)), (2, Event::Release(Key::A))];
        assert_eq!(tap(Program::new(&COUNTER).replay(replay), &[Key::A; 5]), (3, 5));
    }
}
