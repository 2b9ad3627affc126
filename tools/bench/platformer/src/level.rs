//! Two layers of cells, made from text while the game is compiled.

pub(crate) const COLUMNS: usize = 64;
pub(crate) const ROWS: usize = 21;
/// The side of a tile in pixels.
pub(crate) const TILE: i32 = 16;

pub(crate) type Cells = [u16; COLUMNS * ROWS];

pub(crate) static BACK: Cells = cells(include_bytes!("back.txt"));
pub(crate) static FRONT: Cells = cells(include_bytes!("front.txt"));

/// The letter for each number of a tile.
const LEGEND: &[u8] = br#".#"B=om/\()AT"#;
const GRASS: u16 = 2;

const fn cells(text: &[u8]) -> Cells {
    let (mut cells, mut read, mut written) = ([0; _], 0, 0);
    while read < text.len() {
        if !text[read].is_ascii_whitespace() {
            while LEGEND[cells[written] as usize] != text[read] {
                cells[written] += 1;
            }
            written += 1;
        }
        read += 1;
    }
    cells
}

/// The top of the grass at `x`.
pub(crate) fn ground(x: i32) -> i32 {
    let column = (x / TILE) as usize % COLUMNS;
    (0..ROWS).find(|row| FRONT[row * COLUMNS + column] == GRASS).unwrap_or(ROWS) as i32 * TILE
}
