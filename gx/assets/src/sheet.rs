//! Gathers loose pictures into one.

use gx::{Bitmap, Size};
use image::{GenericImageView, RgbaImage, imageops};

use crate::{Picture, Storage};

/// The most pixels in the frames of an animation, or in the tiles of a map.
pub(crate) const MAX_PIXELS: u64 = 16 << 20;

pub(crate) fn check_pixels(pixels: u64, what: &str) -> Result<(), String> {
    match pixels > MAX_PIXELS {
        true => Err(format!("{what} have more than the limit of {MAX_PIXELS} pixels in all")),
        false => Ok(()),
    }
}

/// The part of `image` at `(x, y)`, or `None` if that reaches outside it.
pub(crate) fn cut(image: &RgbaImage, [x, y, width, height]: [u32; 4]) -> Option<RgbaImage> {
    let fits = x.checked_add(width)? <= image.width() && y.checked_add(height)? <= image.height();
    fits.then(|| image.view(x, y, width, height).to_image())
}

/// Packs `frames` as a sprite sheet, with each in the bottom-left corner of its place.
///
/// They go in one column while they fit, so that a frame's pixels lie together in flash.
pub(crate) fn pack(
    frames: &[&RgbaImage],
    [width, height]: [u32; 2],
    storage: Storage,
) -> Result<Vec<u16>, String> {
    let count = frames.len().max(1) as u32;
    check_pixels(u64::from(count) * u64::from(width) * u64::from(height), "the frames")?;
    let columns = count.div_ceil(Bitmap::MAX_SIDE as u32 / height);
    let mut sheet = RgbaImage::new(columns * width, count.div_ceil(columns) * height);
    for (index, frame) in (0..).zip(frames) {
        let (x, y) = (index % columns * width, (index / columns + 1) * height - frame.height());
        imageops::replace(&mut sheet, *frame, x.into(), y.into());
    }
    Picture::from_rgba(&sheet).pack_sheet(Size::new(width as i32, height as i32), storage)
}

/// Lays pictures of any sizes along shelves, and gives each one's corner.
pub(crate) fn atlas(images: &[&RgbaImage]) -> Result<(RgbaImage, Vec<(u32, u32)>), String> {
    let mut order = Vec::from_iter(0..images.len());
    order.sort_by_key(|&index| std::cmp::Reverse(images[index].height()));
    let area: u32 = images.iter().map(|image| image.width() * image.height()).sum();
    let room = images.iter().map(|image| image.width()).fold(area.isqrt(), u32::max);
    let (mut corners, mut x, mut y, mut width, mut height) = (vec![(0, 0); images.len()], 0, 0, 1, 1);
    for &index in &order {
        if x + images[index].width() > room {
            (x, y) = (0, height);
        }
        corners[index] = (x, y);
        x += images[index].width();
        (width, height) = (width.max(x), height.max(y + images[index].height()));
    }
    if height > Bitmap::MAX_SIDE as u32 || u64::from(width) * u64::from(height) > 4 * MAX_PIXELS {
        return Err("its pictures are too large to be stored together".to_owned());
    }
    let mut atlas = RgbaImage::new(width, height);
    for (image, &(x, y)) in images.iter().zip(&corners) {
        imageops::replace(&mut atlas, *image, x.into(), y.into());
    }
    Ok((atlas, corners))
}
