//! The rules. Speeds are in the map's pixels a tick, and angles in degrees.

use gx::Random;
use gx_engine::{Vec2, math};

use crate::driver::Driver;
use crate::track::{FENCE, Progress, ROAD, Track};

pub(crate) const KARTS: usize = 6;
/// The player's number among them.
pub(crate) const PLAYER: usize = 0;
pub(crate) const LAPS: u32 = 3;

const TOP_SPEED: f32 = 3.4;
/// Each rival's top speed is this much less than that of the one before.
const HANDICAP: f32 = 0.035;
/// A rival that has fallen this far behind the player goes this much faster.
const CHASE: (f32, f32) = (90.0, 0.45);
const GRASS_SPEED: f32 = 1.4;
const BOOST_SPEED: f32 = 5.2;
const REVERSE_SPEED: f32 = -1.0;
const BOOST_TICKS: u8 = 35;
/// The share of the gap to the wanted speed that is closed on each tick.
const PULL: f32 = 0.025;
const DRAG: f32 = 0.05;
/// The share of a skid that the tyres end on each tick, and of a turn of the wheel that is made.
const GRIP: f32 = 0.16;
const STEERING: f32 = 0.22;
const TURN: f32 = 2.5;
/// How near two karts' middles can come.
const WIDTH: f32 = 16.0;

/// What a driver asks for. Each is -1, 0 or 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    pub(crate) steer: i32,
    pub(crate) pedal: i32,
}

/// What happens to the player.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    Boost,
    Bump,
    Lap,
}

pub(crate) struct Kart {
    pub(crate) position: Vec2,
    pub(crate) heading: f32,
    pub(crate) speed: f32,
    /// From -1 for fully left to 1.
    pub(crate) wheel: f32,
    pub(crate) progress: Progress,
    pub(crate) driver: Driver,
    velocity: Vec2,
    top_speed: f32,
    boost_ticks: u8,
}

impl Kart {
    fn drive(&mut self, track: &Track, Controls { steer, pedal }: Controls, player_distance: f32) {
        self.boost_ticks =
            if track.is_boost(self.position) { BOOST_TICKS } else { self.boost_ticks.saturating_sub(1) };
        let (wanted, rate) = match pedal {
            _ if self.boost_ticks > 0 => (BOOST_SPEED, DRAG),
            1.. if self.progress.aside.abs() > ROAD => (GRASS_SPEED, DRAG),
            1.. if self.progress.distance() < player_distance - CHASE.0 => (self.top_speed + CHASE.1, PULL),
            1.. => (self.top_speed, PULL),
            0 => (0.0, PULL),
            ..0 => (REVERSE_SPEED, DRAG),
        };
        self.speed += (wanted - self.speed) * rate;
        self.wheel += (steer as f32 - self.wheel) * STEERING;
        self.heading = math::wrap(self.heading + self.wheel * TURN * self.speed.clamp(-1.0, 1.0), 360.0);
        self.velocity += (Vec2::from_heading(self.heading) * self.speed - self.velocity) * GRIP;
        self.position += self.velocity;

        track.follow(&mut self.progress, self.position);
        if self.progress.aside.abs() > FENCE {
            self.position = track.ahead(&self.progress, 0.0, FENCE.copysign(self.progress.aside)).0;
        }
    }
}

pub(crate) struct Race {
    pub(crate) track: Track,
    pub(crate) karts: [Kart; KARTS],
    /// The player's lap, from 1, and place, from 1. Once the last lap is over, these and the clock stand still.
    pub(crate) lap: u32,
    pub(crate) place: u32,
    pub(crate) ticks: u32,
}

impl Race {
    /// The karts on the grid, with the player last and the fastest rival first.
    pub(crate) fn new(random: &mut Random) -> Self {
        let track = Track::new();
        let karts = core::array::from_fn(|number| {
            let row = if number == PLAYER { KARTS } else { number } as f32;
            let aside = if number % 2 == 0 { 16.0 } else { -16.0 };
            let (position, way) = track.ahead(&Progress::default(), -30.0 * row, aside);
            Kart {
                position,
                heading: way.heading(),
                speed: 0.0,
                wheel: 0.0,
                progress: Progress::default(),
                driver: Driver::new(random),
                velocity: Vec2::ZERO,
                top_speed: TOP_SPEED - HANDICAP * number as f32,
                boost_ticks: 0,
            }
        });
        Self { track, karts, lap: 1, place: KARTS as u32, ticks: 0 }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.lap > LAPS
    }

    /// 1,000 for each rival that was beaten, and 10 for each second under two minutes.
    pub(crate) fn score(&self) -> u32 {
        let spare_ticks = (120 * gx::TICKS_PER_SECOND).saturating_sub(self.ticks);
        1000 * (KARTS as u32 - self.place) + 10 * spare_ticks / gx::TICKS_PER_SECOND
    }

    /// What a kart's own driver would do now.
    pub(crate) fn advice(&self, number: usize) -> Controls {
        self.karts[number].driver.controls(&self.karts[number], &self.track)
    }

    /// Moves every kart on by a tick. With no `controls`, the player's drives itself.
    pub(crate) fn update(&mut self, controls: Option<Controls>, mut report: impl FnMut(Event)) {
        let was_boosted = self.karts[PLAYER].boost_ticks == BOOST_TICKS;
        let player_distance = self.karts[PLAYER].progress.distance();
        for number in 0..KARTS {
            let controls = controls.filter(|_| number == PLAYER).unwrap_or_else(|| self.advice(number));
            self.karts[number].drive(&self.track, controls, player_distance);
        }
        if self.karts[PLAYER].boost_ticks == BOOST_TICKS && !was_boosted {
            report(Event::Boost);
        }
        for (first, second) in (0..KARTS).flat_map(|second| (0..second).map(move |first| (first, second))) {
            if self.bump(first, second) && first == PLAYER {
                report(Event::Bump);
            }
        }

        if !self.is_over() {
            let distance = self.karts[PLAYER].progress.distance();
            self.place =
                1 + self.karts.iter().filter(|kart| kart.progress.distance() > distance).count() as u32;
            self.ticks += 1;
            if distance >= self.lap as f32 * self.track.length {
                self.lap += 1;
                report(Event::Lap);
            }
        }
    }

    /// Throws two karts apart if they touch and are closing, and says whether that was so.
    fn bump(&mut self, first: usize, second: usize) -> bool {
        let gap = self.karts[second].position - self.karts[first].position;
        let is_touching = gap.x.abs() < WIDTH && gap.length_squared() < WIDTH * WIDTH;
        let is_bump = is_touching && gap.dot(self.karts[second].velocity - self.karts[first].velocity) <= 0.0;
        if is_bump {
            let push = gap.normalized() * 1.2;
            self.karts[first].velocity -= push;
            self.karts[second].velocity += push;
        }
        is_bump
    }
}
