//! Picks the quickest way to write each kind of bitmap.

use super::rows::{Piece, Source, Style};
use super::{FrameBuffer, scalar, small, vector};
use crate::backend::{Blit, Mix, Span};
use crate::bitmap::Colors;
use crate::raster::{Sampler, Walk};
use crate::{Bitmap, Color, GXGraphics, Point, Rect, Sprite};

impl FrameBuffer<'_> {
    /// The commonest call of all goes straight to a kernel where it can, without becoming a sprite.
    #[inline(always)]
    pub(super) fn bitmap(&mut self, bitmap: &Bitmap<'_>, at: Point) {
        let area = self.view.visible(Rect::new(at.x, at.y, bitmap.width, bitmap.height));
        if area.is_empty() {
            return;
        }
        match (bitmap.colors, self.x_step, self.is_settled(), bitmap.stand_in) {
            (Colors::Rgb565(colors), 1, true, None) => {
                let corner = self.view.place(at);
                let walk = Walk {
                    start: bitmap.index(area.x - corner.x, area.y - corner.y),
                    stride: bitmap.width as isize,
                };
                self.lay(area, Source { colors, alpha: bitmap.alpha, walk, mix: Mix::COPY });
            }
            _ => self.draw_sprite(&Sprite::new(bitmap), at.x, at.y),
        }
    }

    #[inline(always)]
    pub(super) fn blit(&mut self, blit: &Blit<'_>) {
        if !self.instructions.has_vectors() {
            self.blit_by_rows(blit);
        } else if !self.is_settled() || !self.blit_plain(blit) {
            // Only this copy has to be in memory, so the usual case can stay in registers.
            let Blit { area: Rect { x, y, width, height }, sprite, at } = *blit;
            self.blit_any(&Blit { area: Rect { x, y, width, height }, sprite, at });
        }
    }

    /// Writes it if a kernel can read the bitmap where it lies, and says whether that was so.
    #[inline(always)]
    fn blit_plain(&mut self, blit: &Blit<'_>) -> bool {
        let sprite = blit.sprite;
        let (Colors::Rgb565(colors), Some(walk), 1) = (sprite.bitmap.colors, blit.plain(), self.x_step)
        else {
            return false;
        };
        self.lay(blit.area, Source { colors, alpha: sprite.alpha(), walk, mix: sprite.mix });
        true
    }

    /// Writes a span on `height` rows.
    pub(super) fn lay_span(&mut self, span: &Span<'_>, height: i32) {
        if self.x_step == 1 {
            let area = Rect::new(span.x, span.y, span.colors.len() as i32, height);
            return self.lay(area, Source::repeating(span));
        }
        (span.y..span.y + height).for_each(|y| self.lay_pixel_by_pixel(span, y));
    }

    pub(super) fn lay_pixel_by_pixel(&mut self, span: &Span<'_>, y: i32) {
        for (offset, x) in (0..span.colors.len()).zip(span.x..) {
            let pixel = &mut self.words[self.index(x, y)];
            *pixel = if span.is_copy() { span.colors[offset] } else { span.over(offset, Color(*pixel)).0 };
        }
    }

    #[inline(always)]
    fn lay(&mut self, area: Rect, source: Source<'_>) {
        let (instructions, stride) = (self.instructions, source.walk.stride);
        if instructions.has_vectors() {
            vector::blit(instructions, self.target(area).joined(stride), source);
        } else {
            // As in `blit`, a fresh copy keeps the other branch out of memory.
            let Source { colors, alpha, walk: Walk { start, .. }, mix } = source;
            if alpha.is_none() && mix == Mix::COPY {
                return small::copy(self.target(area), colors, Walk { start, stride });
            }
            small::blit(
                self.target(area).joined(stride),
                Source { colors, alpha, walk: Walk { start, stride }, mix },
            );
        }
    }

    #[inline(never)]
    pub(super) fn blit_any(&mut self, blit: &Blit<'_>) {
        let sprite = blit.sprite;
        self.settle_for(|| {
            (blit.area, sprite.degrees == 0 && sprite.mix == Mix::COPY && sprite.alpha().is_none())
        });
        if self.blit_plain(blit) {
            return;
        }
        let is_unblended = sprite.alpha().is_none()
            && sprite.tint == Color::WHITE
            && sprite.draws_as_stored()
            && self.x_step == 1;
        match (blit.plain(), sprite.mix) {
            (Some(walk), Mix { key, dest_key: None, opacity: u8::MAX }) if is_unblended => {
                let (area, to) = (blit.area, self.index(blit.area.x, blit.area.y));
                let piece =
                    Piece { to, from: walk.start, width: area.width as usize, height: area.height as usize };
                scalar::Stamper::new(self.words, self.y_step, &sprite.bitmap.colors, walk.stride, key)
                    .put(&piece, Style::of(key));
            }
            #[cfg(all(feature = "armv6m", target_arch = "arm"))]
            (None, Mix { key, dest_key: None, opacity: u8::MAX })
                if is_unblended && self.turn_or_stretch(blit, key) => {}
            (None, Mix::COPY) if is_unblended => self.sample(blit),
            _ => blit.for_each_band(&mut |span, height| self.lay_span(span, height)),
        }
    }

    /// Says whether there was a kernel for it. An opaque sprite that is twice as tall is sooner drawn by copying rows.
    #[cfg(all(feature = "armv6m", target_arch = "arm"))]
    #[inline(always)]
    fn turn_or_stretch(&mut self, blit: &Blit<'_>, key: Option<Color>) -> bool {
        let (sprite, target) = (blit.sprite, self.target(blit.area));
        if sprite.degrees != 0 {
            return small::turn(target, blit, key);
        }
        (key.is_some() || sprite.size().height / 2 < sprite.source.height)
            && small::stretch(target, blit, key)
    }

    /// Writes a mirrored, stretched or rotated bitmap straight into the buffer.
    #[inline(never)]
    fn sample(&mut self, blit: &Blit<'_>) {
        let Some(sampler) = Sampler::new(blit) else { return };
        if self.instructions.has_vectors()
            && let Colors::Rgb565(colors) = blit.sprite.bitmap.colors
        {
            match sampler.enlargement() {
                Some(2) => return self.enlarge::<2>(blit, &sampler, colors),
                Some(3) => return self.enlarge::<3>(blit, &sampler, colors),
                Some(4) => return self.enlarge::<4>(blit, &sampler, colors),
                _ => {}
            }
        }
        sampler.for_each_band(|band| {
            sampler.read(band.x, band.y, self.target(band).row(0), &mut []);
            for y in band.y + 1..band.bottom() {
                self.repeat_row(Rect { y, height: 1, ..band });
            }
        });
    }

    /// Copies into `row` the pixels just above it.
    fn repeat_row(&mut self, row: Rect) {
        let (above, own, width) =
            (self.index(row.x, row.y - 1), self.index(row.x, row.y), row.width as usize);
        let ranges = [above..above + width, own..own + width];
        let [above, own] = self.words.get_disjoint_mut(ranges).expect("rows do not overlap");
        if self.instructions.has_vectors() { own.copy_from_slice(above) } else { small::copy_run(own, above) }
    }

    #[inline]
    fn enlarge<const FACTOR: usize>(&mut self, blit: &Blit<'_>, sampler: &Sampler<'_>, colors: &[u16]) {
        let (area, instructions) = (blit.area, self.instructions);
        let (column, skipped) = (sampler.column(area.x), (area.x - blit.at.x) as usize % FACTOR);
        let mut target = self.target(area);
        instructions.run(
            #[inline(always)]
            move || {
                for (row, y) in (area.y..area.bottom()).enumerate() {
                    vector::enlarge::<FACTOR>(
                        target.row(row),
                        &colors[sampler.row_start(y) + column..],
                        skipped,
                    );
                }
            },
        );
    }
}
