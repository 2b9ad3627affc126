//! Turns Tiled's JSON into the XML that means the same, since the tiled crate reads only that.

use std::fmt::Write;
use std::path::Path;

use quick_xml::escape::escape;
use serde_json::Value;

use super::MAX_ALL_CELLS;
use super::documents::MAX_BYTES;
use crate::name::Kind;
use crate::read_text;

/// Each takes some 70 bytes once it is read.
const MAX_VALUES: u64 = MAX_ALL_CELLS + (1 << 20);
/// Fields that have a plain value in JSON, and are something else in XML.
const NOT_ATTRIBUTES: [&str; 4] = ["data", "image", "encoding", "compression"];

/// What a `.json` file is, if it is Tiled's or the remains of one.
pub(crate) fn kind_of_json(path: &Path) -> Option<Kind> {
    let text = read_text(path, MAX_BYTES).ok().filter(|text| text.contains("\"tilewidth\""))?;
    match parse(&text).as_ref().map(root) {
        Ok(Some("map")) | Err(_) => Some(Kind::Map),
        Ok(Some("tileset")) => Some(Kind::Tileset),
        Ok(_) => None,
    }
}

pub(super) fn to_xml(text: &str) -> Result<String, String> {
    let (json, mut xml) = (parse(text)?, String::new());
    element(&mut xml, root(&json).ok_or("this JSON is not a file of Tiled's")?, &json);
    Ok(xml)
}

fn parse(text: &str) -> Result<Value, String> {
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() as u64 > MAX_VALUES {
        return Err(format!("it has more cells and other values than the limit of {MAX_VALUES}"));
    }
    serde_json::from_str(text).map_err(|error| format!("this is not valid JSON: {error}"))
}

/// Files from before Tiled 1.0 have no `type`.
fn root(json: &Value) -> Option<&'static str> {
    let has = |field: &str| json.get(field).is_some();
    match json["type"].as_str() {
        Some("template") => Some("template"),
        _ if has("tilewidth") && has("layers") => Some("map"),
        _ if has("tilewidth") && (has("image") || has("tiles") || json["type"] == "tileset") => {
            Some("tileset")
        }
        _ => None,
    }
}

/// A plain value as XML has it. A script that rewrites a file may turn 16 into 16.0.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(escape(text).into_owned()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        &Value::Bool(is_true) => Some(u8::from(is_true).to_string()),
        _ => None,
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn open(xml: &mut String, name: &str, object: &Value) {
    *xml += &format!("<{name}");
    // Only on a tile or an object is `type` a class.
    let is_attribute = |key: &str| {
        key.bytes().all(|byte| byte.is_ascii_lowercase())
            && !key.is_empty()
            && !NOT_ATTRIBUTES.contains(&key)
            && (key != "type" || matches!(name, "tile" | "object"))
    };
    for (key, value) in object.as_object().into_iter().flatten().filter(|(key, _)| is_attribute(key)) {
        plain(value).inspect(|value| _ = write!(xml, " {key}=\"{value}\""));
    }
    *xml += ">";
}

fn element(xml: &mut String, name: &str, object: &Value) {
    open(xml, name, object);
    properties(xml, &object["properties"], &object["propertytypes"]);
    if let Some(source) = plain(&object["image"]).filter(|source| !source.is_empty()) {
        let clear = plain(&object["transparentcolor"]).map(|color| format!(" trans=\"{color}\""));
        _ = write!(xml, "<image source=\"{source}\"{}/>", clear.unwrap_or_default());
    }
    for child in ["tileoffset", "tileset", "object", "objectgroup"]
        .into_iter()
        .filter(|child| object[child].is_object())
    {
        element(xml, child, &object[child]);
    }
    items(&object["tilesets"]).iter().for_each(|tileset| element(xml, "tileset", tileset));
    items(&object["objects"]).iter().for_each(|child| element(xml, "object", child));
    for layer in items(&object["layers"]) {
        let kind = ["objectgroup", "imagelayer", "group"].into_iter().find(|kind| layer["type"] == *kind);
        element(xml, kind.unwrap_or("layer"), layer);
    }
    match name {
        "layer" => cells(xml, object),
        "tileset" => tiles(xml, object),
        "object" => shape(xml, object),
        "tile" if object["animation"].is_array() => {
            *xml += "<animation>";
            items(&object["animation"]).iter().for_each(|frame| element(xml, "frame", frame));
            *xml += "</animation>";
        }
        _ => {}
    }
    _ = write!(xml, "</{name}>");
}

fn cells(xml: &mut String, layer: &Value) {
    let content = |xml: &mut String, data: &Value| match data {
        Value::Array(cells) => {
            cells.iter().for_each(|cell| _ = write!(xml, "{},", plain(cell).unwrap_or_default()))
        }
        text => *xml += &plain(text).unwrap_or_default(),
    };
    let is_text = layer["data"].is_string() || layer["chunks"][0]["data"].is_string();
    let compression = plain(&layer["compression"]).filter(|_| is_text).unwrap_or_default();
    _ = write!(
        xml,
        "<data encoding=\"{}\" compression=\"{compression}\">",
        if is_text { "base64" } else { "csv" }
    );
    content(xml, &layer["data"]);
    for chunk in items(&layer["chunks"]) {
        open(xml, "chunk", chunk);
        content(xml, &chunk["data"]);
        *xml += "</chunk>";
    }
    *xml += "</data>";
}

/// Before Tiled 1.2 they were in tables by id, with their properties apart.
fn tiles(xml: &mut String, tileset: &Value) {
    items(&tileset["tiles"]).iter().for_each(|tile| element(xml, "tile", tile));
    let tables = ["tiles", "tileproperties"].map(|table| tileset[table].as_object().into_iter().flatten());
    for id in std::collections::BTreeSet::from_iter(tables.into_iter().flatten().map(|(id, _)| id)) {
        let mut tile = tileset["tiles"][id].as_object().cloned().unwrap_or_default();
        tile.insert("id".into(), id.as_str().into());
        tile.insert("properties".into(), tileset["tileproperties"][id].clone());
        tile.insert("propertytypes".into(), tileset["tilepropertytypes"][id].clone());
        element(xml, "tile", &tile.into());
    }
}

fn shape(xml: &mut String, object: &Value) {
    for name in ["ellipse", "capsule", "point"].into_iter().filter(|name| object[name] == true) {
        _ = write!(xml, "<{name}/>");
    }
    for name in ["polygon", "polyline"].into_iter().filter(|name| object[name].is_array()) {
        let point = |point: &Value| ["x", "y"].map(|side| plain(&point[side]).unwrap_or_default()).join(",");
        _ = write!(
            xml,
            "<{name} points=\"{}\"/>",
            Vec::from_iter(items(&object[name]).iter().map(point)).join(" ")
        );
    }
    plain(&object["text"]["text"]).inspect(|text| _ = write!(xml, "<text>{text}</text>"));
}

/// They are a list, or in a class and before Tiled 1.2 a table by name, for which `types` may be another.
fn properties(xml: &mut String, all: &Value, types: &Value) {
    *xml += "<properties>";
    for entry in items(all) {
        property(
            xml,
            "property",
            entry["name"].as_str().unwrap_or_default(),
            &entry["type"],
            &entry["value"],
        );
    }
    for (name, value) in all.as_object().into_iter().flatten() {
        property(xml, "property", name, &types[name], value);
    }
    *xml += "</properties>";
}

fn property(xml: &mut String, element: &str, name: &str, kind: &Value, value: &Value) {
    let (seeming, text) = match value {
        Value::Object(_) | Value::Null => ("class", None),
        Value::Array(_) => ("list", None),
        Value::Bool(is_true) => ("bool", Some(is_true.to_string())),
        Value::Number(number) => (if number.is_i64() { "int" } else { "float" }, plain(value)),
        Value::String(_) => ("string", plain(value)),
    };
    let kind = plain(kind).filter(|_| text.is_some()).unwrap_or(seeming.into());
    _ = write!(
        xml,
        "<{element} name=\"{}\" type=\"{kind}\" value=\"{}\">",
        escape(name),
        text.unwrap_or_default()
    );
    if value.is_object() {
        properties(xml, value, &Value::Null);
    }
    for item in items(value) {
        let (kind, value) = item.get("value").map_or((&Value::Null, item), |value| (&item["type"], value));
        property(xml, "item", "", kind, value);
    }
    _ = write!(xml, "</{element}>");
}
