//! Frames with their own times, as Aseprite and GIF files have them.

use crate::packed::{Unpack, read_sheet};
use crate::records::{AnimationHeader, FrameRecord, PartRecord, SliceRecord, TagRecord, list};
use crate::{Name, Rect, Size, Sprite, SpriteSheet, TICKS_PER_SECOND};

const TICK_MS: u32 = 1000 / TICKS_PER_SECOND;

/// The frames, tags and slices of an Aseprite file, a GIF or an atlas, used in place.
///
/// ```
/// use gx::{AnimationSheet, GXGraphics, Name};
///
/// // A game passes `&assets::HERO` and `assets::HERO::tag::WALK`.
/// fn draw(g: &mut dyn GXGraphics, hero: &AnimationSheet, walk: Name, tick: u32) {
///     g.draw_sprite(&hero.animation(walk).sprite_at(tick).mirror_x(true), 100, 100);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnimationSheet {
    words: &'static [u16],
    sheet: SpriteSheet<'static>,
    frames: &'static [[u16; FrameRecord::WORDS]],
    tags: &'static [[u16; TagRecord::WORDS]],
    slices: &'static [[u16; SliceRecord::WORDS]],
    parts: &'static [[u16; PartRecord::WORDS]],
}

impl AnimationSheet {
    #[doc(hidden)]
    pub const fn from_packed(words: &'static [u16]) -> Self {
        let header = AnimationHeader::read(words);
        Self {
            words,
            sheet: read_sheet(list(words, header.sheet)),
            frames: list(words, header.frames).as_chunks().0,
            tags: list(words, header.tags).as_chunks().0,
            slices: list(words, header.slices).as_chunks().0,
            parts: list(words, header.parts).as_chunks().0,
        }
    }

    /// The size of each frame. The frames of an atlas have their own sizes, and all fit in this one.
    pub const fn frame_size(&self) -> Size {
        let AnimationHeader { width, height, .. } = AnimationHeader::read(self.words);
        Size::new(width, height)
    }

    /// The number of frames, which is at least 1.
    pub const fn frame_count(&self) -> u32 {
        self.frames.len() as u32
    }

    /// One frame, counted from 0. A number past the last wraps round.
    pub const fn frame(&self, number: u32) -> Sprite<'_> {
        let picture = self.record(number).picture as u32;
        if self.parts.is_empty() {
            return self.sheet.frame(picture);
        }
        let PartRecord { x, y, width, height } = PartRecord::read(&self.parts[picture as usize]);
        Sprite::new(self.sheet.bitmap()).source(Rect::new(x, y, width, height))
    }

    /// The frame of an atlas with this name, one of `assets::ATLAS::frame`. For a name that it lacks, it is the first.
    pub fn named(&self, name: Name) -> Sprite<'_> {
        self.frame(
            self.frames.iter().position(|frame| FrameRecord::read(frame).name == name.0).unwrap_or(0) as u32
        )
    }

    /// How long the file shows a frame, in milliseconds.
    pub const fn frame_ms(&self, number: u32) -> u32 {
        self.record(number).milliseconds as u32
    }

    /// The animation that a tag marks. For [`Name::NONE`], or a tag that the file lacks, it is every frame in a loop.
    pub fn animation(&self, tag: Name) -> Animation<'_> {
        let found = self.tags.iter().find(|record| TagRecord::read(*record).name == tag.0);
        Animation { sheet: self, tag: TagRecord::read(found.unwrap_or(&self.tags[0])) }
    }

    /// Where a slice is in a frame, or `None` if that frame does not have it.
    pub fn slice(&self, name: Name, frame: u32) -> Option<Rect> {
        let mut keys = self.slices.iter().map(|record| SliceRecord::read(record));
        let key =
            keys.rfind(|key| key.name == name.0 && key.first_frame as u32 <= frame % self.frame_count())?;
        Some(Rect::new(key.x, key.y, key.width, key.height)).filter(|rect| !rect.is_empty())
    }

    const fn record(&self, number: u32) -> FrameRecord {
        let number = if number < self.frame_count() { number } else { number % self.frame_count() };
        FrameRecord::read(&self.frames[number as usize])
    }
}

impl Unpack for AnimationSheet {
    fn unpack(words: &'static [u16]) -> Self {
        Self::from_packed(words)
    }
}

/// A tag's frames, in its direction and each for its own time. It loops, unless the tag has a repeat count.
///
/// Times stay in milliseconds, so a frame of 30 ms lasts one tick or two, and a loop never drifts.
#[derive(Clone, Copy, Debug)]
pub struct Animation<'a> {
    sheet: &'a AnimationSheet,
    tag: TagRecord,
}

impl<'a> Animation<'a> {
    /// Whether it goes on for ever. Otherwise it stays on its last frame.
    pub const fn is_looping(&self) -> bool {
        self.tag.total_ms == 0
    }

    /// How many ticks it takes to end, or to go round once.
    pub const fn ticks(&self) -> u32 {
        (if self.is_looping() { self.tag.cycle_ms } else { self.tag.total_ms } as u32).div_ceil(TICK_MS)
    }

    /// The number of the frame that shows `tick` ticks after the start.
    pub fn frame_at(&self, tick: u32) -> u32 {
        let cycle_ms = self.tag.cycle_ms as u32;
        let mut left = match self.is_looping() {
            true => (u64::from(tick) * u64::from(TICK_MS) % u64::from(cycle_ms)) as u32,
            false => tick.saturating_mul(TICK_MS).min(self.tag.total_ms as u32 - 1) % cycle_ms,
        };
        for &frame in list(self.sheet.words, self.tag.cycle) {
            match left.checked_sub(self.sheet.frame_ms(frame.into())) {
                Some(later) => left = later,
                None => return frame.into(),
            }
        }
        unreachable!("the frames' times add up to the cycle's")
    }

    /// The frame that shows `tick` ticks after the start.
    pub fn sprite_at(&self, tick: u32) -> Sprite<'a> {
        self.sheet.frame(self.frame_at(tick))
    }
}
