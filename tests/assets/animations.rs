//! Aseprite's files, its exported JSON, and GIFs.

use gx::{AnimationSheet, Color, GXGraphics, Name, Rect, Surface};
use gx_engine::Animator;
use serde_json::json;

use crate::aseprite::{self, cel, layer, link};
use crate::folder::Folder;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
const GIF: &[u8] = include_bytes!("data/anim.gif");

const TIMES: [u16; 3] = [20, 40, 20];
const TAGS: [(&str, u16, u16, u8, u16); 6] = [
    ("forward", 1, 2, 0, 0),
    ("reverse", 0, 2, 1, 0),
    ("pingpong", 0, 2, 2, 0),
    ("pingpong_reverse", 0, 2, 3, 0),
    ("twice", 0, 1, 0, 2),
    ("there and back", 0, 2, 2, 2),
];

/// Each frame, drawn over green.
fn frames(sheet: &AnimationSheet) -> Vec<[Color; 2]> {
    let draw = |frame| {
        let mut screen = Surface::new(2, 1);
        screen.graphics().clear(Color::GREEN);
        screen.graphics().draw_sprite(&sheet.frame(frame), 0, 0);
        [0, 1].map(|x| screen.pixel(x, 0).unwrap())
    };
    (0..sheet.frame_count()).map(draw).collect()
}

fn flattened(bits: u16, chunks: Vec<aseprite::Chunk>) -> [Color; 2] {
    frames(Folder::new().write("a.ase", aseprite::file(bits, &[(100, chunks)])).animation("a.ase"))[0]
}

pub(crate) fn hero() -> Vec<u8> {
    let slice = aseprite::slice("hit box", &[[1, -1, 0, 2, 1], [2, 0, 0, 0, 0]]);
    let first = vec![layer(1, 0, 0, 0, 255), aseprite::tags(&TAGS), slice, cel(0, 0, &[RED, CLEAR].concat())];
    let chunks = [first, vec![cel(0, 0, &[CLEAR, BLUE].concat())], vec![link(0, 0)]];
    aseprite::file(32, &Vec::from_iter(TIMES.into_iter().zip(chunks)))
}

/// The same as [`hero`], trimmed, with its first and last frames merged.
fn hero_json() -> serde_json::Value {
    let frame = |x: i32, time: u16| {
        json!({ "frame": { "x": x, "y": 0, "w": 1, "h": 1 }, "rotated": false, "trimmed": true, "duration": time,
            "spriteSourceSize": { "x": x, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 2, "h": 1 } })
    };
    let tags = TAGS.map(|(name, from, to, direction, repeat)| {
        let direction = ["forward", "reverse", "pingpong", "pingpong_reverse"][usize::from(direction)];
        json!({ "name": name, "from": from, "to": to, "direction": direction, "repeat": repeat.to_string() })
    });
    let keys = json!([{ "frame": 1, "bounds": { "x": -1, "y": 0, "w": 2, "h": 1 } },
        { "frame": 2, "bounds": { "x": 0, "y": 0, "w": 0, "h": 0 } }]);
    json!({ "frames": { "hero 9": frame(0, 20), "hero 10": frame(1, 40), "hero 11": frame(0, 20) },
        "meta": { "image": "C:\\art\\sheet.png", "frameTags": tags, "slices": [{ "name": "hit box", "keys": keys }] } })
}

fn folder() -> Folder {
    let folder = Folder::new();
    image::RgbaImage::from_raw(2, 1, [RED, BLUE].concat()).unwrap().save(folder.path("sheet.png")).unwrap();
    folder.write("hero.aseprite", hero());
    folder
}

#[test]
fn each_tag_has_its_own_direction_times_and_repeats() {
    let sheet = folder().animation("hero.aseprite");
    assert_eq!(
        frames(sheet),
        [[Color::RED, Color::GREEN], [Color::GREEN, Color::BLUE], [Color::RED, Color::GREEN]]
    );
    for (tag, expected) in [
        ("", "011201120"),
        ("forward", "112112112"),
        ("reverse", "211021102"),
        ("pingpong", "011211011"),
        ("pingpong_reverse", "211011211"),
        ("twice", "011011111"),
        ("there and back", "011211000"),
    ] {
        let animation = sheet.animation(Name::new(tag));
        assert_eq!(
            String::from_iter((0..9).map(|tick| animation.frame_at(tick).to_string())),
            expected,
            "{tag}"
        );
        assert!(animation.frame_at(u32::MAX) < 3);
    }
    assert_eq!(
        [0, 1, 2].map(|frame| sheet.slice(Name::new("hit box"), frame)),
        [None, Some(Rect::new(-1, 0, 2, 1)), None]
    );
}

#[test]
fn an_animator_restarts_only_for_another_tag() {
    let mut animator = Animator::new(folder().animation("hero.aseprite"), Name::new("reverse"));
    let seen = [(); 7].map(|()| {
        animator.play(Name::new("twice"));
        let seen = (animator.frame(), animator.is_finished());
        animator.tick();
        seen
    });
    assert_eq!(seen, [(0, false), (1, false), (1, false), (0, false), (1, false), (1, false), (1, true)]);
    assert!(animator.slice(Name::new("hit box")).is_some());
    animator.restart();
    assert_eq!((animator.frame(), animator.is_finished()), (0, false));
}

#[test]
fn exported_json_is_the_same_as_its_source_in_both_forms() {
    let (folder, mut json) = (folder(), hero_json());
    let source = folder.convert("hero.aseprite");
    assert_eq!(folder.write("hero.json", json.to_string()).convert("hero.json"), source);
    let mut sorted = json.clone();
    sorted.sort_all_objects();
    assert_eq!(folder.write("hero.json", sorted.to_string()).convert("hero.json"), source);
    json["frames"] = json["frames"].as_object().unwrap().values().cloned().collect();
    assert_eq!(folder.write("hero.json", format!("\u{FEFF}{json:#}")).convert("hero.json"), source);
}

#[test]
fn every_colour_mode_is_read() {
    let plain = || layer(1, 0, 0, 0, 255);
    assert_eq!(flattened(16, vec![plain(), cel(0, 0, &[255, 255, 9, 0])]), [Color::WHITE, Color::GREEN]);
    let palette = || aseprite::palette(&[[0, 0, 255], [255, 0, 0]]);
    assert_eq!(flattened(8, vec![palette(), plain(), cel(0, 0, &[1, 0])]), [Color::RED, Color::GREEN]);
    assert_eq!(
        flattened(8, vec![palette(), layer(9, 0, 0, 0, 255), cel(0, 0, &[1, 0])]),
        [Color::RED, Color::BLUE]
    );
}

#[test]
fn only_visible_layers_are_flattened_in_their_order() {
    let over_red = |layers: &[aseprite::Chunk], z| {
        let cels = [cel(0, 0, &[RED, RED].concat()), cel(layers.len() as u16, z, &[BLUE, CLEAR].concat())];
        flattened(32, [&[layer(1, 0, 0, 0, 255)], layers, &cels].concat())[0]
    };
    assert_eq!(over_red(&[layer(1, 0, 0, 0, 255)], 0), Color::BLUE);
    assert_eq!(over_red(&[layer(1, 0, 0, 0, 255)], -1), Color::RED, "sent back");
    assert_eq!(over_red(&[layer(0, 0, 0, 0, 255)], 0), Color::RED, "hidden");
    assert_eq!(over_red(&[layer(65, 0, 0, 0, 255)], 0), Color::RED, "a reference");
    assert_eq!(over_red(&[layer(0, 1, 0, 0, 0), layer(1, 0, 1, 0, 255)], 0), Color::RED, "in a hidden group");
    assert_eq!(over_red(&[layer(1, 1, 0, 0, 0), layer(1, 0, 1, 0, 255)], 0), Color::BLUE, "in a group");
    assert_eq!(
        over_red(&[layer(0, 1, 0, 0, 0), layer(1, 0, 0, 0, 255)], 0),
        Color::BLUE,
        "after a hidden group"
    );
    assert_eq!(over_red(&[layer(1, 0, 0, 16, 255)], 0), Color::MAGENTA, "added");
    assert_eq!(over_red(&[layer(1, 0, 0, 0, 128)], 0), Color::rgb(127, 0, 128), "faint");
}

#[test]
fn a_tilemap_can_be_linked() {
    let file = |tiles| {
        let first = vec![
            aseprite::tileset(&[CLEAR, RED, WHITE].concat()),
            layer(1, 2, 0, 0, 255),
            aseprite::tilemap(0, tiles),
        ];
        aseprite::file(32, &[(100, first), (100, vec![link(0, 0)])])
    };
    let folder = Folder::new();
    assert_eq!(
        frames(folder.write("a.ase", file([2, 1])).animation("a.ase")),
        [[Color::WHITE, Color::RED]; 2]
    );
    folder.refuses("a.ase", file([2, 7]), "a tile that its tileset lacks");
}

#[test]
fn a_tilemaps_tiles_can_be_flipped_and_turned() {
    let (kind, mut tiles) = aseprite::tileset(&[[CLEAR; 4], [RED, BLUE, WHITE, CLEAR]].concat().concat());
    tiles[8..16].copy_from_slice(&[2, 0, 0, 0, 2, 0, 2, 0]);
    let [x, y, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    for (flips, top) in [
        (x, [Color::BLUE, Color::RED]),
        (y, [Color::WHITE, Color::GREEN]),
        (diagonal, [Color::RED, Color::WHITE]),
        (diagonal | x, [Color::WHITE, Color::RED]),
    ] {
        let chunks =
            vec![(kind, tiles.clone()), layer(1, 2, 0, 0, 255), aseprite::tilemap(0, [1 | flips, 0])];
        assert_eq!(flattened(32, chunks), top);
    }
}

#[test]
fn a_gif_is_an_animation() {
    let sheet = Folder::new().write("anim.gif", GIF).animation("anim.gif");
    assert_eq!((sheet.frame_count(), sheet.frame_size(), sheet.frame_ms(1)), (2, gx::Size::new(40, 40), 100));
    assert_ne!(frames(sheet)[0], frames(sheet)[1]);
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let folder = folder();
    let with =
        |file: &[u8], at: usize, bytes: &[u8]| [&file[..at], bytes, &file[at + bytes.len()..]].concat();
    folder.refuses("a.ase", "ASEF, a swatch file", "not an Aseprite file");
    folder.refuses("a.ase", &hero()[..200], "cut short");
    folder.refuses("a.ase", with(&hero(), 8, &[0xFF; 4]), "past the limit of 2048 a side");
    folder.refuses("a.ase", with(&hero(), 6, &[0xFF; 2]), "more frames than the limit of 4096");
    folder.refuses("a.ase", with(&hero(), 6, &[9, 0, 0, 8, 0, 8]), "more than the limit of 16777216 pixels");
    let one = |chunk| aseprite::file(32, &[(100, vec![layer(1, 0, 0, 0, 255), chunk])]);
    folder.refuses("a.ase", one(cel(0, 0, &vec![0; 1 << 20])), "compressed pixels are damaged");
    folder.refuses(
        "a.ase",
        one((0x2005, with(&cel(0, 0, &[0; 8]).1, 16, &[0xFF; 4]))),
        "its cels have more than the limit",
    );
    folder.refuses(
        "a.ase",
        one(aseprite::tags(&[("run", 0, 1, 0, 0)])),
        "\"run\" has frames that the file lacks",
    );
    folder.refuses("a.gif", "junk", "not a GIF");
    folder.refuses("a.gif", with(GIF, 6, &[0xFF; 4]), "past the limit of 2048 a side");
    let json = hero_json().to_string();
    folder.refuses("a.json", &json[..40], "not valid JSON");
    folder.refuses("a.json", json.replace("sheet.png", "lost.png"), "lost.png: the file is not there");
    folder.refuses("a.json", json.replace(r#"{"x":1,"#, r#"{"x":7,"#), "frame 1 lies outside sheet.png");
    folder.refuses("a.json", json.replace(":40", ":-40"), "frame 1: `duration` is -40");
    folder.refuses("a.json", json.replace(r#""w":2"#, r#""w":99999"#), "past the limit of 2048 a side");
}

#[test]
fn damaged_files_never_panic() {
    let folder = folder();
    folder.survives_damage("a.ase", &hero());
    folder.survives_damage("a.gif", GIF);
    folder.survives_damage("a.json", hero_json().to_string().as_bytes());
}
