//! A world made of square tiles.

use alloc::vec::Vec;
use core::ops::Range;

use gx::{Point, Rect};

/// A grid of square tiles of a game's own type, with its top-left corner at `(0, 0)`. Every place is in pixels.
///
/// ```
/// use gx::{GXGraphics, Point, Rect, SpriteSheet};
/// use gx_engine::TileMap;
///
/// let mut walls = TileMap::from_text("#  #\n####", 16, |letter| letter == '#');
/// let hero = Rect::new(20, 0, 10, 10);
/// assert_eq!(walls.slide(hero, 50, 50, |is_wall| is_wall), Rect::new(38, 6, 10, 10));
/// walls.set(Point::new(50, 5), false);
/// assert_eq!(walls.get(Point::new(48, 0)), Some(false));
///
/// fn draw(walls: &TileMap<bool>, sheet: &SpriteSheet, g: &mut dyn GXGraphics) {
///     for (rect, is_wall) in walls.tiles_in(g.clip()) {
///         g.draw_sprite(&sheet.frame(is_wall.into()), rect.x, rect.y);
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct TileMap<T> {
    /// Row by row.
    tiles: Vec<T>,
    columns: i32,
    rows: i32,
    tile_size: i32,
}

impl<T: Copy> TileMap<T> {
    /// A map with `fill` everywhere, and tiles of `tile_size` pixels a side.
    ///
    /// # Panics
    ///
    /// If `tile_size` is 0.
    pub fn new(columns: u16, rows: u16, tile_size: u8, fill: T) -> Self {
        assert!(tile_size > 0, "a tile must be at least one pixel wide");
        let tiles = alloc::vec![fill; usize::from(columns) * usize::from(rows)];
        Self { tiles, columns: columns.into(), rows: rows.into(), tile_size: tile_size.into() }
    }

    /// A map with a row for each line of `text`, and the tile that `legend` gives for each character.
    ///
    /// Editors trim lines, so short ones count as ending in spaces. A byte-order mark is skipped.
    ///
    /// # Panics
    ///
    /// If `tile_size` is 0, or a side is longer than 65,535 tiles.
    pub fn from_text(text: &str, tile_size: u8, mut legend: impl FnMut(char) -> T) -> Self {
        let lines = || text.trim_start_matches('\u{FEFF}').lines();
        let side = |tiles| u16::try_from(tiles).expect("a map is at most 65,535 tiles a side");
        let columns = lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut map = Self::new(side(columns), side(lines().count()), tile_size, legend(' '));
        for (row, line) in lines().enumerate() {
            for (column, letter) in line.chars().enumerate() {
                map.tiles[row * columns + column] = legend(letter);
            }
        }
        map
    }

    /// The pixels that the map covers.
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.columns * self.tile_size, self.rows * self.tile_size)
    }

    /// The tile under a pixel, or `None` outside the map.
    pub fn get(&self, at: Point) -> Option<T> {
        self.index(at).map(|index| self.tiles[index])
    }

    /// Replaces the tile under a pixel. Outside the map it does nothing.
    pub fn set(&mut self, at: Point, tile: T) {
        if let Some(index) = self.index(at) {
            self.tiles[index] = tile;
        }
    }

    /// Each tile that shares a pixel with `area`, and its square, along each row and then down.
    ///
    /// Give it `g.clip()` to draw no more than is needed, or a body to see what that touches.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        let (area, size) = (area.intersection(self.bounds()), self.tile_size);
        let span = |start: i32, end: i32| start / size..(end + size - 1) / size;
        let Range { start: left, end: right } = span(area.x, area.right());
        span(area.y, area.bottom()).flat_map(move |row| {
            let first = row * self.columns;
            let tiles = &self.tiles[(first + left) as usize..(first + right) as usize];
            let square = move |column: i32| Rect::new(column * size, row * size, size, size);
            (left..).zip(tiles).map(move |(column, &tile)| (square(column), tile))
        })
    }

    /// Where `body` ends up after moving by `dx` and then by `dy`. Each move stops at the first solid tile, however
    /// fast it is.
    ///
    /// Nothing outside the map is solid, and nor is a tile that the body is already in, so it can get out.
    pub fn slide(&self, body: Rect, dx: i32, dy: i32, is_solid: impl Fn(T) -> bool) -> Rect {
        let walls = |body: Rect, goal: Rect| {
            let solid = self.tiles_in(body.union(goal)).filter(|&(_, tile)| is_solid(tile));
            solid.map(|(wall, _)| wall).filter(move |wall| !wall.intersects(body))
        };
        let dx = walls(body, body.translate(dx, 0)).fold(dx, |dx, wall| {
            if wall.x > body.x { dx.min(wall.x - body.right()) } else { dx.max(wall.right() - body.x) }
        });
        let body = body.translate(dx, 0);
        let dy = walls(body, body.translate(0, dy)).fold(dy, |dy, wall| {
            if wall.y > body.y { dy.min(wall.y - body.bottom()) } else { dy.max(wall.bottom() - body.y) }
        });
        body.translate(0, dy)
    }

    fn index(&self, at: Point) -> Option<usize> {
        let index = || (at.y / self.tile_size * self.columns + at.x / self.tile_size) as usize;
        self.bounds().contains(at).then(index)
    }
}
