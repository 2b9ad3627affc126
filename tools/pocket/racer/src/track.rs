//! The course: the map's tiles, and the line down the middle of its road. Lengths are in the map's pixels.

use alloc::vec::Vec;

use gx_engine::{Level, Vec2};

use crate::assets;
use crate::assets::TRACK::{class, layer, object};

/// From the line to the grass, and to the fence that keeps karts near the road.
pub(crate) const ROAD: f32 = 46.0;
pub(crate) const FENCE: f32 = 72.0;

pub(crate) struct Track {
    pub(crate) level: Level,
    legs: Vec<Leg>,
    pub(crate) length: f32,
}

/// A straight piece of the line.
struct Leg {
    start: Vec2,
    way: Vec2,
    length: f32,
}

/// Where something is along the course.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    leg: usize,
    /// The length of the legs that are behind it, in all laps, and how far it is into this one.
    behind: f32,
    along: f32,
    /// How far it is to the right of the line.
    pub(crate) aside: f32,
}

impl Progress {
    /// From the start line.
    pub(crate) fn distance(&self) -> f32 {
        self.behind + self.along
    }
}

impl Leg {
    fn right(&self) -> Vec2 {
        Vec2::new(-self.way.y, self.way.x)
    }
}

impl Track {
    pub(crate) fn new() -> Self {
        let level = Level::new(&assets::TRACK, 0);
        let line = level.map().object(object::LINE).into_iter().flat_map(|line| line.points());
        let points = Vec::from_iter(line.map(Vec2::from));
        let ends = points.iter().zip(points.iter().cycle().skip(1)).filter(|(start, end)| start != end);
        let legs = Vec::from_iter(ends.map(|(&start, &end)| Leg {
            start,
            way: (end - start).normalized(),
            length: (end - start).length(),
        }));
        assert!(!legs.is_empty(), "the object `line` in track.tmx must be a polygon");
        Self { level, length: legs.iter().map(|leg| leg.length).sum(), legs }
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.legs.iter().map(|leg| leg.start)
    }

    /// Brings `progress` up to date for something that has moved a little.
    pub(crate) fn follow(&self, progress: &mut Progress, position: Vec2) {
        let along = |leg: usize| (position - self.legs[leg].start).dot(self.legs[leg].way);
        let (leg, count) = (progress.leg, self.legs.len());
        if along(leg) > self.legs[leg].length {
            (progress.leg, progress.behind) = ((leg + 1) % count, progress.behind + self.legs[leg].length);
        } else if along(leg) < -ROAD {
            progress.leg = (leg + count - 1) % count;
            progress.behind -= self.legs[progress.leg].length;
        }
        let leg = &self.legs[progress.leg];
        (progress.along, progress.aside) = (along(progress.leg), (position - leg.start).dot(leg.right()));
    }

    /// The place that is `ahead` of `progress` and `aside` from the line, and the way that the road runs there.
    pub(crate) fn ahead(&self, progress: &Progress, ahead: f32, aside: f32) -> (Vec2, Vec2) {
        let (mut number, mut along) = (progress.leg, progress.along + ahead);
        while along > self.legs[number].length {
            (number, along) = ((number + 1) % self.legs.len(), along - self.legs[number].length);
        }
        let leg = &self.legs[number];
        (leg.start + leg.way * along + leg.right() * aside, leg.way)
    }

    pub(crate) fn is_boost(&self, position: Vec2) -> bool {
        self.level.get(layer::GROUND, position.to_point()).is_some_and(|tile| tile.class() == class::BOOST)
    }
}
