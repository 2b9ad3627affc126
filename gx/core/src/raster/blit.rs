//! Turns a placed sprite into spans.

use super::{Kind, Placement, Sampler, offer_about};
use crate::backend::{Mix, Span, Subject, View};
use crate::bitmap::{Colors, Identity};
use crate::sprite::Options;
use crate::{Color, GXGraphics, Point, Rect, Sprite};

/// The most pixels in a span that has to be gathered. A microcontroller has less stack to spare.
const CHUNK: usize = if cfg!(target_os = "none") { 64 } else { 256 };

/// The visible part of a sprite, in screen coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Blit<'a> {
    pub(crate) area: Rect,
    pub(crate) sprite: &'a Sprite<'a>,
    /// Its top-left corner before rotation.
    pub(crate) at: Point,
}

/// Where the rows of a rectangle start in an array of pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub(crate) start: usize,
    pub(crate) stride: isize,
}

impl Walk {
    #[inline(always)]
    pub(crate) fn row(self, y: usize) -> usize {
        self.start.wrapping_add_signed(y as isize * self.stride)
    }

    /// The same rows from `columns` further on.
    #[cfg(all(feature = "armv6m", target_arch = "arm"))]
    #[inline(always)]
    pub(crate) fn right(self, columns: usize) -> Self {
        Self { start: self.start + columns, ..self }
    }
}

#[inline(always)]
pub(crate) fn sprite<G: GXGraphics + ?Sized>(g: &mut G, sprite: &Sprite<'_>, at: Point) {
    let size = sprite.size();
    if sprite.degrees == 0 {
        let area = g.view().visible(Rect::new(at.x, at.y, size.width, size.height));
        if area.is_empty() {
            return;
        } else if sprite.is_source_inside() {
            return submit(g, sprite, g.view().place(at), area);
        }
    }
    irregular(g, sprite, g.view().place(at));
}

#[inline(always)]
fn submit<G: GXGraphics + ?Sized>(g: &mut G, sprite: &Sprite<'_>, at: Point, area: Rect) {
    let blit = Blit { area, sprite, at };
    let (subject, id) = match sprite.bitmap.identity {
        Identity::Known(id) => (Subject::Arguments, id),
        _ => (Subject::Picture(&blit), 0),
    };
    if offer_about(g, area, subject, (Kind::Sprite, at, id, Options(sprite))) {
        g.write_blit(&blit);
    }
}

/// Whether a sprite at `y` may have a row in the clip. Most calls on a board miss their strip.
#[inline(always)]
pub(crate) fn is_near_clip(view: &View, sprite: &Sprite<'_>, y: i32) -> bool {
    if sprite.degrees == 0 {
        !view.misses_rows(y, sprite.size().height)
    } else {
        is_within_reach(view, sprite, view.place(Point::new(0, y)).y)
    }
}

/// The same for any rotation, none of which reaches this far outside the upright box. `top` is on the screen.
#[inline(always)]
fn is_within_reach(view: &View, sprite: &Sprite<'_>, top: i32) -> bool {
    let (size, clip) = (sprite.size(), view.clip());
    let reach = size.width.max(size.height) / 2 + 2;
    top.saturating_sub(reach) < clip.bottom()
        && top.saturating_add(size.height).saturating_add(reach) > clip.y
}

/// For a sprite whose pixels do not fill its upright box.
#[inline(never)]
fn irregular<G: GXGraphics + ?Sized>(g: &mut G, sprite: &Sprite<'_>, at: Point) {
    if is_within_reach(g.view(), sprite, at.y)
        && let Some(placement) = Placement::new(sprite, at)
    {
        let [left, top, right, bottom] = placement.edges();
        submit(g, sprite, at, g.view().clip().within(left, top, right, bottom));
    }
}

impl<'a> Blit<'a> {
    /// A rectangle around its pixels: not empty, and inside the clip.
    #[inline]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// Gives its pixels as spans. No two overlap.
    #[inline]
    pub fn for_each_span(&self, mut write: impl FnMut(&Span<'_>)) {
        let (Rect { x, y, width, height }, sprite) = (self.area, self.sprite);
        let (Colors::Rgb565(pixels), Some(walk)) = (sprite.bitmap.colors, self.plain()) else {
            return self.for_each_band(&mut |span, height| {
                (span.y..span.y + height).for_each(|y| write(&Span { y, ..*span }));
            });
        };
        for row in 0..height {
            let start = walk.row(row as usize);
            let colors = &pixels[start..][..width as usize];
            let alpha = sprite.alpha().map(|plane| &plane[start..][..width as usize]);
            write(&Span { x, y: y + row, colors, alpha, mix: sprite.mix, blend: None });
        }
    }

    /// Where the area's rows are in the bitmap, if each is an unchanged run of one of the bitmap's.
    #[inline(always)]
    pub(crate) fn plain(&self) -> Option<Walk> {
        if self.sprite.mirror_x { None } else { self.upright() }
    }

    /// The same, but the runs may be mirrored, in which case the area's last column is the first of each.
    #[inline(always)]
    pub(crate) fn upright(&self) -> Option<Walk> {
        let Sprite { bitmap, source, mirror_x, mirror_y, .. } = *self.sprite;
        if !self.sprite.is_upright() {
            return None;
        }
        let (across, down) = (self.area.x - self.at.x, self.area.y - self.at.y);
        let across = if mirror_x { source.width - across - self.area.width } else { across };
        let (row, stride) =
            if mirror_y { (source.height - 1 - down, -bitmap.width) } else { (down, bitmap.width) };
        Some(Walk { start: bitmap.index(source.x + across, source.y + row), stride: stride as isize })
    }

    #[inline]
    pub(crate) fn placement(&self) -> Option<Placement<'a>> {
        Placement::new(self.sprite, self.at)
    }

    /// Gathers its pixels into spans, each with the number of rows that it is repeated on.
    #[inline(never)]
    pub(crate) fn for_each_band(&self, write: &mut dyn FnMut(&Span<'_>, i32)) {
        let (Some(sampler), sprite) = (Sampler::new(self), self.sprite) else { return };
        // The key applies before the tint, so with both it has to become alpha here.
        let key_as_alpha = sprite.mix.key.filter(|_| sprite.tint != Color::WHITE);
        let mix = Mix { key: sprite.mix.key.xor(key_as_alpha), ..sprite.mix };
        let (has_plane, is_restored) = (sprite.alpha().is_some(), !sprite.draws_as_stored());
        let gains_alpha = is_restored && !has_plane && !sprite.opaque;
        let has_alpha = has_plane || gains_alpha;
        let (mut colors, mut alpha) = ([0; CHUNK], [0; CHUNK]);
        sampler.for_each_band(|band| {
            let mut x = band.x;
            while x < band.right() {
                let length = CHUNK.min((band.right() - x) as usize);
                let (colors, alpha) = (&mut colors[..length], &mut alpha[..length]);
                sampler.read(x, band.y, colors, if has_plane { alpha } else { &mut [] });
                if is_restored {
                    sprite.bitmap.restore(colors, if gains_alpha { alpha } else { &mut [] });
                }
                if let Some(key) = key_as_alpha {
                    let floor = if has_alpha { 0 } else { u8::MAX };
                    for (alpha, &color) in alpha.iter_mut().zip(&*colors) {
                        *alpha = if color == key.0 { 0 } else { *alpha | floor };
                    }
                }
                if sprite.tint != Color::WHITE {
                    colors.iter_mut().for_each(|color| *color = Color(*color).tint(sprite.tint).0);
                }
                let alpha = (has_alpha || key_as_alpha.is_some()).then_some(&*alpha);
                write(&Span { x, y: band.y, colors, alpha, mix, blend: None }, band.height);
                x += length as i32;
            }
        });
    }
}
