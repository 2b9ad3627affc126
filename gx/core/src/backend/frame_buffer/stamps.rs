//! Writes upright sprites and tiles on a processor with no vectors, where a pixel that is skipped is time saved.
//!
//! Such a processor has few registers too, so the work is cut into small functions that pass little between them.

use super::rows::{Piece, Source, Style};
use super::small::Stamper;
use super::{FrameBuffer, small};
use crate::backend::{Blit, Mix};
use crate::bitmap::Colors;
use crate::raster::{self, Sampler, TileRow, Walk};
use crate::sheet::Shape;
use crate::{Bitmap, Color, Point, Rect, Sprite, TileLayer};

/// The shape of a picture about which nothing is known, and of an opaque one.
const UNKNOWN: &Shape = &[0, u16::MAX, u16::MAX];
const OPAQUE: &Shape = &[0, 0, u16::MAX];

/// The most pixels that are gathered on the stack.
const BLOCK: usize = 96;

/// Puts pictures of one size from one bitmap side by side.
struct Placer<'a> {
    /// The clip's edges, with rows counted from the pictures' top and kept within them.
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
    width: i32,
    /// The index of column 0 on the pictures' top row, and the words from a row to the next.
    to: Walk,
    from_stride: usize,
    stamper: Stamper<'a>,
}

impl Placer<'_> {
    /// Leaves out the rows that `shape` says are clear, and only copies those that it says are opaque. `from` is
    /// the number of the picture's first pixel.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn place(&mut self, x: i32, from: usize, shape: &Shape, is_mirrored: bool) {
        let (left, right) = (x.max(self.left), (x + self.width).min(self.right));
        let (top, bottom) = (self.top.max(shape[0].into()), self.bottom.min(shape[2].into()));
        if left >= right || top >= bottom {
            return;
        }
        let skipped = if is_mirrored { x + self.width - right } else { left - x };
        let mut piece = Piece {
            to: self.to.row(top as usize).wrapping_add(left as usize),
            from: from + top as usize * self.from_stride + skipped as usize,
            width: (right - left) as usize,
            height: (bottom - top) as usize,
        };
        if is_mirrored {
            return self.stamper.put(&piece, Style::Mirrored);
        }
        let keyed_rows = i32::from(shape[1]) - top;
        if keyed_rows >= bottom - top {
            return self.stamper.put(&piece, Style::Keyed);
        } else if keyed_rows > 0 {
            let rows = keyed_rows as usize;
            self.stamper.put(&Piece { height: rows, ..piece }, Style::Keyed);
            piece.to = Walk { start: piece.to, ..self.to }.row(rows);
            (piece.from, piece.height) = (piece.from + rows * self.from_stride, piece.height - rows);
        }
        self.stamper.put(&piece, Style::Copy);
    }
}

impl FrameBuffer<'_> {
    /// For pictures of `size` whose top is at `y`, which is near the clip.
    #[inline(always)]
    fn placer<'b>(
        &'b mut self,
        bitmap: &'b Bitmap<'b>,
        key: Option<Color>,
        y: i32,
        size: (i32, i32),
    ) -> Placer<'b> {
        let (clip, from_stride) = (self.view.clip(), bitmap.width as usize);
        Placer {
            left: clip.x,
            right: clip.x + clip.width,
            top: clip.y - y,
            bottom: (clip.y + clip.height - y).min(size.1),
            width: size.0,
            to: Walk { start: (self.origin + y as isize * self.y_step) as usize, stride: self.y_step },
            from_stride,
            stamper: Stamper::new(self.words, self.y_step, &bitmap.colors, from_stride as isize, key),
        }
    }

    /// For a sprite that is turned, or that has a row in the clip.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    pub(super) fn sprite_near_clip(&mut self, sprite: &Sprite<'_>, x: i32, y: i32) {
        let Sprite { bitmap, source, mix, .. } = sprite;
        let is_unblended = bitmap.alpha.is_none() && mix.opacity == u8::MAX && mix.dest_key.is_none();
        if !(is_unblended
            && sprite.is_upright()
            && !sprite.mirror_y
            && sprite.is_source_inside()
            && self.x_step == 1)
        {
            return self.any_sprite(sprite, Point::new(x, y));
        }
        let (at, clip) = (self.view.place(Point::new(x, y)), self.view.clip());
        if at.x >= clip.x + clip.width || at.x <= clip.x - source.width {
            return;
        }
        self.settle_for(|| (Rect::new(at.x, at.y, source.width, source.height), mix.key.is_none()));
        // A sheet's shapes know only of its own transparency.
        let shape = if mix.key.is_none() { OPAQUE } else { sprite.shape.unwrap_or(UNKNOWN) };
        let mut placer = self.placer(bitmap, mix.key, at.y, (source.width, source.height));
        placer.place(at.x, bitmap.index(source.x, source.y), shape, sprite.mirror_x);
    }

    #[inline(never)]
    fn any_sprite(&mut self, sprite: &Sprite<'_>, at: Point) {
        raster::sprite(self, sprite, at);
    }

    /// A run of one opaque tile is drawn once and then copied, which is several times as quick as a palette.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    pub(super) fn stamp_tiles(&mut self, row: &TileRow<'_>) {
        let (sheet, bitmap, size) = (row.layer.sheet, row.layer.sheet.bitmap(), row.layer.sheet.frame_size());
        if row.layer.opacity != u8::MAX || self.x_step != 1 {
            return TileRow::write(self, row);
        }
        self.settle_for(|| {
            (Rect::new(row.corner.x, row.corner.y, row.cells.len() as i32 * size.width, size.height), false)
        });
        let mut column = 0;
        while column < row.cells.len() {
            let mut placer = self.placer(bitmap, bitmap.stand_in, row.corner.y, (size.width, size.height));
            while let Some(&cell) = row.cells.get(column) {
                let frame = u32::from(cell & TileLayer::NUMBER).wrapping_sub(1);
                if frame >= sheet.frame_count() || row.hidden >> column & 1 != 0 {
                    column += 1;
                    continue;
                }
                let is_opaque = sheet.is_opaque(frame);
                if cell & (TileLayer::FLIP_Y | TileLayer::FLIP_DIAGONAL) != 0
                    || (bitmap.alpha.is_some() && !is_opaque)
                {
                    break;
                }
                let (x, source) = (row.corner_of(column).x, sheet.source(frame));
                let shape = if is_opaque { OPAQUE } else { sheet.shape(frame).unwrap_or(UNKNOWN) };
                placer.place(x, bitmap.index(source.x, source.y), shape, cell & TileLayer::FLIP_X != 0);
                column += 1;
                if is_opaque && x >= placer.left && row.cells.get(column) == Some(&cell) {
                    column = placer.repeat(row, column);
                }
            }
            if column < row.cells.len() {
                row.write_tile(self, column);
                column += 1;
            }
        }
    }

    /// For what [`Placer`] cannot do. It too makes use of the sprite's shape.
    #[inline(never)]
    pub(super) fn blit_by_rows(&mut self, blit: &Blit<'_>) {
        let Blit { area, sprite, at } = *blit;
        let (Some(walk), 1) = (blit.upright(), self.x_step) else { return self.blit_rare(blit) };
        self.settle_for(|| (area, sprite.mix == Mix::COPY && sprite.alpha().is_none()));
        let (Some(&[start, solid, end]), false, false) = (sprite.shape, sprite.mirror_y, sprite.opaque)
        else {
            return self.blit_part(blit, walk, false);
        };
        let mut top = area.y.max(at.y + i32::from(start));
        for (bottom, is_opaque) in [(solid, false), (end, true)] {
            let bottom = (at.y + i32::from(bottom)).min(area.y + area.height);
            if top < bottom {
                let part = Blit { area: Rect { y: top, height: bottom - top, ..area }, sprite, at };
                self.blit_part(&part, Walk { start: walk.row((top - area.y) as usize), ..walk }, is_opaque);
                top = bottom;
            }
        }
    }

    /// For what no kernel reads as it lies. Soft edges have quicker ways than the general one.
    #[inline(never)]
    fn blit_rare(&mut self, blit: &Blit<'_>) {
        #[cfg(all(feature = "armv6m", target_arch = "arm"))]
        if let Blit { area, sprite: sprite @ &Sprite { mix: Mix::COPY, .. }, at } = *blit
            && let (Some(alpha), 1) = (sprite.alpha(), self.x_step)
            && let Some(walk) = (Blit { area, sprite: &sprite.tint(Color::WHITE), at }).plain()
        {
            self.settle_for(|| (area, false));
            if small::blend_soft(self.target(area), sprite.bitmap.colors, (alpha, walk), sprite.tint) {
                return;
            }
        }
        let Blit { area, sprite, .. } = *blit;
        let is_plain = sprite.mix == Mix::COPY && sprite.tint == Color::WHITE && sprite.draws_as_stored();
        let is_narrow = area.width as usize <= BLOCK / 2 && self.x_step == 1;
        if sprite.alpha().is_some() && sprite.degrees == 0 && is_plain && is_narrow {
            self.blend_in_blocks(blit);
        } else {
            self.blit_any(blit);
        }
    }

    /// Gathers several rows of a stretched or mirrored picture for each blend, which takes long to start.
    #[inline(never)]
    fn blend_in_blocks(&mut self, blit: &Blit<'_>) {
        let (Some(sampler), area) = (Sampler::new(blit), blit.area) else { return };
        self.settle_for(|| (area, false));
        let (mut colors, mut alpha, width) = ([0; BLOCK], [0; BLOCK], area.width as usize);
        let (mut top, mut length) = (area.y, 0);
        for y in area.y..area.bottom() {
            sampler.read(area.x, y, &mut colors[length..][..width], &mut alpha[length..][..width]);
            length += width;
            if length + width > BLOCK || y + 1 == area.bottom() {
                let walk = Walk { start: 0, stride: width as isize };
                let target = self.target(Rect { y: top, height: y + 1 - top, ..area });
                small::blit(target, Source { colors: &colors, alpha: Some(&alpha), walk, mix: Mix::COPY });
                (top, length) = (y + 1, 0);
            }
        }
    }

    #[inline(never)]
    fn blit_part(&mut self, blit: &Blit<'_>, walk: Walk, is_opaque: bool) {
        let (Blit { area, sprite, .. }, bitmap) = (*blit, blit.sprite.bitmap);
        let (alpha, mut mix) = (sprite.alpha().filter(|_| !is_opaque), sprite.mix);
        if is_opaque && bitmap.stand_in.is_some() {
            mix.key = None;
        }
        match (bitmap.colors, alpha, mix) {
            (_, None, Mix { key, dest_key: None, opacity: u8::MAX }) => {
                let (to, width, height) =
                    (self.index(area.x, area.y), area.width as usize, area.height as usize);
                let style = if sprite.mirror_x { Style::Mirrored } else { Style::of(key) };
                Stamper::new(self.words, self.y_step, &bitmap.colors, walk.stride, key)
                    .put(&Piece { to, from: walk.start, width, height }, style);
            }
            (Colors::Rgb565(colors), ..) if !sprite.mirror_x => {
                small::blit(self.target(area), Source { colors, alpha, walk, mix });
            }
            _ => self.blit_rare(blit),
        }
    }
}

impl Placer<'_> {
    /// Copies the tile just before `column` into the cells from there on that hold it too, and gives the next one.
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn repeat(&mut self, row: &TileRow<'_>, column: usize) -> usize {
        let mut end = column;
        while row.cells.get(end) == Some(&row.cells[column]) && row.hidden >> end & 1 == 0 {
            end += 1;
        }
        let (left, right) = (row.corner_of(column - 1).x, row.corner_of(end).x.min(self.right));
        if right > left + self.width {
            for y in self.top.max(0)..self.bottom {
                let start = self.to.row(y as usize).wrapping_add(left as usize);
                small::repeat_run(
                    &mut self.stamper.words[start..][..(right - left) as usize],
                    self.width as usize,
                );
            }
        }
        end
    }
}
