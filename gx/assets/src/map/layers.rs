//! A map's layers, with their groups taken apart.

use gx::records::{LayerRecord, layer};
use gx::{Color, Rect, TileLayer};
use tiled::{ChunkData, LayerTile, LayerType, Properties};

use super::{MAX_ALL_CELLS, MAX_CELLS, MAX_DISTANCE, Packer, Plan, whole};
use crate::{Picture, sheet};

/// The engine keeps a bit for each.
const MAX_LAYERS: usize = 128;
const MAX_PARALLAX: f32 = 1000.0;

/// A layer that is not a group.
pub(super) struct Layer<'a> {
    pub(super) source: tiled::Layer<'a>,
    look: Look,
}

/// What a layer and the groups around it set.
#[derive(Clone)]
struct Look {
    is_visible: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    tint: [f32; 4],
    offset: [f32; 2],
    parallax: [f32; 2],
    is_blended: bool,
    properties: Properties,
}

pub(super) fn flatten(map: &tiled::Map) -> Result<Vec<Layer<'_>>, String> {
    let plain = Look {
        is_visible: true,
        tint: [1.0; 4],
        offset: [0.0; 2],
        parallax: [1.0; 2],
        is_blended: false,
        properties: Properties::new(),
    };
    let mut layers = Vec::new();
    map.layers().try_for_each(|layer| add(layer, &plain, &mut layers))?;
    Ok(layers)
}

fn add<'a>(source: tiled::Layer<'a>, outer: &Look, layers: &mut Vec<Layer<'a>>) -> Result<(), String> {
    let tint = source.tint_color.map_or([255; 4], |tint| [tint.red, tint.green, tint.blue, tint.alpha]);
    let mut look = Look {
        is_visible: outer.is_visible && source.visible,
        tint: std::array::from_fn(|index| outer.tint[index] * f32::from(tint[index]) / 255.0),
        offset: [outer.offset[0] + source.offset_x, outer.offset[1] + source.offset_y],
        parallax: [outer.parallax[0] * source.parallax_x, outer.parallax[1] * source.parallax_y],
        is_blended: outer.is_blended || source.blend_mode != "normal",
        properties: outer.properties.clone(),
    };
    look.tint[3] *= source.opacity;
    look.properties.extend(source.properties.clone());
    match source.layer_type() {
        LayerType::Group(group) => return group.layers().try_for_each(|layer| add(layer, &look, layers)),
        _ if layers.len() == MAX_LAYERS => {
            return Err(format!("there are more layers than the limit of {MAX_LAYERS}"));
        }
        _ => layers.push(Layer { source, look }),
    }
    Ok(())
}

/// The cells that every tile layer covers.
pub(super) fn grid(map: &tiled::Map, layers: &[Layer<'_>]) -> Result<Rect, String> {
    let tile_layers = Vec::from_iter(layers.iter().filter_map(|layer| layer.source.as_tile_layer()));
    let mut used = Rect::EMPTY;
    for layer in &tile_layers {
        let tiled::TileLayer::Infinite(layer) = layer else { continue };
        let side = ChunkData::WIDTH as i32;
        for ((x, y), chunk) in layer.chunks() {
            if (0..side * side).any(|index| chunk.get_tile_data(index % side, index / side).is_some()) {
                used = used.union(Rect::new(x * side, y * side, side, side));
            }
        }
    }
    let side = |cells: u32| cells.min(i32::MAX as u32) as i32;
    let grid = if used.is_empty() { Rect::new(0, 0, side(map.width), side(map.height)) } else { used };
    let Rect { width, height, .. } = grid;
    let cells = width as u64 * height as u64;
    if !(1..=MAX_CELLS).contains(&cells) {
        return Err(format!(
            "the map is {width}x{height} cells, but must have from 1 to the limit of {MAX_CELLS}"
        ));
    }
    if cells * tile_layers.len() as u64 > MAX_ALL_CELLS {
        return Err(format!("the layers have more than the limit of {MAX_ALL_CELLS} cells in all"));
    }
    if (width as f32 * map.tile_width as f32).max(height as f32 * map.tile_height as f32) > MAX_DISTANCE {
        return Err(format!("a side of the map is past the limit of {MAX_DISTANCE} pixels"));
    }
    Ok(grid)
}

impl<'a> Layer<'a> {
    pub(super) fn is_visible(&self) -> bool {
        self.look.is_visible
    }

    /// Its cells, row by row, if it is a tile layer.
    pub(super) fn cells(&self, grid: Rect) -> impl Iterator<Item = Option<LayerTile<'a>>> {
        let layer = self.source.as_tile_layer();
        let count = if layer.is_some() { grid.width * grid.height } else { 0 };
        (0..count).map(move |index| {
            layer.as_ref()?.get_tile(grid.x + index % grid.width, grid.y + index / grid.width)
        })
    }
}

impl Packer<'_> {
    pub(super) fn layer(&mut self, layer: &Layer<'_>, plan: &Plan<'_>) -> Result<LayerRecord, String> {
        let Layer { source, look } = layer;
        if look.is_blended {
            self.notes.warn(format!(
                "blend modes are not supported: the layer {:?} is drawn normally",
                source.name
            ));
        }
        if !look.parallax.iter().all(|factor| factor.abs() <= MAX_PARALLAX) {
            return Err(format!("its parallax is past the limit of {MAX_PARALLAX}"));
        }
        let [red, green, blue, opacity] = look.tint.map(|share| (share * 255.0).round() as u8);
        let tint = Color::rgb(red, green, blue);
        let [parallax_x, parallax_y] = look.parallax.map(|factor| (factor * 65_536.0).round() as i32);
        let mut record = LayerRecord {
            name: self.name("layer", &source.name)?,
            class: self.name("class", &source.user_type)?,
            properties: self.properties(&look.properties)?,
            is_visible: look.is_visible.into(),
            opacity: opacity.into(),
            tint: tint.to_rgb565().into(),
            x: whole(look.offset[0])?,
            y: whole(look.offset[1])?,
            parallax_x,
            parallax_y,
            ..LayerRecord::default()
        };
        let content = match source.layer_type() {
            LayerType::Image(image) => {
                (record.kind, record.repeats_x, record.repeats_y) =
                    (layer::IMAGE, image.repeat_x.into(), image.repeat_y.into());
                match image.image.as_ref().filter(|image| !image.source.is_dir()) {
                    Some(image) => match self.pictures.open(image, self.notes) {
                        Ok(image) => {
                            if u64::from(image.width() * image.height()) > sheet::MAX_PIXELS {
                                return Err(format!(
                                    "its picture has more than the limit of {} pixels",
                                    sheet::MAX_PIXELS
                                ));
                            }
                            Picture::from_rgba(image).pack(self.storage)
                        }
                        Err(cause) if look.is_visible => return Err(cause),
                        Err(cause) => {
                            self.notes
                                .warn(format!("the hidden layer {:?} is left empty: {cause}", source.name));
                            Vec::new()
                        }
                    },
                    None => Vec::new(),
                }
            }
            LayerType::Objects(objects) => {
                record.kind = layer::OBJECTS;
                objects
                    .objects()
                    .map(|object| self.object(&object, object.get_tile(), look.offset))
                    .collect::<Result<_, _>>()?
            }
            _ => {
                let cell = |tile: LayerTile<'_>| {
                    self.tiles.number(tile.get_tileset(), tile.id())
                        | flips(tile.flip_h, tile.flip_v, tile.flip_d)
                };
                let cells = Vec::from_iter(layer.cells(plan.grid).map(|tile| tile.map_or(0, cell)));
                let is_plain = plan.map.orientation == tiled::Orientation::Orthogonal
                    && tint == Color::WHITE
                    && cells.iter().all(|&cell| self.tiles.stays_in_cell(cell));
                record.is_animated = cells.iter().any(|&cell| self.tiles.is_animated(cell)).into();
                (record.kind, record.is_plain) = (layer::TILES, is_plain.into());
                cells
            }
        };
        Ok(LayerRecord { content: self.writer.add(&content), ..record })
    }
}

/// The flags of a packed cell.
pub(super) fn flips(x: bool, y: bool, diagonal: bool) -> u16 {
    (u16::from(x) * TileLayer::FLIP_X)
        | (u16::from(y) * TileLayer::FLIP_Y)
        | (u16::from(diagonal) * TileLayer::FLIP_DIAGONAL)
}
