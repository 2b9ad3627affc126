//! The five steps in the docs of `TileLayer`.

use gx::Rect;

use super::colors::Pixel;
use super::shapes::{Area, Xy};
use super::sprites::frame_of;
use crate::fixtures::Picture;
use crate::op::Layer;

pub(super) struct Tile {
    picture: Picture,
    source: Rect,
    drawn: Area,
    /// Horizontal, vertical and diagonal.
    flips: [bool; 3],
    opacity: u32,
}

/// Each tile of a layer whose corner is at `(x, y)`, in the order that they are drawn.
pub(super) fn lay_out(layer: &Layer, (x, y): Xy) -> Vec<Tile> {
    let (columns, (picture, grid)) = (layer.columns as usize, layer.sheet);
    let whole_rows = layer.cells.len().checked_div(columns).unwrap_or(0) * columns;
    let tile = |index: usize| {
        let (source, flips) = shown(layer, index)?;
        let (w, h) = if flips[2] { (source.height, source.width) } else { (source.width, source.height) };
        let left = x + (index % columns) as i128 * i128::from(grid.width);
        let bottom = y + (index / columns + 1) as i128 * i128::from(grid.height);
        let drawn = Area { x: left, y: bottom - i128::from(h), w: w.into(), h: h.into() };
        Some(Tile { picture, source, drawn, flips, opacity: layer.opacity.into() })
    };
    (0..whole_rows).filter_map(tile).collect()
}

/// The frame that a cell shows, if any, and its horizontal, vertical and diagonal flips.
pub(super) fn shown(layer: &Layer, index: usize) -> Option<(Rect, [bool; 3])> {
    let (size, grid) = (layer.sheet.0.size(), layer.sheet.1);
    let change = layer.changes.iter().rfind(|change| change.0 as usize == index);
    let cell = change.map_or(layer.cells[index], |change| change.1);
    let swap = layer.swaps.iter().find(|swap| swap.0 == cell % 8192 && swap.0 != 0);
    let number = i32::from(swap.map_or(cell, |swap| swap.1) % 8192);
    let exists = number != 0 && number <= (size.width / grid.width) * (size.height / grid.height);
    exists.then(|| (frame_of(size, grid, number as u32 - 1), [15, 14, 13].map(|bit| cell >> bit & 1 == 1)))
}

impl Tile {
    /// What a screen pixel becomes.
    pub(super) fn over<'p>(&self, at: Xy, below: Pixel<'p>) -> Pixel<'p> {
        let Self { picture, source, drawn, flips: [flip_x, flip_y, is_diagonal], opacity } = *self;
        if !drawn.contains(at) {
            return below;
        }
        let (u, v) = (at.0 - drawn.x, at.1 - drawn.y);
        let (u, v) = (if flip_x { drawn.w - 1 - u } else { u }, if flip_y { drawn.h - 1 - v } else { v });
        let (u, v) = if is_diagonal { (v, u) } else { (u, v) };
        let (x, y) = (source.x + u as i32, source.y + v as i32);
        below.lay(picture.color(x, y), u32::from(picture.alpha(x, y)) * (opacity + 1) / 256)
    }
}
