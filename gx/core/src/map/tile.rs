//! A tile, and the way that it is flipped.

use super::{Map, Object, Property, PropertyValue};
use crate::records::{TileRecord, list};
use crate::{Name, Rect, Sprite, TICKS_PER_SECOND, TileLayer};

/// One of a map's tiles, with its flips.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub(super) map: &'a Map,
    /// Never empty.
    pub(super) cell: u16,
}

impl<'a> Tile<'a> {
    /// Its class, one of `assets::MAP::class`. Tiled also calls this its type.
    #[inline]
    pub const fn class(&self) -> Name {
        Name(self.record().class)
    }

    /// One of its custom properties, or else its tileset's.
    pub fn get<T: PropertyValue>(&self, property: Property<T>) -> Option<T> {
        property.find(self.map.bank, self.record().properties, self.map.links)
    }

    /// Its id within its tileset, as Tiled shows it.
    pub const fn id(&self) -> u32 {
        self.record().id as u32
    }

    /// Whether left and right are swapped.
    pub const fn is_flipped_x(&self) -> bool {
        self.cell & TileLayer::FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub const fn is_flipped_y(&self) -> bool {
        self.cell & TileLayer::FLIP_Y != 0
    }

    /// Whether rows and columns are swapped, before the other flips. That is how Tiled turns a tile.
    pub const fn is_flipped_diagonally(&self) -> bool {
        self.cell & TileLayer::FLIP_DIAGONAL != 0
    }

    /// What Tiled's collision editor drew on it, from its top-left corner and not flipped.
    pub fn shapes(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        let map = self.map;
        let shape = move |&place| Object { map, lists: map.bank, words: &map.shapes[usize::from(place)] };
        list(map.bank, self.record().shapes).iter().map(shape)
    }

    /// The tile that shows in its place `tick` ticks into its animation: itself, if it has none.
    #[must_use]
    pub fn frame_at(&self, tick: u32) -> Self {
        let frames: &[[u16; 2]] = list(self.map.bank, self.record().frames).as_chunks().0;
        let cycle_ms: u32 = frames.iter().map(|&[_, time]| u32::from(time)).sum();
        let now = u64::from(tick) * u64::from(1000 / TICKS_PER_SECOND);
        let mut left = now.checked_rem(cycle_ms.into()).unwrap_or(0) as u32;
        for &[number, time] in frames {
            match left.checked_sub(time.into()) {
                Some(later) => left = later,
                None => return Self { cell: self.cell & !TileLayer::NUMBER | number, ..*self },
            }
        }
        *self
    }

    /// Its picture, flipped.
    pub fn sprite(&self) -> Sprite<'a> {
        let TileRecord { x, y, width, height, .. } = self.record();
        let sprite = match self.is_in_sheet() {
            true => self.map.sheet.frame(u32::from(self.cell & TileLayer::NUMBER) - 1),
            false => Sprite::new(&self.map.atlas).source(Rect::new(x, y, width, height)),
        };
        match self.is_flipped_diagonally() {
            true => sprite.rotate(90).mirror_x(self.is_flipped_y()).mirror_y(!self.is_flipped_x()),
            false => sprite.mirror_x(self.is_flipped_x()).mirror_y(self.is_flipped_y()),
        }
    }
}

/// For the engine's drawing.
#[doc(hidden)]
impl Tile<'_> {
    #[inline]
    pub const fn cell(&self) -> u16 {
        self.cell
    }

    pub const fn is_animated(&self) -> bool {
        !list(self.map.bank, self.record().frames).is_empty()
    }

    #[inline]
    pub const fn is_in_sheet(&self) -> bool {
        (self.cell & TileLayer::NUMBER) as i32 <= self.map.sheet_tiles
    }

    #[inline(always)]
    pub const fn record(&self) -> TileRecord {
        TileRecord::read(&self.map.tiles[(self.cell & TileLayer::NUMBER) as usize - 1])
    }
}
