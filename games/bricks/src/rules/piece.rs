//! The seven pieces, and the bag that deals them.

use gx::{Point, Random};

use super::board::WIDTH;

pub(crate) const COLORS: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Shape {
    pub(crate) const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// The side of the square that it turns in, and its cells there as it appears.
    const fn layout(self) -> (i32, [(i32, i32); 4]) {
        match self {
            Self::I => (4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
            Self::J => (3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
            Self::L => (3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
            Self::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            Self::S => (3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
            Self::T => (3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
            Self::Z => (3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
        }
    }

    /// The sideways shifts that a turn tries, in order.
    pub(crate) const fn kicks(self) -> &'static [i32] {
        match self {
            Self::I => &[0, -1, 1, -2, 2],
            _ => &[0, -1, 1],
        }
    }
}

/// Which way a piece turns, with row 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spin {
    Clockwise,
    Anticlockwise,
}

impl Spin {
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) shape: Shape,
    pub(crate) color: u8,
    pub(crate) cells: [Point; 4],
    /// The top-left cell of the square that it turns in.
    corner: Point,
}

impl Piece {
    /// A piece as it appears. All of its square is on the board, so it can turn at once.
    pub(crate) fn new(shape: Shape, color: u8) -> Self {
        let (side, cells) = shape.layout();
        let piece =
            Self { shape, color, cells: cells.map(|(x, y)| Point::new(x, y)), corner: Point::new(0, 0) };
        piece.moved((WIDTH - side) / 2, 0)
    }

    pub(crate) fn moved(self, dx: i32, dy: i32) -> Self {
        let shift = |cell: Point| Point::new(cell.x + dx, cell.y + dy);
        Self { cells: self.cells.map(shift), corner: shift(self.corner), ..self }
    }

    pub(crate) fn turned(self, spin: Spin) -> Self {
        let (corner, last) = (self.corner, self.shape.layout().0 - 1);
        let cells = self.cells.map(|cell| {
            let (x, y) = (cell.x - corner.x, cell.y - corner.y);
            match spin {
                Spin::Clockwise => corner.translate(last - y, x),
                Spin::Anticlockwise => corner.translate(y, last - x),
            }
        });
        Self { cells, ..self }
    }
}

/// Deals all seven shapes in a random order, over and over.
#[derive(Clone, Debug)]
pub(crate) struct Bag {
    shapes: [Shape; 7],
    left: usize,
}

impl Bag {
    pub(crate) const fn new() -> Self {
        Self { shapes: Shape::ALL, left: 0 }
    }

    pub(crate) fn deal(&mut self, random: &mut Random) -> Piece {
        if self.left == 0 {
            random.shuffle(&mut self.shapes);
            self.left = self.shapes.len();
        }
        self.left -= 1;
        Piece::new(self.shapes[self.left], random.below(COLORS) as u8)
    }
}
