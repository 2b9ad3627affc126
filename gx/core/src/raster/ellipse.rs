//! Ellipses, a row at a time.

use super::{Kind, offer};
use crate::backend::Fill;
use crate::{Color, GXGraphics, Rect};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    Outline,
}

/// How many pixels at each end of row `row` are outside the [ellipse](GXGraphics::fill_ellipse) of `width` by
/// `height`. A row with no pixels gives at least half the width.
pub fn ellipse_inset(width: i32, height: i32, row: i32) -> i32 {
    if width <= 0 || !(0..height).contains(&row) {
        return width;
    }
    let (width, height, row) = (width as u32, height as u32, row as u32);
    // height² - (2 * row + 1 - height)², as a product of two factors that fit in 32 bits.
    let (above, below) = (2 * row + 1, 2 * (height - row) - 1);
    let reach = if width <= 255 && height <= 255 {
        (width * width * above * below).isqrt() / height
    } else {
        let square = u128::from(width).pow(2) * u128::from(above) * u128::from(below);
        (u64::try_from(square).map_or_else(|_| square.isqrt() as u64, u64::isqrt) / u64::from(height)) as u32
    };
    ((width - reach) / 2) as i32
}

pub(crate) fn ellipse<G: GXGraphics + ?Sized>(g: &mut G, rect: Rect, color: Color, part: Part) {
    let rect = g.view().place_rect(rect);
    let area = rect.intersection(g.view().clip());
    if !offer(g, area, Kind::Ellipse, (rect, color, part)) {
        return;
    }
    let inset_at = |y: i32| ellipse_inset(rect.width, rect.height, y - rect.y);
    let (mut above, mut own) = (inset_at(area.y - 1), inset_at(area.y));
    for y in area.y..area.bottom() {
        let below = inset_at(y + 1);
        let mut run = |from: i32, to: i32| {
            let run = area.within(rect.x.saturating_add(from), y, rect.x.saturating_add(to), y + 1);
            if !run.is_empty() {
                g.write_fill(&Fill::solid(run, color));
            }
        };
        let hollow = above.max(below).max(own + 1);
        if part == Part::Outline && hollow < rect.width - hollow {
            run(own, hollow);
            run(rect.width - hollow, rect.width - own);
        } else {
            run(own, rect.width - own);
        }
        (above, own) = (own, below);
    }
}
