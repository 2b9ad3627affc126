//! The race can be finished, and no way of driving breaks a rule.

use gx::{Event, Key, Point, Session, Setup, Value};
use gx_mash::Mash;
use meadow_cup::CARTRIDGE;

fn number(state: &Value, name: &str) -> i64 {
    match state.get(name) {
        Some(&Value::Int(number)) => number,
        other => panic!("{name} is {other:?}"),
    }
}

/// Plays until the race is over, and gives the state on each tick.
fn race(seed: u64, drive: impl Fn(&mut Session)) -> (Session, Vec<Value>) {
    let (mut session, mut states) = (Session::new(&CARTRIDGE, Setup::new(seed)), Vec::new());
    while session.game().state().get("mode") != Some(&"game_over".into()) {
        drive(&mut session);
        session.tick();
        states.push(session.game().state());
        assert!(session.ticks() < 6000, "stuck: {:?}", states.last());
    }
    (session, states)
}

#[test]
fn the_demo_drives_three_laps_on_the_road_passes_rivals_and_sets_a_record() {
    for seed in 0..5 {
        let (session, states) =
            race(seed, |session| session.demo_events().for_each(|event| session.send(event)));
        let on_grass = states.iter().filter(|state| number(state, "aside").abs() > 46).count();
        assert!(states.len() > 3500 && on_grass < states.len() / 50, "{on_grass} of {}", states.len());
        let place = number(states.last().unwrap(), "place");
        assert!(
            place <= 4 && i64::from(session.saves().best("meadow-cup")) / 1000 == 6 - place,
            "seed {seed}: {place}"
        );
    }
}

#[test]
fn the_pen_alone_finishes() {
    let (_, states) = race(1, |session| {
        let keys = session.game().demo(session.ticks());
        let x = 120 + 100 * (i32::from(keys.contains(Key::Right)) - i32::from(keys.contains(Key::Left)));
        session.send(if keys.is_empty() { Event::PenUp } else { Event::PenDown(Point::new(x, 200)) });
    });
    assert_eq!(number(states.last().unwrap(), "lap"), 4);
}

#[test]
fn driving_in_circles_over_the_line_counts_no_lap() {
    let mut session = Session::new(&CARTRIDGE, Setup::new(1));
    [Key::A, Key::Left].into_iter().for_each(|key| session.send(Event::Press(key)));
    (0..4000).for_each(|_| session.tick());
    let state = session.game().state();
    assert_eq!([number(&state, "lap"), number(&state, "place")], [1, 6]);
}

#[test]
fn mashing_keeps_the_kart_near_the_road() {
    let report = Mash::new(&CARTRIDGE).ticks(2000).run(|_, after| {
        assert!(number(after, "aside").abs() < 90 && (1..=6).contains(&number(after, "place")), "{after:?}");
    });
    assert!(report.ticks_in("playing") > 500);
}
