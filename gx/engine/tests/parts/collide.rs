use gx::{Point, Random, Rect};
use gx_engine::Vec2;
use gx_engine::collide::{self, Aabb};

fn points<const N: usize>(pairs: [(i32, i32); N]) -> [Point; N] {
    pairs.map(|(x, y)| Point::new(x, y))
}

fn corners(rect: Rect) -> [Point; 4] {
    points([(rect.x, rect.y), (rect.right(), rect.y), (rect.right(), rect.bottom()), (rect.x, rect.bottom())])
}

fn random_rect(random: &mut Random) -> Rect {
    Rect::new(random.range(-12..12), random.range(-12..12), random.range(1..14), random.range(1..14))
}

#[test]
fn a_sweep_stops_where_small_steps_first_overlap() {
    const STEPS: i32 = 512;
    let mut random = Random::new(1);
    let mut hits = 0;
    for _ in 0..5_000 {
        let (mover, target) = (Aabb::from(random_rect(&mut random)), Aabb::from(random_rect(&mut random)));
        let step = Vec2::new(random.range(-20..21) as f32, random.range(-20..21) as f32);
        let overlaps_at = |count: &i32| {
            let moved = step * (*count as f32 / STEPS as f32);
            Aabb { min: mover.min + moved, max: mover.max + moved }.overlaps(target)
        };
        let first = (0..=STEPS + 1).find(overlaps_at).filter(|&count| count > 0);
        let hit = mover.sweep(step, target);
        assert_eq!(
            hit.map(|hit| (hit.time * STEPS as f32) as i32 + 1),
            first,
            "{mover:?} {step:?} {target:?}"
        );
        assert!(hit.is_none_or(|hit| hit.normal.dot(step) < 0.0 && hit.normal.length() == 1.0));
        hits += u32::from(hit.is_some());
    }
    assert!(hits > 500);
}

#[test]
fn a_sweep_names_the_face_that_it_strikes() {
    let (ball, block) = (Aabb::from(Rect::new(0, 0, 2, 2)), Aabb::from(Rect::new(6, 4, 10, 10)));
    let normal = |x, y| ball.sweep(Vec2::new(x, y), block).map(|hit| hit.normal);
    assert_eq!(normal(8.0, 8.0), Some(Vec2::new(-1.0, 0.0)));
    assert_eq!(normal(12.0, 3.0), Some(Vec2::new(0.0, -1.0)));
    assert_eq!(normal(8.0, 4.0), Some(Vec2::new(0.0, -1.0)));
    assert_eq!(normal(f32::NAN, 8.0), None);
}

#[test]
fn rectangular_outlines_meet_as_their_rectangles_do() {
    let mut random = Random::new(2);
    let with_far_edges = |rect: Rect| Rect::new(rect.x, rect.y, rect.width + 1, rect.height + 1);
    for _ in 0..5_000 {
        let (first, second) = (random_rect(&mut random), random_rect(&mut random));
        let meet = with_far_edges(first).intersects(with_far_edges(second));
        assert_eq!(collide::outlines_meet(&corners(first), &corners(second)), meet, "{first:?} {second:?}");
        let point = Point::new(second.x, second.y);
        assert_eq!(collide::outline_contains(&corners(first), point), with_far_edges(first).contains(point));
        assert_eq!(collide::outline_bounds(&corners(first)), with_far_edges(first));
    }
}

#[test]
fn segments_meet_when_sampling_finds_a_shared_point() {
    // On a 4x4 grid, segments cross at fractions whose denominators are at most 18.
    let samples = |[from, to]: [Point; 2], parts: i32| {
        (0..=parts).map(move |i| (from.x * parts + (to.x - from.x) * i, from.y * parts + (to.y - from.y) * i))
    };
    let mut random = Random::new(3);
    for _ in 0..3_000 {
        let [first, second] =
            [(); 2].map(|()| [(); 2].map(|()| Point::new(random.range(0..4), random.range(0..4))));
        let share = (1..=18)
            .any(|parts| samples(first, parts).any(|at| samples(second, parts).any(|other| at == other)));
        assert_eq!(collide::segments_meet(first, second), share, "{first:?} {second:?}");
    }
}

#[test]
fn the_hollow_of_a_concave_outline_is_outside() {
    let cup = points([(0, 0), (10, 0), (10, 20), (20, 20), (20, 0), (30, 0), (30, 30), (0, 30)]);
    assert!(!collide::outlines_meet(&cup, &corners(Rect::new(12, -5, 6, 20))));
    assert!(!collide::segment_meets_outline(points([(15, -9), (15, 19)]), &cup));
    assert!(collide::segment_meets_outline(points([(15, -9), (15, 99)]), &cup));
    assert!(collide::outline_contains(&cup, Point::new(5, 20)));
}

#[test]
fn empty_and_huge_outlines_are_answered() {
    let huge = points([(-1 << 30, -1 << 30), (1 << 30, -1 << 30), (1 << 30, 1 << 30)]);
    assert!(
        collide::outline_contains(&huge, Point::new(1, 0))
            && !collide::outline_contains(&huge, Point::new(0, 1))
    );
    assert!(!collide::outlines_meet(&[], &huge));
    let beyond = points([(i32::MIN, i32::MIN), (i32::MAX, i32::MAX)]);
    assert!(collide::segments_meet(beyond, beyond));
}
