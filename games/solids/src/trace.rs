//! The state that a trace shows.

use alloc::string::String;

use gx::{Value, state};

use crate::rules::{CELL, HEIGHT, Rules, Stick, Well};

/// The well from the top down. A falling block is in the row where its top edge is.
pub(crate) fn rows(well: &Well) -> impl Iterator<Item = String> {
    (0..HEIGHT as u16).map(|row| {
        let cells =
            well.columns.iter().map(|column| column.blocks().iter().find(|block| block.y / CELL == row));
        cells.map(|cell| cell.map_or('.', |block| char::from(b'0' + block.color))).collect()
    })
}

/// The stick's `x` and `y` are in cells.
pub(crate) fn state(rules: &Rules, stick: Option<Stick>) -> Value {
    let stick = stick.map(|Stick { x, y, colors }| {
        state! { x: x as u32, y: f32::from(y) / f32::from(CELL), colors: Value::list(colors) }
    });
    state! { score: rules.score, board: Value::list(rows(&rules.well)), stick: stick }
}
