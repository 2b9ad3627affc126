//! Where things are on each screen.

use arcade::screen;
use gx::{Rect, Size};

pub(crate) struct Layout {
    pub(crate) size: Size,
    /// The pixels between the two bars. A longer list scrolls.
    pub(crate) list: Rect,
    /// The first game's row, from the list's corner. The others follow it down.
    pub(crate) game: Rect,
    /// The first setting's row. In the games' column it comes after them.
    pub(crate) setting: Rect,
    pub(crate) margin: i32,
    /// The side of a game's icon.
    pub(crate) icon: i32,
}

const TALL: Layout = Layout {
    size: screen::TALL,
    list: Rect::new(0, 26, 240, 268),
    game: Rect::new(0, 0, 240, 42),
    setting: Rect::new(0, 0, 240, 29),
    margin: 8,
    icon: 32,
};

const WIDE: Layout = Layout {
    size: screen::WIDE,
    list: Rect::new(0, 22, 320, 195),
    game: Rect::new(0, 0, 186, 39),
    setting: Rect::new(186, 0, 134, 58),
    ..TALL
};

const SQUARE: Layout = Layout {
    size: screen::SQUARE,
    list: Rect::new(0, 20, 240, 203),
    game: Rect::new(0, 0, 240, 36),
    setting: Rect::new(0, 0, 240, 23),
    ..TALL
};

const SMALL: Layout = Layout {
    size: screen::SMALL,
    list: Rect::new(0, 18, 160, 94),
    game: Rect::new(0, 0, 160, 31),
    setting: Rect::new(0, 0, 160, 23),
    margin: 6,
    icon: 24,
};

impl Layout {
    pub(crate) fn for_screen(size: Size) -> &'static Self {
        screen::choose(size, [&TALL, &WIDE, &SQUARE, &SMALL])
    }
}
