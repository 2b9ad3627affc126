//! A Tiled map in play.

mod draw;
mod ground;

use alloc::vec::Vec;
use core::ops::Range;
use core::ptr;

use gx::map::{Layer, Map, Orientation, Tile};
use gx::records::layer;
use gx::{Asset, Name, Point, Rect, Sprite};

use crate::Block;

/// A [`Map`] with its tiles animated, and a few of them changed. The map stays in flash, and RAM holds 9 bytes for
/// each change.
///
/// Every place is in the map's pixels. A layer's offset counts and its parallax does not. When the map's file is
/// reloaded, the changes stay at their places.
///
/// ```
/// use gx::{Name, Rect};
/// use gx_engine::Level;
///
/// // A game has these as `assets::CAVE::layer::ITEMS` and `assets::CAVE::class::COIN`.
/// const ITEMS: Name = Name::new("items");
/// const COIN: Name = Name::new("coin");
///
/// fn take_coin(level: &mut Level, hero: Rect) -> bool {
///     let coin = level.tiles_in(ITEMS, hero).find(|(_, tile)| tile.class() == COIN);
///     coin.is_some_and(|(cell, _)| level.set(ITEMS, cell.center(), None))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    asset: &'static Asset<Map>,
    /// The version of the asset that the numbers below refer to.
    map: &'static Map,
    /// A cell's index and what it now holds, in the order of their layers and then of their indexes.
    changes: Vec<(u32, u16)>,
    /// The layer of each change.
    changed_layers: Vec<u8>,
    /// Each animated tile's number, and the number that shows now.
    swaps: Vec<(u16, u16)>,
    /// A bit for each layer.
    shown: u128,
    ticks: u32,
}

/// One tile layer, with its changes.
#[derive(Clone, Copy)]
struct Grid<'a> {
    map: &'static Map,
    /// The top-left corner.
    corner: Point,
    cells: &'static [u16],
    changes: &'a [(u32, u16)],
}

impl Level {
    /// The map as its file has it, with memory set aside for `changes` changed cells. It takes more if it needs it.
    pub fn new(map: &'static Asset<Map>, changes: usize) -> Self {
        let animated = map.tiles().filter(Tile::is_animated);
        let mut level = Self {
            asset: map,
            map,
            changes: Vec::with_capacity(changes),
            changed_layers: Vec::with_capacity(changes),
            swaps: animated.map(|tile| (tile.cell(), 0)).collect(),
            shown: 0,
            ticks: 0,
        };
        level.swaps.sort_unstable();
        level.reset();
        level
    }

    /// Undoes every change, and starts the animations again.
    pub fn reset(&mut self) {
        self.changes.clear();
        self.changed_layers.clear();
        self.shown = self.map.layers().rfold(0, |bits, layer| bits << 1 | u128::from(layer.is_visible()));
        self.animate(0);
    }

    /// The map, for its size, objects and properties.
    pub const fn map(&self) -> &'static Map {
        self.map
    }

    /// Moves the animated tiles on by one tick, and takes up a map that has been reloaded.
    pub fn tick(&mut self) {
        if let Some(fresh) = self.reloaded() {
            *self = fresh;
        }
        self.animate(self.ticks.wrapping_add(1));
    }

    /// A tile's picture, at the frame that it shows now. It is the way to draw a tile object.
    pub fn sprite<'a>(&self, tile: Tile<'a>) -> Sprite<'a> {
        tile.frame_at(self.ticks).sprite()
    }

    /// The tile of a layer that is under a pixel. An animated tile is always the one that was placed.
    pub fn get(&self, layer: Name, at: Point) -> Option<Tile<'static>> {
        let grid = self.grid(self.index_of(layer)?)?;
        grid.tile(grid.index(at)?)
    }

    /// Each tile of a layer whose cell shares a pixel with `area`, and that cell, along each row and then down.
    ///
    /// On a map that is not orthogonal, a cell here is the box around it.
    pub fn tiles_in(&self, layer: Name, area: Rect) -> impl Iterator<Item = (Rect, Tile<'static>)> {
        let grid = self.index_of(layer).and_then(|index| self.grid(index));
        let (columns, rows) = grid.map_or((0..0, 0..0), |grid| grid.cells_in(area));
        let (mut column, mut row) = (columns.start, rows.start);
        core::iter::from_fn(move || {
            let grid = grid.as_ref()?;
            while row < rows.end {
                let (x, y) = (column, row);
                (column, row) = if x + 1 < columns.end { (x + 1, y) } else { (columns.start, y + 1) };
                if let Some(tile) = grid.tile(grid.index_of(x, y))
                    && (grid.map.orientation() == Orientation::Orthogonal || grid.rect(x, y).intersects(area))
                {
                    return Some((grid.rect(x, y), tile));
                }
            }
            None
        })
    }

    /// What stops a [`Body`](crate::Body) in `area`, if `rule` says what each tile of a layer is.
    ///
    /// A slope is flipped and turned with its tile, so it can become a ceiling or a wall.
    pub fn blocks_in(
        &self,
        layer: Name,
        area: Rect,
        rule: impl Fn(Tile<'static>) -> Option<Block>,
    ) -> impl Iterator<Item = (Rect, Block)> {
        self.tiles_in(layer, area).filter_map(move |(cell, tile)| match rule(tile)? {
            block @ (Block::Solid | Block::OneWay) => Some((cell, block)),
            block => {
                let flips = [tile.is_flipped_diagonally(), tile.is_flipped_x(), tile.is_flipped_y()];
                Some((cell, block.flipped(flips, cell.size())))
            }
        })
    }

    /// Puts one of the map's tiles in the cell under a pixel, or empties it. Putting back what the file has frees a
    /// change.
    ///
    /// Returns false, and does nothing, if the map has no such cell or tile.
    pub fn set(&mut self, layer: Name, at: Point, tile: Option<Tile<'_>>) -> bool {
        self.change(layer, at, tile).is_some()
    }

    fn change(&mut self, layer: Name, at: Point, tile: Option<Tile<'_>>) -> Option<()> {
        let cell = match tile {
            // It may be from before a reload, when tiles had other numbers.
            Some(tile) => {
                let own = self
                    .map
                    .tiles()
                    .find(|own| (own.id(), own.record().tileset) == (tile.id(), tile.record().tileset))?;
                own.cell() | tile.cell() & !gx::TileLayer::NUMBER
            }
            None => 0,
        };
        let layer = self.index_of(layer)?;
        let (grid, first) = (self.grid(layer)?, self.changes_of(layer).start);
        let index = grid.index(at)?;
        match (
            grid.changes.binary_search_by_key(&index, |change| change.0),
            grid.cells[index as usize] == cell,
        ) {
            (Ok(found), false) => self.changes[first + found].1 = cell,
            (Ok(found), true) => {
                self.changes.remove(first + found);
                self.changed_layers.remove(first + found);
            }
            (Err(place), false) => {
                self.changes.insert(first + place, (index, cell));
                self.changed_layers.insert(first + place, layer as u8);
            }
            (Err(_), true) => {}
        }
        Some(())
    }

    /// Shows or hides each layer of this name. A hidden layer still has its tiles.
    pub fn set_visible(&mut self, layer: Name, is_visible: bool) {
        for (index, _) in self.map.layers().enumerate().filter(|(_, other)| other.name() == layer) {
            self.shown = self.shown & !(1 << index) | u128::from(is_visible) << index;
        }
    }

    fn animate(&mut self, ticks: u32) {
        self.ticks = ticks;
        for (number, shown) in &mut self.swaps {
            *shown = self.map.tile_in(*number).map_or(0, |tile| tile.frame_at(ticks).cell());
        }
    }

    /// This level on the newest version of its map, if it is not on that already. On a board it always is.
    fn reloaded(&self) -> Option<Self> {
        if ptr::eq(self.map, &**self.asset) {
            return None;
        }
        let mut fresh = Self::new(self.asset, self.changes.capacity());
        fresh.animate(self.ticks);
        let columns = self.map.header().columns;
        for (index, layer) in self.map.layers().enumerate() {
            if self.is_shown(index) != layer.is_visible() {
                fresh.set_visible(layer.name(), !layer.is_visible());
            }
            let Some(grid) = self.grid(index) else { continue };
            for &(index, cell) in grid.changes {
                let at = grid.rect(index as i32 % columns, index as i32 / columns).center();
                fresh.set(layer.name(), at, self.map.tile_in(cell));
            }
        }
        Some(fresh)
    }

    fn is_shown(&self, layer: usize) -> bool {
        self.shown >> layer & 1 == 1
    }

    fn index_of(&self, name: Name) -> Option<usize> {
        self.map.layers().position(|layer| layer.name() == name && layer.record().kind == layer::TILES)
    }

    fn changes_of(&self, layer: usize) -> Range<usize> {
        let start = |layer| self.changed_layers.partition_point(|&other| usize::from(other) < layer);
        start(layer)..start(layer + 1)
    }

    fn grid(&self, index: usize) -> Option<Grid<'_>> {
        let layer = self.map.layers().nth(index).filter(|layer| layer.record().kind == layer::TILES)?;
        Some(self.grid_of(index, layer))
    }

    fn grid_of(&self, index: usize, layer: Layer<'_>) -> Grid<'_> {
        let (map, changes) = (self.map, &self.changes[self.changes_of(index)]);
        let corner = layer.offset().translate(map.header().x, map.header().y);
        Grid { map, corner, cells: map.list(layer.record().content), changes }
    }
}

impl Grid<'_> {
    /// Columns and rows that take in each cell which shares a pixel with `area`.
    fn cells_in(&self, area: Rect) -> (Range<i32>, Range<i32>) {
        self.map.cells_near(area.translate(-self.corner.x, -self.corner.y))
    }

    fn index(&self, at: Point) -> Option<u32> {
        let cell = self.map.cell_under(at.translate(-self.corner.x, -self.corner.y))?;
        Some(self.index_of(cell.x, cell.y))
    }

    fn index_of(&self, column: i32, row: i32) -> u32 {
        (row * self.map.header().columns + column) as u32
    }

    fn rect(&self, column: i32, row: i32) -> Rect {
        self.map.box_of(column, row).translate(self.corner.x, self.corner.y)
    }

    fn tile(&self, index: u32) -> Option<Tile<'static>> {
        self.map.tile_in(match self.changes.binary_search_by_key(&index, |change| change.0) {
            Ok(found) => self.changes[found].1,
            Err(_) => self.cells[index as usize],
        })
    }
}
