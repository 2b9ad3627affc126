//! Off-screen pictures of a byte a pixel.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::backend::{Fill, Span, View};
use crate::bitmap::{Colors, Digests, Identity, pixel_count};
use crate::{Bitmap, Color, GXGraphics, Point, Rect, Size};

/// An off-screen picture whose pixels are numbers in a palette. It takes one byte of heap a pixel, so a Pico has room
/// for two of the screen's size.
///
/// As with a [`Surface`](crate::Surface), a board sends only what has changed in it.
///
/// ```
/// use gx::{Color, GXGraphics, PaletteSurface, Rect};
///
/// let mut canvas = PaletteSurface::new(3, 1, &[Color::WHITE, Color::RED, Color::BLUE]);
/// let mut undo = canvas.clone();
///
/// undo.clone_from(&canvas);
/// canvas.graphics().fill_rect(Rect::new(1, 0, 2, 1), Color::rgb(200, 0, 0));
/// canvas.set_index(2, 0, 2);
/// assert_eq!(canvas.indices(), [0, 1, 2]);
///
/// canvas.set_color(1, Color::GREEN);
/// assert_eq!(canvas.pixel(1, 0), Some(Color::GREEN));
///
/// core::mem::swap(&mut canvas, &mut undo);
/// assert_eq!(canvas.indices(), [0, 0, 0]);
/// ```
#[derive(Debug)]
pub struct PaletteSurface {
    size: Size,
    indices: Vec<u8>,
    /// Those from `count` on are black.
    palette: Box<[u16; 256]>,
    count: usize,
    digests: Digests,
}

impl PaletteSurface {
    /// A surface whose pixels are all number 0. A number that the palette does not reach shows as black.
    ///
    /// # Panics
    /// If a side is negative or above [`Bitmap::MAX_SIDE`], or unless there are from 1 to 256 colours.
    pub fn new(width: i32, height: i32, palette: &[Color]) -> Self {
        assert!((1..=256).contains(&palette.len()), "a palette has from 1 to 256 colours");
        let (size, count) = (Size::new(width, height), palette.len());
        let indices = alloc::vec![0; pixel_count(width, height)];
        let palette = Box::new(core::array::from_fn(|index| palette.get(index).map_or(0, |color| color.0)));
        Self { size, indices, palette, count, digests: Digests::new(size) }
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Draws on the surface, starting with no clip and no offset.
    ///
    /// A pixel takes the number that is [nearest](Self::nearest) to the colour that the call would give it on a
    /// screen. If a key or a blend leaves its colour as it was, it keeps its number.
    pub fn graphics(&mut self) -> PaletteGraphics<'_> {
        PaletteGraphics { view: View::new(self.size, self.bounds()), surface: self, last: None }
    }

    /// The surface as a picture to draw.
    pub fn bitmap(&self) -> Bitmap<'_> {
        Bitmap {
            width: self.size.width,
            height: self.size.height,
            colors: Colors::Indexed8(&self.palette, &self.indices),
            palette_length: 256,
            identity: Identity::Blocks(&self.digests),
            ..Bitmap::new(0, 0, &[])
        }
    }

    /// The colour of a pixel, or `None` outside the surface.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        self.index(x, y).map(|index| self.color(index))
    }

    /// The number of a pixel, or `None` outside the surface.
    pub fn index(&self, x: i32, y: i32) -> Option<u8> {
        self.bounds().contains(Point::new(x, y)).then(|| self.indices[self.place(x, y)])
    }

    /// Sets the number of a pixel, unless it is outside the surface.
    pub fn set_index(&mut self, x: i32, y: i32, index: u8) {
        if self.bounds().contains(Point::new(x, y)) {
            self.fill(Rect::new(x, y, 1, 1), index);
        }
    }

    /// The pixels' numbers, row by row.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The pixels' numbers, row by row, to change. A board then compares them all, which takes it about two cycles each.
    pub fn indices_mut(&mut self) -> &mut [u8] {
        self.digests.forget(self.bounds());
        &mut self.indices
    }

    /// The colour that a number shows as.
    pub fn color(&self, index: u8) -> Color {
        Color(self.palette[usize::from(index)])
    }

    /// Changes the colour of every pixel that has this number. The palette grows to reach it.
    pub fn set_color(&mut self, index: u8, color: Color) {
        self.palette[usize::from(index)] = color.0;
        self.count = self.count.max(usize::from(index) + 1);
    }

    /// The number of the palette's nearest colour, and of several the lowest.
    ///
    /// With `r`, `g` and `b` the differences in each channel's own 5 or 6 bits, the distance is `4r² + g² + 4b²`.
    pub fn nearest(&self, color: Color) -> u8 {
        let (red, green, blue) = color.levels();
        let distance = |&index: &usize| {
            let (r, g, b) = Color(self.palette[index]).levels();
            4 * r.abs_diff(red).pow(2) + g.abs_diff(green).pow(2) + 4 * b.abs_diff(blue).pow(2)
        };
        let exact = self.palette[..self.count].iter().position(|&entry| entry == color.0);
        exact.or_else(|| (0..self.count).min_by_key(distance)).unwrap_or(0) as u8
    }

    const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }

    const fn place(&self, x: i32, y: i32) -> usize {
        (y * self.size.width + x) as usize
    }

    fn fill(&mut self, area: Rect, index: u8) {
        self.digests.forget(area);
        for y in area.y..area.bottom() {
            let start = self.place(area.x, y);
            self.indices[start..][..area.width as usize].fill(index);
        }
    }
}

impl Clone for PaletteSurface {
    fn clone(&self) -> Self {
        let (indices, palette, digests) = (self.indices.clone(), self.palette.clone(), self.digests.clone());
        Self { indices, palette, digests, ..*self }
    }

    /// Uses its own pixels' memory again, so a copy for undoing needs no room for a third.
    fn clone_from(&mut self, source: &Self) {
        self.indices.clone_from(&source.indices);
        self.palette.clone_from(&source.palette);
        (self.size, self.count, self.digests) = (source.size, source.count, source.digests.clone());
    }
}

/// What [`PaletteSurface::graphics`] gives.
#[derive(Debug)]
pub struct PaletteGraphics<'a> {
    surface: &'a mut PaletteSurface,
    view: View,
    /// The last colour that was looked up, and its number.
    last: Option<(Color, u8)>,
}

impl PaletteGraphics<'_> {
    fn nearest(&mut self, color: Color) -> u8 {
        match self.last {
            Some((last, index)) if last == color => index,
            _ => self.last.insert((color, self.surface.nearest(color))).1,
        }
    }
}

impl GXGraphics for PaletteGraphics<'_> {
    fn view(&self) -> &View {
        &self.view
    }

    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    fn write_span(&mut self, span: &Span<'_>) {
        self.surface.digests.forget(Rect::new(span.x, span.y, span.colors.len() as i32, 1));
        for (offset, place) in (0..span.colors.len()).zip(self.surface.place(span.x, span.y)..) {
            let below = self.surface.color(self.surface.indices[place]);
            let color = span.over(offset, below);
            if color != below || span.is_copy() {
                self.surface.indices[place] = self.nearest(color);
            }
        }
    }

    fn write_fill(&mut self, fill: &Fill) {
        if fill.opacity == u8::MAX {
            let index = self.nearest(fill.color);
            self.surface.fill(fill.area, index);
        } else {
            fill.for_each_span(|span| self.write_span(span));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sprite;

    #[test]
    fn a_colour_takes_the_lowest_of_the_nearest_numbers() {
        let surface = PaletteSurface::new(0, 0, &[0x0800, 0x0060, 0x0001, 0xFFFF, 0xFFFF].map(Color));
        let nearest = [0x0000, 0x0020, 0x0002, 0xFFFF, 0xF7DE].map(|bits| surface.nearest(Color(bits)));
        assert_eq!(nearest, [0, 1, 2, 3, 3]);
    }

    #[test]
    fn keys_and_blends_keep_the_numbers_that_they_leave_alone() {
        let mut surface = PaletteSurface::new(4, 1, &[Color::BLACK, Color::GRAY, Color::WHITE, Color::BLACK]);
        surface.indices_mut().fill(3);
        let stamp = Bitmap::new(3, 1, &[0xF81F, 0xFFFF, 0xFFFF]).with_alpha(&[255, 128, 1]);
        surface.graphics().draw_sprite(&Sprite::new(&stamp).key(Color::MAGENTA), 0, 0);
        surface.graphics().set_pixel(3, 0, Color::BLACK);
        surface.set_index(4, 0, 2);
        assert_eq!(surface.indices(), [3, 1, 3, 0]);
    }

    #[test]
    fn a_copy_into_another_keeps_its_memory() {
        let (mut from, mut to) =
            (PaletteSurface::new(9, 9, &[Color::RED]), PaletteSurface::new(9, 9, &[Color::BLUE]));
        from.set_index(8, 8, 200);
        let memory = to.indices().as_ptr();
        to.clone_from(&from);
        assert_eq!((to.indices().as_ptr(), to.bitmap().id()), (memory, from.bitmap().id()));
    }
}
