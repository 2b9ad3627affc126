//! The blocks in the well, and the runs among them.

pub(crate) const WIDTH: usize = 7;
pub(crate) const HEIGHT: usize = 13;
/// Heights are counted in thousandths of a cell.
pub(crate) const CELL: u16 = 1000;

/// Across, down, and the two diagonals.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) color: u8,
    /// From the top of the well to the top of the block.
    pub(crate) y: u16,
    /// Whether it is in a run that is about to go.
    pub(crate) is_marked: bool,
}

/// The blocks of one column from the bottom up, whether at rest or still falling.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Column {
    blocks: [Block; HEIGHT],
    count: usize,
}

/// The `y` at which a block rests on `below` others.
const fn resting_y(below: usize) -> i32 {
    (HEIGHT as i32 - 1 - below as i32) * CELL as i32
}

impl Column {
    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks[..self.count]
    }

    /// The `y` at which one more block would rest. It is negative if the column is full.
    pub(crate) const fn free_y(&self) -> i32 {
        resting_y(self.count)
    }

    pub(crate) fn push(&mut self, color: u8, y: u16) {
        self.blocks[self.count] = Block { color, y, is_marked: false };
        self.count += 1;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Well {
    pub(crate) columns: [Column; WIDTH],
}

impl Well {
    /// Lets every block fall up to `distance`, and says whether any moved.
    pub(crate) fn fall(&mut self, distance: u16) -> bool {
        let mut moved = false;
        for column in &mut self.columns {
            for (below, block) in column.blocks[..column.count].iter_mut().enumerate() {
                let y = block.y.saturating_add(distance).min(resting_y(below) as u16);
                moved |= core::mem::replace(&mut block.y, y) != y;
            }
        }
        moved
    }

    /// The colour that rests, or will rest, on `below` blocks in column `x`.
    fn color(&self, x: isize, below: isize) -> Option<u8> {
        Some(self.columns.get(x as usize)?.blocks().get(below as usize)?.color)
    }

    /// Each block with each direction in which its neighbour has the same colour.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = ((isize, isize), (isize, isize))> {
        self.columns.iter().zip(0..).flat_map(move |(column, x)| {
            column.blocks().iter().zip(0..).flat_map(move |(block, below)| {
                let matches =
                    move |&(dx, dy): &(isize, isize)| self.color(x + dx, below + dy) == Some(block.color);
                DIRECTIONS.into_iter().filter(matches).map(move |direction| ((x, below), direction))
            })
        })
    }

    /// Marks every block that is in a run of three or more, and says how many there are.
    pub(crate) fn mark_runs(&mut self) -> u32 {
        let mut marks = [0u16; WIDTH];
        for ((x, below), (dx, dy)) in self.pairs() {
            if self.color(x + 2 * dx, below + 2 * dy) == self.color(x, below) {
                (0..3).for_each(|step| marks[(x + step * dx) as usize] |= 1 << (below + step * dy));
            }
        }
        for (column, marks) in self.columns.iter_mut().zip(marks).filter(|&(_, marks)| marks != 0) {
            column
                .blocks
                .iter_mut()
                .enumerate()
                .for_each(|(below, block)| block.is_marked = marks >> below & 1 != 0);
        }
        marks.iter().map(|marks| marks.count_ones()).sum()
    }

    /// Removes the marked blocks, and leaves those above hanging.
    pub(crate) fn remove_marked(&mut self) {
        for column in &mut self.columns {
            let before = core::mem::take(column);
            before
                .blocks()
                .iter()
                .filter(|block| !block.is_marked)
                .for_each(|block| column.push(block.color, block.y));
        }
    }

    pub(crate) fn reaches_top_row(&self) -> bool {
        self.columns.iter().any(|column| column.count == HEIGHT)
    }
}
