//! The files that a map is made from, and those that it is used with.

use std::fs;
use std::process::Command;

use gx::Name;
use serde_json::json;

use crate::folder::{Folder, layer, tileset, tmx};
use crate::map_content::sample;
use crate::support::{has_programs, succeeds};

#[test]
fn json_that_tiled_exports_is_the_same_map() {
    if !has_programs("JSON from Tiled", &["tiled"]) {
        return;
    }
    let (folder, text) = sample();
    // Tiled 1.8 has no `class`, and makes a string of a colour that is not set.
    folder.write(
        "map.tmx",
        text.replace("class=\"door\"", "type=\"door\"").replace("type=\"color\" value=\"\"", ""),
    );
    let export = |kind: &str, from: &str, to: &str| {
        let mut tiled = Command::new("tiled");
        tiled
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", folder.path("home"))
            .env_remove("XDG_CONFIG_HOME");
        succeeds(tiled.args([kind, "json"]).args([folder.path(from), folder.path(to)]));
    };
    export("--export-map", "map.tmx", "map.tmj");
    export("--export-tileset", "parts/ghost.tsx", "parts/ghost.tsj");
    assert_eq!(folder.convert("map.tmj"), folder.convert("map.tmx"));
    assert_eq!(folder.convert("parts/ghost.tsj"), folder.convert("parts/ghost.tsx"));
    let json = fs::read_to_string(folder.path("map.tmj")).unwrap();
    let saved = format!("\u{FEFF}{}", json.replace('\n', "\r\n"));
    assert_eq!(folder.write("map.json", saved).convert("map.json"), folder.convert("map.tmx"));
    folder.survives_damage("map.tmj", json.as_bytes());
}

#[test]
fn json_from_before_tiled_1_2_and_a_json_template_are_read() {
    let folder = sample().0;
    let template =
        json!({ "type": "template", "object": { "type": "pond", "width": 4, "height": 2, "ellipse": true } });
    let map = json!({ "version": 1, "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8.0,
        "tilesets": [{ "firstgid": 1, "name": "tiles", "image": "tiles.png", "tilewidth": 8, "tileheight": 8,
            "tileproperties": { "1": { "worth": 5 } }, "tiles": { "1": { "type": "coin" } } }],
        "layers": [{ "type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 0] },
            { "type": "objectgroup", "objects": [{ "id": 1, "template": "pond.tj", "x": 1, "y": 2 }] }] });
    let map =
        folder.write("pond.tj", template.to_string()).write("old.json", map.to_string()).map("old.json");
    assert_eq!(map.tile(Name::new("coin")).unwrap().get(gx::map::Property::new("worth")), Some(5));
    let pond = map.objects().next().unwrap();
    assert_eq!((pond.shape(), pond.rect()), (gx::map::Shape::Ellipse, gx::Rect::new(1, 2, 4, 2)));
}

#[test]
fn a_tileset_can_be_any_picture_and_of_any_height() {
    let folder = Folder::new();
    folder.noise("tall.png", 8, 4000, None).write("hero.aseprite", crate::animations::hero());
    let grey = image::RgbImage::from_pixel(8, 8, image::Rgb([132, 130, 132]));
    ["grey.gif", "grey.jpg"].iter().for_each(|name| grey.save(folder.path(name)).unwrap());
    let last = image::open(folder.path("tall.png")).unwrap().into_rgba8()[(0, 3999)].0;
    for (file, number, color) in [
        ("tall.png", 32_000 - 7, last),
        ("grey.gif", 1, [132, 130, 132, 255]),
        ("grey.jpg", 1, [132, 130, 132, 255]),
        ("hero.aseprite", 1, [255, 0, 0, 255]),
    ] {
        let map = tmx(1, 1, &(tileset("") + &layer("", 1, &[number]))).replace("tiles.png", file);
        assert_eq!(
            folder.write("map.tmx", map.replace("\"8\"", "\"1\"")).preview("map.tmx")[(0, 0)].0,
            color,
            "{file}"
        );
    }
}

#[test]
fn a_missing_file_that_nothing_visible_uses_is_a_warning() {
    let folder = sample().0;
    let body = [
        &tileset(""),
        r#"<tileset firstgid="9" source="lost.tsx"/>"#,
        &tileset("").replace("\"1\"", "\"20\"").replace("tiles.png", "lost.png"),
        &layer(r#"name="a""#, 2, &[1, 2]),
        &layer(r#"name="walls" visible="0""#, 2, &[0, 21]),
        r#"<imagelayer visible="0"><image source="sketch.png"/></imagelayer>"#,
    ];
    let warnings = folder.write("map.tmx", tmx(2, 1, &body.concat())).convert("map.tmx").unwrap().1;
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    let wall = gx_engine::Level::new(folder.map("map.tmx"), 0).get(Name::new("walls"), gx::Point::new(8, 0));
    assert_eq!(wall.unwrap().id(), 1);
}

#[test]
fn a_collision_shape_can_have_a_template_that_is_not_a_tile() {
    let folder = sample().0;
    let shapes =
        tileset(r#"<tile id="0"><objectgroup><object template="box.tx" y="4"/></objectgroup></tile>"#);
    let map = tmx(1, 1, &(r#"<tileset firstgid="1" source="shapes.tsx"/>"#.to_owned() + &layer("", 1, &[1])));
    folder
        .write("shapes.tsx", shapes)
        .write("box.tx", r#"<template><object width="8" height="4"/></template>"#);
    let tile = folder.write("map.tmx", &map).map("map.tmx").tiles().next().unwrap();
    assert!(tile.shapes().map(|shape| shape.rect()).eq([gx::Rect::new(0, 4, 8, 4)]));
    folder.write(
        "box.tx",
        r#"<template><tileset firstgid="1" source="shapes.tsx"/><object gid="1"/></template>"#,
    );
    folder.refuses("map.tmx", map, "cannot be a tile");
}

#[test]
fn each_further_level_on_a_tileset_costs_only_its_cells() {
    let folder = Folder::new();
    folder.noise("tiles.png", 64, 64, None);
    for level in 0..3 {
        let cells = Vec::from_iter((0..64).map(|cell| 1 + (cell + level) % 64));
        folder.write(&format!("level{level}.tmx"), tmx(8, 8, &(tileset("") + &layer("", 8, &cells))));
    }
    folder.write("rules.tmx", tmx(1, 1, r#"<tileset firstgid="1" source=":/automap-tiles.tsx"/>"#));
    let report = succeeds(&mut folder.asset("check ."));
    let bytes = |kind: &str| {
        let lines = report.lines().map(|line| Vec::from_iter(line.split_whitespace()));
        Vec::from_iter(lines.filter(|words| words[1] == kind).map(|words| words[2].parse::<u32>().unwrap()))
    };
    assert!(matches!(bytes("map")[..], [..500, ..500, ..500]), "{report}");
    assert!(matches!(bytes("tiles")[..], [8192..12_000]), "{report}");
    assert!(report.contains("rules.tmx: these are rules for Tiled's Automapping"), "{report}");
}

#[test]
fn a_world_lays_its_maps_out_by_its_list_and_its_patterns() {
    let folder = sample().0;
    for (name, cell) in [("home.tmx", 1), ("wild-1-0.tmx", 2), ("wild-0-1.tmx", 3)] {
        folder.write(name, tmx(1, 1, &(tileset("") + &layer("", 1, &[cell]))));
    }
    let world = json!({ "maps": [{ "fileName": "home.tmx", "x": -8, "y": 0 }],
        "patterns": [{ "regexp": r"wild-(\d+)-(\d+)\.tmx", "multiplierX": 8, "multiplierY": 8, "offsetX": -8 }] });
    let whole =
        folder.write("map.tmx", tmx(2, 2, &(tileset("") + &layer("", 2, &[1, 2, 3, 0])))).preview("map.tmx");
    assert_eq!(folder.write("land.world", world.to_string()).preview("land.world"), whole);
    folder.refuses("land.world", r#"{"patterns": [{"regexp": "("}]}"#, "cannot be used");
    folder.refuses("land.world", "{}", "it has 0 maps");
    folder.survives_damage("land.world", world.to_string().as_bytes());
}
