//! A raycaster's columns. The steps are those in the docs of [`Columns`].

use super::painter::Painter;
use super::paper::{Paper, paint};
use super::{BITS, Cursor, Shade};
use crate::raster::{Canvas, Kind};
use crate::{Column, Columns, Point, Rect, Size};

pub(crate) fn columns(g: &mut dyn Canvas, columns: &Columns<'_>, at: Point) {
    let (Columns { sheet, columns: all, fog, .. }, at) = (*columns, g.view().place(at));
    let right = at.x.saturating_add_unsigned(all.len().try_into().unwrap_or(u32::MAX));
    let area = g.view().clip().within(at.x, i32::MIN, right, i32::MAX);
    if area.is_empty() {
        return;
    }
    let within = |area: Rect| &all[area.x.abs_diff(at.x) as usize..][..area.width as usize];
    if g.offer_textured(area, Kind::Columns, sheet.bitmap(), (sheet.frame_size(), fog, at.y, within(area))) {
        paint(g, area, false, &mut |paper| {
            draw(paper, &Columns { columns: within(paper.area), ..*columns }, at.y)
        });
    }
}

/// Draws one column in each of the paper's.
#[inline(always)]
fn draw(paper: &mut Paper<'_>, &Columns { sheet, columns, fog, .. }: &Columns<'_>, y: i32) {
    let mut painter = Painter::new(sheet.bitmap(), paper.stride, u8::MAX);
    let (Size { width, height: texels }, rows) = (sheet.frame_size(), paper.area.height);
    // Rows are counted from the paper's first, which for a far `y` takes more than 32 bits.
    let shift = i64::from(y) - i64::from(paper.area.y);
    let (mut last_frame, mut source, mut is_opaque) = (None, Rect::EMPTY, false);
    for (x, &Column { top, height, share, frame, across, level }) in columns.iter().enumerate() {
        let Ok(top) = i32::try_from(i64::from(top) + shift) else { continue };
        let (first, end) = (top.max(0), top.saturating_add(height).min(rows));
        if first >= end {
            continue;
        }
        if last_frame.replace(frame) != Some(frame) {
            let frame = u32::from(frame) % sheet.frame_count();
            (source, is_opaque) = (sheet.source(frame), sheet.is_opaque(frame));
        }
        // In two halves, the product needs only 32 bits.
        let step = (share >> BITS) * texels as u32 + ((u32::from(share as u16) * texels as u32) >> BITS);
        let cursor = Cursor {
            u: ((source.x as u32) << BITS) + u32::from(across) * width as u32,
            v: ((source.y as u32) << BITS) + step / 2 + step * first.abs_diff(top),
            du: 0,
            dv: step as i32,
        };
        painter.set_shade(Shade { color: fog, level });
        painter.run(paper, first as usize * paper.stride + x, (end - first) as usize, &cursor, is_opaque);
    }
}
