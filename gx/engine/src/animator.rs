//! Plays the animations of an Aseprite or GIF file.

use gx::{AnimationSheet, Asset, Name, Rect, Sprite};

/// Plays one tag of an [`AnimationSheet`] at a time.
///
/// ```
/// use gx::Name;
/// use gx_engine::Animator;
///
/// // A game has these as `assets::HERO::tag::RUN` and so on.
/// const RUN: Name = Name::new("run");
/// const IDLE: Name = Name::new("idle");
///
/// fn update(look: &mut Animator, speed: f32) {
///     look.tick();
///     look.play(if speed == 0.0 { IDLE } else { RUN });
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Animator {
    sheet: &'static Asset<AnimationSheet>,
    tag: Name,
    ticks: u32,
    /// Worked out once a tick, because a board draws many times.
    frame: u32,
}

impl Animator {
    /// Starts at the beginning of `tag`. [`Name::NONE`] plays the whole file in a loop.
    pub fn new(sheet: &'static Asset<AnimationSheet>, tag: Name) -> Self {
        Self { sheet, tag, ticks: 0, frame: sheet.animation(tag).frame_at(0) }
    }

    /// Starts `tag`, unless that is what is playing. So it can be called on every tick.
    pub fn play(&mut self, tag: Name) {
        if tag != self.tag {
            *self = Self::new(self.sheet, tag);
        }
    }

    /// Goes back to the beginning of what is playing.
    pub fn restart(&mut self) {
        *self = Self::new(self.sheet, self.tag);
    }

    /// Moves on by one tick.
    pub fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        self.frame = self.sheet.animation(self.tag).frame_at(self.ticks);
    }

    /// What is playing.
    pub const fn tag(&self) -> Name {
        self.tag
    }

    /// Whether it has played to its end, or if it loops, gone round at least once.
    pub fn is_finished(&self) -> bool {
        self.ticks >= self.sheet.animation(self.tag).ticks()
    }

    /// The number of the frame that shows, counted from the start of the file.
    pub const fn frame(&self) -> u32 {
        self.frame
    }

    /// The frame that shows.
    pub fn sprite(&self) -> Sprite<'static> {
        self.sheet.frame(self.frame)
    }

    /// Where a slice is in the frame that shows, if that has it.
    pub fn slice(&self, name: Name) -> Option<Rect> {
        self.sheet.slice(name, self.frame)
    }
}
