//! Catch the falling stars.

#![no_std]

use gx::{Align, Cartridge, Color, Context, Direction, GXGraphics, Game, Key, Keys, Rect, TextStyle};

gx::include_assets!();

const ID: &str = "my-game";
const TITLE: &str = "My Game";

/// The game, as the window and the firmware find it.
pub static CARTRIDGE: Cartridge = Cartridge::new::<Catch>(ID, TITLE).with_assets(assets::ALL);

const GROUND_Y: i32 = 300;
const BASKET_START: Rect = Rect::new(100, GROUND_Y - 16, 40, 16);
const BASKET_PIXELS_PER_TICK: i32 = 4;
const STAR_SIZE: i32 = 16;
const CATCHES_PER_SPEED_UP: u32 = 5;
const LIVES: u32 = 3;

const NIGHT: Color = Color::rgb(8, 12, 48);
const DUSK: Color = Color::rgb(96, 56, 128);
const GRASS: Color = Color::rgb(24, 72, 48);

struct Catch {
    basket: Rect,
    star: Rect,
    score: u32,
    best: u32,
    lives: u32,
}

fn new_star(cx: &mut Context) -> Rect {
    let x = cx.random().range(0..gx::WIDTH - STAR_SIZE);
    Rect::new(x, -STAR_SIZE, STAR_SIZE, STAR_SIZE)
}

impl Game for Catch {
    fn new(cx: &mut Context) -> Self {
        Self { basket: BASKET_START, star: new_star(cx), score: 0, best: cx.record(), lives: LIVES }
    }

    fn update(&mut self, cx: &mut Context) {
        let input = cx.input();
        if self.lives == 0 {
            if input.just_pressed(Key::A) {
                *self = Self::new(cx);
            }
            return;
        }

        let direction = input.axis(Key::Left, Key::Right);
        let x = self.basket.x + direction * BASKET_PIXELS_PER_TICK;
        self.basket.x = x.clamp(0, gx::WIDTH - self.basket.width);
        self.star.y += 3 + (self.score / CATCHES_PER_SPEED_UP) as i32;

        if self.star.intersects(self.basket) {
            self.score += 1;
            self.star = new_star(cx);
            cx.audio().play(&assets::CATCH);
        } else if self.star.y > GROUND_Y {
            self.lives -= 1;
            self.star = new_star(cx);
            cx.audio().play(&assets::MISS);
        }
        self.best = self.best.max(self.score);
        if self.lives == 0 || cx.input().just_pressed(Key::Home) {
            cx.submit_record(self.score);
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.fill_gradient(gx::SCREEN, NIGHT, DUSK, Direction::Vertical);
        g.draw_bitmap(&assets::STAR, self.star.x, self.star.y);
        g.draw_bitmap(&assets::BASKET, self.basket.x, self.basket.y);
        g.fill_rect(Rect::new(0, GROUND_Y, gx::WIDTH, gx::HEIGHT - GROUND_Y), GRASS);

        let text = TextStyle::new(Color::WHITE).align(Align::Center);
        let Self { score, best, lives, .. } = self;
        let middle = gx::WIDTH / 2;
        g.draw_formatted(format_args!("Score {score}    Best {best}    ♥ {lives}"), middle, 303, &text);
        if self.lives == 0 {
            g.draw_text("Game over", middle, 120, &text.scale(2));
            g.draw_text("Press A (Z or Space) to play again", middle, 160, &text);
        }
    }

    /// What `--trace` records.
    fn state(&self) -> gx::Value {
        gx::state! { score: self.score, lives: self.lives }
    }

    /// How `--demo` plays.
    fn demo(&self, _tick: u32) -> Keys {
        let gap = self.star.center().x - self.basket.center().x;
        Keys::NONE
            .with_if(Key::Left, gap < -BASKET_PIXELS_PER_TICK)
            .with_if(Key::Right, gap > BASKET_PIXELS_PER_TICK)
            .with_if(Key::A, self.lives == 0)
    }
}
