//! Finds and measures a level's images, and keeps one decoded copy of each for the whole set.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gx::Size;
use gx_assets::Picture;

use crate::field::Field;
use crate::problem::Fault;
use crate::records::Record;
use crate::{limits, names};

/// An image that has been found and measured, but not decoded.
pub(crate) struct ImageFile<'a> {
    name: Field<'a>,
    path: PathBuf,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl ImageFile<'_> {
    fn pixels(&self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

/// Reads only the images' headers, so that a level past a limit is refused at once.
pub(crate) fn measure<'a>(
    records: &[&Record<'a>],
    folder: &Path,
    sources: &mut Vec<PathBuf>,
) -> Result<Vec<ImageFile<'a>>, Fault> {
    if let Some(extra) = records.get(limits::IMAGES) {
        let cause = format!("{} images are past the limit of {}", records.len(), limits::IMAGES);
        return Err(Fault::at(extra.line, cause));
    }
    let mut files = Vec::new();
    let mut pixels = 0;
    for record in records {
        let name = record.field("FileName")?;
        let path = names::beside(folder, name.text).map_err(|cause| name.fault(cause))?;
        sources.push(path.clone());
        let Size { width, height } = Picture::measure(&path).map_err(|error| name.fault(error.cause()))?;
        let file = ImageFile { name, path, width, height };
        pixels += file.pixels();
        if pixels > limits::PIXELS_IN_LEVEL {
            return Err(name.fault(too_many_pixels("level", limits::PIXELS_IN_LEVEL)));
        }
        files.push(file);
    }
    Ok(files)
}

fn too_many_pixels(owner: &str, limit: u64) -> String {
    format!("this takes the {owner}'s images past the limit of {} million pixels in all", limit / 1_000_000)
}

/// The distinct pictures of a level set.
#[derive(Default)]
pub(crate) struct Gallery {
    pictures: Vec<Picture>,
    by_path: HashMap<PathBuf, usize>,
    pixels: u64,
}

impl Gallery {
    /// Decodes `file` unless that is already done, and returns its place in [`Self::pictures`].
    pub(crate) fn add(&mut self, file: &ImageFile<'_>) -> Result<usize, Fault> {
        if let Some(&index) = self.by_path.get(&file.path) {
            return Ok(index);
        }
        if self.pixels + file.pixels() > limits::PIXELS_IN_SET {
            return Err(file.name.fault(too_many_pixels("set", limits::PIXELS_IN_SET)));
        }
        let picture = Picture::open(&file.path).map_err(|error| file.name.fault(error.cause()))?;
        let index = self.pictures.iter().position(|known| *known == picture).unwrap_or_else(|| {
            self.pixels += file.pixels();
            self.pictures.push(picture);
            self.pictures.len() - 1
        });
        self.by_path.insert(file.path.clone(), index);
        Ok(index)
    }

    pub(crate) fn pictures(&self) -> &[Picture] {
        &self.pictures
    }
}
