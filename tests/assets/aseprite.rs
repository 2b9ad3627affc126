//! Writes Aseprite files of 2x1 pixels.

use std::io::Write;

pub(crate) type Chunk = (u16, Vec<u8>);

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

/// Each frame is its milliseconds and its chunks.
pub(crate) fn file(bits: u16, frames: &[(u16, Vec<Chunk>)]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 2, 1, bits, 1, 0, 100]);
    file.resize(128, 0);
    for (time, chunks) in frames {
        let body =
            chunks.iter().flat_map(|(kind, data)| [words(&[data.len() as u16 + 6, 0, *kind]), data.clone()]);
        let body = Vec::from_iter(body.flatten());
        file.extend(words(&[body.len() as u16 + 16, 0, 0xF1FA, chunks.len() as u16, *time, 0, 0, 0]));
        file.extend(body);
    }
    file
}

/// `kind` is 0 for pixels, 1 for a group, or 2 for a tilemap.
pub(crate) fn layer(flags: u16, kind: u16, level: u16, blend: u16, opacity: u8) -> Chunk {
    (
        0x2004,
        [words(&[flags, kind, level, 0, 0, blend, opacity.into(), 0]), text("Layer"), vec![0; 4]].concat(),
    )
}

fn any_cel(layer: u16, z: i16, kind: u16, body: &[Vec<u8>]) -> Chunk {
    (0x2005, [words(&[layer, 0, 0]), vec![255], words(&[kind, z as u16]), vec![0; 5], body.concat()].concat())
}

pub(crate) fn cel(layer: u16, z: i16, pixels: &[u8]) -> Chunk {
    any_cel(layer, z, 2, &[words(&[2, 1]), zlib(pixels)])
}

pub(crate) fn link(layer: u16, frame: u16) -> Chunk {
    any_cel(layer, 0, 1, &[words(&[frame])])
}

/// Tiles of one pixel.
pub(crate) fn tileset(pixels: &[u8]) -> Chunk {
    let header = words(&[0, 0, 6, 0, pixels.len() as u16 / 4, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
    (0x2023, [header, text(""), vec![0; 4], zlib(pixels)].concat())
}

pub(crate) fn tilemap(layer: u16, tiles: [u32; 2]) -> Chunk {
    let header = words(&[2, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
    any_cel(layer, 0, 3, &[header, zlib(tiles.map(u32::to_le_bytes).as_flattened())])
}

pub(crate) fn palette(colors: &[[u8; 3]]) -> Chunk {
    (0x0004, [&[1, 0, 0, colors.len() as u8], colors.as_flattened()].concat())
}

/// Each tag is its name, first and last frame, direction and repeat count.
pub(crate) fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Chunk {
    let body = tags.iter().flat_map(|&(name, first, last, direction, repeat)| {
        [words(&[first, last]), vec![direction], words(&[repeat]), vec![0; 10], text(name)].concat()
    });
    (0x2018, words(&[tags.len() as u16, 0, 0, 0, 0]).into_iter().chain(body).collect())
}

/// Each key is its frame, x, y, width and height.
pub(crate) fn slice(name: &str, keys: &[[i32; 5]]) -> Chunk {
    let body = keys.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    (0x2022, [words(&[keys.len() as u16, 0, 0, 0, 0, 0]), text(name), body].concat())
}
