//! The screens.

mod logo;
mod stars;
mod things;

use gx::{Align, Color, Font, GXGraphics, Point, Rect, TextStyle, WIDTH};
use gx_engine::{GameOverGuard, Theme};
pub(crate) use things::{SHIP_COLOR, UFO_COLOR, boxes, rock_color};

use crate::rules::Rules;
use crate::worlds::Asteroids;

const DIM: Color = Color::rgb(120, 144, 176);
pub(crate) const THEME: Theme =
    Theme::new().fill(Color::rgb(0, 8, 24)).border(Color::rgb(40, 136, 168)).accent(SHIP_COLOR);
const CONTROLS: [(&str, &str); 4] = [("← →", "Turn"), ("↑ or B", "Thrust"), ("A", "Fire"), ("C", "Pause")];
const CONTROLS_TOP: i32 = 160;
const MARGIN: i32 = 5;
const SCORE_AREA: Rect = Rect::new(0, 0, 80, 18);
const WAVE_AREA: Rect = Rect::new(70, 0, 100, 18);
const RECORD_AREA: Rect = Rect::new(130, 0, 110, 18);
const LIVES_AREA: Rect = Rect::new(0, 18, 80, 14);
const LIFE_SPACING: i32 = 10;
/// Any more lives are shown as a number.
const MOST_LIFE_ICONS: u32 = 6;
const BANNER_AREA: Rect = Rect::new(0, 90, WIDTH, 26);

pub(crate) fn title(game: &Asteroids, g: &mut dyn GXGraphics) {
    stars::draw(g);
    game.rules.rocks.draw(g);
    logo::draw(g);
    THEME.draw_controls(g, CONTROLS_TOP, &CONTROLS, game.record);
}

pub(crate) fn play(game: &Asteroids, g: &mut dyn GXGraphics) {
    field(game, g);
    if game.rules.is_between_waves() && g.is_visible(BANNER_AREA) {
        let style = TextStyle::new(SHIP_COLOR).font(Font::BOLD).align(Align::Center).scale(2);
        let wave = game.rules.wave.saturating_add(1);
        g.draw_formatted(format_args!("Wave {wave}"), WIDTH / 2, BANNER_AREA.y, &style);
    }
}

pub(crate) fn game_over(game: &Asteroids, guard: &GameOverGuard, g: &mut dyn GXGraphics) {
    field(game, g);
    THEME.draw_game_over(g, game.rules.score, game.record, guard);
}

fn field(game: &Asteroids, g: &mut dyn GXGraphics) {
    let Asteroids { rules, effects, record } = game;
    // The stars and the figures stay still in a shake, so a board need not send them again.
    stars::draw(g);
    {
        let g = &mut *g.offset(effects.shake.x, effects.shake.y);
        effects.particles.draw(g);
        gx_engine::draw_layers([&rules.rocks, &rules.shots], g);
        things::ufo(&rules.ufo, g);
        things::ship(&rules.ship, effects.flame, g);
    }
    figures(rules, *record, g);
    lives(rules.lives, g);
}

fn figures(rules: &Rules, record: u32, g: &mut dyn GXGraphics) {
    const Y: i32 = 3;
    let dim = TextStyle::new(DIM);
    if g.is_visible(SCORE_AREA) {
        let style = TextStyle::new(Color::WHITE).font(Font::BOLD);
        g.draw_formatted(format_args!("{}", rules.score), MARGIN, Y, &style);
    }
    if g.is_visible(WAVE_AREA) {
        g.draw_formatted(format_args!("Wave {}", rules.wave), WIDTH / 2, Y, &dim.align(Align::Center));
    }
    if g.is_visible(RECORD_AREA) {
        let best = record.max(rules.score);
        g.draw_formatted(format_args!("Record {best}"), WIDTH - MARGIN, Y, &dim.align(Align::Right));
    }
}

fn lives(lives: u32, g: &mut dyn GXGraphics) {
    if !g.is_visible(LIVES_AREA) {
        return;
    }
    let icons = if lives > MOST_LIFE_ICONS { 1 } else { lives as i32 };
    for x in (0..icons).map(|index| MARGIN + index * LIFE_SPACING) {
        let icon = [(3, 1), (6, 10), (3, 8), (0, 10)].map(|(dx, dy)| Point::new(x + dx, LIVES_AREA.y + dy));
        g.draw_polygon(&icon, SHIP_COLOR);
    }
    if lives > MOST_LIFE_ICONS {
        let style = TextStyle::new(SHIP_COLOR);
        g.draw_formatted(format_args!("×{lives}"), MARGIN + LIFE_SPACING, LIVES_AREA.y, &style);
    }
}
