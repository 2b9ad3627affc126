//! Turns a placed sprite into spans.

use super::{Kind, Placement, offer};
use crate::backend::{Mix, Span};
use crate::bitmap::Colors;
use crate::{Color, GXGraphics, Point, Rect, Sprite};

/// The most pixels in a span that has to be gathered.
const CHUNK: usize = 128;

/// The visible part of a sprite, in screen coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Blit<'a> {
    pub(crate) area: Rect,
    pub(crate) placement: Placement<'a>,
}

#[inline]
pub(crate) fn sprite<G: GXGraphics + ?Sized>(g: &mut G, sprite: &Sprite<'_>, at: Point) {
    let at = g.view().place(at);
    let Some(placement) = Placement::new(sprite, at) else { return };
    let [left, top, right, bottom] = placement.edges();
    let area = g.view().clip().within(left, top, right, bottom);
    if offer(g, area, Kind::Sprite, (at, sprite)) {
        g.write_blit(&Blit { area, placement });
    }
}

impl Blit<'_> {
    /// A rectangle around its pixels: not empty, and inside the clip.
    #[inline]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// Gives its pixels as spans. No two overlap.
    #[inline]
    pub fn for_each_span(&self, mut write: impl FnMut(&Span<'_>)) {
        let sprite = self.placement.sprite;
        match sprite.bitmap.colors {
            Colors::Rgb565(pixels) if self.has_plain_rows() => {
                let length = self.area.width as usize;
                for y in self.area.y..self.area.bottom() {
                    let start = self.source_index(self.area.x, y);
                    let alpha = sprite.alpha().map(|plane| &plane[start..][..length]);
                    write(&Span {
                        x: self.area.x,
                        y,
                        colors: &pixels[start..][..length],
                        alpha,
                        mix: sprite.mix,
                    });
                }
            }
            _ if sprite.degrees == 0 => self.gather_upright(&mut write),
            _ => self.gather_rotated(&mut write),
        }
    }

    /// Whether each row on the screen is an unchanged run of a row of the bitmap.
    #[inline]
    pub(crate) fn has_plain_rows(&self) -> bool {
        let sprite = self.placement.sprite;
        sprite.degrees == 0 && sprite.tint == Color::WHITE && self.placement.columns.is_plain()
    }

    /// The number of the bitmap's pixel for a pixel of the area, if there is no rotation.
    #[inline]
    pub(crate) fn source_index(&self, x: i32, y: i32) -> usize {
        let Placement { sprite, at, columns, rows } = &self.placement;
        sprite.bitmap.index(columns.source(x - at.x), rows.source(y - at.y))
    }

    /// The first column and length of each piece that the area's width is cut into.
    fn chunks(&self) -> impl Iterator<Item = (i32, usize)> {
        let right = self.area.right();
        (self.area.x..right).step_by(CHUNK).map(move |x| (x, CHUNK.min((right - x) as usize)))
    }

    fn gather_upright(&self, write: &mut dyn FnMut(&Span<'_>)) {
        let Placement { sprite, at, columns, rows } = &self.placement;
        let mut gathered = Gathered::new(sprite);
        let mut sources = [0u16; CHUNK];
        for (x, length) in self.chunks() {
            let sources = &mut sources[..length];
            for (source, column) in sources.iter_mut().zip(x..) {
                *source = columns.source(column - at.x) as u16;
            }
            let mut held = None;
            for y in self.area.y..self.area.bottom() {
                let start = sprite.bitmap.index(0, rows.source(y - at.y));
                if held.replace(start) != Some(start) {
                    if columns.is_plain() {
                        gathered.copy(start + usize::from(sources[0]), length);
                    } else {
                        gathered.pick(sources.iter().map(|&column| start + usize::from(column)));
                    }
                }
                write(&gathered.span(x, y, length));
            }
        }
    }

    fn gather_rotated(&self, write: &mut dyn FnMut(&Span<'_>)) {
        let mut gathered = Gathered::new(self.placement.sprite);
        for (x, length) in self.chunks() {
            for y in self.area.y..self.area.bottom() {
                let mut cursor = self.placement.cursor(x, y);
                let mut skipped = 0;
                let indices = (0..length).map(|_| {
                    let index = self.placement.index_under(cursor);
                    cursor.advance();
                    index
                });
                // A rotated rectangle is convex, so its pixels on a row are one run.
                let run = indices.skip_while(|index| {
                    skipped += i32::from(index.is_none());
                    index.is_none()
                });
                let length = gathered.pick(run.map_while(|index| index));
                if length > 0 {
                    write(&gathered.span(x + skipped, y, length));
                }
            }
        }
    }
}

/// Source pixels, collected into a row and tinted.
struct Gathered<'a> {
    sprite: &'a Sprite<'a>,
    colors: [u16; CHUNK],
    alpha: [u8; CHUNK],
    /// The key applies before the tint, so with both it has to become alpha here.
    key_as_alpha: Option<Color>,
}

impl<'a> Gathered<'a> {
    fn new(sprite: &'a Sprite<'a>) -> Self {
        let key_as_alpha = sprite.mix.key.filter(|_| sprite.tint != Color::WHITE);
        Self { sprite, colors: [0; CHUNK], alpha: [0; CHUNK], key_as_alpha }
    }

    fn copy(&mut self, start: usize, length: usize) {
        self.sprite.bitmap.read_colors(start, &mut self.colors[..length]);
        if let Some(plane) = self.sprite.alpha() {
            self.alpha[..length].copy_from_slice(&plane[start..][..length]);
        }
        self.tint(length);
    }

    /// Returns how many pixels there were.
    fn pick(&mut self, indices: impl Iterator<Item = usize>) -> usize {
        let (bitmap, plane) = (self.sprite.bitmap, self.sprite.alpha());
        let mut length = 0;
        for (index, (color, alpha)) in indices.zip(self.colors.iter_mut().zip(&mut self.alpha)) {
            *color = bitmap.color_at(index);
            if let Some(plane) = plane {
                *alpha = plane[index];
            }
            length += 1;
        }
        self.tint(length);
        length
    }

    fn tint(&mut self, length: usize) {
        let (colors, filter) = (&mut self.colors[..length], self.sprite.tint);
        if let Some(key) = self.key_as_alpha {
            let floor = if self.sprite.alpha().is_some() { 0 } else { u8::MAX };
            for (alpha, &color) in self.alpha.iter_mut().zip(&*colors) {
                *alpha = if color == key.0 { 0 } else { *alpha | floor };
            }
        }
        if filter != Color::WHITE {
            colors.iter_mut().for_each(|color| *color = Color(*color).tint(filter).0);
        }
    }

    fn span(&self, x: i32, y: i32, length: usize) -> Span<'_> {
        let has_alpha = self.sprite.alpha().is_some() || self.key_as_alpha.is_some();
        let mix = Mix { key: self.sprite.mix.key.xor(self.key_as_alpha), ..self.sprite.mix };
        Span { x, y, colors: &self.colors[..length], alpha: has_alpha.then(|| &self.alpha[..length]), mix }
    }
}
