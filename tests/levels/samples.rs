//! The files in `data/`: `same-*.xml` are `plain.xml` saved in other ways, and `bad-*.xml` are broken.

use std::fs;

use gx_levels::Storage;
use serde_json::json;

use crate::workshop::{PLAIN, Workshop, data, edited, level_in};

#[test]
fn the_plain_level_is_laid_out_in_screen_pixels() {
    let block = |(x, y)| json!({ "x": x, "y": y, "width": 32, "height": 10, "points": 15, "hits": 1 });
    let blocks = [(23, 51), (89, 51), (122, 51), (188, 51), (23, 63), (56, 63), (155, 63), (188, 63)];
    let expected = json!({
        "file": "plain.xml",
        "area": { "x": 20, "y": 30, "width": 200, "height": 255 },
        "paddle": { "x": 100, "y": 267, "width": 40, "height": 8 },
        "ball": { "x": 116, "y": 135, "width": 8, "height": 8 },
        "blocks": blocks.map(block),
        "warnings": [],
    });
    assert_eq!(level_in(&data(), &["check", "plain.xml", "--json"]).stdout, format!("{expected}\n"));
}

#[test]
fn every_same_sample_gives_the_same_game() {
    let plain = gx_levels::read(data().join("plain.xml")).unwrap().pack(Storage::Fast);
    let names = fs::read_dir(data()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.starts_with("same-")).collect();
    assert_eq!(names.len(), 7);
    for name in names {
        let outcome = level_in(&data(), &["check", &name]);
        assert_eq!(outcome.stdout, format!("{name}: ok, 8 blocks worth 120 points\n"));
        assert_eq!(outcome.stderr, "");
        assert!(gx_levels::read(data().join(&name)).unwrap().pack(Storage::Fast) == plain, "{name}");
    }
}

#[test]
fn other_ways_to_write_it_give_the_same_game() {
    let workshop = Workshop::new();
    workshop.copy("brick.bmp", "art/Brick & é.bmp");
    let pack = |xml: &str| {
        workshop.write("a.xml", xml);
        let set = gx_levels::read(workshop.path("a.xml")).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(set.warnings().next(), None);
        set.pack(Storage::Fast)
    };
    let plain = pack(PLAIN);
    for xml in [
        PLAIN.replace('\n', "\r"),
        format!("\u{feff}\n\n{PLAIN}\u{1a}"),
        PLAIN.replace("Level>", "Row>"),
        PLAIN.replace("Ball>", "g:ball>").replace("<Level>", "<Level xmlns:g='urn:g'>"),
        edited(&[("utf-8", "utf-16"), ("<Level>", "<!DOCTYPE Level><?editor x?><Level>")]),
        edited(&[("<Row>", "<Rows><More><Row>"), ("<BlockDefinition>", "</More></Rows><BlockDefinition>")]),
        edited(&[("</GameArea>", ""), ("</Paddle>", "</Paddle></GameArea>")]),
        edited(&[("140", "<![CDATA[1.4e2]]>"), ("210", "2<!-- fast -->10"), (">18<", ">\u{a0}+018<")]),
        edited(&[("0,-1,0,0", "0&#44;\u{2212}1,0,0"), ("brick.bmp", "ART\\brick &amp; É.BMP")]),
        edited(&[("<BorderWidth>0", "<BorderWidth>-3"), ("40,90,200", "unused")]),
    ] {
        assert!(pack(&xml) == plain, "{xml}");
    }
}

#[test]
fn every_bad_sample_is_refused_with_file_line_and_cause() {
    for message in [
        "bad-missing-ball.xml: there is no `Ball`",
        "bad-misspelt-field.xml:15: `Paddle` has no `MoveRate`, and has an unknown `MoveRat`",
        "bad-image-index.xml:42: `ImageIndex` `9`: the level has 4 images",
        "bad-missing-image.xml:46: `FileName` `brick7.bmp`: the file is not there (did you mean `brick.bmp`?)",
        "bad-decimal-comma.xml:22: `Velocity` `140,5`: write a point",
        "bad-no-blocks.xml:30: the level has no blocks",
        "bad-unclosed-tag.xml:13: `Paddle` is never closed",
    ] {
        let file = message.split(':').next().unwrap();
        level_in(&data(), &["check", file]).assert_refused(message);
    }
}

#[test]
fn the_manual_s_example_gives_the_manual_s_json() {
    let manual = include_str!("../../docs/levels.md");
    let example = |language: &str| manual.split("```").find_map(|part| part.strip_prefix(language)).unwrap();
    let mut level = Workshop::new().check(example("xml")).levels().remove(0);
    level["file"] = "my-levels/level1.xml".into();
    level["blocks"].as_array_mut().unwrap().truncate(1);
    assert_eq!(level, serde_json::from_str::<serde_json::Value>(example("json")).unwrap());
}
