//! Drives the game as a host does.

#![allow(dead_code, reason = "each test program uses its own part")]

use gx::{Event, Key, Session, Setup, Surface, Value};

/// Longer than any wait in these tests should be: five minutes.
const PATIENCE_TICKS: u32 = 15_000;

pub(crate) struct Player(pub(crate) Session);

impl Player {
    pub(crate) fn at_splash(setup: Setup) -> Self {
        Self(Session::new(&bust_this::CARTRIDGE, setup))
    }

    /// About to serve.
    pub(crate) fn at_level(level: u32, seed: u64) -> Self {
        let mut player = Self::at_splash(Setup::new(seed).with_level(level));
        player.tap(&[Key::A]);
        player
    }

    /// Runs one tick in which `keys` go down and come up.
    pub(crate) fn tap(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.0.send(Event::Press(key));
            self.0.send(Event::Release(key));
        }
        self.wait(1)
    }

    pub(crate) fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.tick());
        self
    }

    /// Lets the built-in player play until `is_done`.
    #[track_caller]
    pub(crate) fn demo_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        for _ in 0..PATIENCE_TICKS {
            self.0.demo_events().for_each(|event| self.0.send(event));
            if is_done(self.wait(1)) {
                return [Key::Left, Key::Right].into_iter().for_each(|key| self.0.send(Event::Release(key)));
            }
        }
        panic!("still going: {:?}", self.state());
    }

    /// Leaves the paddle alone until the game is lost.
    pub(crate) fn lose(&mut self) {
        for _ in 0..PATIENCE_TICKS {
            match self.mode().as_str() {
                "game-over" => return,
                "playing" => self.wait(1),
                _ => self.tap(&[Key::Left]),
            };
        }
        panic!("still going: {:?}", self.state());
    }

    pub(crate) fn state(&self) -> Value {
        self.0.game().state()
    }

    pub(crate) fn mode(&self) -> String {
        let Some(Value::Text(mode)) = self.state().get("mode").cloned() else { panic!("no mode") };
        mode
    }

    pub(crate) fn number(&self, path: &str) -> f64 {
        number(&self.state(), path)
    }

    pub(crate) fn screen(&self) -> Surface {
        let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
        self.0.draw(&mut screen.graphics());
        screen
    }
}

/// A number in a state, by a path such as `ball.x`.
pub(crate) fn number(state: &Value, path: &str) -> f64 {
    match path.split('.').try_fold(state, Value::get) {
        Some(&Value::Int(number)) => number as f64,
        Some(&Value::Float(number)) => number.into(),
        _ => panic!("no number {path} in {state:?}"),
    }
}
