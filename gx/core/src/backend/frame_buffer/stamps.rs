//! Writes upright bitmaps on a processor with no vectors, where a pixel that is skipped is time saved.

use super::rows::{Source, Stamp};
use super::{FrameBuffer, small};
use crate::backend::{Blit, Mix};
use crate::bitmap::Colors;
use crate::raster::Walk;
use crate::{Rect, Sprite};

impl FrameBuffer<'_> {
    /// Leaves out the rows that the converter found clear, and only copies those that it found opaque.
    #[inline(always)]
    pub(super) fn blit_by_rows(&mut self, blit: &Blit<'_>) {
        let Blit { area, sprite, at } = *blit;
        let (Some(walk), 1) = (blit.upright(), self.x_step) else {
            return self.blit_any(&Blit { area, sprite, at });
        };
        let whole = self.area;
        self.settle(|| area == whole && sprite.mix == Mix::COPY && sprite.alpha().is_none());
        let (Some(&[start, solid, end]), false, false) = (sprite.shape, sprite.mirror_y, sprite.opaque)
        else {
            if !self.stamp(area, sprite, walk, false) {
                self.blit_any(&Blit { area, sprite, at });
            }
            return;
        };
        let mut top = area.y.max(at.y + i32::from(start));
        for (bottom, is_solid) in [(solid, false), (end, true)] {
            let bottom = (at.y + i32::from(bottom)).min(area.y + area.height);
            if top < bottom {
                let part = Rect { y: top, height: bottom - top, ..area };
                if !self.stamp(
                    part,
                    sprite,
                    Walk { start: walk.row((top - area.y) as usize), ..walk },
                    is_solid,
                ) {
                    self.blit_any(&Blit { area: part, sprite, at });
                }
                top = bottom;
            }
        }
    }

    /// Writes part of a sprite if a kernel can read it where it lies, and says whether that was so.
    #[inline(never)]
    fn stamp(&mut self, area: Rect, sprite: &Sprite<'_>, walk: Walk, is_solid: bool) -> bool {
        let (bitmap, is_mirrored, mut mix) = (sprite.bitmap, sprite.mirror_x, sprite.mix);
        let alpha = sprite.alpha().filter(|_| !is_solid);
        if is_solid && bitmap.stand_in.is_some() {
            mix.key = None;
        }
        match (bitmap.colors, alpha, mix) {
            (colors, None, Mix { key, dest_key: None, opacity: u8::MAX }) => {
                let target =
                    if is_mirrored { self.target(area) } else { self.target(area).joined(walk.stride) };
                small::stamp(target, Stamp { colors, walk, key, is_mirrored });
            }
            (Colors::Rgb565(colors), ..) if !is_mirrored => {
                small::blit(self.target(area), Source { colors, alpha, walk, mix });
            }
            _ => return false,
        }
        true
    }
}
