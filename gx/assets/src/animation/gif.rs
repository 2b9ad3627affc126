//! GIF files, still or moving.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageError, Limits};

use super::{Film, Frame, check_size};
use crate::{Notes, Storage, guard, sheet};

/// Browsers show a frame of 10 ms or less for this long, and files are made to suit them.
const DEFAULT_MS: u32 = 100;

pub(crate) fn convert(bytes: &[u8], storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, String> {
    if !bytes.starts_with(b"GIF8") {
        return Err("this is not a GIF picture".to_owned());
    }
    guard::catch(|| read(bytes))?.pack(storage, notes)
}

fn read(bytes: &[u8]) -> Result<Film, String> {
    let damaged = |error: ImageError| format!("the picture cannot be decoded: {error}");
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, 1)?;
    // A frame can claim to be larger than the picture.
    let mut limits = Limits::default();
    limits.max_alloc = Some(sheet::MAX_PIXELS * 4);
    decoder.set_limits(limits).map_err(damaged)?;

    let mut film = Film::default();
    for frame in decoder.into_frames() {
        check_size(width, height, film.frames.len() + 1)?;
        let frame = frame.map_err(damaged)?;
        let (time, divisor) = frame.delay().numer_denom_ms();
        let milliseconds = Some(time / divisor).filter(|&time| time > 10).unwrap_or(DEFAULT_MS);
        film.frames.push(Frame { image: frame.into_buffer(), milliseconds });
    }
    check_size(width, height, film.frames.len())?;
    Ok(film)
}
