//! Filled, outlined and graded rectangles.

use super::{Kind, Slope, div_rem, offer};
use crate::backend::{Fill, Mix, Span};
use crate::{Color, Direction, GXGraphics, Rect};

/// `area` is already clipped.
#[inline(always)]
pub(crate) fn fill<G: GXGraphics + ?Sized>(g: &mut G, area: Rect, color: Color, opacity: u8) {
    if offer(g, area, Kind::Fill, u32::from(color.0) << 8 | u32::from(opacity)) {
        g.write_fill(&Fill { area, color, opacity });
    }
}

/// Each side is a call of its own, so that a frame around the screen does not count as covering it.
pub(crate) fn outline_rect<G: GXGraphics + ?Sized>(g: &mut G, rect: Rect, color: Color) {
    let (rect, clip) = (g.view().place_rect(rect), g.view().clip());
    if !rect.intersects(clip) {
        return;
    }
    // No two sides share a pixel, which would show under a blend.
    let between = Rect { y: rect.y.saturating_add(1), width: 1, height: rect.height - 2, ..rect };
    let sides = [
        Rect { height: 1, ..rect },
        Rect { y: rect.y.saturating_add(rect.height - 1), height: (rect.height - 1).min(1), ..rect },
        between,
        Rect { x: rect.x.saturating_add(rect.width - 1), width: (rect.width - 1).min(1), ..between },
    ];
    for side in sides {
        fill(g, side.intersection(clip), color, u8::MAX);
    }
}

pub(crate) fn gradient<G: GXGraphics + ?Sized>(
    g: &mut G,
    rect: Rect,
    from: Color,
    to: Color,
    way: Direction,
) {
    const CHUNK: i32 = 64;
    let rect = g.view().place_rect(rect);
    let area = rect.intersection(g.view().clip());
    if !offer(g, area, Kind::Gradient, (rect, from, to, way)) {
        return;
    }
    let shade = |at: i32, start: i32, length: i32| {
        from.blend(to, div_rem(u64::from(at.abs_diff(start)) * 255, (length - 1).max(1) as u32).0 as u8)
    };
    match way {
        Direction::Vertical => {
            // Rows of one colour are one fill, and no row needs a division.
            let run = (rect.height - 1).max(1) as u32;
            let (opacity, remainder) = div_rem(u64::from(area.y.abs_diff(rect.y)) * 255, run);
            let (whole_steps, rise) = if run > 255 { (0, 255) } else { (255 / run, 255 % run) };
            let (mut opacity, mut slope) = (opacity as u32, Slope { remainder, rise, run });
            let (mut top, mut color) = (area.y, from.blend(to, opacity as u8));
            for y in area.y + 1..area.bottom() + 1 {
                opacity += whole_steps + u32::from(slope.step());
                let next = from.blend(to, opacity as u8);
                if next != color || y == area.bottom() {
                    g.write_fill(&Fill::solid(Rect { y: top, height: y - top, ..area }, color));
                    (top, color) = (y, next);
                }
            }
        }
        Direction::Horizontal => {
            let mut colors = [0; CHUNK as usize];
            for x in (area.x..area.right()).step_by(CHUNK as usize) {
                let colors = &mut colors[..CHUNK.min(area.right() - x) as usize];
                for (color, column) in colors.iter_mut().zip(x..) {
                    *color = shade(column, rect.x, rect.width).0;
                }
                for y in area.y..area.bottom() {
                    g.write_span(&Span { x, y, colors, alpha: None, mix: Mix::COPY, blend: None });
                }
            }
        }
    }
}
