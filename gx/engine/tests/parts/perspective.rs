//! The ground camera agrees with the plane that it draws, and the raycaster with geometry.

use gx::{Bitmap, Color, GXGraphics, Plane, Point, Random, Rect, Sprite, SpriteSheet, Surface};
use gx_engine::{GroundCamera, Raycaster, Vec2};

const VIEW: Rect = Rect::new(8, 4, 96, 80);

fn camera(position: Vec2, height: f32, heading: f32) -> GroundCamera {
    let mut camera = GroundCamera::new(VIEW).horizon(30);
    camera.look(position, height, heading);
    camera
}

#[test]
fn a_billboard_stands_on_the_texel_that_the_plane_shows_there() {
    // Each texel's colour is its place.
    let texels = Vec::from_iter(0..=u16::MAX);
    let (ground, mut random) = (Bitmap::new(256, 256, &texels), Random::new(1));
    for _ in 0..40 {
        let camera = camera(Vec2::new(128.0, 128.0), 20.0, random.range(-360..720) as f32);
        let mut screen = Surface::new(110, 90);
        screen.graphics().draw_plane(VIEW, &Plane::new(&ground, camera.eye()));
        let pixel = Point::new(random.range(12..100), random.range(55..84));
        let [row, column] = screen.pixel(pixel.x, pixel.y).unwrap().to_rgb565().to_be_bytes();
        let at = camera.to_ground(pixel).unwrap();
        let error = at - Vec2::new(f32::from(column) + 0.5, f32::from(row) + 0.5);
        assert!(error.x.abs().max(error.y.abs()) < 0.52, "{error:?}");
        let rect = camera.place(at, Vec2::new(4.0, 4.0), 0.0).unwrap().rect;
        assert!(
            rect.center().x == pixel.x && (pixel.y..=pixel.y + 1).contains(&rect.bottom()),
            "{rect:?} at {pixel:?}"
        );
    }
}

#[test]
fn what_is_behind_beside_or_above_the_view_has_no_place() {
    let (camera, size) = (camera(Vec2::ZERO, 20.0, 0.0), Vec2::new(4.0, 4.0));
    let is_seen = |(x, y, lift)| camera.place(Vec2::new(x, y), size, lift).is_some();
    let places =
        [(0.0, -80.0, 0.0), (0.0, 80.0, 0.0), (51.0, -80.0, 0.0), (-51.0, -80.0, 0.0), (0.0, -80.0, 47.0)];
    assert_eq!(places.map(is_seen), [true, false, false, false, false]);
    assert_eq!(camera.to_ground(Point::new(50, 29)), None);
}

/// Cells of 64 texels, with a room from 1 to 6 on both axes.
fn room(camera: &GroundCamera) -> Raycaster {
    let mut raycaster = Raycaster::new(camera, 64, 255);
    raycaster.cast(camera, |cell| (!Rect::new(1, 1, 6, 6).contains(cell)).then_some(0));
    raycaster
}

#[test]
fn each_wall_meets_the_floor_where_the_room_ends() {
    let (sheet, mut random) = (SpriteSheet::new(Bitmap::new(1, 1, &[0xFFFF]), 1, 1), Random::new(2));
    for heading in (0..360).step_by(15) {
        let position = Vec2::new(random.range(130..380) as f32, random.range(130..380) as f32);
        let (camera, mut screen) = (camera(position, 24.0, heading as f32), Surface::new(110, 90));
        room(&camera).draw(&mut screen.graphics(), &sheet);
        let is_in_room = |x, y| {
            let at = camera.to_ground(Point::new(x, y)).unwrap();
            (64.0..448.0).contains(&at.x) && (64.0..448.0).contains(&at.y)
        };
        for x in VIEW.x..VIEW.right() {
            let floor = (30..90).find(|&y| screen.pixel(x, y) == Some(Color::BLACK)).unwrap();
            assert!(!is_in_room(x, floor - 1) && is_in_room(x, floor + 2), "column {x}, heading {heading}");
        }
    }
}

#[test]
fn no_face_is_seen_mirrored() {
    let sheet = SpriteSheet::new(Bitmap::new(2, 1, &[0xF800, 0x001F]), 2, 1);
    for heading in [0.0, 90.0, 180.0, 270.0] {
        let (camera, mut screen) = (camera(Vec2::new(224.0, 224.0), 32.0, heading), Surface::new(110, 90));
        room(&camera).draw(&mut screen.graphics(), &sheet);
        assert_eq!(
            [52, 60].map(|x| screen.pixel(x, 30).unwrap().to_rgb888()[0] > 0),
            [true, false],
            "{heading}"
        );
    }
}

#[test]
fn a_wall_hides_the_part_of_a_sprite_that_is_behind_it() {
    let (camera, dot) = (camera(Vec2::new(0.0, 0.0), 32.0, 90.0), Bitmap::new(1, 1, &[0xFFFF]));
    let mut raycaster = Raycaster::new(&camera, 64, 20);
    raycaster.cast(&camera, |cell| (cell == Point::new(2, -1)).then_some(0));
    let columns = |distance: f32| {
        let billboard = camera.place(Vec2::new(distance, 0.0), Vec2::new(distance / 8.0, 64.0), 0.0).unwrap();
        let mut screen = Surface::new(110, 90);
        raycaster.draw_billboard(&mut screen.graphics(), &billboard, Sprite::new(&dot));
        Vec::from_iter((0..110).filter(|&x| screen.pixel(x, 30) == Some(Color::WHITE)))
    };
    assert_eq!([columns(100.0), columns(300.0)], [Vec::from_iter(51..61), Vec::from_iter(56..61)]);
}

#[test]
fn no_number_makes_either_panic() {
    let sheet = SpriteSheet::new(Bitmap::new(1, 1, &[1]), 1, 1);
    let numbers = [0.0, -3.0, 1e-30, 1e9, f32::MIN, f32::INFINITY, f32::NAN];
    for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
        for (focus, horizon, side) in [(0, i32::MIN, 0), (90, 30, 1), (u16::MAX, i32::MAX, u16::MAX)] {
            let (mut camera, mut screen) =
                (GroundCamera::new(VIEW).focus(focus).horizon(horizon), Surface::new(12, 8));
            camera.follow(Vec2::new(a, b), b, a, b);
            let mut raycaster = Raycaster::new(&camera, side, 3);
            raycaster.cast(&camera, |cell| (cell.x % 3 == 0).then_some(7));
            raycaster.draw(&mut screen.graphics(), &sheet);
            if let Some(billboard) = camera.place(Vec2::new(b, -50.0), Vec2::new(a, a), b) {
                assert!(billboard.rect.intersects(VIEW));
                raycaster.draw_billboard(&mut screen.graphics(), &billboard, sheet.frame(0));
            }
        }
    }
}
