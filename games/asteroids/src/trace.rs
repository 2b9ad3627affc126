//! The state that a trace shows.

use gx::{Value, state};

use crate::rules::Rules;
use crate::rules::life::Life;
use crate::rules::shot::Shooter;
use crate::rules::space::Body;

pub(crate) fn state(rules: &Rules) -> Value {
    let Rules { ship, ufo, .. } = rules;
    let shots = |shooter| Value::list(rules.shots_of(shooter).map(|shot| place(&shot.body)));
    state! {
        score: rules.score,
        lives: rules.lives,
        wave: rules.wave,
        ship: place(&ship.body).with("heading", ship.heading()).with("state", ship.life().name()),
        rocks: Value::list(rules.rocks.iter().map(|(_, rock)| place(&rock.body).with("size", rock.size as u8))),
        shots: shots(Shooter::Ship),
        ufo: (ufo.life() != Life::Dead).then(|| place(&ufo.body).with("state", ufo.life().name())),
        ufo_shots: shots(Shooter::Ufo),
    }
}

fn place(body: &Body) -> Value {
    state! { x: body.position().x, y: body.position().y }
}
