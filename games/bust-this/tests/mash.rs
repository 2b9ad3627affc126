//! Random keys. `MASH_TICKS=1000000` makes the run longer.

mod player;

use gx::{Setup, Value};
use gx_mash::Mash;
use player::number;

/// Level 10's ball, in pixels a tick, with room for rounding.
const FASTEST_STEP: f64 = 5.001;

fn check_rules(before: &Value, after: &Value) {
    let change = |path| number(after, path) - number(before, path);
    let [was, is] = [before, after].map(|state| match state.get("mode") {
        Some(Value::Text(mode)) => mode.as_str(),
        _ => panic!("no mode"),
    });
    match (was, is) {
        ("playing", "playing") => {
            assert!(change("ball.x").hypot(change("ball.y")) <= FASTEST_STEP);
            assert!(change("score") >= 0.0 && change("lives") == 0.0 && change("level") == 0.0);
        }
        ("playing", "ready") => {
            assert!(change("level") == 1.0 && change("score") > 0.0 && change("lives") == 0.0)
        }
        ("playing", "missed" | "game-over") => assert_eq!(change("lives"), -1.0),
        ("game-over", "ready") => {
            assert_eq!(["level", "score", "lives"].map(|path| number(after, path)), [1.0, 0.0, 3.0])
        }
        ("splash" | "missed", "ready") | ("ready", "playing") => {
            assert_eq!(before.get("blocks"), after.get("blocks"));
        }
        _ => assert_eq!(before.clone().with("paused", false), after.clone().with("paused", false)),
    }
    assert_eq!(number(after, "lives") == 0.0, is == "game-over");
}

#[test]
fn random_keys_break_no_rule_and_play_does_not_allocate() {
    for level in [1, 10] {
        let setup = Setup::new(level.into()).with_level(level);
        let report = Mash::new(&bust_this::CARTRIDGE).seed(level.into()).setup(setup).run(check_rules);
        for mode in ["ready", "playing", "missed", "game-over"] {
            assert!(report.ticks_in(mode) > 0, "{mode} was never reached");
            assert_eq!(report.allocations_in(mode), 0, "in {mode}");
        }
    }
}
