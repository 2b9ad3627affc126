//! What lies behind the cells and the numbers. At 240x320 that is one picture. The other layouts are put together
//! from strips, since a picture for each would take 150 KB of a board's flash.

use arcade::draw_keyed;
use arcade::screen::whole;
use gx::{Color, Direction, GXGraphics, Rect, Sprite};

use crate::assets;
use crate::layout::Layout;

const SHADOW: Color = Color::rgb(16, 12, 20);
const STEEL: Color = Color::rgb(64, 68, 88);
const SHINE: Color = Color::rgb(112, 120, 140);
const SLATE: Color = Color::rgb(24, 24, 40);

const HIGH_SKY: Color = Color::rgb(96, 168, 240);
const LOW_SKY: Color = Color::rgb(208, 236, 248);
const CREAM: Color = Color::rgb(255, 248, 232);
const RED: Color = Color::rgb(216, 48, 72);
const NAVY: Color = Color::rgb(32, 56, 112);
/// A striped pole, in the 240x320 picture.
const POLE: Rect = Rect::new(3, 56, 6, 240);

pub(crate) fn wall(g: &mut dyn GXGraphics, layout: &Layout) {
    for y in (0..layout.size.height).step_by(assets::BRICKS_WALL.height() as usize) {
        g.draw_bitmap(&assets::BRICKS_WALL, 0, y);
    }
}

pub(crate) fn steel_frames(g: &mut dyn GXGraphics, layout: &Layout) {
    let mut frame = |inside: Rect, edges: &[Color]| {
        if g.is_visible(inside.inflate(edges.len() as i32)) {
            g.fill_rect(inside, SLATE);
            (1..).zip(edges).for_each(|(out, &color)| g.draw_rect(inside.inflate(out), color));
        }
    };
    frame(layout.well, &[STEEL, STEEL, SHINE, SHADOW]);
    panels(layout).for_each(|panel| frame(panel, &[SHINE, SHADOW]));
}

pub(crate) fn sky(g: &mut dyn GXGraphics, layout: &Layout) {
    let (screen, well) = (whole(layout.size), layout.well);
    g.fill_gradient(screen, HIGH_SKY, LOW_SKY, Direction::Vertical);
    for (x, y) in [(well.x + 6, well.height * 3 / 8), (well.right() - 36, well.height * 9 / 16)] {
        draw_keyed(g, Sprite::new(&assets::BALLOONS_CLOUD), x, y);
    }
    draw_keyed(
        g,
        Sprite::new(&assets::BALLOONS_HILLS),
        0,
        screen.height - assets::BALLOONS_HILLS.height().min(screen.height / 6),
    );
}

pub(crate) fn stall(g: &mut dyn GXGraphics, layout: &Layout) {
    let well = layout.well;
    for x in [well.x - POLE.width, well.right()] {
        g.draw_sprite(&Sprite::new(&assets::BALLOONS_BACKGROUND).source(POLE), x, 0);
    }
    draw_keyed(g, Sprite::new(&assets::BALLOONS_AWNING), 0, well.y - assets::BALLOONS_AWNING.height());
    for card in panels(layout) {
        if g.is_visible(card.inflate(2)) {
            g.fill_rect(Rect::new(card.x, card.bottom() + 1, card.width, 1), NAVY);
            g.draw_rect(card.inflate(1), RED);
            g.fill_rect(card, CREAM);
        }
    }
}

fn panels(layout: &Layout) -> impl Iterator<Item = Rect> {
    layout.numbers.iter().copied().chain([layout.next])
}
