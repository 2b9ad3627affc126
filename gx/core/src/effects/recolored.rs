//! The scope of a [`ColorEffect`].

use core::fmt;

use super::ColorEffect;
use super::palette::LastPalette;
use crate::backend::{Call, Fill, Mix, Span, Strip, View};
use crate::raster::{self, Canvas, Kind, TileRow};
use crate::{
    Bitmap, Color, Columns, Direction, GXGraphics, Plane, Point, Rect, Scope, Sprite, TextStyle, TileLayer,
    Triangle,
};

/// The most pixels of a span, and the most layers, that are passed on at a time.
const CHUNK: usize = 64;
const LAYERS: usize = 6;

/// Graphics under a [`ColorEffect`], which lasts until this is dropped.
///
/// Most calls are passed on with other colours or another palette, and so keep the backend's speed. The rest come
/// down to fills and spans, whose colours are changed.
#[must_use = "the scope ends as soon as it is dropped"]
pub struct Recolored<'a> {
    inner: Scope<'a>,
    effect: ColorEffect<'a>,
    palette: LastPalette,
    /// The last single colour that was asked for, and what it became.
    last: Option<(Color, Color)>,
}

impl<'a> Recolored<'a> {
    #[inline(always)]
    pub(super) fn new(inner: Scope<'a>, effect: ColorEffect<'a>) -> Self {
        Self { inner, effect, palette: LastPalette::new(), last: None }
    }

    #[inline(always)]
    fn change(&mut self, color: Color) -> Color {
        match self.last {
            Some((from, to)) if from == color => to,
            _ => self.last.insert((color, self.effect.apply(color))).1,
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn sprite_near_clip(&mut self, sprite: &Sprite<'_>, x: i32, y: i32) {
        if sprite.draws_as_stored()
            && let Some((bitmap, key)) =
                self.palette.recolor(sprite.bitmap, sprite.mix.key, sprite.tint, &self.effect)
        {
            let mix = Mix { key, ..sprite.mix };
            return self.inner.draw_sprite(
                &Sprite { bitmap: &bitmap, tint: Color::WHITE, mix, ..*sprite },
                x,
                y,
            );
        }
        raster::sprite(self, sprite, Point::new(x, y));
    }

    /// For layers of one sheet. It says whether that has a palette.
    #[inline(always)]
    fn tiles_by_palette(&mut self, layers: &[TileLayer<'_>]) -> bool {
        let (sheet, stored) = (layers[0].sheet, layers[0].sheet.bitmap());
        if Sprite::new(stored).draws_as_stored()
            && let Some((bitmap, _)) =
                self.palette.recolor(stored, stored.stand_in, Color::WHITE, &self.effect)
        {
            let sheet = &sheet.with_bitmap(bitmap);
            for group in layers.chunks(LAYERS) {
                let mut changed = heapless::Vec::<TileLayer<'_>, LAYERS>::new();
                changed.extend(group.iter().copied());
                changed.iter_mut().for_each(|layer| layer.sheet = sheet);
                self.inner.draw_tiles(&changed);
            }
            return true;
        }
        false
    }
}

/// Passes on each of these calls, whose last argument is a colour.
macro_rules! pass_on {
    ($($name:ident($($argument:ident: $type:ty),*);)+) => {$(
        fn $name(&mut self, $($argument: $type,)* color: Color) {
            let color = self.change(color);
            self.inner.$name($($argument,)* color);
        }
    )+};
}

impl GXGraphics for Recolored<'_> {
    fn view(&self) -> &View {
        self.inner.view()
    }

    fn view_mut(&mut self) -> &mut View {
        self.inner.view_mut()
    }

    pass_on! {
        clear();
        set_pixel(x: i32, y: i32);
        fill_rect(rect: Rect);
        draw_rect(rect: Rect);
        draw_line(from: Point, to: Point);
        draw_smooth_line(from: Point, to: Point);
        draw_polyline(points: &[Point]);
        fill_polygon(points: &[Point]);
        fill_ellipse(rect: Rect);
        draw_ellipse(rect: Rect);
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn fill_gradient(&mut self, rect: Rect, from: Color, to: Color, direction: Direction) {
        // This tells the backend that it need not clear there first.
        let area = self.view().visible(rect);
        if !area.is_empty() {
            self.inner.lend(area, true);
        }
        raster::gradient(self, rect, from, to, direction);
    }

    fn draw_bitmap(&mut self, bitmap: &Bitmap<'_>, x: i32, y: i32) {
        self.draw_sprite(&Sprite::new(bitmap), x, y);
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn draw_sprite(&mut self, sprite: &Sprite<'_>, x: i32, y: i32) {
        if raster::is_near_clip(self.view(), sprite, y) {
            self.sprite_near_clip(sprite, x, y);
        }
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn draw_tiles(&mut self, layers: &[TileLayer<'_>]) {
        for group in layers.chunk_by(|a, b| core::ptr::eq(a.sheet, b.sheet)) {
            if !self.tiles_by_palette(group) {
                // An outer scope may blend them, in which case no tile hides another.
                group.chunks(1).for_each(|layer| raster::tiles(self, layer, TileRow::write));
            }
        }
    }

    fn draw_rows(&mut self, rect: Rect, fill: &dyn Fn(Point, &mut [u16])) {
        self.inner.draw_rows(rect, &|start, row| {
            fill(start, row);
            self.effect.apply_to_all(row);
        });
    }

    fn draw_plane(&mut self, rect: Rect, plane: &Plane<'_>) {
        (plane.draw)(&mut Beneath(&mut *self.inner, &self.effect), Some(&self.effect), rect, plane);
    }

    fn draw_columns(&mut self, columns: &Columns<'_>, x: i32, y: i32) {
        (columns.draw)(
            &mut Beneath(&mut *self.inner, &self.effect),
            Some(&self.effect),
            columns,
            Point::new(x, y),
        );
    }

    fn draw_triangle(&mut self, triangle: &Triangle<'_>) {
        if triangle.is_near_clip(self.view()) {
            (triangle.draw)(&mut Beneath(&mut *self.inner, &self.effect), Some(&self.effect), triangle);
        }
    }

    fn draw_text(&mut self, text: &str, x: i32, y: i32, style: &TextStyle<'_>) {
        let style = style.color(self.change(style.color));
        self.inner.draw_text(text, x, y, &style);
    }

    fn draw_formatted(&mut self, text: fmt::Arguments<'_>, x: i32, y: i32, style: &TextStyle<'_>) {
        let style = style.color(self.change(style.color));
        self.inner.draw_formatted(text, x, y, &style);
    }

    fn write_span(&mut self, span: &Span<'_>) {
        let (mut colors, mut alpha) = ([0; CHUNK], [0; CHUNK]);
        for (stored, start) in span.colors.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            let colors = &mut colors[..stored.len()];
            colors.copy_from_slice(stored);
            self.effect.apply_to_all(colors);
            let own = span.alpha.map(|alpha| &alpha[start..][..stored.len()]);
            // The key goes by the colours as they were, so it has to become alpha.
            let keyed = span.mix.key.map(|key| {
                for (at, (alpha, &color)) in alpha.iter_mut().zip(stored).enumerate() {
                    *alpha = if color == key.0 { 0 } else { own.map_or(u8::MAX, |own| own[at]) };
                }
                &alpha[..stored.len()]
            });
            let (x, mix) = (span.x + start as i32, Mix { key: None, ..span.mix });
            self.inner.write_span(&Span { x, colors, alpha: keyed.or(own), mix, ..*span });
        }
    }

    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn write_fill(&mut self, fill: &Fill) {
        let color = self.change(fill.color);
        self.inner.write_fill(&Fill { color, ..*fill });
    }

    fn accept(&mut self, call: &Call<'_>) -> bool {
        call.pass_on(&mut *self.inner, (Kind::Recolored, self.effect))
    }
}

/// The graphics under a scope, for a call that applies the effect itself.
struct Beneath<'a>(&'a mut dyn GXGraphics, &'a ColorEffect<'a>);

impl Canvas for Beneath<'_> {
    fn view(&self) -> &View {
        self.0.view()
    }

    fn accept(&mut self, call: &Call<'_>) -> bool {
        call.pass_on(self.0, (Kind::Recolored, self.1))
    }

    fn lend(&mut self, area: Rect, is_covered: bool) -> Option<Strip<'_>> {
        self.0.lend(area, is_covered)
    }

    fn write_span(&mut self, span: &Span<'_>) {
        self.0.write_span(span);
    }

    fn write_fill(&mut self, fill: &Fill) {
        self.0.write_fill(fill);
    }
}
