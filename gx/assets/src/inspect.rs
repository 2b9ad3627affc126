//! What `pocket asset` shows: each file as a build would take it.

use std::path::{self, Path, PathBuf};

use gx::map::Map;
use gx::records::PlaceRecord;
use gx::{AnimationSheet, Bitmap, Font, Point, Sound, SpriteSheet, packed};

use crate::batch::{Batch, Entry};
use crate::folder::Listing;
use crate::name::Kind;
use crate::{Error, Notes, Storage, generate};

/// A converted file, or the tiles that some maps share.
#[derive(Debug, Default)]
pub struct Item {
    /// Its name in the module `assets`.
    pub name: String,
    /// The file.
    pub path: PathBuf,
    /// A word for its type.
    pub kind: &'static str,
    /// Its size or length, in words.
    pub description: String,
    /// What it takes of a board's flash.
    pub bytes: usize,
    /// The paths of the constants in its module.
    pub constants: Vec<String>,
    /// What the game will not get as the file has it.
    pub warnings: Vec<String>,
}

/// What becomes of a file, or of the files in and under a folder.
#[derive(Debug, Default)]
pub struct Survey {
    /// By name.
    pub items: Vec<Item>,
    /// Each file that is not meant as an asset, and the reason.
    pub skipped: Vec<Error>,
    /// Each file that is, and cannot be one.
    pub errors: Vec<Error>,
}

/// Converts a file or a folder as a build for a board does. A crate's folder stands for its `assets`.
pub fn survey(path: &Path) -> Survey {
    let listing = match path.metadata() {
        Ok(_) if path.join("Cargo.toml").is_file() && path.join("assets").is_dir() => {
            Listing::of(&path.join("assets"))
        }
        Ok(found) if found.is_dir() => Listing::of(path),
        Ok(_) => listing_of_file(path),
        Err(_) => {
            return Survey { errors: Vec::from_iter(crate::file::open(path, 0).err()), ..Survey::default() };
        }
    };
    let Listing { sources, mut errors, skipped, .. } = listing;
    let mut batch = Batch::convert(sources, Storage::Compact);
    batch.share_tiles(Storage::Compact);
    if path.is_dir() {
        batch.link();
    }
    let banks = Vec::from_iter(batch.banks.iter().enumerate().map(|(index, bank)| {
        let maps = batch.entries.iter().filter(|entry| entry.bank == Some(index));
        let names = Vec::from_iter(maps.map(|entry| entry.name.as_str()));
        let description = format!("shared by {}", names.join(", "));
        Item {
            name: "-".into(),
            path: path.into(),
            kind: "tiles",
            description,
            bytes: 2 * bank.len(),
            ..Item::default()
        }
    }));
    let mut items = Vec::new();
    for Entry { name, source, notes, words, .. } in batch.entries {
        match words {
            Ok(words) => items.push(Item {
                name,
                kind: source.kind.noun(),
                description: generate::describe(source.kind, &words),
                bytes: size_of_val(words.as_slice()),
                constants: notes.constants.paths(),
                warnings: notes.warnings,
                path: source.path,
            }),
            Err(error) => errors.push(error),
        }
    }
    items.extend(banks);
    Survey { items, skipped, errors }
}

/// Lists one file, under the name that it has among its neighbours: those in the `assets` folder that it is in, or
/// else those beside it that start alike.
fn listing_of_file(file: &Path) -> Listing {
    let whole = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let start = |path: &Path| path.file_prefix().map(|start| start.to_string_lossy().to_lowercase());
    let is_plain = |folder: &Path| {
        folder.file_name().is_some_and(|name| !crate::name::is_clutter(&name.to_string_lossy()))
    };
    let mut folders = whole.ancestors().skip(1).take_while(|folder| is_plain(folder));
    let mut listing = match folders.find(|folder| folder.ends_with("assets")) {
        Some(folder) => Listing::of(folder),
        None => Listing::of_some(whole.parent().unwrap_or(&whole), |path| {
            !path.is_dir() && start(path) == start(file)
        }),
    };
    listing.sources.retain(|_, source| source.path == whole);
    listing.sources.values_mut().for_each(|source| source.path = file.to_owned());
    for errors in [&mut listing.errors, &mut listing.skipped] {
        let own = errors.iter().filter(|error| whole.starts_with(error.path()));
        *errors = own.map(|error| Error::new(file, error.cause())).collect();
    }
    listing
}

/// A converted file, as a game gets it.
#[derive(Debug)]
#[allow(missing_docs, clippy::large_enum_variant)]
pub enum Loaded {
    Bitmap(Bitmap<'static>),
    SpriteSheet(SpriteSheet<'static>),
    Animation(AnimationSheet),
    /// A map, or those of a world, each with its origin.
    Maps(Vec<(Map, Point)>),
    Font(Font<'static>),
    Sound(Sound),
}

/// Converts a file. As with an asset, its memory is never freed.
///
/// # Errors
/// As [`convert`](crate::convert()).
pub fn load(path: &Path, notes: &mut Notes) -> Result<Loaded, Error> {
    let words = &*crate::convert_noting(path, Storage::Fast, notes)?.leak();
    Ok(match crate::convert::name_of(path)?.kind {
        Kind::Bitmap => Loaded::Bitmap(packed::read_bitmap(words)),
        Kind::SpriteSheet { .. } | Kind::Tileset => Loaded::SpriteSheet(packed::read_sheet(words)),
        Kind::Aseprite | Kind::AsepriteJson | Kind::Gif => {
            Loaded::Animation(AnimationSheet::from_packed(words))
        }
        Kind::Map => Loaded::Maps(vec![(Map::from_packed(words), Point::new(0, 0))]),
        Kind::World => {
            let mut maps = Vec::new();
            for (place, (_, file)) in words.chunks(PlaceRecord::WORDS).zip(std::mem::take(&mut notes.links)) {
                notes.add_part(&file);
                let map = crate::map::convert(&file, Storage::Fast, notes)
                    .map_err(|cause| Error::new(&file, cause))?;
                let PlaceRecord { x, y, .. } = PlaceRecord::read(place);
                maps.push((Map::from_packed(map.leak()), Point::new(x, y)));
            }
            Loaded::Maps(maps)
        }
        Kind::BitmapFont | Kind::OutlineFont { .. } => Loaded::Font(packed::read_font(words)),
        Kind::Song | Kind::Recording | Kind::Module => Loaded::Sound(Sound::from_packed(words)),
    })
}
