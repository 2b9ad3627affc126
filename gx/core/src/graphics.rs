//! The drawing interface, and the contract for every pixel that it touches.

use core::fmt::{self, Write};

use crate::backend::{Blit, Call, Fill, Line, Span, Strip, Text, View};
use crate::raster::{self, Through};
use crate::{
    Bitmap, Color, Columns, Light, Plane, Point, Rect, Size, Sprite, TextBuffer, TextStyle, TileLayer,
    Triangle,
};

/// The way that a gradient runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From the left column to the right.
    Horizontal,
    /// From the top row to the bottom.
    Vertical,
}

/// The most bytes that [`GXGraphics::draw_formatted`] draws.
const FORMATTED_BYTES: usize = 128;

/// Something to draw on. A game gets a `&mut dyn GXGraphics`, and the host shows the finished frame.
///
/// ```
/// use gx::{Color, GXGraphics, Point, Rect, Surface, TextStyle};
///
/// fn draw(g: &mut dyn GXGraphics) {
///     g.clear(Color::BLUE);
///     g.fill_ellipse(Rect::new(100, 100, 40, 40), Color::YELLOW);
///     g.draw_line(Point::new(0, 200), Point::new(i32::MAX, 200), Color::GREEN);
///     g.draw_formatted(format_args!("Score {}", 10), 4, 4, &TextStyle::new(Color::WHITE));
/// }
///
/// let mut screen = Surface::new(240, 320);
/// draw(&mut screen.graphics());
/// assert_eq!(screen.pixel(239, 200), Some(Color::GREEN));
/// ```
///
/// # Rules for every call
///
/// - Any `i32` is legal. Nothing panics, and the cost follows the visible part and the number of points or
///   characters.
/// - The offset (see [`Scope`](crate::Scope)) is first added, with saturation, to each point and to each
///   rectangle's top-left corner. After that the formulas below are in exact arithmetic.
/// - Only pixels inside the clip change, and clipping never moves a pixel.
/// - An empty [`Rect`] draws nothing.
///
/// # Writing a backend
///
/// Implement [`view`](Self::view), [`view_mut`](Self::view_mut) and [`write_span`](Self::write_span). The drawing
/// calls work out which pixels they cover and pass clipped jobs to the `write_` methods, the rest of which you can
/// override for speed. The module `gx::backend` has an example.
pub trait GXGraphics {
    /// The size of the whole screen, even when only a strip of it is being drawn.
    fn size(&self) -> Size {
        self.view().size()
    }

    /// The pixels that can change now, with the offset taken off. On a board this is often a small strip: use it to
    /// skip work, and never to decide what the picture looks like.
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn clip(&self) -> Rect {
        self.view().local_clip()
    }

    /// Replaces the clip with the part of `rect` that is on the screen and inside every open scope.
    #[doc = include_str!("../pictures/set_clip.md")]
    fn set_clip(&mut self, rect: Rect) {
        self.view_mut().set_clip(rect);
    }

    /// Undoes [`set_clip`](Self::set_clip).
    fn reset_clip(&mut self) {
        self.view_mut().reset_clip();
    }

    /// Whether any pixel of `rect` is inside the clip. If none is, drawing there can be skipped.
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn is_visible(&self, rect: Rect) -> bool {
        !self.view().visible(rect).is_empty()
    }

    /// Sets every pixel of the clip.
    #[doc = include_str!("../pictures/clear.md")]
    fn clear(&mut self, color: Color) {
        raster::fill(self, self.view().clip(), color, u8::MAX);
    }

    /// Sets one pixel.
    #[doc = include_str!("../pictures/set_pixel.md")]
    fn set_pixel(&mut self, x: i32, y: i32, color: Color) {
        raster::fill(self, self.view().visible(Rect::new(x, y, 1, 1)), color, u8::MAX);
    }

    /// Sets every pixel of `rect`.
    #[doc = include_str!("../pictures/fill_rect.md")]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn fill_rect(&mut self, rect: Rect, color: Color) {
        raster::fill(self, self.view().visible(rect), color, u8::MAX);
    }

    /// Lays `color` over every pixel of `rect`, by [`Color::blend`].
    #[doc = include_str!("../pictures/blend_rect.md")]
    fn blend_rect(&mut self, rect: Rect, color: Color, opacity: u8) {
        raster::fill(self, self.view().visible(rect), color, opacity);
    }

    /// Sets the first and last row and column of `rect`.
    #[doc = include_str!("../pictures/draw_rect.md")]
    fn draw_rect(&mut self, rect: Rect, color: Color) {
        raster::outline_rect(self, rect, color);
    }

    /// Sets column or row `i` of the `n` in `rect` to `from.blend(to, i * 255 / (n - 1))`, rounding down. If `n`
    /// is 1 it is `from`.
    #[doc = include_str!("../pictures/fill_gradient.md")]
    fn fill_gradient(&mut self, rect: Rect, from: Color, to: Color, direction: Direction) {
        raster::gradient(self, rect, from, to, direction);
    }

    /// Draws a line that leaves out its last pixel, as GDI does.
    ///
    /// The major axis is the one along which the ends are further apart. The line has one pixel for each major
    /// coordinate from `from`'s up to but not including `to`'s. That pixel's other coordinate is the exact one
    /// rounded to nearest, and a tie goes to the smaller.
    #[doc = include_str!("../pictures/draw_line.md")]
    fn draw_line(&mut self, from: Point, to: Point, color: Color) {
        raster::line(self, from, to, color);
    }

    /// Draws an anti-aliased line over the same major coordinates as [`draw_line`](Self::draw_line).
    ///
    /// Let the ends be `n` apart on the major axis and `m` on the minor. At step `i`, with `q` and `r` the quotient
    /// and remainder of `i * m / n`, and `f = r * 256 / n` rounded down, `color` is blended with opacity `255 - f`
    /// on the pixel `q` minor steps toward `to`, and with opacity `f` on the pixel one step further.
    #[doc = include_str!("../pictures/draw_smooth_line.md")]
    fn draw_smooth_line(&mut self, from: Point, to: Point, color: Color) {
        raster::smooth_line(self, from, to, color);
    }

    /// Draws a [line](Self::draw_line) from each point to the next.
    #[doc = include_str!("../pictures/draw_polyline.md")]
    fn draw_polyline(&mut self, points: &[Point], color: Color) {
        if raster::offer_polyline(self, points, color) {
            points.windows(2).for_each(|ends| self.draw_line(ends[0], ends[1], color));
        }
    }

    /// Draws a [polyline](Self::draw_polyline), and a line from the last point back to the first.
    #[doc = include_str!("../pictures/draw_polygon.md")]
    fn draw_polygon(&mut self, points: &[Point], color: Color) {
        self.draw_polyline(points, color);
        if let [first, .., last] = *points {
            self.draw_line(last, first, color);
        }
    }

    /// Sets the pixels inside a polygon, by GDI's alternate rule. Polygons that share an edge share no pixel.
    ///
    /// An edge crosses each row `y` with `top <= y < bottom`, at its exact `x` there, rounded up. A pixel is
    /// inside if an odd number of its row's crossings are at or left of it. Up to 32 points need no heap.
    #[doc = include_str!("../pictures/fill_polygon.md")]
    fn fill_polygon(&mut self, points: &[Point], color: Color) {
        raster::polygon(self, points, color);
    }

    /// Sets the pixels whose centres are in the ellipse that touches `rect`'s sides.
    ///
    /// For a `rect` of `w` by `h`, its pixel `(u, v)` is set if
    /// `((2 * u + 1 - w) * h)² + ((2 * v + 1 - h) * w)² <= (w * h)²`.
    #[doc = include_str!("../pictures/fill_ellipse.md")]
    fn fill_ellipse(&mut self, rect: Rect, color: Color) {
        raster::ellipse(self, rect, color, raster::Part::Whole);
    }

    /// Sets those pixels of [`fill_ellipse`](Self::fill_ellipse) that have a neighbour above, below, left or right
    /// which is not one of them.
    #[doc = include_str!("../pictures/draw_ellipse.md")]
    fn draw_ellipse(&mut self, rect: Rect, color: Color) {
        raster::ellipse(self, rect, color, raster::Part::Outline);
    }

    /// Draws a whole bitmap with its top-left corner at `(x, y)`, using its alpha if it has one.
    #[doc = include_str!("../pictures/draw_bitmap.md")]
    fn draw_bitmap(&mut self, bitmap: &Bitmap<'_>, x: i32, y: i32) {
        if !self.view().misses_rows(y, bitmap.height) {
            raster::sprite(self, &Sprite::new(bitmap), Point::new(x, y));
        }
    }

    /// Draws a bitmap with options. `(x, y)` is its top-left corner before rotation. [`Sprite`] specifies the pixels.
    #[doc = include_str!("../pictures/draw_sprite.md")]
    fn draw_sprite(&mut self, sprite: &Sprite<'_>, x: i32, y: i32) {
        raster::sprite(self, sprite, Point::new(x, y));
    }

    /// Draws layers of tiles, from the back to the front. [`TileLayer`] specifies the pixels.
    ///
    /// They are the same as from one call for each layer, but a tile that is known to be behind opaque ones in the
    /// same call is skipped. Only the cells near the clip are read, so a layer can be of any size.
    #[doc = include_str!("../pictures/draw_tiles.md")]
    fn draw_tiles(&mut self, layers: &[TileLayer<'_>]) {
        raster::tiles(self, layers, raster::TileRow::write);
    }

    /// Lets `fill` set the pixels of `rect` itself, as `GXBeginDraw` did. On the GX backend it writes straight into
    /// the memory that is shown.
    ///
    /// It is called once for each visible run of a row, with the place of the run's first pixel and the run's RGB565
    /// pixels, which start black. A backend may cut a row into several runs, so work out each pixel from its place.
    /// A board sends the whole of `rect` in every frame.
    #[doc = include_str!("../pictures/draw_rows.md")]
    fn draw_rows(&mut self, rect: Rect, fill: &dyn Fn(Point, &mut [u16])) {
        raster::rows(&mut Through(self), rect, fill);
    }

    /// Draws the part of a floor or a ceiling that is seen in `rect`. [`Plane`] specifies the pixels.
    #[doc = include_str!("../pictures/draw_plane.md")]
    fn draw_plane(&mut self, rect: Rect, plane: &Plane<'_>) {
        (plane.draw)(&mut Through(self), None, rect, plane);
    }

    /// Draws a raycaster's walls, with the first column at `x` and each one's top counted from `y`. [`Columns`]
    /// specifies the pixels.
    #[doc = include_str!("../pictures/draw_columns.md")]
    fn draw_columns(&mut self, columns: &Columns<'_>, x: i32, y: i32) {
        (columns.draw)(&mut Through(self), None, columns, Point::new(x, y));
    }

    /// Draws a flat or a textured triangle. [`Triangle`] specifies the pixels.
    #[doc = include_str!("../pictures/draw_triangle.md")]
    fn draw_triangle(&mut self, triangle: &Triangle<'_>) {
        if triangle.is_near_clip(self.view()) {
            (triangle.draw)(&mut Through(self), None, triangle);
        }
    }

    /// Draws a glow or a lamp. [`Light`] specifies the pixels.
    #[doc = include_str!("../pictures/draw_light.md")]
    fn draw_light(&mut self, light: &Light) {
        raster::light(self, light);
    }

    /// Draws text with the top of its first line at `y`. Each `\n` starts a line, one line height lower.
    ///
    /// For each line the pen starts where [`Align`](crate::Align) says. Each character in turn lays the colour over
    /// the pixels, by [`Color::blend`] at its [opacity](crate::Font::opacity) there. It then moves the pen by its
    /// [width](crate::Font::width), and by its [kerning](crate::Font::kerning) with the next. The scale multiplies all
    /// of those distances.
    #[doc = include_str!("../pictures/draw_text.md")]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn draw_text(&mut self, text: &str, x: i32, y: i32, style: &TextStyle<'_>) {
        raster::text(self, text, Point::new(x, y), style);
    }

    /// Draws [text](Self::draw_text) from `format_args!` without allocating: as many whole characters as fit in 128
    /// bytes.
    #[doc = include_str!("../pictures/draw_formatted.md")]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn draw_formatted(&mut self, text: fmt::Arguments<'_>, x: i32, y: i32, style: &TextStyle<'_>) {
        if raster::is_text_below_clip(self.view(), y, style) {
            return;
        }
        let mut buffer = TextBuffer::<FORMATTED_BYTES>::default();
        // An error means that the buffer is full, and what fitted is still drawn.
        let _ = buffer.write_fmt(text);
        self.draw_text(&buffer, x, y, style);
    }

    /// For backends: the screen size, clip and offset, which the backend only has to store.
    fn view(&self) -> &View;

    /// For backends: the same [`View`], to change.
    fn view_mut(&mut self) -> &mut View;

    /// For backends: writes part of one row. Every other job comes down to this unless it is overridden.
    fn write_span(&mut self, span: &Span<'_>);

    /// For backends: writes a rectangle of one colour.
    fn write_fill(&mut self, fill: &Fill) {
        fill.for_each_span(|span| self.write_span(span));
    }

    /// For backends: writes a bitmap.
    fn write_blit(&mut self, blit: &Blit<'_>) {
        blit.for_each_span(|span| self.write_span(span));
    }

    /// For backends: writes a line.
    fn write_line(&mut self, line: &Line) {
        line.points().for_each(|at| self.write_fill(&Fill::solid(Rect::new(at.x, at.y, 1, 1), line.color())));
    }

    /// For backends: writes a line of text.
    fn write_text(&mut self, text: &Text<'_>) {
        for glyph in text.glyphs() {
            glyph.for_each_run(|run| self.write_fill(&Fill::solid(run, text.color())));
        }
    }

    /// For backends: lends memory that holds `area`, which is inside the clip, for a call to write its pixels
    /// straight into. If `is_covered`, the call replaces all of them. With `None`, it writes spans.
    #[inline]
    fn lend(&mut self, _area: Rect, _is_covered: bool) -> Option<Strip<'_>> {
        None
    }

    /// For backends: sees each visible call before its pixels are worked out, and can refuse it. A panel finds out
    /// what has changed by noting every call and refusing them all.
    #[inline]
    fn accept(&mut self, _call: &Call<'_>) -> bool {
        true
    }
}
