//! A packed level set, read in place. `gx_levels` checks the XML files and writes it.
//!
//! The set is 16-bit words. A long is two words, low half first, and an offset is a long that counts words
//! from the start of the set. First come the number of levels and each level's offset. A level is its
//! fields in the order that `Level::read` takes them, then its blocks. An image is its length as a long,
//! then a packed bitmap.

use gx::{Bitmap, Color, Rect};

/// The most blocks that a level can have.
pub const MAX_BLOCKS: usize = 4096;

const NO_IMAGE: u32 = u32::MAX;
const LONG_WORDS: usize = 2;
const BLOCK_WORDS: usize = 11;

/// One or more levels, in playing order.
#[derive(Clone, Copy)]
pub struct LevelSet<'a> {
    words: &'a [u16],
}

impl<'a> LevelSet<'a> {
    /// Wraps what `gx_levels` packed. Any other words make the methods panic.
    pub fn new(words: &'a [u16]) -> Self {
        Self { words }
    }

    /// How many levels there are.
    pub fn count(self) -> usize {
        self.at(0).word().into()
    }

    /// The level at `index`, counted from 0. Past the end, the last level repeats.
    pub fn level(self, index: usize) -> Level<'a> {
        let offset = self.at(1 + LONG_WORDS * index.min(self.count() - 1)).long();
        Level::read(self.at(offset as usize))
    }

    fn at(self, offset: usize) -> Cursor<'a> {
        Cursor { set: self, offset }
    }

    #[inline]
    fn image_at(self, offset: u32) -> Bitmap<'a> {
        let mut cursor = self.at(offset as usize);
        let length = cursor.long() as usize;
        gx::packed::read_bitmap(&self.words[cursor.offset..][..length])
    }
}

/// A level as it starts, in screen pixels.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    /// The playing field, which lies within the screen.
    pub area: Rect,
    /// The picture behind everything, to be centred on the screen.
    pub background: Option<Bitmap<'a>>,
    /// The frame just outside the field.
    pub border: Option<Border>,
    /// The colour of the score line and of messages.
    pub text_color: Color,
    /// The paddle, which is no wider than the field.
    pub paddle: Paddle<'a>,
    /// The ball, which starts within the field and above the paddle, and has room to move.
    pub ball: Ball<'a>,
    block_count: usize,
    first_block: Cursor<'a>,
}

/// The frame around a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    /// In pixels, 1 or more.
    pub width: i32,
    /// Its colour.
    pub color: Color,
}

/// A level's paddle.
#[derive(Clone, Copy)]
pub struct Paddle<'a> {
    /// Where it starts, and its size.
    pub start: Rect,
    /// Its picture.
    pub image: Bitmap<'a>,
    /// Pixels a second.
    pub move_rate: f32,
    /// The most that a bounce adds to the ball's sideways speed, in pixels a second.
    pub max_velocity_modifier: f32,
    /// The width of the centre strip that adds nothing: 0 or more, and possibly wider than the paddle.
    pub no_effect_width: i32,
}

/// A level's ball.
#[derive(Clone, Copy)]
pub struct Ball<'a> {
    /// Where it starts, and its size.
    pub start: Rect,
    /// Its picture.
    pub image: Bitmap<'a>,
    /// Pixels a second, above 0.
    pub velocity: f32,
    /// The transparent colour of a picture that has no alpha: that of its top-left pixel.
    pub color_key: Option<Color>,
}

/// A block as the level starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its place, which can be outside the field.
    pub rect: Rect,
    /// What destroying it scores. Negative points are a penalty.
    pub points: i32,
    /// The hits that destroy it, 1 or more.
    pub hits: u8,
}

impl<'a> Level<'a> {
    fn read(mut cursor: Cursor<'a>) -> Self {
        let area = cursor.rect();
        let background = Some(cursor.long()).filter(|&offset| offset != NO_IMAGE);
        let border = Border { width: cursor.signed(), color: cursor.color() };
        let text_color = cursor.color();
        let paddle = Paddle {
            start: cursor.rect(),
            image: cursor.image(),
            move_rate: cursor.float(),
            max_velocity_modifier: cursor.float(),
            no_effect_width: cursor.signed(),
        };
        let ball = Ball {
            start: cursor.rect(),
            image: cursor.image(),
            velocity: cursor.float(),
            color_key: cursor.optional_color(),
        };
        Self {
            area,
            background: background.map(|offset| cursor.set.image_at(offset)),
            border: (border.width > 0).then_some(border),
            text_color,
            paddle,
            ball,
            block_count: cursor.word().into(),
            first_block: cursor,
        }
    }

    /// How many blocks there are, from 1 to [`MAX_BLOCKS`].
    pub fn block_count(&self) -> usize {
        self.block_count
    }

    /// The block at `index` in file order, which must be below [`Self::block_count`].
    #[inline]
    pub fn block(&self, index: usize) -> Block {
        let mut cursor = self.block_cursor(index);
        Block { rect: cursor.rect(), points: cursor.signed(), hits: cursor.word() as u8 }
    }

    /// The picture of [`Self::block`].
    #[inline]
    pub fn block_image(&self, index: usize) -> Bitmap<'a> {
        let mut cursor = self.block_cursor(index);
        cursor.offset += BLOCK_WORDS - LONG_WORDS;
        cursor.image()
    }

    /// The blocks in file order.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Block> + '_ {
        (0..self.block_count).map(|index| self.block(index))
    }

    #[inline]
    fn block_cursor(&self, index: usize) -> Cursor<'a> {
        debug_assert!(index < self.block_count);
        self.first_block.set.at(self.first_block.offset + index * BLOCK_WORDS)
    }
}

/// Reads one value after another.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    set: LevelSet<'a>,
    offset: usize,
}

impl<'a> Cursor<'a> {
    fn word(&mut self) -> u16 {
        self.offset += 1;
        self.set.words[self.offset - 1]
    }

    fn long(&mut self) -> u32 {
        u32::from(self.word()) | u32::from(self.word()) << 16
    }

    fn signed(&mut self) -> i32 {
        self.long() as i32
    }

    fn float(&mut self) -> f32 {
        f32::from_bits(self.long())
    }

    fn color(&mut self) -> Color {
        Color::from_rgb565(self.word())
    }

    fn optional_color(&mut self) -> Option<Color> {
        let (present, color) = (self.word() != 0, self.color());
        present.then_some(color)
    }

    #[inline]
    fn rect(&mut self) -> Rect {
        Rect::new(self.signed(), self.signed(), self.word().into(), self.word().into())
    }

    #[inline]
    fn image(&mut self) -> Bitmap<'a> {
        let offset = self.long();
        self.set.image_at(offset)
    }
}
