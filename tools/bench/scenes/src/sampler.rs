//! The racer's ground by a game's own loop, in plain safe Rust, over tables that it makes in RAM at the start.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use gx::{Color, Eye, GXGraphics, Point, Surface};
use gx_engine::Level;

use crate::assets;
use crate::racer::{FOG, HORIZON};

/// Sides are powers of two, so the map is padded with its first tile. There is room for 64 tiles.
const TILE: usize = 32;
const CELLS: usize = 64;
const SHADES: usize = 16;

pub(crate) struct Sampler {
    /// Where each cell's tile starts, with the low bits set that flip it.
    cells: Box<[u16; CELLS * CELLS]>,
    texels: Box<[u8; 1 << 16]>,
    /// The colours at each depth of fog.
    palettes: Vec<[u16; 16]>,
}

impl Sampler {
    pub(crate) fn new() -> Self {
        let (level, mut picture) = (Level::new(&assets::TRACK, 0), Surface::new(TILE as i32, TILE as i32));
        let (mut colors, mut known) = (Vec::<u16>::new(), Vec::new());
        let (mut cells, mut texels) = (vec![0; CELLS * CELLS], vec![0; 1 << 16]);
        for (rect, tile) in level.tiles_in(assets::TRACK::layer::GROUND, level.map().bounds()) {
            let kind = (tile.id(), tile.is_flipped_diagonally());
            let flips = usize::from(tile.is_flipped_x()) * (TILE - 1)
                + usize::from(tile.is_flipped_y()) * (TILE - 1) * TILE;
            let (is_new, start) = (!known.contains(&kind), TILE * TILE * position_in(&mut known, kind));
            if is_new {
                picture.graphics().draw_sprite(&tile.sprite(), 0, 0);
                for (at, &color) in picture.pixels().iter().enumerate() {
                    texels[start + (at ^ flips)] = position_in(&mut colors, color) as u8;
                }
            }
            cells[rect.y as usize / TILE * CELLS + rect.x as usize / TILE] = (start + flips) as u16;
        }
        colors.resize(16, 0);
        let palettes = Vec::from_iter((0..=SHADES).map(|shade| {
            core::array::from_fn(|at| {
                Color::from_rgb565(colors[at]).blend(FOG.0, (shade * 255 / SHADES) as u8).to_rgb565()
            })
        }));
        Self { cells: cells.try_into().unwrap(), texels: texels.try_into().unwrap(), palettes }
    }

    pub(crate) fn fill(&self, eye: &Eye, start: Point, row: &mut [u16]) {
        let scale = 512 * eye.height / (2 * (start.y - HORIZON) + 1);
        let (focus, aside) = (i32::from(eye.focus), start.x - eye.center.x);
        let depth = ((scale >> 8) * focus / 256 - FOG.1).max(0) as usize * SHADES / (FOG.2 - FOG.1) as usize;
        let Some(palette) = self.palettes[..SHADES].get(depth) else { return row.fill(FOG.0.to_rgb565()) };

        // The whole map is 2³² long, so it wraps for nothing.
        let [a, b] = [eye.forward.0, eye.forward.1].map(|part| ((scale >> 4) * i32::from(part)) >> 10);
        let (u, v) = ((eye.over.x << 8) + a * focus - b * aside, (eye.over.y << 8) + b * focus + a * aside);
        let (mut u, mut v, du, dv) = ((u << 5) as u32, (v << 5) as u32, (-b << 5) as u32, (a << 5) as u32);
        for pixel in row {
            let cell = self.cells[(v >> 26 << 6 | u >> 26) as usize];
            let texel = self.texels[usize::from(cell ^ (v << 6 >> 27 << 5 | u << 6 >> 27) as u16)];
            *pixel = palette[usize::from(texel & 15)];
            (u, v) = (u.wrapping_add(du), v.wrapping_add(dv));
        }
    }
}

/// Where `item` is in `list`, to which it is added if it is new.
fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
