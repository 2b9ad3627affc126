use gx::{Point, Random, Rect};
use gx_engine::{Camera, TileMap, Vec2};

const TILE: i32 = 8;

fn letters(text: &str) -> Vec<(Rect, char)> {
    let map = TileMap::from_text(text, TILE as u8, |letter| letter);
    map.tiles_in(map.bounds()).collect()
}

fn random_walls(random: &mut Random) -> TileMap<bool> {
    let mut map = TileMap::new(9, 7, TILE as u8, false);
    for _ in 0..12 {
        map.set(Point::new(random.range(-9..80), random.range(-9..65)), true);
    }
    map
}

fn random_rect(random: &mut Random, least_side: i32) -> Rect {
    let (x, y) = (random.range(-20..90), random.range(-20..70));
    Rect::new(x, y, random.range(least_side..20), random.range(least_side..20))
}

#[test]
fn a_map_is_the_same_however_its_text_was_saved() {
    let clean = letters("#é \n   \n# #");
    assert_eq!(clean.len(), 9);
    assert_eq!(clean[1], (Rect::new(TILE, 0, TILE, TILE), 'é'));
    assert_eq!(letters("\u{FEFF}#é\r\n\r\n# #\r\n"), clean);
    assert_eq!(letters(""), []);
}

#[test]
fn an_area_has_just_the_tiles_that_it_touches() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let (map, area) = (random_walls(&mut random), random_rect(&mut random, -2));
        let squares = (0..63).map(|index| Rect::new(index % 9 * TILE, index / 9 * TILE, TILE, TILE));
        let touched = squares.filter(|square| square.intersects(area));
        let expected = touched.map(|square| (square, map.get(square.center()).unwrap()));
        assert!(map.tiles_in(area).eq(expected), "{area:?}");
        assert_eq!(map.get(Point::new(-1, 0)), None);
    }
}

#[test]
fn a_slide_ends_where_steps_of_one_pixel_do() {
    let mut random = Random::new(2);
    for _ in 0..5000 {
        let (map, start) = (random_walls(&mut random), random_rect(&mut random, 1));
        let (dx, dy) = (random.range(-40..41), random.range(-40..41));
        let mut body = start;
        for (step_x, step_y, steps) in [(dx.signum(), 0, dx.abs()), (0, dy.signum(), dy.abs())] {
            for _ in 0..steps {
                let next = body.translate(step_x, step_y);
                if !map.tiles_in(next).any(|(square, is_wall)| is_wall && !square.intersects(body)) {
                    body = next;
                }
            }
        }
        assert_eq!(map.slide(start, dx, dy, |is_wall| is_wall), body, "{start:?} by {dx}, {dy}");
    }
}

#[test]
fn a_camera_stops_at_the_edges_and_centres_a_small_world() {
    let world = Rect::new(0, 0, 1000, 200);
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    for (x, expected) in [(-50.0, 0), (500.0, -380), (5000.0, -760)] {
        camera.set_position(Vec2::new(x, 999.0));
        camera.keep_within(world);
        assert_eq!(camera.offset(), Point::new(expected, 60));
    }
    camera.set_zoom(2.0);
    camera.set_position(Vec2::ZERO);
    camera.keep_within(world);
    assert_eq!(camera.offset(), Point::new(0, 0));
}
