//! A map's objects and properties.

use gx::map::{List, ObjectId, Property, Shape};
use gx::{Color, Name, Point, Rect};

use crate::folder::{Folder, layer, tileset, tmx};

const TILES: &str = r#"
<properties><property name="worth" type="int" value="1"/></properties>
<tile id="1" type="coin"><properties><property name="worth" type="int" value="5"/></properties></tile>
<tile id="5" class="door"><objectgroup><object id="1" x="1" y="2" width="6" height="5"/></objectgroup></tile>"#;

const OBJECTS: &str = r##"
<properties>
 <property name="title">Café &amp; bar
upstairs</property>
 <property name="sky" type="color" value="#ff0000ff"/>
 <property name="unset" type="color" value=""/>
 <property name="wind" type="class" propertytype="Wind"><properties><property name="speed" type="float" value="1.5"/></properties></property>
</properties>
<group name="all" offsetx="100">
 <properties><property name="deadly" type="bool" value="true"/></properties>
 <objectgroup name="things" offsety="200">
  <object id="1" name="start" x="4.4" y="5.6"><point/></object>
  <object id="2" name="lift" type="platform" x="8" y="8" width="24" height="6">
   <properties><property name="path" type="object" value="3"/></properties>
  </object>
  <object id="3" x="10" y="20" rotation="90"><polyline points="0,0 30,0 30,-5"/></object>
  <object id="4" name="prize" gid="2147483650" x="16" y="32" width="16" height="16"/>
  <object id="5" name="copy" template="parts/ghost.tx" x="1" y="9" visible="0"/>
  <object id="6" name="sign" x="0" y="0" width="20" height="10" rotation="90"><text>Hi!</text></object>
 </objectgroup>
</group>"##;

pub(crate) fn sample() -> (Folder, String) {
    let folder = Folder::new();
    folder.noise("tiles.png", 32, 16, None).noise("parts/ghost.png", 4, 4, None);
    folder.write(
        "parts/ghost.tsx",
        r#"<tileset name="ghost" tilewidth="4" tileheight="4"><image source="ghost.png"/></tileset>"#,
    );
    folder.write(
        "parts/ghost.tx",
        r#"<template><tileset firstgid="1" source="ghost.tsx"/><object type="ghost" gid="1" width="4" height="4">
           <properties><property name="worth" type="int" value="-1"/></properties></object></template>"#,
    );
    let text = tmx(2, 1, &[&tileset(TILES), &layer(r#"name="ground""#, 2, &[1, 0]), OBJECTS].concat());
    folder.write("map.tmx", &text);
    (folder, text)
}

#[test]
fn objects_are_where_tiled_shows_them() {
    let map = sample().0.map("map.tmx");
    let object = |name| map.object(Name::new(name)).unwrap();
    let outline = |name| (object(name).shape(), object(name).rect(), object(name).class());
    assert_eq!(outline("start"), (Shape::Point, Rect::new(104, 206, 0, 0), Name::NONE));
    assert_eq!(outline("lift"), (Shape::Rectangle, Rect::new(108, 208, 24, 6), Name::new("platform")));
    assert_eq!(outline("prize"), (Shape::Tile, Rect::new(116, 216, 16, 16), Name::new("coin")));
    assert_eq!(outline("copy"), (Shape::Tile, Rect::new(101, 205, 4, 4), Name::new("ghost")));
    assert_eq!(outline("sign"), (Shape::Text, Rect::new(85, 205, 20, 10), Name::NONE));
    assert_eq!((object("sign").text(), object("sign").rotation()), (Some("Hi!"), 90));
    assert!(object("prize").tile().unwrap().is_flipped_x() && !object("copy").is_visible());

    let path = map.object_by_id(object("lift").get(Property::<ObjectId>::new("path")).unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(path.points()),
        [(110, 220), (110, 250), (115, 250)].map(|(x, y)| Point::new(x, y))
    );
    assert_eq!((path.rect(), map.objects().count()), (Rect::new(110, 220, 5, 30), 6));
}

#[test]
fn properties_have_their_types_and_are_inherited() {
    let map = sample().0.map("map.tmx");
    assert_eq!(map.get(Property::new("title")), Some("Café & bar\nupstairs"));
    assert_eq!(map.get(Property::new("sky")), Some(Color::BLUE));
    assert_eq!(map.get(Property::<Color>::new("unset")), None);
    assert_eq!(map.get(Property::new("wind.speed")), Some(1.5));
    assert_eq!(map.get(Property::<i32>::new("wind.speed")), None);
    assert_eq!(map.layer(Name::new("things")).unwrap().get(Property::new("deadly")), Some(true));
    let worth = |name| map.object(Name::new(name)).unwrap().get(Property::<f32>::new("worth"));
    assert_eq!(["prize", "copy", "lift"].map(worth), [Some(5.0), Some(-1.0), None]);
    assert_eq!(map.tile(Name::new("door")).unwrap().get(Property::new("worth")), Some(1));
}

#[test]
fn only_tiles_that_a_game_could_want_take_flash() {
    let map = sample().0.map("map.tmx");
    assert_eq!(Vec::from_iter(map.tiles().map(|tile| tile.id())), [0, 1, 5, 0]);
    let shapes = map.tile(Name::new("door")).unwrap().shapes();
    assert_eq!(Vec::from_iter(shapes.map(|shape| shape.rect())), [Rect::new(1, 2, 6, 5)]);
}

#[test]
fn a_map_as_other_editors_save_it_is_the_same() {
    let (folder, text) = sample();
    let plain = folder.convert("map.tmx");
    let utf_16 = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let others = [
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        text.replace("1,0<", "<!-- row 1 -->1,<![CDATA[0]]>,\n<"),
        text.replace("upstairs", "up<!-- ! -->stairs"),
    ];
    for other in others.map(String::into_bytes).into_iter().chain([utf_16]) {
        assert_eq!(folder.write("map.tmx", other).convert("map.tmx"), plain);
    }
}

#[test]
fn an_isometric_maps_objects_are_where_tiled_shows_them() {
    let objects = r#"<objectgroup><object name="start" x="8" y="16"><point/></object>
        <object name="pond" x="0" y="0" width="8" height="8"/><object name="tree" gid="1" x="8" y="8"/></objectgroup>"#;
    let map = tmx(3, 2, &(tileset("") + objects)).replace("orthogonal", "isometric");
    let map =
        sample().0.write("map.tmx", map.replacen(r#"tilewidth="8""#, r#"tilewidth="16""#, 1)).map("map.tmx");
    let rect = |name| map.object(Name::new(name)).unwrap().rect();
    assert_eq!(rect("pond"), map.cell_rect(Point::new(0, 0)).unwrap());
    assert_eq!([rect("start"), rect("tree")], [Rect::new(8, 12, 0, 0), Rect::new(12, 0, 8, 8)]);
}

#[test]
fn lists_and_an_objects_opacity_are_read() {
    let body = r##"<objectgroup><object opacity="0.2"><properties>
        <property name="lamps" type="list"><item type="color" value="#ff0000ff"/><item type="color" value=""/></property>
        <property name="waves" type="list">
         <item type="class"><properties><property name="count" type="int" value="3"/></properties></item>
         <item type="class"><properties><property name="count" type="int" value="5"/></properties></item>
        </property></properties></object></objectgroup>"##;
    let object = Folder::new().write("map.tmx", tmx(1, 1, body)).map("map.tmx").objects().next().unwrap();
    assert_eq!(object.opacity(), 51);
    assert!(object.get(Property::<List<Color>>::new("lamps")).unwrap().iter().eq([Color::BLUE]));
    assert!(object.get(Property::<List<i32>>::new("waves.count")).unwrap().iter().eq([3, 5]));
}

#[test]
fn unplaced_tiles_that_are_described_alike_are_stored_once() {
    let tile = |id| {
        let class = if id < 5 { "" } else { r#"type="door""# };
        format!(
            r#"<tile id="{id}" {class}><properties><property name="solid" value="yes"/></properties></tile>"#
        )
    };
    let body = tileset(&String::from_iter((0..8).map(tile))) + &layer(r#"name="a""#, 2, &[3, 8]);
    let map = sample().0.write("map.tmx", tmx(2, 1, &body)).map("map.tmx");
    assert_eq!(Vec::from_iter(map.tiles().map(|tile| tile.id())), [2, 5, 7]);
    assert_eq!(map.tile(Name::new("door")).unwrap().id(), 5);
}
