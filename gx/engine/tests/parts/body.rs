use gx::{Point, Random, Rect};
use gx_engine::{Block, Body, Platform, TileMap, Vec2};

const GRAVITY: f32 = 0.3;

fn map(text: &str) -> TileMap<Option<Block>> {
    TileMap::from_text(text, 8, |letter| match letter {
        '#' => Some(Block::Solid),
        '-' => Some(Block::OneWay),
        '/' => Some(Block::Slope { left: 0, right: 8 }),
        '\\' => Some(Block::Slope { left: 8, right: 0 }),
        'a' => Some(Block::Slope { left: 0, right: 4 }),
        'b' => Some(Block::Slope { left: 4, right: 8 }),
        _ => None,
    })
}

fn step(body: &mut Body, map: &TileMap<Option<Block>>, platforms: &[Platform]) {
    body.velocity.y += GRAVITY;
    body.step(|area| map.tiles_in(area).filter_map(|(cell, block)| Some((cell, block?))), platforms);
}

#[test]
fn parts_of_a_pixel_add_up_alike_in_both_directions() {
    for (speed, distance) in [(0.125, 10), (-0.125, -10), (1.5, 120), (-1.5, -120), (f32::NAN, 0)] {
        let mut body = Body::new(Rect::new(0, 0, 4, 4));
        body.velocity = Vec2::new(speed, speed);
        (0..80).for_each(|_| body.step(|_| None, &[]));
        assert_eq!(body.rect(), Rect::new(distance, distance, 4, 4));
    }
}

#[test]
fn contacts_are_reported_on_every_tick_that_they_hold() {
    let (room, mut body) = (map("###\n# #\n###"), Body::new(Rect::new(8, 12, 4, 4)));
    for _ in 0..5 {
        body.velocity.x = -0.1;
        step(&mut body, &room, &[]);
        assert_eq!((body.is_on_ground(), body.wall(), body.velocity), (true, -1, Vec2::ZERO));
    }
    body.velocity = Vec2::new(f32::INFINITY, -500.0);
    step(&mut body, &room, &[]);
    assert_eq!((body.rect(), body.wall()), (Rect::new(12, 8, 4, 4), 1));
    assert!(body.hit_ceiling() && !body.is_on_ground());
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_from() {
    let (ledge, mut body) = (map(" \n-\n \n#"), Body::new(Rect::new(2, 20, 4, 4)));
    let settle = |body: &mut Body| {
        (0..60).for_each(|_| step(body, &ledge, &[]));
        body.rect().bottom()
    };
    body.velocity.y = -4.0;
    assert_eq!(settle(&mut body), 8);
    for _ in 0..2 {
        body.drop_through();
        assert_eq!(settle(&mut body), 24);
    }
}

#[test]
fn a_hill_is_crossed_without_leaving_the_ground_or_slowing() {
    let hill = map("     /#\\\n  ab####\\\n############");
    for (start, speed) in [(0, 0.5), (0, 4.0), (80, -0.5), (80, -4.0_f32)] {
        let (mut body, mut highest) = (Body::new(Rect::new(start, 10, 4, 6)), 16);
        for _ in 0..(80.0 / speed.abs()) as i32 {
            body.velocity.x = speed;
            step(&mut body, &hill, &[]);
            assert!(body.is_on_ground(), "{body:?}");
            highest = highest.min(body.rect().bottom());
        }
        assert_eq!((body.rect(), highest), (Rect::new(80 - start, 10, 4, 6), 0));
    }
}

#[test]
fn a_platform_carries_a_body_every_way() {
    for mut lift in [Platform::solid, Platform::one_way].map(|new| new(Rect::new(0, 50, 16, 4))) {
        let mut body = Body::new(Rect::new(5, 46, 4, 4));
        for (dx, dy) in [(1, 0), (0, 7), (-30, -9), (0, 0), (3, 3)] {
            let corner = Point::new(lift.rect().x + dx, lift.rect().y + dy);
            lift.move_to(corner);
            step(&mut body, &map(""), &[lift]);
            assert_eq!(
                (body.rect(), body.is_on_ground()),
                (Rect::new(corner.x + 5, corner.y - 4, 4, 4), true)
            );
        }
    }
}

#[test]
fn a_solid_platform_pushes_and_then_crushes_against_a_wall() {
    let (room, mut body) = (map("   #\n####"), Body::new(Rect::new(10, 4, 4, 4)));
    let mut ram = Platform::solid(Rect::new(0, 0, 2, 8));
    let seen = [6, 15, 18, 19].map(|x| {
        ram.move_to(Point::new(x, 0));
        step(&mut body, &room, &[ram]);
        (body.rect().x, body.is_crushed())
    });
    assert_eq!(seen, [(10, false), (17, false), (20, false), (20, true)]);
}

/// Whether a pixel is solid, worked out apart from the engine.
fn is_solid(map: &TileMap<Option<Block>>, at: Point) -> bool {
    match map.get(at).flatten() {
        Some(Block::Solid) => true,
        Some(Block::Slope { left, right }) => {
            let height = |x: i32| f64::from(left) + f64::from((right - left) * x) / 8.0;
            f64::from(7 - at.y % 8) < height(at.x % 8).max(height(at.x % 8 + 1))
        }
        _ => false,
    }
}

#[test]
fn nothing_takes_a_body_into_a_wall_or_out_of_a_closed_room() {
    let room = Rect::new(8, 8, 80, 64);
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let mut letter = |x, y| match (x, y) {
            (0 | 11, _) | (_, 0 | 9) => '#',
            (1..=2, 1..=2) => ' ',
            _ => "#-/\\ab".chars().nth(random.range(0..20) as usize).unwrap_or(' '),
        };
        let map =
            map(&String::from_iter((0..10).map(|y| String::from_iter((0..12).map(|x| letter(x, y))) + "\n")));
        let mut body = Body::new(Rect::new(8, 8, random.range(1..13), random.range(1..15)));
        let mut platforms =
            [Platform::solid(Rect::new(40, 40, 20, 9)), Platform::one_way(Rect::new(9, 40, 30, 2))];
        for tick in 0..250 {
            let top = [0.4, 3.0, 3000.0][random.range(0..3) as usize];
            body.velocity = Vec2::new(random.between(-top, top), random.between(-top, top));
            if random.range(0..8) == 0 {
                body.drop_through();
            }
            for platform in &mut platforms {
                let Rect { x, y, .. } =
                    platform.rect().translate(random.range(-12..13), random.range(-12..13));
                platform.move_to(Point::new(x.clamp(-20, 100), y.clamp(-20, 90)));
            }
            step(&mut body, &map, &platforms);
            let rect = body.rect();
            let mut pixels =
                (rect.y..rect.bottom()).flat_map(|y| (rect.x..rect.right()).map(move |x| Point::new(x, y)));
            assert!(
                pixels.all(|at| room.contains(at) && !is_solid(&map, at)),
                "seed {seed}, tick {tick}: {body:?}"
            );
        }
    }
}
