//! What the benchmark draws, on the desktop and on the board.

#![no_std]

mod art {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}
pub mod embedded;
mod table;
mod textured;

use gx::{Bitmap, Color, Font, GXGraphics, Plane, Point, Rect, Size, Sprite, TextStyle, Triangle};
pub use table::{BOARD_ROWS, ROWS};
pub use textured::{EYE, Face};

/// The colour of fills, lines and text.
pub const INK: Color = Color::rgb(248, 180, 40);
/// The colour that keyed pictures leave out.
pub const KEY: Color = Color::MAGENTA;
/// What is on the screen before outputs are compared.
pub const PAPER: Color = Color::rgb(40, 120, 16);
/// The opacity of [`Step::Faded`].
pub const OPACITY: u8 = 96;
/// The angle of [`Step::Rotated`].
pub const DEGREES: i32 = 30;
/// The far end of [`Step::Line`].
pub const LINE_END: Point = Point::new(100, 37);
/// The corners of [`Step::Triangle`], which enclose 4,500 pixels.
pub const CORNERS: [Point; 3] = [Point::new(20, 0), Point::new(100, 50), Point::new(0, 100)];
/// The font of [`Step::Text`].
pub const FONT: &Font = &art::FONT;
/// The picture that the board scrolls.
pub const SCENERY: Picture = &art::BACKDROP_8_BIT;
/// The size of each of the font's glyphs.
pub const GLYPH: Size = Size::new(6, 10);
/// The pixels on the screen.
pub const SCREEN_PIXELS: usize = (gx::WIDTH * gx::HEIGHT) as usize;

/// A picture in flash.
pub type Picture = &'static Bitmap<'static>;

/// One drawing call.
#[derive(Clone, Copy)]
pub enum Step {
    /// The whole screen in one colour.
    Clear,
    /// A rectangle in one colour.
    Fill(Size),
    /// An opaque picture.
    Copy(Picture),
    /// A picture without its [`KEY`] pixels.
    Keyed(Picture),
    /// A picture at [`OPACITY`].
    Faded(Picture),
    /// A picture with an alpha for each pixel.
    Alpha(Picture),
    /// A picture stretched to the screen.
    Stretched(Picture),
    /// A picture turned by [`DEGREES`].
    Rotated(Picture),
    /// A picture stretched to a square of this side, and turned by [`DEGREES`]. One wider than the screen covers it.
    Zoomed(Picture, i32),
    /// A line to [`LINE_END`].
    Line,
    /// The triangle of [`CORNERS`].
    Triangle,
    /// A picture that lies flat, as [`EYE`] sees it.
    Plane(Picture),
    /// Triangles with a texture.
    Textured(Picture, &'static [Face]),
    /// One line of text.
    Text(&'static str),
}

/// A step and where it draws: at a fixed point, or at each of the row's [places](Row::places) in turn.
pub type Placed = (Step, Option<Point>);

/// What a row times.
#[derive(Clone, Copy)]
pub enum Work {
    /// Drawing on the screen.
    Draw(&'static [Placed]),
    /// Turning the screen into a window's 0RGB, at this scale.
    Present(usize),
}

/// How far a peer's picture may be from ours.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// In each channel's own levels.
    pub levels: u8,
    /// In pixels along each axis.
    pub reach: i32,
}

/// One line of the table.
pub struct Row {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it does.
    pub work: Work,
    /// How many times as fast as the fastest peer the GX backend should be.
    pub target: f64,
    /// How far a peer's picture may be from ours.
    pub tolerance: Tolerance,
    /// The box around whatever moves.
    pub size: Size,
}

impl Row {
    /// Places all over the screen, in odd and even columns. Two of them cross its edges.
    pub fn places(&self) -> [Point; 16] {
        let (spare_x, spare_y) = (gx::WIDTH - self.size.width, gx::HEIGHT - self.size.height);
        let mut places = core::array::from_fn(|index| {
            let index = index as i32 + 1;
            Point::new(index * 89 % (spare_x + 1), index * 193 % (spare_y + 1))
        });
        if spare_x > 0 {
            places[5].x = -3;
            places[11].y = spare_y + 3;
        }
        places
    }

    /// Whether it paints every pixel.
    pub fn covers_screen(&self) -> bool {
        self.size == gx::SCREEN.size() || self.steps().len() > 1
    }

    /// The drawing calls, of which presenting has none.
    pub fn steps(&self) -> &'static [Placed] {
        match self.work {
            Work::Draw(steps) => steps,
            Work::Present(_) => &[],
        }
    }
}

/// Draws steps as a game would, once for each place.
#[inline(never)]
pub fn draw(g: &mut dyn GXGraphics, steps: &[Placed], places: &[Point]) {
    places.iter().for_each(|&place| draw_at(g, steps, place));
}

#[inline(always)]
fn draw_at(g: &mut dyn GXGraphics, steps: &[Placed], place: Point) {
    for &(step, at) in steps {
        let at @ Point { x, y } = at.unwrap_or(place);
        match step {
            Step::Clear => g.clear(INK),
            Step::Fill(size) => g.fill_rect(Rect::new(x, y, size.width, size.height), INK),
            Step::Copy(picture) | Step::Alpha(picture) => g.draw_bitmap(picture, x, y),
            Step::Keyed(picture) => g.draw_sprite(&Sprite::new(picture).key(KEY), x, y),
            Step::Faded(picture) => g.draw_sprite(&Sprite::new(picture).opacity(OPACITY), x, y),
            Step::Stretched(picture) => {
                g.draw_sprite(&Sprite::new(picture).stretch(gx::WIDTH, gx::HEIGHT), x, y)
            }
            Step::Rotated(picture) => g.draw_sprite(&Sprite::new(picture).rotate(DEGREES), x, y),
            Step::Zoomed(picture, side) => {
                let back = (side - gx::WIDTH).max(0) / 2;
                g.draw_sprite(&Sprite::new(picture).stretch(side, side).rotate(DEGREES), x - back, y - back);
            }
            Step::Line => g.draw_line(at, LINE_END.translate(x, y), INK),
            Step::Triangle => g.fill_polygon(&CORNERS.map(|corner| corner.translate(x, y)), INK),
            Step::Plane(picture) => g.draw_plane(gx::SCREEN, &Plane::new(picture, EYE)),
            Step::Textured(picture, faces) => {
                for (corners, texels) in faces {
                    g.draw_triangle(&Triangle::textured(
                        corners.map(|corner| corner.translate(x, y)),
                        picture,
                        *texels,
                    ));
                }
            }
            Step::Text(text) => g.draw_text(text, x, y, &TextStyle::new(INK).font(FONT)),
        }
    }
}

/// Sums up a picture, so that the board's can be compared with the desktop's.
pub fn checksum(pixels: &[u16]) -> u32 {
    pixels.iter().fold(0, |sum: u32, &pixel| sum.wrapping_mul(31).wrapping_add(pixel.into()))
}
