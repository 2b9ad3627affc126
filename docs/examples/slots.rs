//! A struct in a slot, saved with serde and postcard. The arrows walk, A saves, and B deletes the save.

use gx::{Cartridge, Color, Context, GXGraphics, Game, Key, Rect, TextStyle};
use serde::{Deserialize, Serialize};

static CARTRIDGE: Cartridge = Cartridge::new::<Walk>("slots", "Walk");

gx_desktop::main!(CARTRIDGE);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hero {
    x: i32,
    y: i32,
    steps: u32,
}

/// Every shape that a released version has saved. Postcard writes a variant's place, so a new one goes last.
#[derive(Serialize, Deserialize)]
enum Saved {
    /// The first version did not count steps.
    V1 {
        x: i32,
        y: i32,
    },
    V2(Hero),
}

fn save(hero: Hero, cx: &mut Context) -> bool {
    let mut buffer = [0; 64];
    let bytes = postcard::to_slice(&Saved::V2(hero), &mut buffer);
    bytes.is_ok_and(|bytes| cx.save("slot-1", bytes).is_ok())
}

fn load(cx: &Context) -> Option<Hero> {
    Some(match postcard::from_bytes(cx.load("slot-1")?).ok()? {
        Saved::V1 { x, y } => Hero { x, y, steps: 0 },
        Saved::V2(hero) => hero,
    })
}

struct Walk {
    hero: Hero,
    news: &'static str,
}

impl Game for Walk {
    fn new(cx: &mut Context) -> Self {
        match load(cx) {
            Some(hero) => Self { hero, news: "Welcome back." },
            None => Self { hero: Hero { x: 112, y: 152, steps: 0 }, news: "A new walk." },
        }
    }

    fn update(&mut self, cx: &mut Context) {
        for (key, x, y) in [(Key::Left, -1, 0), (Key::Right, 1, 0), (Key::Up, 0, -1), (Key::Down, 0, 1)] {
            if cx.input().is_down(key) {
                self.hero = Hero { x: self.hero.x + x, y: self.hero.y + y, steps: self.hero.steps + 1 };
            }
        }
        if cx.input().just_pressed(Key::A) {
            self.news = if save(self.hero, cx) { "Saved." } else { "That could not be saved." };
        }
        if cx.input().just_pressed(Key::B) && cx.remove_slot("slot-1") {
            self.news = "The save is deleted.";
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        let (Hero { x, y, steps }, style) = (self.hero, TextStyle::new(Color::WHITE));
        g.clear(Color::rgb(32, 96, 56));
        g.fill_rect(Rect::new(x, y, 16, 16), Color::YELLOW);
        g.draw_formatted(format_args!("{}\n{steps} steps", self.news), 20, 20, &style.scale(2));
        g.draw_text("A saves, and B deletes the save.", 20, 290, &style);
    }
}
