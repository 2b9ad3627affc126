//! Tiled's maps and tilesets.

mod cells;
mod documents;
mod layers;
mod objects;
mod pictures;
mod properties;
mod tiles;

use std::path::Path;

use gx::Color;
use gx::records::{LayerRecord, MapHeader, ObjectRecord, list};
use tiled::{Orientation, RenderOrder};

use crate::constants::Type;
use crate::generate::count;
use crate::writer::Writer;
use crate::{Notes, Storage, guard, sheet};
use pictures::Pictures;
use tiles::Tiles;

/// The most cells in a layer.
const MAX_CELLS: u64 = 1 << 20;
/// The most cells in all of a map's layers.
const MAX_ALL_CELLS: u64 = 4 << 20;
/// Pixels, on a side of a cell.
const MAX_CELL_SIDE: u32 = 256;
/// How far anything can be from the origin, in pixels.
const MAX_DISTANCE: f32 = 16_000_000.0;

/// A map on its way to being packed.
struct Packer<'a> {
    writer: Writer,
    notes: &'a mut Notes,
    storage: Storage,
    pictures: Pictures,
    tiles: Tiles<'a>,
    /// Packed records.
    objects: Vec<u16>,
}

pub(crate) fn convert(path: &Path, storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
    guard::catch(|| pack(&documents::load(path, notes, |loader| loader.load_tmx_map(path))?, storage, notes))
}

fn pack(map: &tiled::Map, storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
    if map.orientation != Orientation::Orthogonal {
        return Err(format!("{} maps are not supported: only orthogonal ones are", map.orientation));
    }
    let (tile_width, tile_height) = (map.tile_width, map.tile_height);
    if ![tile_width, tile_height].iter().all(|side| (1..=MAX_CELL_SIDE).contains(side)) {
        return Err(format!(
            "a cell is {tile_width}x{tile_height} pixels, but a side is from 1 to {MAX_CELL_SIDE}"
        ));
    }
    let layers = layers::flatten(map)?;
    let grid = layers::grid(map, &layers)?;
    let mut pictures = Pictures::default();
    let tiles = Tiles::gather(map, &layers, grid, &mut pictures, notes)?;
    let writer = Writer::new(MapHeader::WORDS);
    let mut packer = Packer { writer, notes, storage, pictures, tiles, objects: Vec::new() };

    let mut records = Vec::new();
    for layer in &layers {
        let record =
            packer.layer(layer, grid).map_err(|cause| format!("the layer {:?}: {cause}", layer.source.name));
        record?.pack(&mut records);
    }
    let tiles = packer.tile_fields()?;
    let header = MapHeader {
        x: whole(grid.x as f32 * tile_width as f32)?,
        y: whole(grid.y as f32 * tile_height as f32)?,
        columns: grid.width,
        rows: grid.height,
        tile_width: tile_width as i32,
        tile_height: tile_height as i32,
        background: map.background_color.map_or(-1, rgb565),
        is_leftward: matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp).into(),
        is_upward: matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp).into(),
        parallax_x: whole(map.parallax_origin_x)?,
        parallax_y: whole(map.parallax_origin_y)?,
        properties: packer.properties(&map.properties)?,
        layers: packer.writer.add(&records),
        objects: packer.writer.add(&packer.objects),
        ..tiles
    };
    Ok(packer.writer.finish(|words| header.pack(words)))
}

impl Packer<'_> {
    fn name(&mut self, module: &'static str, text: &str) -> Result<i32, String> {
        self.notes.constants.add(module, text, Type::Name)
    }
}

/// Converts a tileset alone, to a sprite sheet whose frame numbers are its tiles' ids.
pub(crate) fn convert_tileset(path: &Path, storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
    guard::catch(|| {
        let tileset = documents::load(path, notes, |loader| loader.load_tsx_tileset(path))?;
        let mut pictures = Pictures::default();
        let (mut frames, mut size) = (Vec::new(), [1, 1]);
        for id in 0..pictures.tile_count(&tileset, notes)? {
            let frame = pictures.tile(&tileset, id, notes)?.unwrap_or_default();
            size = [size[0].max(frame.width()), size[1].max(frame.height())];
            frames.push(frame);
            sheet::check_pixels(u64::from(size[0] * size[1]) * frames.len() as u64, "its tiles")?;
        }
        sheet::pack(&Vec::from_iter(&frames), size, storage)
    })
}

/// What a converted map is, for its item's doc comment.
pub(crate) fn describe(words: &[u16]) -> String {
    let MapHeader { columns, rows, tile_width, tile_height, layers, objects, .. } = MapHeader::read(words);
    let layers = count(list(words, layers).len() / LayerRecord::WORDS, "layer");
    let objects = count(list(words, objects).len() / ObjectRecord::WORDS, "object");
    format!("{columns}x{rows} cells of {tile_width}x{tile_height} pixels, {layers} and {objects}")
}

/// The nearest pixel.
fn whole(pixels: f32) -> Result<i32, String> {
    match pixels.abs() <= MAX_DISTANCE {
        true => Ok((f64::from(pixels) + 0.5).floor() as i32),
        false => Err(format!("{pixels} is past the limit of {MAX_DISTANCE} pixels")),
    }
}

fn rgb565(color: tiled::Color) -> i32 {
    Color::rgb(color.red, color.green, color.blue).to_rgb565().into()
}
