//! Aseprite's own files. asefile decodes and blends what [`simplify`] hands it.

mod simplify;

use ah_asefile::AsepriteFile;
use gx::Rect;
use image::RgbaImage;

use super::{Film, Frame, SliceKey};
use crate::{Notes, Storage, guard};

pub(crate) fn convert(bytes: &[u8], storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
    guard::catch(|| read(bytes, notes))?.pack(storage, notes)
}

pub(crate) fn is_one(start: &[u8]) -> bool {
    start.get(4..6) == Some(&[0xE0, 0xA5])
}

pub(crate) fn first_frame(bytes: &[u8]) -> Result<RgbaImage, String> {
    guard::catch(|| Ok(read(bytes, &mut Notes::default())?.frames.swap_remove(0).image))
}

fn read(bytes: &[u8], notes: &mut Notes) -> Result<Film, String> {
    let (plain, tags) = simplify::simplify(bytes, notes)?;
    let file =
        AsepriteFile::read(plain.as_slice()).map_err(|error| format!("the file cannot be read: {error}"))?;
    let frames = (0..file.num_frames()).map(|index| file.frame(index));
    let frames = frames.map(|frame| Frame { image: frame.image(), milliseconds: frame.duration() }).collect();
    let slices = file.slices().iter().flat_map(|slice| {
        slice.keys.iter().map(|key| SliceKey {
            name: slice.name.clone(),
            first_frame: key.from_frame,
            rect: Rect::new(key.origin.0, key.origin.1, key.size.0 as i32, key.size.1 as i32),
        })
    });
    Ok(Film { frames, tags, slices: slices.collect(), names: Vec::new() })
}
