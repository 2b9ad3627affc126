//! The state that a trace shows, the way up that the player sees it.

use alloc::string::String;

use gx::{Value, state};

use crate::look::Look;
use crate::rules::{HEIGHT, Piece, Rules};

pub(crate) fn state(look: &Look, rules: &Rules, piece: Option<Piece>) -> Value {
    let symbol = |cell: &Option<u8>| cell.map_or('.', |color| char::from(b'0' + color));
    let row = |y| String::from_iter(rules.board.rows[look.row(y) as usize].iter().map(symbol));
    state! {
        score: rules.score,
        level: rules.level(),
        rows: rules.rows,
        board: Value::list((0..HEIGHT).map(row)),
        piece: piece.map(|piece| Value::list(piece.cells.map(|at| Value::list([at.x, look.row(at.y)])))),
    }
}
