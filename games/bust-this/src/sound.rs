//! The tune, and a sound for each event.

use gx::sound::{Audio, Group};
use gx::{Asset, Sound};

use crate::assets;
use crate::rules::Event;

/// Each block that breaks before the ball comes back plays a higher note.
static BREAKS: [&Asset<Sound>; 5] =
    [&assets::BREAK_1, &assets::BREAK_2, &assets::BREAK_3, &assets::BREAK_4, &assets::BREAK_5];

pub(crate) struct Sounds {
    next_break: usize,
}

impl Sounds {
    pub(crate) fn start(audio: &mut Audio) -> Self {
        audio.play_music(&assets::THEME);
        Self { next_break: 0 }
    }

    pub(crate) fn play(&mut self, event: Event, audio: &mut Audio) {
        let effect = match event {
            Event::WallBounce => &assets::WALL,
            Event::Served => {
                self.next_break = 0;
                &assets::SERVE
            }
            Event::PaddleBounce => {
                self.next_break = 0;
                &assets::PADDLE
            }
            Event::BlockDented(_) => &assets::DENT,
            Event::BlockBroken(_) => {
                let effect = BREAKS[self.next_break];
                self.next_break = (self.next_break + 1).min(BREAKS.len() - 1);
                effect
            }
            Event::LevelCleared => &assets::CLEARED,
            Event::Missed => &assets::MISS,
            Event::GameOver => {
                audio.stop(Group::Music);
                &assets::GAME_OVER
            }
            Event::NewGame => {
                audio.play_music(&assets::THEME);
                return;
            }
        };
        audio.play(effect);
    }
}
