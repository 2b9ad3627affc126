//! The game's name, in strokes.

use gx::{Color, GXGraphics, Point, Rect};

use super::SHIP_COLOR;

/// A letter is one stroke through points of a grid 4 wide and 8 high.
type Letter = &'static [(i32, i32)];

const A: Letter = &[(0, 8), (0, 2), (2, 0), (4, 2), (4, 8), (4, 5), (0, 5)];
const S: Letter = &[(4, 0), (1, 0), (0, 1), (0, 3), (4, 5), (4, 7), (3, 8), (0, 8)];
const T: Letter = &[(0, 0), (4, 0), (2, 0), (2, 8)];
const E: Letter = &[(4, 0), (0, 0), (0, 4), (3, 4), (0, 4), (0, 8), (4, 8)];
const R: Letter = &[(0, 8), (0, 0), (3, 0), (4, 1), (4, 3), (3, 4), (1, 4), (4, 8)];
const O: Letter = &[(1, 0), (3, 0), (4, 1), (4, 7), (3, 8), (1, 8), (0, 7), (0, 1), (1, 0)];
const I: Letter = &[(1, 0), (3, 0), (2, 0), (2, 8), (1, 8), (3, 8)];
const D: Letter = &[(0, 0), (2, 0), (4, 2), (4, 6), (2, 8), (0, 8), (0, 0)];
const NAME: [Letter; 9] = [A, S, T, E, R, O, I, D, S];

const GRID_WIDTH: i32 = 4;
const GRID_HEIGHT: i32 = 5;
const LETTER_SPACING: i32 = 23;
/// From the middle of the top of the name.
const FIRST_LETTER: Rect = Rect::new(-(8 * LETTER_SPACING + 20) / 2, 0, 20, 44);
const SHADOW_COLOR: Color = Color::rgb(160, 48, 144);
/// The stroke is drawn at each of these shifts: a shadow, and then a line two pixels thick.
const PASSES: [(i32, i32, Color); 5] =
    [(3, 3, SHADOW_COLOR), (0, 0, SHIP_COLOR), (1, 0, SHIP_COLOR), (0, 1, SHIP_COLOR), (1, 1, SHIP_COLOR)];

pub(super) fn draw(g: &mut dyn GXGraphics, middle: i32, top: i32) {
    for (index, letter) in (0..).zip(NAME) {
        let area = FIRST_LETTER.translate(middle + index * LETTER_SPACING, top);
        if !g.is_visible(area) {
            continue;
        }
        for (dx, dy, color) in PASSES {
            let place =
                |(x, y): (i32, i32)| Point::new(area.x + x * GRID_WIDTH + dx, area.y + y * GRID_HEIGHT + dy);
            for ends in letter.windows(2) {
                g.draw_line(place(ends[0]), place(ends[1]), color);
            }
        }
    }
}
