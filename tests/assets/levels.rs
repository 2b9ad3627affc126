//! The engine's `Level`, on converted maps.

use gx::{Color, Name, Point, Rect, Surface};
use gx_engine::{Block, Level};

use crate::folder::{Folder, layer, tileset, tmx};

const GROUND: Name = Name::new("ground");
const ITEMS: Name = Name::new("items");
const FLIP_X: u32 = 1 << 31;

/// Tile `n` is all of the colour `n + 1`.
fn folder() -> Folder {
    let folder = Folder::new();
    let pixel = |x: u32, _| image::Rgb(Color::from_rgb565(x as u16 / 8 + 1).to_rgb888());
    image::RgbImage::from_fn(32, 8, pixel).save(folder.path("tiles.png")).unwrap();
    folder
}

fn two_layers(ground: &[u32]) -> String {
    let frames = r#"<frame tileid="2" duration="30"/><frame tileid="3" duration="30"/>"#;
    let tiles = tileset(&format!(
        r#"<tile id="1" type="wall"/><tile id="2" type="fire"><animation>{frames}</animation></tile>"#
    ));
    tmx(4, 1, &(tiles + &layer(r#"name="ground""#, 4, ground) + &layer(r#"name="items""#, 4, &[0, 0, 0, 3])))
}

/// The colour of each cell.
fn look(level: &Level, offset: i32) -> [u16; 4] {
    let mut screen = Surface::new(32, 8);
    level.draw(&mut screen.graphics(), Point::new(offset, 0));
    [0, 8, 16, 24].map(|x| screen.pixels()[x])
}

fn cell(column: i32) -> Point {
    Point::new(column * 8 + 3, 7)
}

#[test]
fn changes_show_even_past_their_room_and_can_be_undone() {
    let mut level = Level::new(folder().write("map.tmx", two_layers(&[1, 1, 0, 0])).map("map.tmx"), 2);
    let (grass, wall) = (level.get(GROUND, cell(0)), level.map().tile(Name::new("wall")));
    assert_eq!(look(&level, 0), [1, 1, 0, 3]);
    assert!(level.set(ITEMS, cell(2), wall) && level.set(GROUND, cell(0), None));
    assert_eq!(look(&level, 0), [0, 1, 2, 3]);
    assert!(level.set(GROUND, cell(1), None));
    assert_eq!(look(&level, 0), [0, 0, 2, 3]);
    assert!(level.set(GROUND, cell(0), grass) && level.set(GROUND, cell(1), wall));
    assert!(!level.set(GROUND, cell(4), None) && !level.set(Name::new("other"), cell(0), None));
    let found = level.tiles_in(GROUND, Rect::new(-50, 7, 59, 99)).map(|(cell, tile)| (cell.x, tile.id()));
    assert_eq!(Vec::from_iter(found), [(0, 0), (8, 1)]);
    level.set_visible(ITEMS, false);
    assert_eq!(look(&level, 0), [1, 2, 0, 0]);
    level.reset();
    assert_eq!(look(&level, 0), [1, 1, 0, 3]);
}

#[test]
fn tiles_animate_by_milliseconds_even_where_they_were_put_later() {
    let mut level = Level::new(folder().write("map.tmx", two_layers(&[0; 4])).map("map.tmx"), 1);
    level.set(GROUND, cell(0), level.map().tile(Name::new("fire")));
    for color in [3, 3, 4, 3, 3, 4] {
        assert_eq!(look(&level, 0), [color, 0, 0, color]);
        assert_eq!(level.get(ITEMS, cell(3)).unwrap().class(), Name::new("fire"));
        level.tick();
    }
}

#[test]
fn a_reload_shows_at_once_and_keeps_the_changes() {
    let folder = folder();
    let asset = folder.write("map.tmx", two_layers(&[0; 4])).map("map.tmx");
    let mut level = Level::new(asset, 1);
    level.set(GROUND, cell(1), level.map().tile(Name::new("wall")));
    // A tile that was unused gives the others new numbers.
    asset.replace(**folder.write("map.tmx", two_layers(&[1, 0, 0, 0])).map("map.tmx"));
    assert_eq!(look(&level, 0), [1, 2, 0, 3]);
    level.tick();
    assert_eq!([0, 1].map(|column| level.get(GROUND, cell(column)).unwrap().id()), [0, 1]);
}

#[test]
fn parallax_is_measured_from_the_middle_of_the_screen() {
    let body = tileset("") + &layer(r#"name="far" parallaxx="0.5""#, 4, &[1, 2, 3, 4]);
    let map = tmx(4, 1, &body).replace("<map ", r##"<map parallaxoriginx="16" backgroundcolor="#ffffff" "##);
    let level = Level::new(folder().write("map.tmx", map).map("map.tmx"), 0);
    assert_eq!(
        [0, -16, -32].map(|offset| look(&level, offset)),
        [[1, 2, 3, 4], [2, 3, 4, 0xFFFF], [3, 4, 0xFFFF, 0xFFFF]]
    );
    assert_eq!([i32::MIN, i32::MAX].map(|offset| look(&level, offset)), [[0xFFFF; 4]; 2]);
}

#[test]
fn actors_are_drawn_between_the_layers() {
    let map = two_layers(&[1; 4])
        .replace(r#"<layer name="items""#, r#"<objectgroup name="actors"/><layer name="items""#);
    let level = Level::new(folder().write("map.tmx", map).map("map.tmx"), 0);
    let mut screen = Surface::new(32, 8);
    level.draw_with(&mut screen.graphics(), Point::new(-8, 0), |layer, g| {
        assert_eq!(layer.name(), Name::new("actors"));
        g.fill_rect(Rect::new(16, 0, 16, 8), Color::from_rgb565(9));
    });
    assert_eq!([0, 8, 16, 24].map(|x| screen.pixels()[x]), [1, 9, 3, 0]);
}

#[test]
fn a_slope_follows_its_flip() {
    let level =
        Level::new(folder().write("map.tmx", two_layers(&[1, 1 | FLIP_X, 1 | 1 << 30, 0])).map("map.tmx"), 0);
    let blocks = level.blocks_in(GROUND, level.map().bounds(), |_| Some(Block::Slope { left: 0, right: 8 }));
    let expected = [
        Block::Slope { left: 0, right: 8 },
        Block::Slope { left: 8, right: 0 },
        Block::Ceiling { left: 0, right: 8 },
    ];
    assert_eq!(Vec::from_iter(blocks.map(|(_, block)| block)), expected);
}
