//! PNG, BMP, GIF, JPEG and Aseprite files, as still pictures.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use gx::Size;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::{MAX_SIDE, Picture};
use crate::animation::aseprite;
use crate::{Error, file, guard};

/// The most pixels on either side of a picture that parts are taken from.
pub(crate) const MAX_SOURCE_SIDE: u32 = 16_384;
/// No format holds more pixels in a byte: one bit each, at deflate's best.
const MOST_PIXELS_PER_BYTE: u64 = 8 * 1032;

impl Picture {
    pub(crate) fn from_rgba(image: &RgbaImage) -> Self {
        Self::from_pixels(size(image.dimensions()), image)
    }
}

pub(crate) fn measure(path: &Path) -> Result<Size, Error> {
    Ok(size(decoder(path, MAX_SIDE)?.0.dimensions()))
}

/// A file's size, and four bytes for each pixel.
pub(crate) fn pixels(path: &Path) -> Result<(Size, Vec<u8>), Error> {
    decode(path, MAX_SIDE).map(|image| (size(image.dimensions()), image.into_raw()))
}

fn size((width, height): (u32, u32)) -> Size {
    Size::new(width as i32, height as i32)
}

/// Decodes a file, or its first frame, in its own colours.
pub(crate) fn rgba(path: &Path) -> Result<RgbaImage, Error> {
    let mut source = BufReader::new(file::open(path, file::MAX_SOURCE_BYTES)?);
    if source.fill_buf().is_ok_and(aseprite::is_one) {
        let bytes = file::read_bytes(path, file::MAX_SOURCE_BYTES)?;
        return aseprite::first_frame(&bytes).map_err(|cause| Error::new(path, cause));
    }
    decode(path, MAX_SOURCE_SIDE)
}

fn decode(path: &Path, max_side: u32) -> Result<RgbaImage, Error> {
    let (mut decoder, format) = decoder(path, max_side)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width * height);
    if pixels > MOST_PIXELS_PER_BYTE * path.metadata().map_or(0, |file| file.len()) {
        return Err(Error::new(path, "the picture is cut short"));
    }
    // A failure to allocate would otherwise end the program, and name no file.
    if Vec::<u8>::new().try_reserve_exact((decoder.total_bytes() + 4 * pixels) as usize).is_err() {
        return Err(Error::new(path, format!("there is not enough memory for its {width}x{height} pixels")));
    }
    let read = guard::catch(|| {
        let orientation = decoder.orientation().ok().filter(|_| format == ImageFormat::Jpeg);
        let mut image =
            DynamicImage::from_decoder(decoder).map_err(|error| damaged(path, &error).cause().to_owned())?;
        // A camera stores a photograph as its sensor lay, and notes which way is up.
        orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
        Ok(image.into_rgba8())
    });
    let mut image = read.map_err(|cause| Error::new(path, cause))?;
    // Many programs write a BMP with an alpha channel and leave it all zero.
    if format == ImageFormat::Bmp && image.pixels().all(|pixel| pixel[3] == 0) {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Ok(image)
}

/// Reads the header and checks the size that it claims.
fn decoder(path: &Path, max_side: u32) -> Result<(impl ImageDecoder + use<>, ImageFormat), Error> {
    let source: BufReader<File> = BufReader::new(file::open(path, file::MAX_SOURCE_BYTES)?);
    let mut reader =
        ImageReader::new(source).with_guessed_format().map_err(|error| Error::new(path, error))?;
    let format = match reader.format() {
        Some(format @ (ImageFormat::Png | ImageFormat::Bmp | ImageFormat::Gif | ImageFormat::Jpeg)) => format,
        Some(other) => {
            let other = format!("{other:?}").to_uppercase();
            return Err(Error::new(path, format!("this is a {other} picture: save it as PNG")));
        }
        None => return Err(Error::new(path, "this is not a PNG, BMP, GIF or JPEG picture")),
    };
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * u64::from(max_side * max_side));
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| damaged(path, &error))?;
    match decoder.dimensions() {
        (0, _) | (_, 0) => Err(Error::new(path, "the picture has no pixels")),
        (width, height) if width.max(height) <= max_side => Ok((decoder, format)),
        (width, height) => Err(Error::new(
            path,
            format!("the picture is {width}x{height} pixels, past the limit of {max_side} a side"),
        )),
    }
}

fn damaged(path: &Path, error: &ImageError) -> Error {
    match error {
        ImageError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Error::new(path, "the picture is cut short")
        }
        _ => Error::new(path, format!("the picture cannot be decoded: {error}")),
    }
}
