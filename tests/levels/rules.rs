//! Levels that play, but not quite as written.

use serde_json::Value;

use crate::workshop::{FIRST_ROW, Workshop};

fn columns_of_first_row(level: &Value) -> Vec<i64> {
    let blocks = level["blocks"].as_array().unwrap().iter();
    blocks.filter(|block| block["y"] == 51).map(|block| block["x"].as_i64().unwrap()).collect()
}

#[track_caller]
fn assert_warns(level: &Value, message: &str) {
    let first = level["warnings"][0].as_str().unwrap_or_default();
    assert!(first.contains(message), "expected {message:?}, got {}", level["warnings"]);
}

#[test]
fn an_undefined_number_is_a_gap() {
    let level = Workshop::new().json(&[(FIRST_ROW, "0,1,0,-2,0"), ("<XWidth>32", "<XWidth>5")]);
    assert_eq!(columns_of_first_row(&level), [23, 62, 101]);
    assert_warns(&level, "a.xml:30: entry 2 of `Blocks` is 1, but the level has 1 block definition");
    assert_eq!(level["warnings"].as_array().unwrap().len(), 2);
}

#[test]
fn the_first_block_past_the_right_edge_ends_the_row() {
    let level = Workshop::new().json(&[("<X>3<", "<X>4<")]);
    assert_eq!(columns_of_first_row(&level), [24, 90, 123]);
    assert_warns(&level, "a.xml:30: entry 6 of `Blocks` would pass the field's right edge by 1 px");
}

#[test]
fn blocks_in_odd_places_stay_and_warn() {
    let workshop = Workshop::new();
    for (edit, warning) in [
        (("<Y>21<", "<Y>96<"), Some("entry 3 of `Blocks` is under the ball's start")),
        (("<Y>21<", "<Y>95<"), None),
        (("<Y>21<", "<Y>237<"), Some("the ball cannot reach it")),
        (("<Y>21<", "<Y>236<"), None),
        (("<Y>21<", "<Y>-10<"), Some("the ball cannot reach it")),
        (("<X>3<", "<X>-32<"), Some("entry 1 of `Blocks` is at -12,51, where the ball cannot reach it")),
        (("<X>3<", "<X>-31<"), None),
    ] {
        let level = workshop.json(&[edit]);
        assert_eq!(level["blocks"].as_array().unwrap().len(), 8);
        match warning {
            Some(warning) => assert_warns(&level, warning),
            None => assert_eq!(level["warnings"][0], Value::Null),
        }
    }
}

#[test]
fn extra_and_unknown_things_warn_and_change_nothing() {
    let workshop = Workshop::new();
    let plain = workshop.json(&[]);
    for (edit, warning) in [
        (("</Ball>", "</Ball><Ball/>"), "a.xml:24: more than one `Ball`: the first, on line 20, counts"),
        (("</X>", "</X><X>0</X>"), "a.xml:4: more than one `X`"),
        (("<Ball>", "<Rows/><Ball>"), "a.xml:20: unknown element `Rows` is ignored (did you mean `Row`?)"),
        (("<Ball>", "<Ball Spin='2'>"), "a.xml:20: unknown field `Spin` of `Ball` is ignored"),
    ] {
        let mut level = workshop.json(&[edit]);
        assert_warns(&level, warning);
        level["warnings"] = plain["warnings"].clone();
        assert_eq!(level, plain);
    }
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let level = Workshop::new().json(&[("<Ball>", &format!("{}<Ball>", "<Note/>".repeat(150)))]);
    assert_eq!(level["warnings"][100], "a.xml: and 50 more warnings");
}

#[test]
fn hits_below_one_act_as_one() {
    let workshop = Workshop::new();
    for (written, hits) in [("0", 1), ("-4", 1), ("255", 255)] {
        let level = workshop.json(&[("<HitsToDestroy>1", &format!("<HitsToDestroy>{written}"))]);
        assert_eq!(level["blocks"][0]["hits"], hits);
    }
}

#[test]
fn centring_rounds_down() {
    let level = Workshop::new().json(&[("<Width>200", "<Width>203")]);
    assert_eq!((&level["paddle"]["x"], &level["ball"]["x"]), (&101.into(), &117.into()));
}
