//! Where Tiled puts a map's cells, in each orientation.

use gx::Rect;
use gx::map::Orientation;
use gx::records::MapHeader;
use tiled::{RenderOrder, StaggerAxis, StaggerIndex};

use super::whole;

/// A header with only the fields that say where the cells of `grid` are.
pub(super) fn of(map: &tiled::Map, grid: Rect) -> Result<MapHeader, String> {
    let (width, height) = (map.tile_width as i32, map.tile_height as i32);
    let Rect { x: column, y: row, width: columns, height: rows } = grid;
    let mut header = MapHeader {
        first_column: column,
        first_row: row,
        columns,
        rows,
        tile_width: width,
        tile_height: height,
        ..MapHeader::default()
    };
    let (orientation, bounds) = match map.orientation {
        tiled::Orientation::Orthogonal => {
            header.is_leftward =
                matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp).into();
            header.is_upward = matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp).into();
            (Orientation::Orthogonal, [column * width, row * height, columns * width, rows * height])
        }
        tiled::Orientation::Isometric => {
            let (left, side) = (column - row - rows + map.height.min(1 << 20) as i32, columns + rows);
            (
                Orientation::Isometric,
                [left * width / 2, (column + row) * height / 2, side * width / 2, side * height / 2],
            )
        }
        tiled::Orientation::Oblique => return Err("oblique maps are not supported".to_owned()),
        kind => {
            let (is_hexagonal, shifts_columns) =
                (kind == tiled::Orientation::Hexagonal, map.stagger_axis == StaggerAxis::X);
            let (width, height) = (width & !1, height & !1);
            let length = if shifts_columns { width } else { height };
            let side = map.hex_side_length.filter(|_| is_hexagonal).unwrap_or(0);
            if width.min(height) == 0 || !(0..=length + 1).contains(&side) {
                return Err("its cells are too small for their shape".to_owned());
            }
            let point = (length - side) / 2;
            let shift = |lines: i32, side: i32| if lines > 1 { side / 2 } else { 0 };
            let ((step_x, step_y), (more_x, more_y)) = match shifts_columns {
                true => ((point + side, height), (point, shift(columns, height))),
                false => ((width, point + side), (shift(rows, width), point)),
            };
            let shifted_parity = (map.stagger_index == StaggerIndex::Odd).into();
            header =
                MapHeader { step_x, step_y, shifts_columns: shifts_columns.into(), shifted_parity, ..header };
            let bounds = [column * step_x, row * step_y, columns * step_x + more_x, rows * step_y + more_y];
            (if is_hexagonal { Orientation::Hexagonal } else { Orientation::Staggered }, bounds)
        }
    };
    let [x, y, width, height] = bounds.map(|pixels| whole(pixels as f32));
    Ok(MapHeader { orientation: orientation as i32, x: x?, y: y?, width: width?, height: height?, ..header })
}
