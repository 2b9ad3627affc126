//! Everything that the game draws. A board calls it for each strip of a frame, so it skips what is not visible.

use core::fmt::Arguments;

use gx::{Align, Color, Font, GXGraphics, Rect, Sprite, TextStyle};

use crate::assets;
use crate::level::{Border, Level};
use crate::rules::{Mode, Rules};

const STATUS_Y: i32 = 302;
const LEVEL_X: i32 = 50;
const SCORE_X: i32 = 120;
const LIVES_X: i32 = 190;
const CENTRE_X: i32 = gx::WIDTH / 2;
const MESSAGE_YS: [i32; 3] = [150, 170, 190];
const TITLE_TEXT: Color = Color::rgb(255, 232, 168);

/// Draws a level as it starts, with no text.
pub fn draw_start(g: &mut dyn GXGraphics, level: &Level<'_>) {
    g.clear(Color::BLACK);
    let blocks = level.blocks().map(|block| block.rect).enumerate();
    field(g, level, blocks, level.paddle.start, level.ball.start);
}

pub(crate) fn splash(g: &mut dyn GXGraphics, record: u32) {
    g.draw_bitmap(&assets::TITLE, 0, 0);
    let style = centred(TITLE_TEXT);
    match record {
        0 => line(g, format_args!("Press any button"), CENTRE_X, STATUS_Y, &style),
        _ => line(g, format_args!("Record {record}"), CENTRE_X, STATUS_Y, &style),
    }
}

/// Draws the level as it stands, over a black screen.
pub(crate) fn play(g: &mut dyn GXGraphics, rules: &Rules<'_>) {
    let level = &rules.level;
    field(g, level, rules.standing_blocks(), rules.paddle.rect(level), rules.ball.rect(level));
}

/// Draws the status line, and the mode's message. `record` is the one that this game set out to beat.
pub(crate) fn text(g: &mut dyn GXGraphics, rules: &Rules<'_>, record: u32) {
    let style = centred(rules.level.text_color);
    line(g, format_args!("Level {}", rules.level_number), LEVEL_X, STATUS_Y, &style);
    line(g, format_args!("Score {}", rules.score), SCORE_X, STATUS_Y, &style);
    line(g, format_args!("Lives {}", rules.lives), LIVES_X, STATUS_Y, &style);

    let any_button = format_args!("Any button continues");
    let old_record = format_args!("The record is {record}");
    let message = match rules.mode {
        Mode::Playing => return,
        Mode::Ready => {
            [format_args!("Your Move"), format_args!("Press Left or Right"), format_args!("to start")]
        }
        Mode::Missed => {
            [format_args!("You Missed!"), format_args!("Press any button"), format_args!("to continue")]
        }
        Mode::GameOver if rules.score > record => {
            [format_args!("Game Over"), format_args!("A new record!"), any_button]
        }
        Mode::GameOver => [format_args!("Game Over"), old_record, any_button],
    };
    for (text, y) in message.into_iter().zip(MESSAGE_YS) {
        line(g, text, CENTRE_X, y, &style);
    }
}

/// Draws bounding boxes in white and collision boxes in red. Only the paddle's top collides, and the ball and
/// the blocks collide with all that they cover.
pub(crate) fn boxes(g: &mut dyn GXGraphics, rules: &Rules<'_>) {
    let paddle = rules.paddle.rect(&rules.level);
    g.draw_rect(rules.room(), Color::WHITE);
    g.draw_rect(paddle, Color::WHITE);
    let blocks = rules.standing_blocks().map(|(_, block)| block);
    for rect in blocks.chain([Rect::new(paddle.x, paddle.y, paddle.width, 1), rules.ball.rect(&rules.level)])
    {
        g.draw_rect(rect, Color::RED);
    }
}

fn field(
    g: &mut dyn GXGraphics,
    level: &Level<'_>,
    blocks: impl Iterator<Item = (usize, Rect)>,
    paddle: Rect,
    ball: Rect,
) {
    if let Some(picture) = &level.background {
        g.draw_bitmap(picture, (gx::WIDTH - picture.width()) >> 1, (gx::HEIGHT - picture.height()) >> 1);
    }
    if let Some(border) = level.border {
        frame(g, level.area, border);
    }
    let clip = g.clip();
    for (index, block) in blocks.filter(|(_, block)| block.intersects(clip)) {
        g.draw_bitmap(&level.block_image(index), block.x, block.y);
    }
    g.draw_bitmap(&level.paddle.image, paddle.x, paddle.y);
    let sprite = Sprite::new(&level.ball.image);
    g.draw_sprite(&level.ball.color_key.map_or(sprite, |key| sprite.key(key)), ball.x, ball.y);
}

fn frame(g: &mut dyn GXGraphics, area: Rect, Border { width, color }: Border) {
    let outer = area.inflate(width);
    g.fill_rect(Rect::new(outer.x, outer.y, outer.width, width), color);
    g.fill_rect(Rect::new(outer.x, area.bottom(), outer.width, width), color);
    g.fill_rect(Rect::new(outer.x, area.y, width, area.height), color);
    g.fill_rect(Rect::new(area.right(), area.y, width, area.height), color);
}

fn centred(color: Color) -> TextStyle<'static> {
    TextStyle::new(color).font(Font::BOLD).align(Align::Center)
}

fn line(g: &mut dyn GXGraphics, text: Arguments<'_>, x: i32, y: i32, style: &TextStyle<'_>) {
    if g.is_visible(Rect::new(0, y, gx::WIDTH, Font::BOLD.line_height())) {
        g.draw_formatted(text, x, y, style);
    }
}
