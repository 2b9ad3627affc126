//! The built-in player. It sees what a person would, and has only the keys.

use gx::{Key, Keys};

use crate::rules::{Mode, Rules, TICK_SECONDS};

/// How long it leaves a message on the screen.
const READING_TICKS: u32 = 30;
/// How long it leaves the final score.
const GAME_OVER_TICKS: u32 = 100;
/// Where it takes the ball, as a share of the paddle's width from the centre. The very centre would return a
/// steep ball up the same cleared column for ever.
const AIM_SHARE: f32 = 0.25;
/// How near to the middle of the field it waits for a rising ball, in pixels.
const WAITING_SLACK: f32 = 20.0;

/// The keys to hold on the coming tick.
pub(crate) fn keys(rules: &Rules<'_>, tick: u32) -> Keys {
    let tap_every = |ticks: u32, key: Key| Keys::NONE.with_if(key, rules.mode_ticks % ticks == ticks - 1);
    match rules.mode {
        Mode::Ready => tap_every(READING_TICKS, if tick.is_multiple_of(2) { Key::Left } else { Key::Right }),
        Mode::Playing => steer(rules),
        Mode::Missed => tap_every(READING_TICKS, Key::A),
        Mode::GameOver => tap_every(GAME_OVER_TICKS, Key::A),
    }
}

fn steer(rules: &Rules<'_>) -> Keys {
    let level = &rules.level;
    let width = level.paddle.start.width as f32;
    let middle = level.area.center().x as f32;
    let half_step = level.paddle.move_rate * TICK_SECONDS / 2.0;
    let (target, slack) = if rules.ball.velocity.y > 0.0 {
        let landing = landing_centre(rules);
        let aim = AIM_SHARE * width;
        (if landing < middle { landing + aim } else { landing - aim }, half_step)
    } else {
        (middle, half_step + WAITING_SLACK)
    };
    let distance = target - (rules.paddle.x + width / 2.0);
    Keys::NONE.with_if(Key::Left, distance < -slack).with_if(Key::Right, distance > slack)
}

/// Where a falling ball's centre will be at the paddle, if it meets only walls.
fn landing_centre(rules: &Rules<'_>) -> f32 {
    let (level, ball) = (&rules.level, rules.ball);
    let drop = (level.paddle.start.y - level.ball.start.height) as f32 - ball.position.y;
    let (left, room) = (level.area.x as f32, (level.area.width - level.ball.start.width) as f32);
    let without_walls = ball.position.x - left + ball.velocity.x * drop / ball.velocity.y;
    let there_and_back = libm::fmodf(without_walls.abs(), 2.0 * room);
    left + room - (there_and_back - room).abs() + level.ball.start.width as f32 / 2.0
}
