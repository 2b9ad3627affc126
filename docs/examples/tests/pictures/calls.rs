//! The code that the API reference shows for each drawing call.

use gx::{
    Align, Bitmap, Color, Column, Columns, Direction, Eye, Font, GXGraphics, Light, Plane, Point, Rect, Size,
    Sprite, SpriteSheet, TextStyle, TileLayer, Triangle,
};

pub(crate) const SIZE: Size = Size::new(80, 48);

pub(crate) type Call = fn(&mut dyn GXGraphics);

macro_rules! named {
    ($($call:ident)+) => { &[$((stringify!($call), $call)),+] };
}

pub(crate) const CALLS: &[(&str, Call)] = named! {
    set_clip clear set_pixel fill_rect blend_rect draw_rect fill_gradient draw_line draw_smooth_line draw_polyline
    draw_polygon fill_polygon fill_ellipse draw_ellipse draw_bitmap draw_sprite draw_tiles draw_text draw_formatted
    draw_rows draw_plane draw_columns draw_triangle draw_light
};

fn set_clip(g: &mut dyn GXGraphics) {
    g.set_clip(Rect::new(0, 0, 40, 24));
    g.fill_ellipse(Rect::new(20, 4, 40, 40), Color::YELLOW);
    g.reset_clip();
    g.draw_ellipse(Rect::new(20, 4, 40, 40), Color::WHITE);
}

fn clear(g: &mut dyn GXGraphics) {
    g.clear(Color::BLUE);
}

fn set_pixel(g: &mut dyn GXGraphics) {
    for x in (4..80).step_by(4) {
        g.set_pixel(x, 44 - x * x / 144, Color::WHITE);
    }
}

fn fill_rect(g: &mut dyn GXGraphics) {
    g.fill_rect(Rect::new(8, 8, 40, 24), Color::RED);
    g.fill_rect(Rect::new(32, 20, 40, 20), Color::YELLOW);
}

fn blend_rect(g: &mut dyn GXGraphics) {
    g.fill_rect(Rect::new(8, 8, 40, 24), Color::RED);
    g.blend_rect(Rect::new(32, 20, 40, 20), Color::YELLOW, 128);
}

fn draw_rect(g: &mut dyn GXGraphics) {
    g.draw_rect(Rect::new(8, 8, 64, 32), Color::GREEN);
}

fn fill_gradient(g: &mut dyn GXGraphics) {
    g.fill_gradient(Rect::new(4, 4, 34, 40), Color::BLUE, Color::YELLOW, Direction::Horizontal);
    g.fill_gradient(Rect::new(42, 4, 34, 40), Color::RED, Color::WHITE, Direction::Vertical);
}

fn draw_line(g: &mut dyn GXGraphics) {
    g.set_pixel(72, 8, Color::RED); // the end, which is left out
    g.draw_line(Point::new(8, 40), Point::new(72, 8), Color::WHITE);
}

fn draw_smooth_line(g: &mut dyn GXGraphics) {
    g.draw_line(Point::new(8, 24), Point::new(72, 8), Color::WHITE);
    g.draw_smooth_line(Point::new(8, 40), Point::new(72, 24), Color::WHITE);
}

fn draw_polyline(g: &mut dyn GXGraphics) {
    let points = [(8, 40), (24, 8), (40, 30), (56, 8), (72, 40)].map(|(x, y)| Point::new(x, y));
    g.draw_polyline(&points, Color::CYAN);
}

fn draw_polygon(g: &mut dyn GXGraphics) {
    let points = [(8, 40), (24, 8), (40, 30), (56, 8), (72, 40)].map(|(x, y)| Point::new(x, y));
    g.draw_polygon(&points, Color::CYAN);
}

fn fill_polygon(g: &mut dyn GXGraphics) {
    let star = [(40, 3), (53, 44), (18, 18), (62, 18), (27, 44)].map(|(x, y)| Point::new(x, y));
    g.fill_polygon(&star, Color::YELLOW);
}

fn fill_ellipse(g: &mut dyn GXGraphics) {
    g.fill_ellipse(Rect::new(8, 8, 64, 32), Color::MAGENTA);
}

fn draw_ellipse(g: &mut dyn GXGraphics) {
    g.draw_rect(Rect::new(8, 8, 64, 32), Color::BLUE);
    g.draw_ellipse(Rect::new(8, 8, 64, 32), Color::WHITE);
}

fn draw_bitmap(g: &mut dyn GXGraphics) {
    let pixels: [u16; 32 * 32] = core::array::from_fn(|index| (index / 32 * 2048 + index % 32) as u16);
    g.draw_bitmap(&Bitmap::new(32, 32, &pixels), 24, 8);
}

fn draw_sprite(g: &mut dyn GXGraphics) {
    let flag = Bitmap::new(2, 2, &[0xF800, 0xFFFF, 0xFFE0, 0x001F]);
    let sprite = Sprite::new(&flag).stretch(16, 16);
    g.draw_sprite(&sprite, 6, 4);
    g.draw_sprite(&sprite.mirror_x(true), 32, 4);
    g.draw_sprite(&sprite.rotate(30), 58, 4);
    g.draw_sprite(&sprite.key(Color::WHITE), 6, 28);
    g.draw_sprite(&sprite.opacity(96), 32, 28);
    g.draw_sprite(&sprite.tint(Color::GREEN), 58, 28);
}

fn draw_tiles(g: &mut dyn GXGraphics) {
    // Two tiles of 16x16, one above the other in their sheet: grass, and earth.
    let pixels: [u16; 16 * 32] = core::array::from_fn(|index| if index < 80 { 0x2E45 } else { 0x9A85 });
    let sheet = SpriteSheet::new(Bitmap::new(16, 32, &pixels), 16, 16);
    let cells = [[0, 0, 0, 1, 0], [1, 0, 1, 2, 1], [2, 1, 2, 2, 2]];
    g.draw_tiles(&[TileLayer::new(&sheet, 5, cells.as_flattened())]);
}

fn draw_light(g: &mut dyn GXGraphics) {
    g.clear(Color::rgb(72, 160, 64));
    g.draw_light(&Light::lamp(Point::new(28, 24), 26, Color::BLACK).core(10).opacity(220));
    g.draw_light(&Light::glow(Point::new(62, 16), 14, Color::rgb(255, 176, 64)));
}

fn draw_text(g: &mut dyn GXGraphics) {
    let style = TextStyle::new(Color::WHITE).align(Align::Center);
    g.draw_text("Pocket", 40, 2, &style);
    g.draw_text("GX", 40, 16, &style.font(Font::BOLD).scale(2).color(Color::YELLOW));
}

fn draw_formatted(g: &mut dyn GXGraphics) {
    g.draw_formatted(format_args!("Score {:04}", 120), 8, 17, &TextStyle::new(Color::GREEN));
}

fn draw_rows(g: &mut dyn GXGraphics) {
    g.draw_rows(Rect::new(8, 8, 64, 32), &|start, row| {
        for (pixel, x) in row.iter_mut().zip(start.x..) {
            *pixel = Color::rgb((x ^ start.y) as u8 * 2, 0, start.y as u8 * 6).to_rgb565();
        }
    });
}

fn draw_plane(g: &mut dyn GXGraphics) {
    let checks = Bitmap::new(2, 2, &[0xFFFF, 0xF800, 0xF800, 0xFFFF]);
    let (over, center) = (Point::new(0, 0), Point::new(40, 12));
    let eye = Eye { over, height: 2 * 256, forward: (5604, -15396), focus: 40, center };
    g.draw_plane(Rect::new(0, 0, 80, 48), &Plane::new(&checks, eye).wrap().fog(Color::BLUE, 3, 16));
}

fn draw_columns(g: &mut dyn GXGraphics) {
    let walls = SpriteSheet::new(Bitmap::new(2, 2, &[0xFFFF, 0xF800, 0xF800, 0xFFFF]), 2, 2);
    let columns: [Column; 64] = core::array::from_fn(|x| {
        let half = 22 - x as i32 / 4;
        Column::new(-half, 2 * half).texture(0, x as u16 % 32 * 2048).shade(3 * x as u8)
    });
    g.draw_columns(&Columns::new(&walls, &columns), 8, 24);
}

fn draw_triangle(g: &mut dyn GXGraphics) {
    let checks = Bitmap::new(2, 2, &[0xFFFF, 0xF800, 0xF800, 0xFFFF]);
    let [a, b, c, d] = [(6, 40), (30, 4), (48, 44), (74, 12)].map(|(x, y)| Point::new(x, y));
    let texels = [(0, 0), (5, 0), (0, 5)].map(|(x, y)| Point::new(x, y));
    g.draw_triangle(&Triangle::textured([a, b, c], &checks, texels));
    g.draw_triangle(&Triangle::flat([b, c, d], Color::CYAN).shade(Color::BLACK, 96));
}
