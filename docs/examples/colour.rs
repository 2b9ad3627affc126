//! Colour effects, blends and lights. Press A to go from day to dusk, and on to a night with a lamp.

use gx::{
    Blend, Cartridge, Color, ColorEffect, Context, Direction, GXGraphics, Game, Key, Light, Point, Rect,
    TextStyle,
};

gx::include_assets!();

static CARTRIDGE: Cartridge = Cartridge::new::<Evening>("colour", "Colour").with_assets(assets::ALL);

gx_desktop::main!(CARTRIDGE);

/// What each hour is seen through.
const HOURS: [Color; 3] = [Color::WHITE, Color::rgb(255, 184, 152), Color::rgb(136, 152, 232)];
const COAT: Color = Color::rgb(247, 138, 49);
const GRASS: Color = Color::rgb(72, 160, 64);
const LAMP: Point = Point::new(120, 250);

struct Evening {
    tick: u32,
    hour: usize,
}

impl Game for Evening {
    fn new(_: &mut Context) -> Self {
        Self { tick: 0, hour: 0 }
    }

    fn update(&mut self, cx: &mut Context) {
        self.tick = cx.tick();
        self.hour = (self.hour + usize::from(cx.input().just_pressed(Key::A))) % HOURS.len();
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        self.draw_meadow(&mut *g.recolored(ColorEffect::Tint(HOURS[self.hour])));
        if self.hour == 2 {
            let flicker = (self.tick / 4 % 3) as i32;
            g.draw_light(&Light::lamp(LAMP, 110, Color::BLACK).core(40).opacity(170));
            g.draw_light(&Light::glow(LAMP.translate(30, 0), 24 + flicker, Color::rgb(255, 176, 64)));
        }

        let hero = assets::HERO.frame(0);
        let hero = hero.stretch(2 * hero.size().width, 2 * hero.size().height);
        let effects = [
            ("swap", ColorEffect::Swap(&[(COAT, Color::YELLOW)])),
            ("tint", ColorEffect::Tint(Color::CYAN)),
            ("flash", ColorEffect::Flash(Color::WHITE)),
            ("fade", ColorEffect::Fade(Color::RED, 128)),
        ];
        for ((name, effect), x) in effects.into_iter().zip((14..).step_by(60)) {
            g.recolored(effect).draw_sprite(&hero, x, 8);
            g.draw_text(name, x + 4, 62, &TextStyle::new(Color::WHITE));
        }
        for (color, x, y) in [(Color::RED, 86, 90), (Color::GREEN, 110, 90), (Color::BLUE, 98, 110)] {
            g.blended(Blend::Add).fill_ellipse(Rect::new(x, y, 44, 44), color);
        }
    }
}

impl Evening {
    fn draw_meadow(&self, g: &mut dyn GXGraphics) {
        let (high, low) = (Color::rgb(40, 88, 184), Color::rgb(192, 224, 248));
        g.fill_gradient(Rect::new(0, 0, 240, 230), high, low, Direction::Vertical);
        g.fill_rect(Rect::new(0, 230, 240, 90), GRASS);
        g.blended(Blend::Multiply).fill_ellipse(Rect::new(LAMP.x - 22, LAMP.y + 30, 44, 10), Color::GRAY);
        let running = assets::HERO.animation(assets::HERO::tag::RUN).sprite_at(self.tick);
        g.draw_sprite(&running.stretch(48, 72), LAMP.x - 24, LAMP.y - 36);
    }
}
