//! Animations: what the three readers give, and its packing.

pub(crate) mod aseprite;
pub(crate) mod gif;
pub(crate) mod json;
mod numbering;

use std::collections::HashMap;

use gx::Rect;
use gx::records::{AnimationHeader, FrameRecord, PartRecord, SliceRecord, TagRecord};
use image::RgbaImage;

use crate::constants::Type;
use crate::generate::count;
use crate::picture::MAX_SIDE;
use crate::writer::Writer;
use crate::{Notes, Storage, sheet};

const MAX_FRAMES: usize = 4096;
const MAX_TAGS: usize = 1024;

/// Frames, and the names that go with them.
#[derive(Default)]
struct Film {
    frames: Vec<Frame>,
    tags: Vec<Tag>,
    slices: Vec<SliceKey>,
    /// Only an atlas names its frames.
    names: Vec<String>,
}

struct Frame {
    image: RgbaImage,
    milliseconds: u32,
}

#[derive(Clone, Default)]
struct Tag {
    name: String,
    first: usize,
    last: usize,
    is_reversed: bool,
    is_ping_pong: bool,
    /// How often it runs from one end to the other, or 0 for ever.
    passes: u16,
}

/// A slice's rectangle from one frame on.
struct SliceKey {
    name: String,
    first_frame: u32,
    rect: Rect,
}

/// Checks the limits, before the frames are decoded.
fn check_size(width: u32, height: u32, frames: usize) -> Result<(), String> {
    if width == 0 || height == 0 || frames == 0 {
        return Err("the picture has no pixels".to_owned());
    }
    if width.max(height) > MAX_SIDE {
        return Err(format!("a frame is {width}x{height} pixels, past the limit of {MAX_SIDE} a side"));
    }
    if frames > MAX_FRAMES {
        return Err(format!("there are more frames than the limit of {MAX_FRAMES}"));
    }
    sheet::check_pixels(u64::from(width * height) * frames as u64, "the frames")
}

impl Film {
    fn pack(mut self, storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
        if self.tags.len() > MAX_TAGS {
            return Err(format!("there are {} tags, past the limit of {MAX_TAGS}", self.tags.len()));
        }
        let mut writer = Writer::new(AnimationHeader::WORDS);
        let (mut pictures, mut numbers, mut frames) = (Vec::new(), HashMap::new(), Vec::new());
        for (index, Frame { image, milliseconds }) in self.frames.iter().enumerate() {
            let picture = *numbers.entry((image.width(), image.as_raw())).or_insert_with(|| {
                pictures.push(image);
                pictures.len() as i32 - 1
            });
            let name = self.names.get(index).map(|name| notes.constants.add("frame", name, Type::Name));
            let name = name.transpose()?.unwrap_or(0);
            FrameRecord { picture, milliseconds: (*milliseconds).clamp(1, 65_535) as i32, name }
                .pack(&mut frames);
        }

        let mut tags = Vec::new();
        let whole = Tag { last: self.frames.len() - 1, ..Tag::default() };
        for (index, tag) in [&whole].into_iter().chain(&self.tags).enumerate() {
            if tag.first > tag.last || tag.last > whole.last {
                return Err(format!("the tag {:?} has frames that the file lacks", tag.name));
            }
            if self.tags.iter().take(index.saturating_sub(1)).any(|earlier| earlier.name == tag.name) {
                notes.warn(format!("two tags are called {:?}, and only the first can be played", tag.name));
            }
            let (cycle, steps) = tag.cycle();
            let time =
                |step: usize| i64::from(self.frames[usize::from(cycle[step])].milliseconds.clamp(1, 65_535));
            let sum = |steps: usize| (0..steps).map(time).sum::<i64>();
            let total = sum(cycle.len()) * (steps / cycle.len()) as i64 + sum(steps % cycle.len());
            let record = TagRecord {
                name: notes.constants.add("tag", &tag.name, Type::Name)?,
                cycle: writer.add(&cycle),
                cycle_ms: sum(cycle.len()) as i32,
                total_ms: total.min(i32::MAX.into()) as i32,
            };
            record.pack(&mut tags);
        }

        let mut slices = Vec::new();
        self.slices.sort_by_key(|key| key.first_frame);
        for SliceKey { name, first_frame, rect: Rect { x, y, width, height } } in self.slices {
            let name = notes.constants.add("slice", &name, Type::Name)?;
            SliceRecord { name, first_frame: first_frame as i32, x, y, width, height }.pack(&mut slices);
        }

        let largest =
            |side: fn(&RgbaImage) -> u32| pictures.iter().map(|&picture| side(picture)).max().unwrap_or(0);
        let (size, mut parts) = ([largest(RgbaImage::width), largest(RgbaImage::height)], Vec::new());
        let sheet = if pictures.iter().all(|picture| [picture.width(), picture.height()] == size) {
            sheet::pack(&pictures, size, storage)?
        } else {
            let (atlas, corners) = sheet::atlas(&pictures)?;
            for (picture, (x, y)) in pictures.iter().zip(corners) {
                let [x, y, width, height] =
                    [x, y, picture.width(), picture.height()].map(|pixels| pixels as i32);
                PartRecord { x, y, width, height }.pack(&mut parts);
            }
            sheet::pack(&[&atlas], atlas.dimensions().into(), storage)?
        };
        let [sheet, frames, tags, slices, parts] =
            [sheet, frames, tags, slices, parts].map(|list| writer.add(&list));
        let [width, height] = size.map(|side| side as i32);
        Ok(writer.finish(|words| {
            AnimationHeader { sheet, frames, tags, slices, parts, width, height }.pack(words)
        }))
    }
}

impl Tag {
    /// The frames that repeat, and how many are shown before it ends, or 0. A turn does not show its frame twice.
    fn cycle(&self) -> (Vec<u16>, usize) {
        let mut cycle = Vec::from_iter(self.first as u16..=self.last as u16);
        if self.is_reversed {
            cycle.reverse();
        }
        let (length, passes) = (cycle.len(), usize::from(self.passes));
        if !self.is_ping_pong || length == 1 {
            return (cycle, passes * length);
        }
        let way_back = Vec::from_iter(cycle[1..length - 1].iter().rev().copied());
        ([cycle, way_back].concat(), if passes == 0 { 0 } else { passes * (length - 1) + 1 })
    }
}

/// What a converted animation is, for its item's doc comment.
pub(crate) fn describe(words: &[u16]) -> String {
    let (header, list) = (AnimationHeader::read(words), |at| gx::records::list(words, at));
    let AnimationHeader { width, height, parts, .. } = header;
    let up_to = if list(parts).is_empty() { "" } else { "up to " };
    let frames = count(list(header.frames).len() / FrameRecord::WORDS, "frame");
    let tags = count(list(header.tags).len() / TagRecord::WORDS - 1, "tag");
    format!("{frames} of {up_to}{width}x{height} pixels, and {tags}")
}
