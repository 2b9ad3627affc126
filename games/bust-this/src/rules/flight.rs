//! One tick of the ball's flight, from contact to contact.

use gx::Rect;

use super::sweep::{Axis, Contact, Path};
use super::{Event, Rules, TICK_SECONDS};

/// Ends a tick's search for contacts whatever happens. The fastest ball, in a gap one pixel wider than itself
/// both ways, has 142.
const MAX_CONTACTS: usize = 256;

/// How a tick's flight ends.
pub(super) enum Outcome {
    Flying,
    Missed,
    Cleared,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Wall,
    PaddleLine,
    Block(usize),
}

/// What has happened since the ball last moved.
#[derive(Default)]
struct Instant {
    block_was_hit: bool,
    /// By axis.
    reflections: [u8; 2],
}

impl Rules<'_> {
    pub(super) fn fly(&mut self, report: &mut impl FnMut(Event)) -> Outcome {
        let mut seconds = TICK_SECONDS;
        let mut instant = Instant::default();
        for _ in 0..MAX_CONTACTS {
            let path = self.path(seconds, &instant);
            let Some((contact, obstacle)) = self.first_contact(&path) else {
                self.ball.position = path.at(seconds);
                break;
            };
            self.ball.position = path.at(contact.time);
            *self.ball.position.along(contact.axis) = contact.face;
            seconds -= contact.time;
            if contact.time > 0.0 {
                instant = Instant::default();
            }
            instant.reflections[contact.axis as usize] += 1;

            match obstacle {
                Obstacle::Wall => {
                    *self.ball.velocity.along(contact.axis) *= -1.0;
                    report(Event::WallBounce);
                }
                Obstacle::PaddleLine => {
                    match self.paddle.bounce(self.ball.position.x, self.ball.velocity.x, &self.level) {
                        Some(velocity) => self.ball.velocity = velocity,
                        None => return Outcome::Missed,
                    }
                    report(Event::PaddleBounce);
                }
                Obstacle::Block(index) => {
                    *self.ball.velocity.along(contact.axis) *= -1.0;
                    if !core::mem::replace(&mut instant.block_was_hit, true) {
                        self.hit_block(index, report);
                    }
                    if self.blocks_left == 0 {
                        return Outcome::Cleared;
                    }
                }
            }
        }
        Outcome::Flying
    }

    fn path(&self, seconds: f32, instant: &Instant) -> Path {
        // A ball that has turned there, back and there again without moving is in a gap of exactly its own
        // size. It slides along the gap.
        let mut velocity = self.ball.velocity;
        for axis in [Axis::X, Axis::Y] {
            if instant.reflections[axis as usize] > 2 {
                *velocity.along(axis) = 0.0;
            }
        }
        let Rect { width: ball_width, height: ball_height, .. } = self.level.ball.start;
        Path { from: self.ball.position, velocity, seconds, ball_width, ball_height }
    }

    /// Of several at one instant, the field's edge comes first, and then the blocks in file order.
    fn first_contact(&self, path: &Path) -> Option<(Contact, Obstacle)> {
        let mut first = path.leaves(self.room()).map(|contact| match contact.axis {
            Axis::Y if path.velocity.y > 0.0 => (contact, Obstacle::PaddleLine),
            _ => (contact, Obstacle::Wall),
        });
        let bounds = path.bounds();
        for (index, block) in self.standing_blocks().filter(|(_, block)| block.intersects(bounds)) {
            if let Some(contact) = path.enters(block)
                && first.is_none_or(|(earliest, _)| contact.time < earliest.time)
            {
                first = Some((contact, Obstacle::Block(index)));
            }
        }
        first
    }

    fn hit_block(&mut self, index: usize, report: &mut impl FnMut(Event)) {
        self.hits_left[index] -= 1;
        if self.hits_left[index] > 0 {
            report(Event::BlockDented(index));
        } else {
            self.blocks_left -= 1;
            self.score = self.score.saturating_add_signed(self.level.block(index).points);
            report(Event::BlockBroken(index));
        }
    }
}
