//! Maps that are damaged, too large or of a kind that is not supported.

use std::io::Write;

use base64::Engine;

use crate::folder::{Folder, layer, tileset, tmx};
use crate::map_content::sample;

#[test]
fn each_cause_is_named() {
    let folder = Folder::new();
    folder.noise("tiles.png", 16, 8, None).write("bad.tsx", r#"<tileset name="no size"/>"#);
    folder.write("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    let good = tmx(2, 1, &(tileset("") + &layer(r#"name="a""#, 2, &[1, 2])));
    for (from, to, cause) in [
        ("orthogonal", "oblique", "oblique maps are not supported"),
        ("1,2", "1", "line 3: the layer \"a\": it has 1 cells, and its size says 2"),
        ("1,2", "1,2,1", "more than the 2 cells"),
        ("1,2", "1;2", "\"1;2\" in place of a tile's number"),
        ("1,2", "1,3", "the layer \"a\" uses tile 2 of \"tiles\", which has no such tile"),
        ("firstgid=\"1\"", "firstgid=\"2\"", "\"a\": it has the tile number 1, which is in no tileset"),
        ("csv", "hex", "the encoding \"hex\" is not supported"),
        ("tiles.png", "lost.png", "lost.png: the file is not there"),
        ("</map>", "", "line 4: the file is cut short"),
        ("</layer>", "", "not valid XML"),
        ("<layer", r#"<tileset firstgid="2" source="lost.tsx"/><layer"#, "lost.tsx: the file is not there"),
        (
            "<layer",
            r#"<tileset firstgid="3" source="bad.tsx"/><layer"#,
            "bad.tsx: Tiled's format is not followed",
        ),
        (
            "<layer",
            r#"<objectgroup><object template="loop.tx"/></objectgroup><layer"#,
            "loop.tx: line 1: a template cannot",
        ),
        ("<layer ", r#"<layer offsetx="1e30" "#, "past the limit of 16000000 pixels"),
        (r#"width="2" height="1" tile"#, r#"width="4000000000" height="9" tile"#, "limit of 1048576"),
        (r#"width="2" height="1">"#, r#"width="99999" height="99999">"#, "limit of 1048576"),
        (
            r#"tilewidth="8" tileheight="8">
"#,
            r#"tilewidth="0" tileheight="8">"#,
            "a side is from 1 to 256",
        ),
    ] {
        folder.refuses("map.tmx", good.replace(from, to), cause);
    }
    folder.refuses("map.tmx", "", "not a file of Tiled's");
    folder.refuses("map.tmx", "{}", "not a file of Tiled's");
    folder.refuses("map.tmx", tmx(1, 1, &"<group>".repeat(100_000)), "nested deeper than the limit of 32");
    folder.refuses("map.tmx", tmx(1, 1, &"<objectgroup/>".repeat(129)), "more layers than the limit of 128");
    folder.refuses("map.tmx", vec![b' '; (16 << 20) + 1], "past the limit of 16 MiB");
    let claims_too_much = good.replace("name=\"tiles\"", "tilecount=\"4000000000\"");
    assert!(folder.write("map.tmx", claims_too_much).convert("map.tmx").is_ok());
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let folder = Folder::new();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&vec![0; 1 << 20]).unwrap();
    let zeros = base64::engine::general_purpose::STANDARD.encode(zlib.finish().unwrap());
    let data = format!(
        r#"<layer width="2" height="2"><data encoding="base64" compression="zlib">{zeros}</data></layer>"#
    );
    folder.refuses("map.tmx", tmx(2, 2, &data), "more than the 4 cells");

    let chunks =
        [0, 900_000].map(|at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#)).concat();
    let far_apart =
        format!(r#"{}<layer width="2" height="2"><data encoding="csv">{chunks}</data></layer>"#, tileset(""));
    folder.refuses(
        "map.tmx",
        tmx(2, 2, &far_apart).replace("<map ", r#"<map infinite="1" "#),
        "limit of 1048576",
    );
}

#[test]
fn damaged_maps_never_panic() {
    let (folder, text) = sample();
    folder.survives_damage("map.tmx", text.as_bytes());
}
