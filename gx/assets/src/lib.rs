//! Converts pictures, animations, maps, fonts and sounds into the form that a Pocket GX game uses in place.
//!
//! A game's `build.rs` calls [`build`], and its `lib.rs` calls `gx::include_assets!()`. Each file is then an
//! item of the module `assets`:
//!
//! | File | Item |
//! |---|---|
//! | `sky.png`, `sky.bmp` | `SKY`, a `Bitmap` |
//! | `ships/hero.16x16.png` | `SHIPS_HERO`, a `SpriteSheet` of 16x16 frames |
//! | `hero.aseprite`, `hero.json`, `hero.gif` | `HERO`, an `AnimationSheet` |
//! | `cave.tmx` | `CAVE`, a `Map` |
//! | `small.bdf` | `SMALL`, a `Font` |
//! | `title.24.ttf`, `title.24.otf` | `TITLE`, a `Font` at 24 pixels |
//! | `jump.song`, `jump.wav`, `jump.ogg` | `JUMP`, a `Sound` |
//! | `theme.mod`, `theme.xm` | `THEME`, a `Sound` |
//!
//! This is the body of a game's `build.rs`:
//!
//! ```no_run
//! gx_assets::build("assets");
//! ```

mod animation;
mod constants;
mod dither;
mod error;
mod file;
mod folder;
mod font;
mod generate;
mod guard;
#[doc(hidden)]
pub mod inspect;
mod map;
mod name;
mod notes;
mod options;
mod picture;
mod script;
mod sheet;
mod sound;

use std::path::Path;

pub use error::Error;
pub use file::read_text;
pub use generate::build;
#[doc(hidden)]
pub use gx::packed::Storage;
// For the converters of games' own formats, which are released together with this crate.
#[doc(hidden)]
pub use {notes::Notes, picture::Picture, script::Script};

use file::{MAX_SOURCE_BYTES, read_bytes};
use font::Face;
use name::{Kind, Name};

/// Converts one file for a host to reload, exactly as [`build`] does. Its name decides what kind of asset it becomes.
///
/// # Errors
/// If the file cannot be read, is of no known kind, is damaged, or is past a limit.
#[doc(hidden)]
pub fn convert(path: impl AsRef<Path>, storage: Storage) -> Result<Vec<u16>, Error> {
    convert_noting(path.as_ref(), storage, &mut Notes::default())
}

fn name_of(path: &Path) -> Result<Name, Error> {
    let name = Name::of(path).map_err(|cause| Error::new(path, cause))?;
    name.ok_or_else(|| Error::new(path, name::why_skipped(path)))
}

/// Does what [`convert`] does, and adds to `notes`.
///
/// # Errors
/// As [`convert`].
#[doc(hidden)]
pub fn convert_noting(path: &Path, storage: Storage, notes: &mut Notes) -> Result<Vec<u16>, Error> {
    let blame = |cause: String| Error::new(path, cause);
    let converted = match name_of(path)?.kind {
        Kind::Aseprite => animation::aseprite::convert(&read_bytes(path, MAX_SOURCE_BYTES)?, storage, notes),
        Kind::AsepriteJson => animation::json::convert(path, storage, notes),
        Kind::Gif => animation::gif::convert(&read_bytes(path, MAX_SOURCE_BYTES)?, storage, notes),
        Kind::Map => map::convert(path, storage, notes),
        Kind::Tileset => map::convert_tileset(path, storage, notes),
        Kind::Bitmap => Ok(dither::open(path, None, notes)?.pack(storage)),
        Kind::SpriteSheet { frame } => dither::open(path, Some(frame), notes)?.pack_sheet(frame, storage),
        Kind::BitmapFont => {
            font::bdf::decode(&read_text(path, MAX_SOURCE_BYTES)?, notes).and_then(Face::pack)
        }
        Kind::Song => sound::song(&read_text(path, sound::MAX_SONG_BYTES)?),
        Kind::Recording => sound::recording(read_bytes(path, MAX_SOURCE_BYTES)?),
        Kind::Module => sound::module::convert(&read_bytes(path, MAX_SOURCE_BYTES)?, notes),
        Kind::OutlineFont { size } => {
            let options = options::read(path, font::outline::OPTIONS, notes)?;
            font::outline::convert(&read_bytes(path, MAX_SOURCE_BYTES)?, size, options)
        }
    };
    converted.map_err(blame)
}
