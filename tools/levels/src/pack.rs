//! Writes a level set as the words that the game reads in place.
//!
//! The reader, `games/bust-this/src/level.rs`, describes the layout. Packed sets live only in memory and in
//! a build's output, so the two always come from the same source tree.

use std::collections::BTreeMap;

use gx::{Color, Rect};
use gx_assets::{Picture, Storage};

use crate::set::Level;

const NO_IMAGE: u32 = u32::MAX;

pub(crate) fn set(levels: &[Level], pictures: &[Picture], storage: Storage) -> Vec<u16> {
    let mut out = Writer::default();
    out.word(levels.len() as u16);
    levels.iter().for_each(|_| out.long(0));

    let mut offsets = BTreeMap::new();
    for (index, level) in levels.iter().enumerate() {
        for picture in level.layout.images().map(|image| level.pictures[image]) {
            offsets.entry(picture).or_insert_with(|| out.picture(&pictures[picture], storage));
        }
        let entry = 1 + 2 * index;
        let offset = halves(out.offset());
        out.0[entry..entry + 2].copy_from_slice(&offset);
        let ball_key = pictures[level.pictures[level.layout.ball.image]].corner_if_opaque();
        out.level(level, ball_key, |image| offsets[&level.pictures[image]]);
    }
    out.0
}

fn halves(value: u32) -> [u16; 2] {
    [value as u16, (value >> 16) as u16]
}

#[derive(Default)]
struct Writer(Vec<u16>);

impl Writer {
    fn level(&mut self, level: &Level, ball_key: Option<Color>, offset_of: impl Fn(usize) -> u32) {
        let (area, paddle, ball) = (&level.layout.area, &level.layout.paddle, &level.layout.ball);
        self.rect(area.rect);
        self.long(area.background.map_or(NO_IMAGE, &offset_of));
        let (border_width, border_color) = area.border.unwrap_or((0, Color::BLACK));
        self.long(border_width as u32);
        self.color(border_color);
        self.color(area.text_color);

        self.rect(paddle.rect);
        self.long(offset_of(paddle.image));
        self.long(paddle.move_rate.to_bits());
        self.long(paddle.max_velocity_modifier.to_bits());
        self.long(paddle.no_effect_width as u32);

        self.rect(ball.rect);
        self.long(offset_of(ball.image));
        self.long(ball.velocity.to_bits());
        self.word(ball_key.is_some().into());
        self.color(ball_key.unwrap_or(Color::BLACK));

        self.word(level.layout.blocks.len() as u16);
        for block in &level.layout.blocks {
            self.rect(block.rect);
            self.long(block.points as u32);
            self.word(block.hits.into());
            self.long(offset_of(block.image));
        }
    }

    /// Appends a picture and returns its offset.
    fn picture(&mut self, picture: &Picture, storage: Storage) -> u32 {
        let offset = self.offset();
        let words = picture.pack(storage);
        self.long(words.len() as u32);
        self.0.extend(words);
        offset
    }

    fn offset(&self) -> u32 {
        self.0.len() as u32
    }

    fn rect(&mut self, rect: Rect) {
        self.long(rect.x as u32);
        self.long(rect.y as u32);
        self.word(rect.width as u16);
        self.word(rect.height as u16);
    }

    fn color(&mut self, color: Color) {
        self.word(color.to_rgb565());
    }

    fn long(&mut self, value: u32) {
        self.0.extend(halves(value));
    }

    fn word(&mut self, value: u16) {
        self.0.push(value);
    }
}
