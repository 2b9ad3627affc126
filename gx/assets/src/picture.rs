//! PNG and BMP files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use gx::{Color, Size, packed};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use crate::{Error, Storage, file};

/// The most pixels on either side of a picture.
pub(crate) const MAX_SIDE: u32 = 2048;

/// A decoded picture in the screen's colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    colors: Vec<u16>,
    /// Present only if some pixel is not opaque.
    alpha: Option<Vec<u8>>,
}

impl Picture {
    /// Reads the size from the file's header, without decoding a pixel.
    pub fn measure(path: &Path) -> Result<Size, Error> {
        Ok(size_of(&decoder(path)?.0))
    }

    /// Decodes a file. Its content decides the format, whatever its extension.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self::from_rgba(&decode(path)?))
    }

    pub(crate) fn from_rgba(image: &RgbaImage) -> Self {
        let size = Size::new(image.width() as i32, image.height() as i32);
        let mut colors: Vec<_> = image.pixels().map(|p| Color::rgb(p[0], p[1], p[2]).to_rgb565()).collect();
        let alpha: Vec<_> = image.pixels().map(|pixel| pixel[3]).collect();
        if alpha.iter().all(|&alpha| alpha == u8::MAX) {
            return Self { size, colors, alpha: None };
        }
        // Editors leave any colour under clear pixels, which would crowd a palette and hide duplicates.
        for (color, _) in colors.iter_mut().zip(&alpha).filter(|&(_, &alpha)| alpha == 0) {
            *color = Color::BLACK.to_rgb565();
        }
        Self { size, colors, alpha: Some(alpha) }
    }

    /// The colour of the top-left pixel, unless the picture has transparency of its own.
    pub fn corner_if_opaque(&self) -> Option<Color> {
        self.alpha.is_none().then(|| Color::from_rgb565(self.colors[0]))
    }

    /// The picture as a packed bitmap.
    pub fn pack(&self, storage: Storage) -> Vec<u16> {
        packed::bitmap(self.size.width, self.size.height, &self.colors, self.alpha.as_deref(), storage)
    }

    pub(crate) fn pack_sheet(&self, frame: Size, storage: Storage) -> Result<Vec<u16>, String> {
        let Size { width, height } = self.size;
        if width.checked_rem(frame.width) != Some(0) || height.checked_rem(frame.height) != Some(0) {
            return Err(format!(
                "the picture is {width}x{height} pixels, which is not a whole number of {}x{} frames",
                frame.width, frame.height
            ));
        }
        Ok(packed::sheet(frame, &self.pack(storage)))
    }
}

/// Decodes a file, in its own colours.
pub(crate) fn decode(path: &Path) -> Result<RgbaImage, Error> {
    let (decoder, format) = decoder(path)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| damaged(path, &error))?.into_rgba8();
    // Many programs write a BMP with an alpha channel and leave it all zero.
    if format == ImageFormat::Bmp && image.pixels().all(|pixel| pixel[3] == 0) {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Ok(image)
}

/// Reads the header and checks the size that it claims.
fn decoder(path: &Path) -> Result<(impl ImageDecoder + use<>, ImageFormat), Error> {
    let source: BufReader<File> = BufReader::new(file::open(path, file::MAX_SOURCE_BYTES)?);
    let reader = ImageReader::new(source).with_guessed_format().map_err(|error| Error::new(path, error))?;
    let format = match reader.format() {
        Some(format @ (ImageFormat::Png | ImageFormat::Bmp)) => format,
        Some(other) => {
            let other = format!("{other:?}").to_uppercase();
            return Err(Error::new(path, format!("this is a {other} picture: save it as PNG or BMP")));
        }
        None => return Err(Error::new(path, "this is not a PNG or BMP picture")),
    };
    let decoder = reader.into_decoder().map_err(|error| damaged(path, &error))?;
    match decoder.dimensions() {
        (1..=MAX_SIDE, 1..=MAX_SIDE) => Ok((decoder, format)),
        (0, _) | (_, 0) => Err(Error::new(path, "the picture has no pixels")),
        (width, height) => Err(Error::new(
            path,
            format!("the picture is {width}x{height} pixels, past the limit of {MAX_SIDE} a side"),
        )),
    }
}

fn size_of(decoder: &impl ImageDecoder) -> Size {
    let (width, height) = decoder.dimensions();
    Size::new(width as i32, height as i32)
}

fn damaged(path: &Path, error: &ImageError) -> Error {
    match error {
        ImageError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Error::new(path, "the picture is cut short")
        }
        _ => Error::new(path, format!("the picture cannot be decoded: {error}")),
    }
}
