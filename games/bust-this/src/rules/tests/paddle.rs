//! The paddle's movement, and bounces off it. It starts from x = 100 to 140.

use super::*;

/// The velocity after a ball comes down with its centre at `centre_x`, or `None` after a miss.
fn bounce(plan: &Plan, centre_x: f32, sideways: f32) -> Option<Vector> {
    let mut rules = plan.start();
    rules.throw((centre_x - 4.0, 272.0), (sideways, (200.0 * 200.0 - sideways * sideways).sqrt())).tick(IDLE);
    (rules.mode == Mode::Playing).then_some(rules.ball.velocity)
}

#[test]
fn the_paddle_moves_at_its_rate_and_stops_at_the_edges() {
    let mut rules = Plan::with(&[CORNER]).start();
    let mut steer = |side, ticks| {
        for _ in 0..ticks {
            rules.throw((116.0, 100.0), (0.0, 200.0)).tick(Controls { steer: side, ..IDLE });
        }
        rules.paddle.x
    };
    assert_eq!(steer(Some(Side::Left), 1), 97.5);
    assert_eq!(steer(None, 5), 97.5);
    assert_eq!(steer(Some(Side::Left), 99), 20.0);
    assert_eq!(steer(Some(Side::Right), 2), 25.0);
    assert_eq!(steer(Some(Side::Right), 99), 180.0);
}

#[test]
fn a_ball_that_only_touches_an_end_bounces() {
    let plan = Plan::with(&[CORNER]);
    let bounces = [95.99, 96.0, 144.0, 144.01].map(|centre_x| bounce(&plan, centre_x, 0.0).is_some());
    assert_eq!(bounces, [false, true, true, false]);
}

#[test]
fn a_bounce_adds_to_the_sideways_speed_from_the_strip_to_the_end() {
    let plan = Plan::with(&[CORNER]);
    for (from_centre, added) in
        [(0.0, 0.0), (4.0, 0.0), (8.0, 16.0), (12.0, 32.0), (20.0, 64.0), (23.0, 64.0)]
    {
        for centre_x in [120.0 - from_centre, 120.0 + from_centre] {
            assert_eq!(bounce(&plan, centre_x, 50.0).unwrap().x, 50.0 + added);
            assert_eq!(bounce(&plan, centre_x, -50.0).unwrap().x, -50.0 - added);
            assert_eq!(bounce(&plan, centre_x, 0.0).unwrap().x, added, "no direction means right");
        }
    }
}

#[test]
fn sideways_speed_is_capped_and_upward_speed_makes_up_the_rest() {
    let plan = Plan::with(&[CORNER]);
    assert_eq!(bounce(&plan, 140.0, 56.0), Some(Vector { x: 120.0, y: -160.0 }));
    assert_eq!(bounce(&plan, 140.0, -140.0), Some(Vector { x: -150.0, y: -17_500_f32.sqrt() }));
}

#[test]
fn a_strip_as_wide_as_the_paddle_adds_nothing_until_past_the_end() {
    let plan = Plan { no_effect_width: 40, ..Plan::with(&[CORNER]) };
    assert_eq!([140.0, 141.0].map(|centre_x| bounce(&plan, centre_x, 10.0).unwrap().x), [10.0, 74.0]);
}

#[test]
fn overlap_is_judged_where_the_ball_crosses_the_line_and_not_where_the_tick_ends() {
    let mut rules = Plan { velocity: 5000.0, ..Plan::with(&[CORNER]) }.start();
    assert_eq!(rules.throw((90.0, 232.0), (3000.0, 4000.0)).tick(IDLE), [Event::PaddleBounce]);
    assert_eq!(rules.throw((60.0, 268.0), (3000.0, 4000.0)).tick(IDLE), [Event::Missed]);
}
