//! The JSON beside a sprite sheet: Aseprite's, TexturePacker's and Phaser's, as a hash or as an array.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gx::Rect;
use image::{RgbaImage, imageops};
use serde_json::Value;

use super::numbering::{self, split};
use super::{Film, Frame, SliceKey, Tag, check_size};
use crate::{Notes, Storage, picture, read_text, sheet};

const MAX_BYTES: u64 = 4 << 20;

/// Why a `.json` file is taken to be a game's own, or `None` if it is an export or the remains of one.
pub(crate) fn why_skipped(path: &Path) -> Option<&'static str> {
    let text = read_text(path, MAX_BYTES).unwrap_or_default();
    let has_sheet = path.with_extension("png").is_file();
    let is_export = match serde_json::from_str::<Value>(&text) {
        Ok(json) if json["type"] == "template" => {
            return Some("a template is read with each map that uses it");
        }
        Ok(json) if json["textures"][0].get("frames").is_some() => true,
        Ok(json) => json.get("frames").is_some() && (has_sheet || json.get("meta").is_some()),
        Err(_) => has_sheet || text.contains("\"frames\""),
    };
    (!is_export).then_some("this JSON is not a sprite sheet, an atlas or a file of Tiled's")
}

pub(crate) fn convert(path: &Path, storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
    let text = read_text(path, MAX_BYTES).map_err(|error| error.cause().to_owned())?;
    let json: Value =
        serde_json::from_str(&text).map_err(|error| format!("this is not valid JSON: {error}"))?;
    // Phaser's form has a list of sheets.
    let sheets = match json["textures"].as_array() {
        Some(sheets) => Vec::from_iter(sheets.iter().map(|sheet| (sheet, &sheet["frames"]))),
        None => vec![(&json["meta"], &json["frames"])],
    };
    let mut entries = Vec::new();
    for (index, (_, frames)) in sheets.iter().enumerate() {
        match frames {
            Value::Array(frames) => entries.extend(
                frames.iter().map(|frame| (frame["filename"].as_str().unwrap_or_default(), frame, index)),
            ),
            Value::Object(frames) => {
                entries.extend(frames.iter().map(|(name, frame)| (name.as_str(), frame, index)))
            }
            _ => return Err("there is no list of `frames`, as in a sheet that Aseprite exported".to_owned()),
        }
    }
    let is_atlas = json["meta"].get("frameTags").is_none()
        && entries.iter().all(|entry| entry.1.get("duration").is_none());
    // Frames go in the file's order, unless their names differ only by a number. A script may have sorted those as text.
    if is_atlas
        || (json["frames"].is_object()
            && entries.iter().all(|entry| split(entry.0).0 == split(entries[0].0).0))
    {
        let mut firsts = HashMap::new();
        entries
            .iter()
            .enumerate()
            .for_each(|(index, entry)| _ = firsts.entry(split(entry.0).0).or_insert(index));
        entries.sort_by_key(|entry| (firsts[&split(entry.0).0], split(entry.0).1));
    }
    let names = Vec::from_iter(entries.iter().map(|entry| entry.0));

    let mut film = Film { frames: cut_frames(path, &sheets, &entries, notes)?, ..Film::default() };
    for tag in list(&json["meta"], "frameTags")? {
        film.tags.push(read_tag(tag).map_err(|cause| format!("the tag {}: {cause}", tag["name"]))?);
    }
    for slice in list(&json["meta"], "slices")? {
        for key in list(slice, "keys")? {
            let key = read_slice_key(slice, key);
            film.slices.push(key.map_err(|cause| format!("the slice {}: {cause}", slice["name"]))?);
        }
    }
    if is_atlas {
        let is_picture = |ending: &str| {
            ["png", "jpg", "jpeg", "gif", "bmp", "psd", "svg"].contains(&&*ending.to_lowercase())
        };
        let bare = |name: &&str| {
            name.rsplit_once('.')
                .filter(|parts| is_picture(parts.1))
                .map_or(*name, |parts| parts.0)
                .to_owned()
        };
        film.names = names.iter().map(bare).collect();
        film.tags = numbering::sequences(&film.names);
    } else {
        numbering::renumber(&mut film, &names, notes);
    }
    film.pack(storage, notes)
}

/// Each sheet is what names its picture, and its frames. Each entry is a name, a frame and its sheet's place in the list.
fn cut_frames(
    path: &Path,
    sheets: &[(&Value, &Value)],
    entries: &[(&str, &Value, usize)],
    notes: &mut Notes,
) -> Result<Vec<Frame>, String> {
    check_size(1, 1, entries.len())?;
    let (mut places, mut pixels) = (Vec::new(), 0);
    for (index, entry) in entries.iter().enumerate() {
        let place = Place::read(entry.1).map_err(|cause| format!("frame {index}: {cause}"))?;
        check_size(place.size[0], place.size[1], 1)?;
        pixels += u64::from(place.size[0] * place.size[1]);
        sheet::check_pixels(pixels, "the frames")?;
        places.push(place);
    }
    let blank = |place: &Place| Frame {
        image: RgbaImage::new(place.size[0], place.size[1]),
        milliseconds: place.milliseconds,
    };
    let mut frames = Vec::from_iter(places.iter().map(blank));
    for (number, (meta, _)) in sheets.iter().enumerate() {
        let own = Vec::from_iter((0..entries.len()).filter(|&index| entries[index].2 == number));
        if own.is_empty() {
            continue;
        }
        let sheet_path = sheet_path(path, meta);
        notes.add_part(&sheet_path);
        let sheet = picture::decode::rgba(&sheet_path).map_err(|error| format!("its sheet {error}"))?;
        for index in own {
            let outside =
                || format!("frame {index} lies outside {}: export both again", sheet_path.display());
            let Place { on_sheet, is_turned, corner: [x, y], .. } = places[index];
            let part = sheet::cut(&sheet, on_sheet).ok_or_else(outside)?;
            let part = if is_turned { imageops::rotate270(&part) } else { part };
            imageops::replace(&mut frames[index].image, &part, x.into(), y.into());
        }
    }
    Ok(frames)
}

/// The picture that `meta` names. Some exports have the artist's whole path, and pairs get renamed, so it is also
/// looked for beside the JSON.
fn sheet_path(json: &Path, meta: &Value) -> PathBuf {
    let named = meta["image"].as_str().unwrap_or_default().replace('\\', "/");
    let last = named.rsplit('/').next().unwrap_or_default();
    let paths = [json.with_file_name(&named), json.with_file_name(last), json.with_extension("png")];
    let expected = if last.is_empty() { &paths[2] } else { &paths[0] };
    paths.iter().find(|path| path.is_file()).unwrap_or(expected).clone()
}

/// Where a frame is on the sheet, and where that part goes once what was trimmed is put back.
struct Place {
    on_sheet: [u32; 4],
    /// Other packers that write this format may turn a frame clockwise.
    is_turned: bool,
    corner: [u32; 2],
    size: [u32; 2],
    milliseconds: u32,
}

impl Place {
    fn read(entry: &Value) -> Result<Self, String> {
        let [x, y, width, height]: [u32; 4] = numbers(&entry["frame"], ["x", "y", "w", "h"])?;
        let is_turned = entry["rotated"] == true;
        let corner = entry.get("spriteSourceSize").map_or(Ok([0, 0]), |part| numbers(part, ["x", "y"]))?;
        let size = entry.get("sourceSize").map_or(Ok([width, height]), |size| numbers(size, ["w", "h"]))?;
        // Inner padding makes a part larger than the sprite's own, by the same on each side.
        let kept =
            entry.get("spriteSourceSize").map_or(Ok([width, height]), |part| numbers(part, ["w", "h"]))?;
        let padding = (width.saturating_sub(kept[0]) / 2).min(height.saturating_sub(kept[1]) / 2);
        let [width, height] = [width, height].map(|side| side - 2 * padding);
        if width > size[0] || height > size[1] {
            return Err("it is larger than its `sourceSize`".to_owned());
        }
        let [x, y] = [x, y].map(|edge: u32| edge.saturating_add(padding));
        let on_sheet = if is_turned { [x, y, height, width] } else { [x, y, width, height] };
        let milliseconds = entry.get("duration").map_or(Ok(100), |_| number(entry, "duration"))?;
        Ok(Self { on_sheet, is_turned, corner, size, milliseconds })
    }
}

fn read_tag(tag: &Value) -> Result<Tag, String> {
    let (is_reversed, is_ping_pong) = match tag.get("direction").map_or(Some("forward"), Value::as_str) {
        Some("forward") => (false, false),
        Some("reverse") => (true, false),
        Some("pingpong") => (false, true),
        Some("pingpong_reverse") => (true, true),
        _ => return Err(format!("{} is not one of Aseprite's directions", tag["direction"])),
    };
    let [first, last] = numbers(tag, ["from", "to"])?;
    let passes = tag.get("repeat").map_or(Ok(0), |_| number(tag, "repeat"))?;
    Ok(Tag { name: name(tag)?, first, last, is_reversed, is_ping_pong, passes })
}

fn read_slice_key(slice: &Value, key: &Value) -> Result<SliceKey, String> {
    let [x, y, width, height] = numbers(&key["bounds"], ["x", "y", "w", "h"])?;
    Ok(SliceKey {
        name: name(slice)?,
        first_frame: number(key, "frame")?,
        rect: Rect::new(x, y, width, height),
    })
}

fn name(object: &Value) -> Result<String, String> {
    Ok(object["name"].as_str().ok_or("its `name` is missing, or is not text")?.to_owned())
}

fn list<'a>(object: &'a Value, field: &str) -> Result<&'a [Value], String> {
    match &object[field] {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => Err(format!("`{field}` is not a list")),
    }
}

/// Aseprite writes `repeat` in quotes, and a script that rewrites a file may turn 16 into 16.0.
fn number<T: TryFrom<i64>>(object: &Value, field: &str) -> Result<T, String> {
    let value = object.get(field).ok_or_else(|| format!("`{field}` is missing"))?;
    let number =
        value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.fract() == 0.0);
    let number = number.and_then(|number| T::try_from(number as i64).ok());
    number.ok_or_else(|| format!("`{field}` is {value}, which is not a whole number in range"))
}

fn numbers<T: TryFrom<i64> + Copy, const N: usize>(
    object: &Value,
    fields: [&str; N],
) -> Result<[T; N], String> {
    let numbers: Vec<T> = fields.iter().map(|field| number(object, field)).collect::<Result<_, _>>()?;
    Ok(std::array::from_fn(|index| numbers[index]))
}
