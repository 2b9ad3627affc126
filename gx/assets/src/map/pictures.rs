//! The pictures that a map names, and the tiles in them.

use std::collections::HashMap;
use std::path::PathBuf;

use image::RgbaImage;
use tiled::{Image, Tileset};

use crate::{Notes, picture, sheet};

/// The most pixels in all the pictures that are opened.
const MAX_PIXELS: u64 = (picture::decode::MAX_SOURCE_SIDE as u64).pow(2);
/// The most tiles in a tileset.
pub(super) const MAX_IDS: u32 = 1 << 18;

type FileAndClearColor = (PathBuf, Option<[u8; 3]>);

/// Decodes each picture once.
#[derive(Default)]
pub(super) struct Pictures {
    decoded: HashMap<FileAndClearColor, Result<RgbaImage, String>>,
    pixels: u64,
}

impl Pictures {
    pub(super) fn open(&mut self, image: &Image, notes: &mut Notes) -> Result<&RgbaImage, String> {
        let clear = image.transparent_colour.map(|color| [color.red, color.green, color.blue]);
        let decoded = self.decoded.entry((image.source.clone(), clear)).or_insert_with(|| {
            notes.add_part(&image.source);
            let too_many = || format!("its pictures have more than the limit of {MAX_PIXELS} pixels in all");
            if self.pixels > MAX_PIXELS {
                return Err(too_many());
            }
            let mut decoded = picture::decode::rgba(&image.source).map_err(|error| error.to_string())?;
            self.pixels += u64::from(decoded.width() * decoded.height());
            if let Some(clear) = clear {
                decoded.pixels_mut().filter(|pixel| pixel.0[..3] == clear).for_each(|pixel| pixel.0 = [0; 4]);
            }
            if self.pixels > MAX_PIXELS { Err(too_many()) } else { Ok(decoded) }
        });
        decoded.as_ref().map_err(String::clone)
    }

    /// One more than the highest id.
    pub(super) fn tile_count(&mut self, tileset: &Tileset, notes: &mut Notes) -> Result<u32, String> {
        let count = match &tileset.image {
            Some(image) => grid(tileset, self.open(image, notes)?).iter().product(),
            None => tileset.tiles().map(|(id, _)| id.saturating_add(1)).max().unwrap_or(0),
        };
        match count > MAX_IDS {
            true => Err(format!("the tileset {:?} has ids past the limit of {MAX_IDS}", tileset.name)),
            false => Ok(count),
        }
    }

    /// A tile's pixels, or `None` if the tileset lacks it.
    pub(super) fn tile(
        &mut self,
        tileset: &Tileset,
        id: u32,
        notes: &mut Notes,
    ) -> Result<Option<RgbaImage>, String> {
        if let Some(image) = &tileset.image {
            let picture = self.open(image, notes)?;
            let [columns, rows] = grid(tileset, picture);
            let Tileset { tile_width, tile_height, margin, spacing, .. } = *tileset;
            if id >= columns * rows {
                return Ok(None);
            }
            let start = |index: u32, side: u32| margin + index * side.saturating_add(spacing);
            let (x, y) = (start(id % columns, tile_width), start(id / columns, tile_height));
            return Ok(sheet::cut(picture, [x, y, tile_width, tile_height]));
        }
        let Some(tile) = tileset.get_tile(id) else { return Ok(None) };
        let (Some(image), Some(part)) = (&tile.image, tile.image_rect) else { return Ok(None) };
        let picture = self.open(image, notes)?;
        let side = |given: i32, whole: u32| if given == 0 { whole } else { given as u32 };
        let part = [
            part.x as u32,
            part.y as u32,
            side(part.width, picture.width()),
            side(part.height, picture.height()),
        ];
        let outside = || format!("tile {id} of {:?} lies outside {}", tileset.name, image.source.display());
        sheet::cut(picture, part).ok_or_else(outside).map(Some)
    }
}

/// The columns and rows of tiles in a tileset's picture. No margin is needed after the last.
fn grid(tileset: &Tileset, picture: &RgbaImage) -> [u32; 2] {
    let count = |pixels: u32, side: u32| match pixels.checked_sub(tileset.margin.saturating_add(side)) {
        Some(rest) => 1 + rest / side.saturating_add(tileset.spacing),
        None => 0,
    };
    [count(picture.width(), tileset.tile_width), count(picture.height(), tileset.tile_height)]
}
