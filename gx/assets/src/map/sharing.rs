//! Lets maps on one tileset keep its tiles once.

use std::collections::BTreeMap;
use std::path::Path;

use super::choice::Tilesets;
use super::{load, pack};
use crate::{Notes, Storage, guard};

/// Some maps and the tile bank that they share.
pub(crate) struct Group {
    /// Each map's place in the list that was given, and its words without the tiles.
    pub(crate) maps: Vec<(usize, Vec<u16>)>,
    pub(crate) bank: Vec<u16>,
}

/// Groups those of `maps` that take less room together. Each is a good file, and how many words it takes alone.
///
/// A game cannot tell whether a map is in a group.
pub(crate) fn share(maps: &[(&Path, usize)], storage: Storage) -> Vec<Group> {
    if maps.len() < 2 {
        return Vec::new();
    }
    let loaded = Vec::from_iter(maps.iter().map(|(path, _)| load(path, &mut Notes::default()).ok()));
    // A map joins the group of each map before it that has the same cells and one of its tilesets.
    let (mut tilesets, mut users, mut leaders) =
        (Tilesets::default(), BTreeMap::new(), Vec::from_iter(0..maps.len()));
    for (index, map) in loaded.iter().enumerate().filter_map(|(index, map)| Some((index, map.as_ref()?))) {
        for tileset in map.tilesets() {
            let first =
                *users.entry((map.tile_width, map.tile_height, tilesets.add(tileset))).or_insert(index);
            let (from, to) = (leaders[index], leaders[first]);
            leaders.iter_mut().filter(|leader| **leader == from).for_each(|leader| *leader = to);
        }
    }
    let mut places = Vec::from_iter(0..maps.len());
    places.sort_by_key(|&place| leaders[place]);
    let groups = places.chunk_by(|&a, &b| leaders[a] == leaders[b]).filter(|places| places.len() > 1);
    let pack_group = |places: &[usize]| {
        let members = Vec::from_iter(places.iter().filter_map(|&place| loaded[place].as_ref()));
        // Together they may be past a limit, or have too many colours for a palette.
        let (words, bank) = guard::catch(|| pack(&members, storage, &mut Notes::default())).ok()?;
        let together = bank.len() + words.iter().map(Vec::len).sum::<usize>();
        (together < places.iter().map(|&place| maps[place].1).sum())
            .then(|| Group { maps: places.iter().copied().zip(words).collect(), bank })
    };
    groups.filter_map(pack_group).collect()
}
