//! The state that a trace shows.

use gx::{Value, state};

use crate::rules::{Ball, Mode, Rules};

pub(crate) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Ready => "ready",
        Mode::Playing => "playing",
        Mode::Missed => "missed",
        Mode::GameOver => "game-over",
    }
}

/// Every field but the mode.
pub(crate) fn state(rules: &Rules<'_>) -> Value {
    let Ball { position, velocity } = rules.ball;
    state! {
        level: rules.level_number,
        score: rules.score,
        lives: rules.lives,
        blocks: Value::list(rules.hits_left.iter().copied()),
        ball: state! { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y },
        paddle: state! { x: rules.paddle.x, y: rules.level.paddle.start.y as f32 },
    }
}
