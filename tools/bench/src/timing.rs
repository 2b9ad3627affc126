//! Times contenders in turn, in rounds so short that some of them meet no interruption.

use std::time::{Duration, Instant};

use gx::Point;

use crate::Contender;

const TURN: Duration = Duration::from_micros(40);
const RACE: Duration = Duration::from_millis(1000);
const FEWEST_ROUNDS: u32 = 50;
/// A call that is slower than this is timed alone, and not at every place.
const SLOW_CALL: Duration = Duration::from_micros(10);

/// The least nanoseconds for a call, by name.
pub(crate) struct Times(pub(crate) Vec<(&'static str, f64)>);

impl Times {
    pub(crate) fn get(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|(other, _)| *other == name).map(|&(_, nanos)| nanos)
    }

    fn note(&mut self, name: &'static str, nanos: f64) {
        match self.0.iter_mut().find(|(other, _)| *other == name) {
            Some((_, least)) => *least = least.min(nanos),
            None => self.0.push((name, nanos)),
        }
    }
}

pub(crate) fn race(contenders: &mut [Contender], places: &[Point]) -> Times {
    let turns = Vec::from_iter(contenders.iter_mut().map(|contender| plan_turn(contender, places)));
    let (mut times, started, mut rounds) = (Times(Vec::new()), Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || started.elapsed() < RACE {
        for (contender, turn) in contenders.iter_mut().zip(&turns) {
            // The first pass brings the contender's own code and data back into the caches.
            time(contender, turn);
            times.note(contender.name, time(contender, turn).as_nanos() as f64 / turn.len() as f64);
        }
        rounds += 1;
    }
    times
}

/// The places to draw at in one turn.
fn plan_turn(contender: &mut Contender, places: &[Point]) -> Vec<Point> {
    let pass = time(contender, places).min(time(contender, places)).max(Duration::from_nanos(1));
    if pass > SLOW_CALL * places.len() as u32 {
        return places[..1].to_vec();
    }
    places.repeat(TURN.as_nanos().div_ceil(pass.as_nanos()) as usize)
}

fn time(contender: &mut Contender, places: &[Point]) -> Duration {
    let started = Instant::now();
    (contender.draw)(places);
    started.elapsed()
}
