//! A raycaster's columns. The steps are those in the docs of [`Columns`].

use super::painter::{Painter, Palette};
use super::paper::{Paper, paint};
use super::{BITS, Run, Shade};
use crate::raster::{Canvas, Kind};
use crate::{ColorEffect, Column, Columns, Point, Rect};

/// A guess at how many neighbours share a shade.
const COLUMNS_A_SHADE: i32 = 4;

pub(crate) fn columns(
    g: &mut dyn Canvas,
    effect: Option<&ColorEffect<'_>>,
    columns: &Columns<'_>,
    at: Point,
) {
    let (Columns { sheet, columns: all, fog, .. }, at) = (*columns, g.view().place(at));
    let right = at.x.saturating_add_unsigned(all.len().try_into().unwrap_or(u32::MAX));
    let area = g.view().clip().within(at.x, i32::MIN, right, i32::MAX);
    if area.is_empty() {
        return;
    }
    let within = |area: Rect| &all[area.x.abs_diff(at.x) as usize..][..area.width as usize];
    if g.offer_textured(area, Kind::Columns, sheet.bitmap(), (sheet.frame_size(), fog, at.y, within(area))) {
        paint(g, area, false, &mut |paper| {
            draw(paper, effect, &Columns { columns: within(paper.area), ..*columns }, at.y)
        });
    }
}

/// Draws one column in each of the paper's.
#[inline(never)]
#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
fn draw(
    paper: &mut Paper<'_>,
    effect: Option<&ColorEffect<'_>>,
    &Columns { sheet, columns, fog, .. }: &Columns<'_>,
    y: i32,
) {
    let mut palette = Palette::new();
    let mut painter = Painter::new(sheet.bitmap(), effect, COLUMNS_A_SHADE * paper.area.height, &mut palette);
    // Rows are counted from the paper's first, which for a far `y` takes more than 32 bits.
    let (shift, rows, stride) = (i64::from(y) - i64::from(paper.area.y), paper.area.height, paper.stride);
    // The first row of a column that is on the paper, how many are, and how many are above it.
    let visible = |column: &Column| {
        let top = i32::try_from(i64::from(column.top) + shift).ok().filter(|&top| top < rows)?;
        let (first, end) = (top.max(0), top.saturating_add(column.height).min(rows));
        (first < end).then(|| (first as usize, end - first, first.abs_diff(top)))
    };
    let mut x = 0;
    for alike in columns.chunk_by(|a, b| (a.frame, a.level) == (b.frame, b.level)) {
        if alike.iter().any(|column| visible(column).is_some()) {
            let frame = u32::from(alike[0].frame) % sheet.frame_count();
            let source = sheet.source(frame);
            let [left, top, width, height] =
                [source.x, source.y, source.width, source.height].map(|side| side as u32);
            let runs = alike.iter().zip(x..).filter_map(|(column, x)| {
                let ((first, count, hidden), Column { share, across, .. }) = (visible(column)?, *column);
                // In two halves, the product needs only 32 bits.
                let step = (share >> BITS) * height + ((u32::from(share as u16) * height) >> BITS);
                let (u, v) =
                    ((left << BITS) + u32::from(across) * width, (top << BITS) + step / 2 + step * hidden);
                Some((Run { at: first * stride + x, u, v, count }, step as i32))
            });
            painter.set_shade(Shade { color: fog, level: alike[0].level });
            painter.columns(paper, runs, sheet.is_opaque(frame));
        }
        x += alike.len();
    }
}
