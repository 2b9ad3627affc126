//! Only what has changed in a picture is sent, however it was changed and however it is drawn.

use gx::backend::{Call, Gx, Span, View};
use gx::{
    Bitmap, Color, Direction, GXGraphics, PaletteSurface, Point, Random, Rect, Sprite, SpriteSheet, Surface,
    TextStyle, TileLayer,
};
use gx_panel::Tracker;

use crate::{ST7789, shows, start};

static SHEET: SpriteSheet =
    SpriteSheet::new(Bitmap::new(6, 2, &[1, 9, 77, 300, 5000, 60000, 2, 3, 4, 5, 6, 7]), 3, 2);

/// Makes one small call of any kind.
fn scribble(g: &mut dyn GXGraphics, random: &mut Random) {
    let (x, y, color) =
        (random.range(-9..70), random.range(-9..50), Color::from_rgb565(random.next_u32() as u16));
    let (rect, far) =
        (Rect::new(x, y, 19, 7), Point::new(x + random.range(-25..25), y + random.range(-25..25)));
    let soft = SHEET.bitmap().with_alpha(&[200; 12]);
    match random.below(13) {
        0 => g.set_pixel(x, y, color),
        1 => g.blend_rect(rect, color, 100),
        2 => g.fill_gradient(rect, color, Color::RED, Direction::Horizontal),
        3 => g.draw_line(Point::new(x, y), far, color),
        4 => g.draw_smooth_line(Point::new(x, y), far, color),
        5 => g.fill_ellipse(rect, color),
        6 => g.draw_text("Ag", x, y, &TextStyle::new(color)),
        7 => g.draw_bitmap(SHEET.bitmap(), x, y),
        8 => g.draw_sprite(&SHEET.frame(1).mirror_x(true), x, y),
        9 => g.draw_sprite(&Sprite::new(&soft).stretch(20, 9).rotate(x * (y & 1)), x, y),
        10 => g.draw_tiles(&[TileLayer::new(&SHEET, 4, &[1, 2, 2, 1, 0x2001, 2, 1, 1]).at(x, y)]),
        11 => g.offset(x, y).clipped(Rect::new(0, 0, 5, 20)).clear(color),
        _ => g.draw_rect(rect, color),
    }
}

#[test]
fn every_way_to_change_a_surface_shows_however_it_is_drawn() {
    let (mut random, mut buffer) = (Random::new(8), vec![0; 9600]);
    let (mut panel, wires) = start(ST7789, &mut buffer);
    let colors: [Color; 40] = std::array::from_fn(|_| Color::from_rgb565(random.next_u32() as u16));
    let mut surfaces = (Surface::new(70, 50), PaletteSurface::new(70, 50, &colors));
    let mut undo = surfaces.clone();
    for frame in 0..500 {
        let (place, value) = (random.below(70 * 50) as usize, random.next_u32());
        match random.below(16) {
            0 => surfaces.0.pixels_mut()[place] = value as u16,
            1 => surfaces.0.graphics().begin_draw().words()[place] = value as u16,
            2 => surfaces.1.indices_mut()[place] = value as u8,
            3 => surfaces.1.set_index(place as i32 % 70, place as i32 / 70, value as u8),
            4 => surfaces.1.set_color(place as u8 % 40, Color::from_rgb565(value as u16)),
            5 => std::mem::swap(&mut surfaces, &mut undo),
            6 => undo.0.clone_from(&surfaces.0),
            7 => surfaces.1.clone_from(&undo.1),
            _ => {
                scribble(&mut surfaces.0.graphics(), &mut random);
                scribble(&mut surfaces.1.graphics(), &mut random);
            }
        }
        let scene = |g: &mut dyn GXGraphics| {
            g.clear(Color::BLUE);
            let loose = Bitmap::new(70, 50, surfaces.0.pixels());
            for (bitmap, y) in [(surfaces.0.bitmap(), -3), (surfaces.1.bitmap(), 110), (loose, 220)] {
                let sprite = Sprite::new(&bitmap);
                g.draw_bitmap(&bitmap, -5, y);
                g.draw_sprite(
                    &sprite.source(Rect::new(9, -4, 70, 40)).stretch(101, 31).mirror_x(true),
                    72,
                    y,
                );
                g.draw_sprite(&sprite.stretch(3, 60).mirror_y(true), 232, y);
                g.draw_sprite(&sprite.source(Rect::new(20, 20, 30, 20)).rotate(30), 188, y + 16);
                g.draw_tiles(&[
                    TileLayer::new(&SpriteSheet::new(bitmap, 35, 25), 4, &[4, 3, 2, 1]).at(0, y + 67)
                ]);
            }
        };
        panel.show(&mut Gx, &mut { scene }).unwrap();
        assert!(shows(&wires, scene), "frame {frame}");
    }
}

/// How many bytes of pixels a tracker has to read for a scene.
fn bytes_read(scene: impl FnOnce(&mut dyn GXGraphics)) -> u32 {
    struct Counter(View, u32);
    impl GXGraphics for Counter {
        fn view(&self) -> &View {
            &self.0
        }
        fn view_mut(&mut self) -> &mut View {
            &mut self.0
        }
        fn write_span(&mut self, _: &Span<'_>) {}
        fn accept(&mut self, call: &Call<'_>) -> bool {
            self.1 += call.for_each_part(|_, _| {});
            false
        }
    }
    let mut counter = Counter(View::new(gx::SCREEN.size(), gx::SCREEN), 0);
    scene(&mut counter);
    counter.1
}

#[test]
fn a_dab_on_a_whole_screen_costs_one_block() {
    let (mut surface, mut tracker) = (Surface::new(240, 320), Tracker::new());
    tracker.compare(&mut |g| g.draw_bitmap(&surface.bitmap(), 0, 0));
    surface.graphics().fill_rect(Rect::new(100, 100, 3, 2), Color::RED);
    assert_eq!(bytes_read(|g| g.draw_bitmap(&surface.bitmap(), 0, 0)), 2 * 32 * 32);
    let changes = tracker.compare(&mut |g| g.draw_bitmap(&surface.bitmap(), 0, 0));
    assert!(changes.regions().eq([Rect::new(96, 96, 32, 32)]));
}

#[test]
fn a_large_bitmap_is_read_only_as_far_as_that_pays() {
    let pixels = vec![0; 256 * 256];
    let sheet = SpriteSheet::new(Bitmap::new(256, 256, &pixels), 16, 16);
    assert_eq!(bytes_read(|g| g.draw_sprite(&sheet.frame(7), 0, 0)), 2 * 16 * 16);
    assert_eq!(bytes_read(|g| g.draw_bitmap(sheet.bitmap(), 230, 300)), 2 * 10 * 20);
    assert_eq!(bytes_read(|g| g.draw_sprite(&Sprite::new(sheet.bitmap()).stretch(20, 20), 0, 0)), 0);
    assert_eq!(bytes_read(|g| g.draw_tiles(&[TileLayer::new(&sheet, 1, &[1])])), 0);
}
