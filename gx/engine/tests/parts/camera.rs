use gx::{Point, Size};
use gx_engine::{Camera, Vec2};

#[test]
fn a_steady_target_keeps_one_place_and_the_world_never_steps_back() {
    for (speed, share, zone) in (3..60).flat_map(|tenths| {
        [(0.1, 0), (0.37, 0), (1.0, 0), (0.2, 41)].map(|(share, zone)| (tenths as f32 / 10.0, share, zone))
    }) {
        for (speed, is_whole) in [(speed, false), (speed, true), (-speed, false), (-speed, true)] {
            let mut camera = Camera::for_screen(gx::SCREEN.size());
            camera.set_dead_zone(Size::new(zone, zone));
            let (mut places, mut offset) = (Vec::new(), 0);
            for tick in 0..250 {
                let exact = Vec2::new(120.013 + speed * tick as f32, 160.0);
                camera.follow(if is_whole { exact.to_point().into() } else { exact }, share);
                assert!((camera.offset().x - offset) as f32 * speed <= 0.0);
                offset = camera.offset().x;
                assert!((offset as f32 - camera.to_screen(Vec2::ZERO).x).abs() <= 1.0);
                places.push(exact.to_point().x + offset);
            }
            assert!(
                places[100..].iter().all(|&place| place == places[100]),
                "{speed} {share} {zone} {is_whole}"
            );
        }
    }
}

#[test]
fn it_comes_to_rest_with_its_target_in_the_middle() {
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    for target in [Point::new(500, -30), Point::new(-77, 400)] {
        (0..200).for_each(|_| camera.follow(target.into(), 0.1));
        assert_eq!(camera.offset().translate(target.x, target.y), Point::new(120, 160));
    }
}

#[test]
fn steps_of_one_pixel_stay_so_through_zero() {
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    let offsets = [117.5, 118.5, 119.5, 120.5, 121.5].map(|x| {
        camera.set_position(Vec2::new(x, 160.0));
        camera.offset().x
    });
    assert_eq!(offsets, [3, 2, 1, 0, -1]);
}

#[test]
fn only_what_leaves_the_dead_zone_moves_it_and_a_backdrop_moves_less() {
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    camera.set_dead_zone(Size::new(40, 100));
    camera.follow(Vec2::new(140.0, 110.0), 1.0);
    assert_eq!(camera.offset(), Point::new(0, 0));
    camera.follow(Vec2::new(180.0, 100.0), 1.0);
    assert_eq!(camera.offset(), Point::new(-40, 10));
    assert_eq!(camera.parallax_offset(Vec2::new(0.25, 0.0)), Point::new(-10, 0));
    camera.keep_within(gx::Rect::new(0, 0, 250, 400));
    assert_eq!(camera.offset(), Point::new(-10, 0));
}
