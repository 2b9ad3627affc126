//! What is shown over the race: the lap, the clock, the place and a little map.

use alloc::vec::Vec;

use gx::{Align, Color, Font, GXGraphics, Point, Rect, Size, Sprite, Surface, TextStyle};
use gx_engine::Vec2;

use crate::race::{KARTS, LAPS, Race};

pub(crate) const INK: Color = Color::rgb(24, 32, 72);
pub(crate) const GOLD: Color = Color::rgb(248, 216, 64);
const KART_COLORS: [Color; KARTS] = [
    Color::rgb(248, 40, 40),
    Color::rgb(32, 72, 200),
    Color::rgb(248, 192, 32),
    Color::rgb(152, 80, 216),
    Color::rgb(24, 176, 160),
    Color::rgb(248, 128, 176),
];
const PLACES: [&str; KARTS] = ["1st", "2nd", "3rd", "4th", "5th", "6th"];
const MARGIN: i32 = 4;

pub(crate) struct Dashboard {
    /// The course, drawn once, and how many of its pixels a pixel of the track takes.
    map: Surface,
    scale: f32,
    dots: [Point; KARTS],
}

impl Dashboard {
    pub(crate) fn new(race: &Race, screen: Rect) -> Self {
        let (side, Size { width, height }) = (screen.height * 3 / 16, race.track.level.map().bounds().size());
        let (mut map, scale) = (Surface::new(side, side), side as f32 / width.max(height) as f32);
        for (dx, dy, color) in [
            (1, 1, INK),
            (2, 1, INK),
            (1, 2, INK),
            (0, 0, Color::WHITE),
            (1, 0, Color::WHITE),
            (0, 1, Color::WHITE),
        ] {
            let corners = race.track.corners().map(|corner| (corner * scale).to_point().translate(dx, dy));
            map.graphics().draw_polygon(&Vec::from_iter(corners), color);
        }
        let mut dashboard = Self { map, scale, dots: Default::default() };
        dashboard.update(race);
        dashboard
    }

    pub(crate) fn update(&mut self, race: &Race) {
        self.dots =
            race.karts.each_ref().map(|kart| (kart.position * self.scale - Vec2::new(1.0, 1.0)).to_point());
    }

    pub(crate) fn draw(&self, race: &Race, g: &mut dyn GXGraphics) {
        let (width, map) = (g.size().width, self.map.bitmap());
        if !g.is_visible(Rect::new(0, 0, width, map.height().max(32))) {
            return;
        }
        let left = width - map.width();
        g.draw_sprite(&Sprite::new(&map).key(Color::BLACK), left, 0);
        for (dot, color) in self.dots.iter().zip(KART_COLORS).rev() {
            g.fill_rect(Rect::new(left + dot.x, dot.y, 4, 4), color);
        }

        let (text, lap) = (TextStyle::new(INK).font(Font::BOLD), race.lap.min(LAPS));
        draw_shadowed(g, place(race), MARGIN, MARGIN - 2, &text.color(GOLD).scale(2));
        g.draw_formatted(format_args!("Lap {lap}/{LAPS}"), width / 2, MARGIN - 2, &text.align(Align::Center));
        g.draw_formatted(
            format_args!("{}", Clock(race.ticks)),
            width / 2,
            MARGIN + 10,
            &text.align(Align::Center),
        );
    }
}

pub(crate) fn place(race: &Race) -> &'static str {
    PLACES[race.place as usize - 1]
}

pub(crate) fn draw_shadowed(g: &mut dyn GXGraphics, text: &str, x: i32, y: i32, style: &TextStyle<'_>) {
    g.draw_text(text, x + 1, y + 2, &style.color(INK));
    g.draw_text(text, x, y, style);
}

/// A number of ticks, as minutes, seconds and tenths.
pub(crate) struct Clock(pub(crate) u32);

impl core::fmt::Display for Clock {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let tenths = self.0 / (gx::TICKS_PER_SECOND / 10);
        write!(f, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}
