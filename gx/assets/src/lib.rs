//! Converts pictures, fonts and sounds into the form that a Pocket GX game uses in place.
//!
//! A game's `build.rs` calls [`build`], and its `lib.rs` calls `gx::include_assets!()`. Each file is then an
//! item of the module `assets`:
//!
//! | File | Item |
//! |---|---|
//! | `sky.png`, `sky.bmp` | `SKY`, a `Bitmap` |
//! | `ships/hero.16x16.png` | `SHIPS_HERO`, a `SpriteSheet` of 16x16 frames |
//! | `small.bdf` | `SMALL`, a `Font` |
//! | `title.24.ttf`, `title.24.otf` | `TITLE`, a `Font` at 24 pixels |
//! | `jump.song`, `jump.wav`, `jump.ogg` | `JUMP`, a `Sound` |
//!
//! This is the body of a game's `build.rs`:
//!
//! ```no_run
//! gx_assets::build("assets");
//! ```

mod error;
mod file;
mod folder;
mod font;
mod generate;
mod name;
mod picture;
mod script;
mod sound;

use std::path::Path;

pub use error::Error;
pub use file::read_text;
pub use generate::build;
#[doc(hidden)]
pub use gx::packed::Storage;
// For the converters of games' own formats, which are released together with this crate.
#[doc(hidden)]
pub use {picture::Picture, script::Script};

use file::{MAX_SOURCE_BYTES, read_bytes};
use font::Face;
use name::{Kind, Name};

/// Converts one file for a host to reload, exactly as [`build`] does. Its name decides what kind of asset it becomes.
///
/// # Errors
/// If the file cannot be read, is of no known kind, is damaged, or is past a limit.
#[doc(hidden)]
pub fn convert(path: impl AsRef<Path>, storage: Storage) -> Result<Vec<u16>, Error> {
    let path = path.as_ref();
    let blame = |cause: String| Error::new(path, cause);
    let name = Name::of(path).map_err(blame)?;
    let converted = match name.ok_or_else(|| Error::new(path, "no kind of asset has this extension"))?.kind {
        Kind::Bitmap => Ok(Picture::open(path)?.pack(storage)),
        Kind::SpriteSheet { frame } => Picture::open(path)?.pack_sheet(frame, storage),
        Kind::BitmapFont => font::bdf::decode(&read_text(path, MAX_SOURCE_BYTES)?).and_then(Face::pack),
        Kind::Song => sound::song(&read_text(path, sound::MAX_SONG_BYTES)?),
        Kind::Recording => sound::recording(read_bytes(path, MAX_SOURCE_BYTES)?),
        Kind::OutlineFont { size } => {
            font::outline::decode(&read_bytes(path, MAX_SOURCE_BYTES)?, size).and_then(Face::pack)
        }
    };
    converted.map_err(blame)
}
