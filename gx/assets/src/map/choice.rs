//! Chooses the tiles that a game can reach through a map.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use gx::TileLayer;
use tiled::{TileRenderSize, Tileset};

use super::Plan;
use super::pictures::{MAX_IDS, Pictures};
use super::properties::flatten;
use crate::Notes;

const MAX_TILESETS: usize = 128;
const MAX_FRAMES: usize = 1024;

/// A tileset's place among the [`Tilesets`], and an id in it.
pub(super) type Key = (usize, u32);

/// The different tilesets of some maps. Each map has read its own copy.
#[derive(Default)]
pub(super) struct Tilesets<'a> {
    pub(super) list: Vec<&'a Tileset>,
    /// Each of the list, without what depends on the file that it is in.
    essences: Vec<Tileset>,
    places: HashMap<*const Tileset, usize>,
}

impl<'a> Tilesets<'a> {
    pub(super) fn add(&mut self, tileset: &'a Tileset) -> usize {
        *self.places.entry(tileset).or_insert_with(|| {
            let mut essence = tileset.clone();
            essence.source = PathBuf::new();
            if let Some(image) = &mut essence.image {
                image.source = image.source.canonicalize().unwrap_or_else(|_| image.source.clone());
            }
            self.essences.iter().position(|other| *other == essence).unwrap_or_else(|| {
                self.essences.push(essence);
                self.list.push(tileset);
                self.list.len() - 1
            })
        })
    }

    pub(super) fn place_of(&self, tileset: &Tileset) -> usize {
        self.places[&std::ptr::from_ref(tileset)]
    }

    pub(super) fn frames(&self, (place, id): Key) -> Vec<tiled::Frame> {
        self.list[place].get_tile(id).and_then(|tile| tile.animation.clone()).unwrap_or_default()
    }

    /// Its class and its properties, as text.
    fn description(&self, (place, id): Key) -> Option<(String, String)> {
        let tile = self.list[place].get_tile(id)?;
        let is_described = !tile.user_type.is_empty() || !tile.properties.is_empty();
        is_described.then(|| (tile.user_type.clone(), format!("{:?}", flatten("", &tile.properties))))
    }
}

/// The tiles of one map.
#[derive(Default)]
pub(super) struct Choice {
    /// The places of its tilesets, in its own order.
    pub(super) tilesets: Vec<usize>,
    /// Each tile, and the name of a visible layer that shows it, if one does.
    pub(super) tiles: BTreeMap<Key, Option<String>>,
    pub(super) has_diagonals: bool,
}

impl Choice {
    /// Takes the tiles that are placed, those that a game can ask for, and their animations' frames.
    pub(super) fn of<'a>(
        plan: &Plan<'a>,
        all: &mut Tilesets<'a>,
        pictures: &mut Pictures,
        notes: &mut Notes,
    ) -> Result<Self, String> {
        if plan.map.tilesets().len() > MAX_TILESETS {
            return Err(format!("there are more tilesets than the limit of {MAX_TILESETS}"));
        }
        let mut choice = Self {
            tilesets: plan.map.tilesets().iter().map(|tileset| all.add(tileset)).collect(),
            ..Self::default()
        };
        for layer in &plan.layers {
            let shown_by = layer.is_visible().then_some(&layer.source.name);
            for tile in layer.cells(plan.grid).flatten() {
                choice.take((choice.tilesets[tile.tileset_index()], tile.id()), shown_by)?;
                choice.has_diagonals |= tile.flip_d;
            }
            let objects = layer.source.as_object_layer().into_iter().flat_map(|layer| layer.objects());
            for tile in objects.filter_map(|object| object.get_tile()) {
                // A template can bring a tileset of its own.
                let place = all.add(tile.get_tileset());
                choice.tilesets.extend((!choice.tilesets.contains(&place)).then_some(place));
                choice.take((place, tile.id()), shown_by)?;
            }
        }
        for place in choice.tilesets.clone() {
            choice.take_described(place, all, pictures, notes)?;
        }
        choice.take_frames(all)?;
        Ok(choice)
    }

    fn take(&mut self, key: Key, shown_by: Option<&String>) -> Result<(), String> {
        let layer = self.tiles.entry(key).or_default();
        if layer.is_none() {
            *layer = shown_by.cloned();
        }
        match self.tiles.len() > usize::from(TileLayer::NUMBER) {
            true => Err(format!("the map has more different tiles than the limit of {}", TileLayer::NUMBER)),
            false => Ok(()),
        }
    }

    /// A game asks for a tile that is not placed by its class or its properties. So it needs the first of each class,
    /// and one of each description.
    fn take_described(
        &mut self,
        place: usize,
        all: &Tilesets<'_>,
        pictures: &mut Pictures,
        notes: &mut Notes,
    ) -> Result<(), String> {
        let tileset = all.list[place];
        if tileset.tile_render_size == TileRenderSize::Grid {
            notes.warn(format!(
                "tiles are not scaled to the grid: those of {:?} keep their size",
                tileset.name
            ));
        }
        let count = pictures.tile_count(tileset, notes).unwrap_or_else(|cause| {
            notes.warn(blank(tileset, &cause));
            MAX_IDS
        });
        let placed =
            self.tiles.range((place, 0)..(place + 1, 0)).filter_map(|(&key, _)| all.description(key));
        let (mut descriptions, mut classes) = (HashSet::<_>::from_iter(placed), HashSet::new());
        let mut ids = Vec::from_iter(tileset.tiles().map(|(id, _)| id).filter(|&id| id < count));
        ids.sort_unstable();
        for id in ids {
            let Some(description) = all.description((place, id)) else { continue };
            let is_first_of_class = !description.0.is_empty() && classes.insert(description.0.clone());
            if descriptions.insert(description) || is_first_of_class {
                self.take((place, id), None)?;
            }
        }
        Ok(())
    }

    fn take_frames(&mut self, all: &Tilesets<'_>) -> Result<(), String> {
        let mut waiting = Vec::from_iter(self.tiles.keys().copied());
        while let Some(key @ (place, id)) = waiting.pop() {
            let (frames, shown_by) = (all.frames(key), self.tiles[&key].clone());
            if frames.len() > MAX_FRAMES {
                let name = &all.list[place].name;
                return Err(format!("tile {id} of {name:?} has more frames than the limit of {MAX_FRAMES}"));
            }
            for frame in frames.iter().map(|frame| (place, frame.tile_id)) {
                waiting.extend((!self.tiles.contains_key(&frame)).then_some(frame));
                self.take(frame, shown_by.as_ref())?;
            }
        }
        Ok(())
    }
}

/// The warning for tiles that have no picture, which no visible layer needs.
pub(super) fn blank(tileset: &Tileset, cause: &str) -> String {
    format!("no visible layer needs the tiles of {:?} that are left blank: {cause}", tileset.name)
}
