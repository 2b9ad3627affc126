//! Numbers the tiles of one map or of several, and packs them as a tile bank.

use std::collections::BTreeMap;

use gx::records::{BankHeader, TileRecord, pack_name};
use gx::{Name, TileLayer};
use image::RgbaImage;
use tiled::Tileset;

use super::choice::{Choice, Key, Tilesets, blank};
use super::pictures::{MAX_IDS, Pictures};
use super::{Packer, whole};
use crate::{Notes, Picture, sheet};

pub(super) struct Tiles<'a> {
    tilesets: Tilesets<'a>,
    cell: [u32; 2],
    /// In the order of their numbers, with those that fill a cell exactly first.
    list: Vec<(Key, RgbaImage)>,
    numbers: BTreeMap<Key, u16>,
    /// For each number, whether that tile and all its frames fill a cell exactly.
    is_exact: Vec<bool>,
    is_animated: Vec<bool>,
    sheet_tiles: usize,
}

impl<'a> Tiles<'a> {
    /// Cuts out every tile that one of the maps has chosen.
    pub(super) fn cut(
        tilesets: Tilesets<'a>,
        choices: &[Choice],
        cell: [u32; 2],
        pictures: &mut Pictures,
        notes: &mut Notes,
    ) -> Result<Self, String> {
        let (mut images, mut pixels) = (BTreeMap::new(), 0);
        for (&key @ (place, id), shown_by) in choices.iter().flat_map(|choice| &choice.tiles) {
            if images.contains_key(&key) {
                continue;
            }
            let tileset = tilesets.list[place];
            let image = match (pictures.tile(tileset, id, notes), shown_by) {
                (Ok(Some(image)), _) if id < MAX_IDS => image,
                (Ok(_), Some(layer)) => {
                    return Err(format!(
                        "the layer {layer:?} uses tile {id} of {:?}, which has no such tile",
                        tileset.name
                    ));
                }
                (Err(cause), Some(_)) => return Err(cause),
                (found, None) => {
                    notes.warn(blank(tileset, &found.err().unwrap_or_else(|| "it has no such tiles".into())));
                    RgbaImage::new(cell[0], cell[1])
                }
            };
            pixels += u64::from(image.width() * image.height());
            sheet::check_pixels(pixels, "its tiles")?;
            images.insert(key, image);
        }
        if images.len() > usize::from(TileLayer::NUMBER) {
            return Err("the maps have too many tiles to share them".to_owned());
        }
        let (exact, others): (Vec<_>, Vec<_>) = images.into_iter().partition(|&((place, _), ref image)| {
            let Tileset { offset_x, offset_y, .. } = *tilesets.list[place];
            [image.width(), image.height()] == cell && (offset_x, offset_y) == (0, 0)
        });
        let (sheet_tiles, list) = (exact.len(), Vec::from_iter(exact.into_iter().chain(others)));
        let numbers = BTreeMap::from_iter(list.iter().map(|&(key, _)| key).zip(1..));
        let (mut is_exact, mut is_animated) = (vec![true], vec![false]);
        for &(key, _) in &list {
            is_animated.push(!tilesets.frames(key).is_empty());
            let mut ids = tilesets.frames(key).into_iter().map(|frame| frame.tile_id).chain([key.1]);
            is_exact.push(ids.all(|id| usize::from(numbers[&(key.0, id)]) <= sheet_tiles));
        }
        Ok(Self { tilesets, cell, list, numbers, is_exact, is_animated, sheet_tiles })
    }

    /// The number of a tile that a map uses.
    pub(super) fn number(&self, tileset: &Tileset, id: u32) -> u16 {
        self.numbers[&(self.tilesets.place_of(tileset), id)]
    }

    /// The numbers of one map's tiles, in an order that is the same whichever maps it shares them with.
    pub(super) fn numbers_of(&self, choice: &Choice) -> Vec<u16> {
        let mut keys = Vec::from_iter(choice.tiles.keys());
        keys.sort_by_cached_key(|&key| {
            let order = choice.tilesets.iter().position(|&place| place == key.0);
            (usize::from(self.numbers[key]) > self.sheet_tiles, order, key.1)
        });
        keys.into_iter().map(|key| self.numbers[key]).collect()
    }

    /// The furthest that any of one map's tiles reaches out of its cell, in columns and in rows.
    pub(super) fn overhang(&self, choice: &Choice) -> [i32; 2] {
        [0, 1].map(|side| {
            let reaches = choice.tiles.keys().map(|key| {
                let (tileset, (width, height)) = (self.tilesets.list[key.0], self.size(self.numbers[key]));
                let size = if choice.has_diagonals { width.max(height) } else { [width, height][side] };
                size.saturating_sub(self.cell[side])
                    + [tileset.offset_x, tileset.offset_y][side].unsigned_abs()
            });
            reaches.max().unwrap_or(0).div_ceil(self.cell[side]) as i32
        })
    }

    pub(super) fn size(&self, number: u16) -> (u32, u32) {
        self.list[usize::from(number) - 1].1.dimensions()
    }

    pub(super) fn is_animated(&self, cell: u16) -> bool {
        self.is_animated[usize::from(cell & TileLayer::NUMBER)]
    }

    /// Whether what a packed cell shows is always in the sheet, and within the cell.
    pub(super) fn stays_in_cell(&self, cell: u16) -> bool {
        let is_turned = cell & TileLayer::FLIP_DIAGONAL != 0 && self.cell[0] != self.cell[1];
        self.is_exact[usize::from(cell & TileLayer::NUMBER)] && !is_turned
    }
}

impl Packer<'_> {
    pub(super) fn bank(mut self) -> Result<Vec<u16>, String> {
        let tiles = self.tiles;
        let images = Vec::from_iter(tiles.list.iter().map(|(_, image)| image));
        let (exact, others) = images.split_at(tiles.sheet_tiles);
        let (atlas, corners) = sheet::atlas(others)?;
        let mut records = Vec::new();
        for (&(key @ (place, id), ref image), (x, y)) in
            tiles.list.iter().zip(std::iter::repeat_n((0, 0), exact.len()).chain(corners))
        {
            let tileset = tiles.tilesets.list[place];
            let frame = |frame: &tiled::Frame| {
                [tiles.number(tileset, frame.tile_id), frame.duration.min(65_535) as u16]
            };
            let frames = Vec::from_iter(tiles.tilesets.frames(key).iter().flat_map(frame));
            let data = tileset.get_tile(id).map(|tile| (*tile).clone()).unwrap_or_default();
            let shapes = data.collision.iter().flat_map(|shapes| shapes.object_data());
            let shapes: Vec<_> =
                shapes.map(|shape| self.object(shape, None, [0.0; 2])).collect::<Result<_, _>>()?;
            let mut properties = tileset.properties.clone();
            properties.extend(data.properties.clone());
            let picture =
                tileset.image.as_ref().and_then(|image| image.source.file_name()).unwrap_or_default();
            let identity = format!("{} {} {}", tileset.name, picture.display(), tileset.tile_width);
            let record = TileRecord {
                tileset: pack_name(Name::new(&identity)),
                id: id as i32,
                class: self.name("class", &data.user_type)?,
                properties: self.properties(&properties)?,
                shapes: self.writer.add(&shapes),
                frames: self.writer.add(&frames),
                x: x as i32,
                y: y as i32,
                width: image.width() as i32,
                height: image.height() as i32,
                offset_x: whole(tileset.offset_x as f32)?,
                offset_y: whole(tileset.offset_y as f32)?,
            };
            record.pack(&mut records);
        }
        let header = BankHeader {
            sheet: self.writer.add(&sheet::pack(exact, tiles.cell, self.storage)?),
            sheet_tiles: exact.len() as i32,
            atlas: self.writer.add(&Picture::from_rgba(&atlas).pack(self.storage)),
            tiles: self.writer.add(&records),
            objects: self.writer.add(&self.objects),
        };
        Ok(self.writer.finish(|words| header.pack(words)))
    }
}
