//! Checks a file's sizes, and rewrites it with one plain layer for each place in the stack that a visible cel takes.
//!
//! asefile allocates whatever a file claims. It also draws reference layers, ignores a cel's z-index, and refuses
//! linked or flipped tiles, pixels that are not square and the direction "ping-pong reverse". Offsets are those of
//! Aseprite's `docs/ase-file-specs.md`.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use crate::animation::{Tag, check_size};
use crate::{Notes, sheet};

const HEADER_BYTES: usize = 128;
const MAX_LAYERS: usize = 1024;
/// The most pixels in all the cels that are drawn.
const MAX_CEL_PIXELS: u64 = 4 * sheet::MAX_PIXELS;

const OLD_PALETTE: usize = 0x0004;
const OLDEST_PALETTE: usize = 0x0011;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const SLICE: usize = 0x2022;
const TILESET: usize = 0x2023;

/// A cel's place in the stack, from the back: its layer plus its z-index, its z-index, and its layer.
type Place = (i32, i16, usize);

/// The size of a tile, and the pixels of all the tiles.
type Tileset = ([usize; 2], Vec<u8>);

#[derive(Default)]
struct Sprite<'a> {
    /// The header's. 1: layers have an opacity. 2: groups have one too.
    flags: usize,
    pixel_bytes: u64,
    /// Each layer's chunk, or `None` if it is not drawn.
    layers: Vec<Option<Vec<u8>>>,
    /// The opacity of each open group, or `None` if it is hidden.
    groups: Vec<Option<usize>>,
    /// By frame and layer.
    cels: HashMap<(usize, usize), &'a [u8]>,
    /// By id.
    tilesets: HashMap<usize, Tileset>,
    /// The byte that a clear pixel is made of.
    clear: u8,
    /// Chunks that asefile gets as they are.
    kept: Vec<(usize, &'a [u8])>,
    tags: Vec<Tag>,
    pixels: u64,
}

/// Returns the simpler file, and the tags that it leaves out.
pub(super) fn simplify(file: &[u8], notes: &mut Notes) -> Result<(Vec<u8>, Vec<Tag>), String> {
    if !super::is_one(file) {
        return Err("this is not an Aseprite file".to_owned());
    }
    let mut plain = part(file, 0, HEADER_BYTES)?.to_vec();
    let frame_count = number(file, 6, 2)?;
    check_size(number(file, 8, 2)? as u32, number(file, 10, 2)? as u32, frame_count)?;
    if plain[34] != plain[35] && plain[34] != 0 && plain[35] != 0 {
        notes.warn("its pixels are not square, and a game's are");
    }
    plain[34..36].fill(1);

    let pixel_bytes = number(file, 12, 2)? as u64 / 8;
    let clear = if pixel_bytes == 1 { plain[28] } else { 0 };
    let mut sprite = Sprite { flags: number(file, 14, 4)?, pixel_bytes, clear, ..Sprite::default() };
    let (mut start, mut times) = (HEADER_BYTES, Vec::new());
    for index in 0..frame_count {
        let frame = part(file, start, number(file, start, 4)?)?;
        if number(frame, 4, 2)? != 0xF1FA {
            return Err(format!("frame {index} is damaged"));
        }
        let either = |first: usize, second: usize| if first == 0 { second } else { first };
        times.push(either(number(frame, 8, 2)?, number(file, 18, 2)?) as u16);
        let mut at = 16;
        for _ in 0..either(number(frame, 12, 4)?, number(frame, 6, 2)?) {
            let chunk = part(frame, at, number(frame, at, 4)?)?;
            sprite.add(index, number(chunk, 4, 2)?, &chunk[6..], notes)?;
            at += chunk.len();
        }
        start += frame.len();
    }
    sprite.write(&times, &mut plain)?;
    Ok((plain, sprite.tags))
}

impl<'a> Sprite<'a> {
    fn add(&mut self, frame: usize, kind: usize, data: &'a [u8], notes: &mut Notes) -> Result<(), String> {
        match kind {
            LAYER => self.add_layer(data, notes)?,
            CEL => drop(self.cels.insert((frame, number(data, 0, 2)?), data)),
            TAGS => self.tags = read_tags(data)?,
            PALETTE | OLD_PALETTE | OLDEST_PALETTE if self.pixel_bytes > 1 => {}
            PALETTE | OLD_PALETTE | OLDEST_PALETTE if frame > 0 => {
                notes.warn("its palette changes between frames, and every frame gets the first one");
            }
            PALETTE | OLD_PALETTE | OLDEST_PALETTE | SLICE => self.kept.push((kind, data)),
            TILESET => {
                if number(data, 4, 4)? & 3 != 2 {
                    return Err("a tileset in another file is not supported".to_owned());
                }
                let size = [number(data, 12, 2)?, number(data, 14, 2)?];
                let all = ((size[0] * size[1]) as u64).saturating_mul(number(data, 8, 4)? as u64);
                self.count(all)?;
                let pixels = inflate(data, 38 + number(data, 32, 2)?, all * self.pixel_bytes)?;
                self.tilesets.insert(number(data, 0, 4)?, (size, pixels));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_layer(&mut self, data: &[u8], notes: &mut Notes) -> Result<(), String> {
        const VISIBLE: usize = 1;
        const REFERENCE: usize = 64;
        if self.layers.len() == MAX_LAYERS {
            return Err(format!("there are more layers than the limit of {MAX_LAYERS}"));
        }
        let is_group = number(data, 2, 2)? == 1;
        let has_opacity = self.flags & if is_group { 2 } else { 1 } != 0;
        let own = if has_opacity { number(data, 12, 1)? } else { 255 };
        self.groups.truncate(number(data, 4, 2)?);
        let outer = self.groups.last().copied().unwrap_or(Some(255));
        let is_shown = number(data, 0, 2)? & (VISIBLE | REFERENCE) == VISIBLE;
        let opacity = outer.filter(|_| is_shown).map(|outer| (outer * own + 127) / 255);
        let name = text(data, 16)?;
        if is_group {
            if has_opacity && opacity.is_some() && (own < 255 || number(data, 10, 2)? != 0) {
                notes.warn(format!(
                    "the group {name:?} is not blended as one: each of its layers gets its opacity"
                ));
            }
            self.groups.push(opacity);
        }
        self.layers.push(opacity.filter(|_| !is_group).map(|opacity| {
            let mut layer = data.to_vec();
            layer[4..6].fill(0);
            layer[12] = opacity as u8;
            layer
        }));
        Ok(())
    }

    /// Appends a frame for each of `times`.
    fn write(&mut self, times: &[u16], file: &mut Vec<u8>) -> Result<(), String> {
        let mut cels = vec![Vec::new(); times.len()];
        for (&(frame, layer), &cel) in &self.cels {
            if self.layers.get(layer).ok_or("a cel is on a layer that the file lacks")?.is_some() {
                let z = number(cel, 9, 2)? as i16;
                let is_link = number(cel, 7, 2)? == 1;
                let source = if is_link { self.cels.get(&(number(cel, 16, 2)?, layer)) } else { Some(&cel) };
                let source = *source.ok_or("a cel is linked to one that the file lacks")?;
                cels[frame].push(((layer as i32 + i32::from(z), z, layer), source));
            }
        }
        let places: BTreeSet<Place> = cels.iter().flatten().map(|&(place, _)| place).collect();
        let places = Vec::from_iter(places);
        if places.len() > MAX_LAYERS {
            return Err(format!("its layers and z-indexes are more than the limit of {MAX_LAYERS}"));
        }
        let layer = |sprite: &Self, place: Place| sprite.layers[place.2].clone().unwrap_or_default();
        let mut chunks = Vec::from_iter(self.kept.iter().map(|&(kind, data)| (kind, data.to_vec())));
        // Tilemaps become plain layers.
        let plain = |layer: Vec<u8>| [&layer[..2], &[0, 0], &layer[4..]].concat();
        chunks.extend(places.iter().map(|&place| (LAYER, plain(layer(self, place)))));
        // What is too large is refused before any of it is decompressed.
        for &(place, cel) in cels.iter().flatten() {
            let [width, height] = self.tileset(cel, &layer(self, place))?.map_or([1, 1], |(size, _)| *size);
            self.count(
                ((number(cel, 16, 2)? * number(cel, 18, 2)?) as u64).saturating_mul((width * height) as u64),
            )?;
        }
        for (cels, time) in cels.iter().zip(times) {
            for &(place, cel) in cels {
                let cel = self.plain_cel(cel, &layer(self, place))?;
                let index = places.partition_point(|&other| other < place) as u16;
                chunks.push((CEL, [&index.to_le_bytes(), &cel[2..]].concat()));
            }
            let length: usize = chunks.iter().map(|(_, data)| 6 + data.len()).sum();
            file.extend((16 + length as u32).to_le_bytes());
            file.extend([0xF1FA, 0, *time, 0].map(u16::to_le_bytes).as_flattened());
            file.extend((chunks.len() as u32).to_le_bytes());
            for (kind, data) in chunks.drain(..) {
                file.extend((6 + data.len() as u32).to_le_bytes());
                file.extend((kind as u16).to_le_bytes());
                file.extend(data);
            }
            if file.len() as u64 > MAX_CEL_PIXELS * 4 {
                return Err("its linked cels are too large".to_owned());
            }
        }
        Ok(())
    }

    /// The tileset of a cel that is a tilemap.
    fn tileset(&self, cel: &[u8], layer: &[u8]) -> Result<Option<&Tileset>, String> {
        if number(cel, 7, 2)? != 3 {
            return Ok(None);
        }
        let id = number(layer, 18 + number(layer, 16, 2)?, 4)?;
        Ok(Some(self.tilesets.get(&id).ok_or("a tilemap's tileset is missing")?))
    }

    /// Checks that a cel holds what it claims, and gives it as one of pixels.
    fn plain_cel(&self, cel: &'a [u8], layer: &[u8]) -> Result<Cow<'a, [u8]>, String> {
        let bytes = (number(cel, 16, 2)? * number(cel, 18, 2)?) as u64 * self.pixel_bytes;
        match (number(cel, 7, 2)?, self.tileset(cel, layer)?) {
            (_, Some(tileset)) => self.paint_tiles(cel, tileset).map(Cow::Owned),
            (0, _) => part(cel, 0, 20 + bytes as usize).map(Cow::Borrowed),
            (2, _) => inflate(cel, 20, bytes).map(|_| cel.into()),
            _ => Err("a cel is damaged".to_owned()),
        }
    }

    fn paint_tiles(
        &self,
        cel: &[u8],
        ([tile_width, tile_height], pixels): &Tileset,
    ) -> Result<Vec<u8>, String> {
        let (columns, rows, depth) = (number(cel, 16, 2)?, number(cel, 18, 2)?, self.pixel_bytes as usize);
        let tiles = inflate(cel, 48, (columns * rows * 4) as u64)?;
        let [ids, flip_x, flip_y, diagonal] = [22, 26, 30, 34].map(|at| number(cel, at, 4).unwrap_or(0));
        let side = |pixels: usize| u16::try_from(pixels).map_err(|_| "a tilemap is too large");
        let (width, height) = (side(columns * tile_width)?, side(rows * tile_height)?);
        let mut plain =
            [&cel[..7], &[0, 0], &cel[9..16], &width.to_le_bytes(), &height.to_le_bytes()].concat();
        for (y, x) in (0..usize::from(height)).flat_map(|y| (0..usize::from(width)).map(move |x| (y, x))) {
            let tile = number(&tiles, 4 * (y / tile_height * columns + x / tile_width), 4)?;
            let flip = |at: usize, side: usize, flag: usize| {
                if tile & flag == 0 { at % side } else { side - 1 - at % side }
            };
            let (u, v) = (flip(x, *tile_width, flip_x), flip(y, *tile_height, flip_y));
            let (u, v) = if tile & diagonal == 0 { (u, v) } else { (v, u) };
            // The first files with tilemaps had all bits set in an empty cell.
            if tile == u32::MAX as usize || u >= *tile_width || v >= *tile_height {
                plain.extend(std::iter::repeat_n(self.clear, depth));
            } else {
                let at = (((tile & ids) * tile_height + v) * tile_width + u) * depth;
                plain.extend(
                    part(pixels, at, depth).map_err(|_| "a tilemap has a tile that its tileset lacks")?,
                );
            }
        }
        Ok(plain)
    }

    fn count(&mut self, pixels: u64) -> Result<(), String> {
        self.pixels = self.pixels.saturating_add(pixels);
        match self.pixels > MAX_CEL_PIXELS {
            true => Err(format!("its cels have more than the limit of {MAX_CEL_PIXELS} pixels in all")),
            false => Ok(()),
        }
    }
}

fn read_tags(data: &[u8]) -> Result<Vec<Tag>, String> {
    let (mut tags, mut at) = (Vec::new(), 10);
    for _ in 0..number(data, 0, 2)? {
        // Forward, reverse, ping-pong, and ping-pong reverse.
        let direction = number(data, at + 4, 1)?;
        tags.push(Tag {
            name: text(data, at + 17)?,
            first: number(data, at, 2)?,
            last: number(data, at + 2, 2)?,
            is_reversed: matches!(direction, 1 | 3),
            is_ping_pong: matches!(direction, 2 | 3),
            passes: number(data, at + 5, 2)? as u16,
        });
        at += 19 + number(data, at + 17, 2)?;
    }
    Ok(tags)
}

/// Decompresses what follows `start`, which must give `length` bytes.
fn inflate(data: &[u8], start: usize, length: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let decoder = flate2::bufread::ZlibDecoder::new(data.get(start..).unwrap_or_default());
    match decoder.take(length + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 == length => Ok(bytes),
        _ => Err("its compressed pixels are damaged".to_owned()),
    }
}

fn part(data: &[u8], start: usize, length: usize) -> Result<&[u8], String> {
    data.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| "the file is cut short".to_owned())
}

fn number(data: &[u8], start: usize, length: usize) -> Result<usize, String> {
    Ok(part(data, start, length)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

fn text(data: &[u8], start: usize) -> Result<String, String> {
    Ok(String::from_utf8_lossy(part(data, start + 2, number(data, start, 2)?)?).into_owned())
}
