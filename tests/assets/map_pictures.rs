//! Maps look as Tiled's own `tmxrasterizer` draws them.

use std::io::Write;
use std::process::Command;

use base64::Engine;
use gx::{GXGraphics, Name, Point, Random, Rect, Surface};
use gx_engine::Level;
use image::RgbaImage;

use crate::folder::{Folder, layer, tileset, tmx};
use crate::support::{has_programs, succeeds};

/// `count` cells that are empty or hold one of `tiles`, flipped in any way.
fn cells(seed: u64, count: usize, tiles: std::ops::Range<i32>) -> Vec<u32> {
    let mut random = Random::new(seed);
    let mut cell = |_| {
        (random.range(tiles.clone()) as u32 | (random.range(0..8) as u32) << 29)
            * u32::from(random.range(0..4) > 0)
    };
    (0..count).map(&mut cell).collect()
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.noise("tiles.png", 32, 16, Some([0; 4])).noise("solid.png", 19, 11, None);
    folder
}

/// Compares the part that the map covers, which Tiled has at `corner`. Blending in RGB565 needs some `tolerance`.
#[track_caller]
fn assert_as_in_tiled(folder: &Folder, map: &str, corner: (u32, u32), tolerance: u8) {
    let ours = folder.write("map.tmx", map).preview("map.tmx --seconds 0.3");
    if !has_programs("maps against tmxrasterizer", &["tmxrasterizer"]) {
        return;
    }
    let mut tiled = Command::new("tmxrasterizer");
    tiled.env("QT_QPA_PLATFORM", "offscreen").args(["--no-smoothing", "--advance-animations", "300"]);
    succeeds(tiled.args([folder.path("map.tmx"), folder.path("tiled.png")]));
    let theirs: RgbaImage = image::open(folder.path("tiled.png")).unwrap().into_rgba8();
    assert!(map.contains("offsetx") || ours.dimensions() == theirs.dimensions(), "{:?}", theirs.dimensions());
    assert!(ours.pixels().any(|pixel| pixel[3] > 0));
    for (x, y, pixel) in ours.enumerate_pixels() {
        let other = theirs.get_pixel(x + corner.0, y + corner.1);
        let channels = if pixel[3] == 0 { 3..4 } else { 0..4 };
        let is_close =
            channels.into_iter().all(|channel| pixel[channel].abs_diff(other[channel]) <= tolerance);
        assert!(is_close, "at ({x}, {y}) ours is {pixel:?} and Tiled's is {other:?}");
    }
}

#[test]
fn flips_several_tilesets_and_animated_tiles() {
    let folder = folder();
    folder.noise("art/spaced.png", 32, 22, Some([255, 0, 255, 255])).write(
        "art/spaced.tsx",
        r#"<tileset name="spaced" tilewidth="8" tileheight="8" margin="2" spacing="3" tilecount="6" columns="3">
            <image source="spaced.png" trans="ff00ff" width="32" height="22"/></tileset>"#,
    );
    let frames = [(4, 120), (0, 90), (6, 200)]
        .map(|(id, time)| format!(r#"<frame tileid="{id}" duration="{time}"/>"#));
    let body = [
        tileset(&format!(r#"<tile id="2"><animation>{}</animation></tile>"#, frames.concat())),
        r#"<tileset firstgid="9" source="art/spaced.tsx"/>"#.to_owned(),
        layer(r#"name="back""#, 7, &cells(1, 35, 1..15)),
        layer(r#"name="hidden" visible="0""#, 7, &cells(2, 35, 1..15)),
        layer(r#"name="front""#, 7, &cells(3, 35, 1..15)),
    ];
    assert_as_in_tiled(&folder, &tmx(7, 5, &body.concat()), (0, 0), 0);
}

#[test]
fn tiles_of_other_sizes_in_every_order() {
    let folder = folder();
    folder.noise("tree.png", 11, 20, Some([0; 4])).noise("pebble.png", 4, 6, None).noise(
        "crate.png",
        8,
        8,
        None,
    );
    let tiles = [(0, "tree"), (2, "pebble"), (1, "crate")]
        .map(|(id, name)| format!(r#"<tile id="{id}"><image source="{name}.png"/></tile>"#));
    let body = [
        tileset(r#"<tileoffset x="-3" y="2"/>"#),
        format!(
            r#"<tileset firstgid="9" name="things" tilewidth="11" tileheight="20">{}</tileset>"#,
            tiles.concat()
        ),
        layer(r#"name="things""#, 6, &cells(4, 36, 7..12)),
    ];
    for order in ["right-down", "right-up", "left-down", "left-up"] {
        let map = tmx(6, 6, &body.concat()).replace("<map ", &format!(r#"<map renderorder="{order}" "#));
        assert_as_in_tiled(&folder, &map, (0, 0), 0);
    }
}

/// Each is the attributes of a map whose cells are 12x8.
const SLANTED: [&str; 7] = [
    r#""isometric""#,
    r#""staggered" staggeraxis="y" staggerindex="odd""#,
    r#""staggered" staggeraxis="x" staggerindex="even""#,
    r#""hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="odd""#,
    r#""hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even""#,
    r#""hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd""#,
    r#""hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="even""#,
];

#[test]
fn isometric_staggered_and_hexagonal_maps() {
    let folder = folder();
    folder.noise("tall.png", 48, 14, Some([0; 4]));
    let tall = r#"<tileset firstgid="1" name="t" tilewidth="12" tileheight="14"><image source="tall.png"/></tileset>"#;
    let unturned = Vec::from_iter(cells(11, 30, 1..5).iter().map(|cell| cell & !(1 << 29)));
    for attributes in SLANTED {
        let map = tmx(6, 5, &(tall.to_owned() + &layer(r#"name="a""#, 6, &unturned)));
        let map =
            map.replace(r#""orthogonal""#, attributes).replacen(r#"tilewidth="8""#, r#"tilewidth="12""#, 1);
        assert_as_in_tiled(&folder, &map, (0, 0), 0);

        let map = folder.map("map.tmx");
        let (level, bounds) = (Level::new(map, 0), map.bounds());
        let draw = |clips: &[Rect]| {
            let mut screen = Surface::new(bounds.width, bounds.height);
            clips.iter().for_each(|&clip| {
                level.draw(
                    &mut *(&mut screen.graphics() as &mut dyn GXGraphics).clipped(clip),
                    Point::new(0, 0),
                )
            });
            screen.pixels().to_vec()
        };
        let pixels = || (0..bounds.height).flat_map(|y| (0..bounds.width).map(move |x| Point::new(x, y)));
        let patches =
            pixels().filter(|at| at.x % 5 == 0 && at.y % 3 == 0).map(|at| Rect::new(at.x, at.y, 5, 3));
        assert!(draw(&Vec::from_iter(patches)) == draw(&[bounds]), "{attributes}");

        // The cells cover equal areas, with no gap between them.
        let mut areas = [0; 30];
        pixels().filter_map(|at| map.cell_at(at)).for_each(|cell| areas[(cell.y * 6 + cell.x) as usize] += 1);
        let area = if attributes.contains("hex") { 72 } else { 48 };
        assert_eq!(areas, [area; 30], "{attributes}");
        for (index, cell) in (0..30).map(|index| (index as usize, Point::new(index % 6, index / 6))) {
            let middle = map.cell_rect(cell).unwrap().center();
            assert_eq!(map.cell_at(middle), Some(cell));
            assert_eq!(
                level.get(Name::new("a"), middle).map_or(0, |tile| tile.id() + 1),
                unturned[index] & 7
            );
        }
    }
}

#[test]
fn cells_that_are_not_square() {
    let body = tileset("") + &layer(r#"name="a""#, 5, &cells(5, 25, 1..17));
    assert_as_in_tiled(
        &folder(),
        &tmx(5, 5, &body).replace(r#"tileheight="8""#, r#"tileheight="4""#),
        (0, 0),
        0,
    );
}

#[test]
fn groups_image_layers_offsets_opacity_and_tint() {
    let body = [
        &tileset(""),
        r#"<imagelayer name="sky" repeatx="1" repeaty="1" offsetx="3" offsety="1"><image source="solid.png"/></imagelayer>"#,
        r#"<group name="outer" offsetx="4" offsety="-3" opacity="0.8" parallaxx="0.5"><group name="inner" offsetx="-9">"#,
        &layer(r#"name="faint" opacity="0.5""#, 6, &cells(6, 30, 1..9)),
        r#"</group><imagelayer name="sign" offsetx="10" offsety="12"><image source="tiles.png"/></imagelayer></group>"#,
        r#"<group name="hidden" visible="0">"#,
        &layer(r#"name="unseen""#, 6, &cells(7, 30, 1..9)),
        r#"</group><imagelayer name="blank"/>"#,
        &layer(r##"name="red" tintcolor="#ff8040""##, 6, &cells(8, 30, 0..3)),
    ];
    assert_as_in_tiled(&folder(), &tmx(6, 5, &body.concat()), (5, 3), 17);
}

#[test]
fn a_faint_layer_over_nothing_stays_faint() {
    let body = tileset("") + &layer(r#"name="a" opacity="0.6""#, 4, &cells(9, 16, 1..9));
    assert_as_in_tiled(&folder(), &tmx(4, 4, &body), (0, 0), 2);
}

/// The attributes of `<data>` and its content, in each of Tiled's encodings.
fn encodings(cells: &[u32]) -> Vec<(&'static str, String)> {
    let bytes = Vec::from_iter(cells.iter().flat_map(|cell| cell.to_le_bytes()));
    let base64 =
        |bytes: &[u8]| format!("\n   {}\n  ", base64::engine::general_purpose::STANDARD.encode(bytes));
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(&bytes).and_then(|()| gzip.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(bytes.as_slice(), ruzstd::encoding::CompressionLevel::Fastest);
    let element =
        |&cell: &u32| if cell == 0 { "<tile/>\n".to_owned() } else { format!("<tile gid=\"{cell}\"/>\n") };
    vec![
        (r#"encoding="csv""#, Vec::from_iter(cells.iter().map(u32::to_string)).join(",\r\n")),
        ("", cells.iter().map(element).collect()),
        (r#"encoding="base64""#, base64(&bytes)),
        (r#"encoding="base64" compression="zlib""#, base64(&zlib.finish().unwrap())),
        (r#"encoding="base64" compression="gzip""#, base64(&gzip.finish().unwrap())),
        (r#"encoding="base64" compression="zstd""#, base64(&zstd)),
    ]
}

#[test]
fn every_encoding_gives_the_same_map_finite_or_infinite() {
    let folder = folder();
    let finite = |data: &str| {
        tmx(16, 16, &format!(r#"{}<layer name="a" width="16" height="16">{data}</layer>"#, tileset("")))
    };
    let mut maps = Vec::new();
    for (attributes, content) in encodings(&cells(10, 256, 1..9)) {
        let chunks = [(-16, -32), (16, 0)]
            .map(|(x, y)| format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{content}</chunk>"#));
        let infinite = finite(&format!("<data {attributes}>\n{}\n</data>", chunks.concat()));
        maps.push([
            finite(&format!("<data {attributes}>{content}</data>")),
            infinite.replace("<map ", r#"<map infinite="1" "#),
        ]);
    }
    let words =
        |pair: &[String; 2]| pair.clone().map(|map| folder.write("map.tmx", map).convert("map.tmx").unwrap());
    assert!(maps.iter().all(|pair| words(pair) == words(&maps[0])));
    maps[4].iter().for_each(|map| assert_as_in_tiled(&folder, map, (0, 0), 0));
    assert_eq!(folder.map("map.tmx").bounds(), gx::Rect::new(-128, -256, 384, 384));
}
