//! Pictures that are read in place.

mod colors;
mod digest;

pub(crate) use self::colors::{Colors, nibble};
pub(crate) use self::digest::{Digests, Identity};
use crate::{Color, Rect, Size, hash};

/// A picture: a colour for each pixel, and perhaps an alpha too.
///
/// It borrows its pixels, which usually stay in flash. How they are stored is private, and
/// [`read_row`](Self::read_row) reads every format. Most bitmaps come from an [`Asset`](crate::Asset) or a
/// [`Surface`](crate::Surface).
///
/// ```
/// use gx::{Bitmap, Color};
///
/// let flag = Bitmap::new(2, 1, &[0xF800, 0x001F]).with_alpha(&[255, 128]);
/// assert_eq!(flag.pixel(1, 0), Some((Color::BLUE, 128)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bitmap<'a> {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) colors: Colors<'a>,
    /// How many of the palette's first entries the pixels may use.
    pub(crate) palette_length: u16,
    pub(crate) alpha: Option<&'a [u8]>,
    /// A colour that the picture does not use, which is stored in place of its clear pixels. Their true colour is
    /// black. So on-or-off transparency needs no alpha plane, and draws as a colour key does.
    pub(crate) stand_in: Option<Color>,
    pub(crate) identity: Identity<'a>,
}

impl<'a> Bitmap<'a> {
    /// The longest side of a bitmap.
    pub const MAX_SIDE: i32 = 0x7FFF;

    /// An opaque bitmap over RGB565 `pixels`, row by row.
    ///
    /// # Panics
    /// If a side is negative or above [`MAX_SIDE`](Self::MAX_SIDE), or `pixels` has another length than
    /// `width * height`.
    #[inline]
    pub const fn new(width: i32, height: i32, pixels: &'a [u16]) -> Self {
        assert!(pixels.len() == pixel_count(width, height), "a bitmap needs width * height pixels");
        Self {
            width,
            height,
            colors: Colors::Rgb565(pixels),
            palette_length: 0,
            alpha: None,
            stand_in: None,
            identity: Identity::Unknown,
        }
    }

    /// This bitmap with an alpha for each pixel, from 0 (clear) to 255 (solid).
    ///
    /// # Panics
    /// If `alpha` has another length than `width * height`.
    #[must_use]
    pub const fn with_alpha(self, alpha: &'a [u8]) -> Self {
        assert!(alpha.len() == pixel_count(self.width, self.height), "a bitmap needs one alpha a pixel");
        Self { alpha: Some(alpha), identity: Identity::Unknown, ..self }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(&self) -> i32 {
        self.height
    }

    /// The width and height.
    #[inline]
    pub const fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// Whether it has an alpha for each pixel.
    #[inline]
    pub const fn has_alpha(&self) -> bool {
        self.alpha.is_some() || self.stand_in.is_some()
    }

    /// A number that changes when the pixels do, whichever way they are stored.
    ///
    /// An asset carries its id. For any other bitmap, this reads every pixel.
    #[inline]
    pub fn id(&self) -> u64 {
        if let Identity::Known(id) = self.identity { id } else { self.hash_pixels() }
    }

    /// The colour and alpha of a pixel, or `None` outside the bitmap.
    pub fn pixel(&self, x: i32, y: i32) -> Option<(Color, u8)> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| self.pixel_at(self.index(x, y)))
    }

    /// Copies row `y` from column `x` onward, as much as `colors` and `alpha` each hold. Either may be empty.
    ///
    /// # Panics
    /// If that reaches outside the bitmap.
    pub fn read_row(&self, x: i32, y: i32, colors: &mut [u16], alpha: &mut [u8]) {
        let inside = (0..=self.width).contains(&x) && (0..self.height).contains(&y);
        assert!(inside && colors.len().max(alpha.len()) <= (self.width - x) as usize, "outside the bitmap");
        let start = self.index(x, y);
        self.colors.read(start, colors);
        self.restore(colors, &mut []);
        match (self.alpha, self.stand_in) {
            (Some(plane), _) => alpha.copy_from_slice(&plane[start..][..alpha.len()]),
            (None, Some(_)) => fill_with(alpha, |at| self.pixel_at(start + at).1),
            (None, None) => alpha.fill(u8::MAX),
        }
    }

    #[inline]
    pub(crate) const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub(crate) const fn index(&self, x: i32, y: i32) -> usize {
        (y * self.width + x) as usize
    }

    /// The true colour and alpha of pixel number `index`.
    #[inline]
    pub(crate) fn pixel_at(&self, index: usize) -> (Color, u8) {
        let stored = Color(self.colors.at(index));
        let (color, alpha) =
            if self.stand_in == Some(stored) { (Color::BLACK, 0) } else { (stored, u8::MAX) };
        (color, self.alpha.map_or(alpha, |plane| plane[index]))
    }

    /// Turns stored colours into true ones. As far as `alpha` reaches, it gets the alpha that they stood for.
    pub(crate) fn restore(&self, colors: &mut [u16], alpha: &mut [u8]) {
        let Some(Color(stand_in)) = self.stand_in else { return };
        for (alpha, &color) in alpha.iter_mut().zip(&*colors) {
            *alpha = if color == stand_in { 0 } else { u8::MAX };
        }
        colors.iter_mut().filter(|color| **color == stand_in).for_each(|color| *color = Color::BLACK.0);
    }

    /// Reads colours and alpha from pixel number `start` on. `alpha` must be empty if the bitmap has none.
    pub(crate) fn read(&self, start: usize, colors: &mut [u16], alpha: &mut [u8]) {
        self.colors.read(start, colors);
        if let Some(plane) = self.alpha {
            alpha.copy_from_slice(&plane[start..][..alpha.len()]);
        }
    }

    /// Reads into each place in turn the pixel whose number `index` gives for it.
    #[inline(always)]
    pub(crate) fn pick(
        &self,
        colors: &mut [u16],
        alpha: &mut [u8],
        index: impl FnMut(usize) -> usize + Clone,
    ) {
        let (mut index, mut again) = (index.clone(), index);
        match self.colors {
            Colors::Rgb565(pixels) => fill_with(colors, |at| pixels[index(at)]),
            Colors::Indexed8(palette, bytes) => {
                fill_with(colors, |at| palette[usize::from(bytes[index(at)])])
            }
            Colors::Indexed4(palette, bytes) => fill_with(colors, |at| palette[nibble(bytes, index(at))]),
        }
        if let Some(plane) = self.alpha {
            fill_with(alpha, |at| plane[again(at)]);
        }
    }

    fn hash_pixels(&self) -> u64 {
        let pixels = (0..pixel_count(self.width, self.height))
            .map(|index| self.pixel_at(index))
            .map(|(color, alpha)| u32::from(color.0) | u32::from(alpha) << 16);
        hash::identity([self.width as u32, self.height as u32].into_iter().chain(pixels))
    }
}

#[inline(always)]
fn fill_with<T>(out: &mut [T], mut value: impl FnMut(usize) -> T) {
    for (at, item) in out.iter_mut().enumerate() {
        *item = value(at);
    }
}

#[inline]
pub(crate) const fn pixel_count(width: i32, height: i32) -> usize {
    let sides_fit = width >= 0 && width <= Bitmap::MAX_SIDE && height >= 0 && height <= Bitmap::MAX_SIDE;
    assert!(sides_fit, "a side must be from 0 to 32767 pixels");
    (width * height) as usize
}
