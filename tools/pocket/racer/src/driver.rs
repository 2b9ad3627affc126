//! Drives the rivals, and the player's kart for `--demo`. It steers for a point a little way up the road.

use gx::Random;
use gx_engine::Vec2;
use gx_engine::math::sin_cos;

use crate::race::{Controls, Kart};
use crate::track::Track;

/// How far ahead that point is, and how far it can be to one side before the wheel turns.
const SIGHT: f32 = 64.0;
const SLACK: f32 = 5.0;
/// How far it drifts from the middle of the road, and how many degrees of that swing go by in a pixel.
const DRIFT: f32 = 22.0;
const DRIFT_RATE: f32 = 0.23;

pub(crate) struct Driver {
    /// Where in its drift it starts, so that no two take the same line.
    phase: f32,
}

impl Driver {
    pub(crate) fn new(random: &mut Random) -> Self {
        Self { phase: random.range(0..360) as f32 }
    }

    pub(crate) fn controls(&self, kart: &Kart, track: &Track) -> Controls {
        let lane = DRIFT * sin_cos(self.phase + kart.progress.distance() * DRIFT_RATE).0;
        let goal = track.ahead(&kart.progress, SIGHT, lane).0 - kart.position;
        let right = Vec2::from_heading(kart.heading + 90.0);
        // The wheel takes a while to come back, so it lets go early.
        let error = goal.dot(right) - kart.wheel * SLACK;
        Controls { steer: i32::from(error > SLACK) - i32::from(error < -SLACK), pedal: 1 }
    }
}
