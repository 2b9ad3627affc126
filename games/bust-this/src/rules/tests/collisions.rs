//! Worked cases of the ball against walls and blocks.

use super::*;

const BLOCK: Rect = Rect::new(100, 100, 40, 10);

#[test]
fn the_top_and_side_walls_reflect() {
    let mut rules = Plan::with(&[(BLOCK, 1)]).start();
    rules.throw((21.0, 150.0), (-120.0, 160.0)).tick(IDLE);
    rules.assert_ball((21.4, 153.2), (120.0, 160.0));
    assert_eq!(rules.throw((211.0, 21.0), (120.0, -160.0)).tick(IDLE), [Event::WallBounce; 2]);
    rules.assert_ball((210.6, 22.2), (-120.0, 160.0));
}

#[test]
fn each_face_of_a_block_reflects_and_takes_one_hit_and_only_the_last_scores() {
    let mut rules = Plan::with(&[(BLOCK, 4), CORNER]).start();
    let throws = [
        ((110.0, 111.0), (120.0, -160.0), (112.4, 112.2), (120.0, 160.0)),
        ((110.0, 91.0), (120.0, 160.0), (112.4, 89.8), (120.0, -160.0)),
        ((91.0, 100.0), (120.0, 160.0), (90.6, 103.2), (-120.0, 160.0)),
        ((141.0, 100.0), (-120.0, 160.0), (141.4, 103.2), (120.0, 160.0)),
    ];
    for ((from, velocity, to, reflected), (hits, score)) in
        throws.into_iter().zip([(3, 0), (2, 0), (1, 0), (0, 10)])
    {
        rules.throw(from, velocity).tick(IDLE);
        rules.assert_ball(to, reflected);
        assert_eq!((rules.hits_left[0], rules.score), (hits, score));
    }
    assert_eq!(rules.throw((110.0, 111.0), (120.0, -160.0)).tick(IDLE), []);
}

#[test]
fn hits_to_destroy_below_1_act_as_1() {
    assert_eq!(Plan::with(&[(BLOCK, 0), (BLOCK, -3)]).start().hits_left, [1, 1]);
}

#[test]
fn of_two_blocks_met_at_once_the_first_in_the_file_takes_the_hit() {
    let beside = BLOCK.translate(40, 0);
    for blocks in [[(BLOCK, 2), (beside, 2)], [(beside, 2), (BLOCK, 2)]] {
        let mut rules = Plan::with(&blocks).start();
        assert_eq!(rules.throw((136.0, 111.0), (0.0, -200.0)).tick(IDLE), [Event::BlockDented(0)]);
        rules.assert_ball((136.0, 113.0), (0.0, 200.0));
    }
}

#[test]
fn an_inner_corner_turns_the_ball_back_for_one_hit() {
    let mut rules = Plan::with(&[(Rect::new(140, 100, 10, 40), 2), (BLOCK, 2)]).start();
    assert_eq!(rules.throw((131.0, 111.0), (100.0, -100.0)).tick(IDLE), [Event::BlockDented(0)]);
    rules.assert_ball((131.0, 111.0), (-100.0, 100.0));
}

#[test]
fn the_fastest_ball_meets_the_nearer_of_two_thin_blocks() {
    let blocks = [(Rect::new(100, 100, 40, 1), 1), (Rect::new(100, 110, 40, 1), 1)];
    let mut rules = Plan { velocity: 5000.0, ..Plan::with(&blocks) }.start();
    assert_eq!(rules.throw((110.0, 150.0), (0.0, -5000.0)).tick(IDLE), [Event::BlockBroken(1)]);
    rules.assert_ball((110.0, 172.0), (0.0, 5000.0));
}

#[test]
fn a_ball_that_slides_past_a_side_does_not_hit_it() {
    let mut rules = Plan::with(&[(BLOCK, 1)]).start();
    assert_eq!(rules.throw((140.0, 111.0), (0.0, -200.0)).tick(IDLE), []);
}

#[test]
fn a_block_under_the_start_is_ignored_until_the_ball_has_left_it() {
    let mut rules = Plan::with(&[(Rect::new(100, 195, 40, 30), 2)]).start();
    rules.throw((116.0, 200.0), (0.0, 200.0));
    let events: Vec<_> = (0..32).flat_map(|_| rules.tick(IDLE)).collect();
    assert_eq!(events, [Event::PaddleBounce, Event::BlockDented(0)]);
}

#[test]
fn blocks_that_only_touch_the_field_from_outside_are_never_hit() {
    let mut rules = Plan::with(&[(Rect::new(100, 10, 40, 10), 1), (Rect::new(100, 280, 40, 10), 1)]).start();
    assert_eq!(rules.throw((116.0, 21.0), (0.0, -200.0)).tick(IDLE), [Event::WallBounce]);
    assert_eq!(rules.throw((116.0, 271.0), (0.0, 200.0)).tick(IDLE), [Event::PaddleBounce]);
}

#[test]
fn a_ball_in_a_gap_of_its_own_width_slides_out() {
    let mut rules =
        Plan::with(&[(Rect::new(106, 190, 10, 30), 99), (Rect::new(124, 190, 10, 30), 99)]).start();
    rules.throw((116.0, 200.0), (120.0, 160.0));
    for _ in 0..10 {
        rules.tick(IDLE);
    }
    assert!(
        (rules.ball.position.y - 232.0).abs() < 0.001 && rules.ball.position.x != 116.0,
        "{:?}",
        rules.ball
    );
}

#[test]
fn the_fastest_ball_rattles_in_the_smallest_box_without_losing_time() {
    let sides = [(115, 190, 1, 30), (125, 190, 1, 30), (110, 199, 30, 1), (110, 209, 30, 1)];
    let mut rules =
        Plan::with(&sides.map(|(x, y, width, height)| (Rect::new(x, y, width, height), 255))).start();
    // That is 60 pixels across and 80 down, which are whole numbers of trips there and back.
    assert_eq!(rules.throw((116.5, 200.25), (3000.0, 4000.0)).tick(IDLE).len(), 140);
    assert!((rules.ball.position.x - 116.5).abs() < 0.01 && (rules.ball.position.y - 200.25).abs() < 0.01);
}
