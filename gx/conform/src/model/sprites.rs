//! The six steps in the docs of `Sprite`.

use gx::{Color, Rect, Size};

use super::colors::{Pixel, tint};
use super::shapes::{Area, Xy};
use crate::fixtures::Picture;
use crate::op::Look;

pub(super) enum Image {
    Picture(Picture),
    Surface(Size, Vec<u16>),
}

impl Image {
    fn size(&self) -> Size {
        match self {
            Self::Picture(picture) => picture.size(),
            Self::Surface(size, _) => *size,
        }
    }

    /// The colour and alpha, or `None` outside.
    fn pixel(&self, at: Xy) -> Option<(u16, u8)> {
        let Size { width, height } = self.size();
        let (x, y) = (at.0 as i32, at.1 as i32);
        Area { x: 0, y: 0, w: width.into(), h: height.into() }.contains(at).then(|| match self {
            Self::Picture(picture) => (picture.color(x, y), picture.alpha(x, y)),
            Self::Surface(_, pixels) => (pixels[(y * width + x) as usize], 255),
        })
    }
}

pub(super) struct Placed<'a> {
    image: &'a Image,
    look: Look,
    source: Area,
    drawn: Area,
    sine: i128,
    cosine: i128,
}

impl<'a> Placed<'a> {
    pub(super) fn new(image: &'a Image, look: Look, (x, y): Xy) -> Self {
        let source = look.source.unwrap_or(Rect::new(0, 0, image.size().width, image.size().height));
        let size = look.stretch.unwrap_or(Size::new(source.width, source.height));
        let (sine, cosine) = f64::from(look.degrees.unwrap_or(0) % 360).to_radians().sin_cos();
        Self {
            image,
            look,
            source: Area {
                x: source.x.into(),
                y: source.y.into(),
                w: source.width.into(),
                h: source.height.into(),
            },
            drawn: Area { x, y, w: size.width.into(), h: size.height.into() },
            sine: (sine * 65536.0).round() as i128,
            cosine: (cosine * 65536.0).round() as i128,
        }
    }

    /// Steps 1 to 3 and the key: the source colour and alpha that land on a pixel.
    fn sample(&self, (px, py): Xy) -> Option<(u16, u8)> {
        let Self { look, source, drawn: Area { x, y, w, h }, sine: s, cosine: c, .. } = *self;
        if source.w <= 0 || source.h <= 0 {
            return None;
        }
        let (dx, dy) = (2 * (px - x) + 1 - w, 2 * (py - y) + 1 - h);
        let u = (dx * c + dy * s + w * 65536).div_euclid(131_072);
        let v = (dy * c - dx * s + h * 65536).div_euclid(131_072);
        if !(Area { x: 0, y: 0, w, h }).contains((u, v)) {
            return None;
        }
        let u = if look.mirror_x { w - 1 - u } else { u };
        let v = if look.mirror_y { h - 1 - v } else { v };
        let column = source.x + ((2 * u + 1) * source.w - 1) / (2 * w);
        let row = source.y + ((2 * v + 1) * source.h - 1) / (2 * h);
        let (color, alpha) = self.image.pixel((column, row))?;
        (look.key.map(Color::to_rgb565) != Some(color))
            .then_some((color, if look.opaque { 255 } else { alpha }))
    }

    /// What a screen pixel becomes.
    pub(super) fn over<'p>(&self, at: Xy, below: Pixel<'p>) -> Pixel<'p> {
        let Some((color, alpha)) = self.sample(at) else { return below };
        if self.look.dest_key.is_some_and(|key| key.to_rgb565() != below.color) {
            return below;
        }
        let color = self.look.tint.map_or(color, |filter| tint(color, filter.to_rgb565()));
        let (a, o) = (u32::from(alpha), u32::from(self.look.opacity.unwrap_or(255)));
        below.lay(color, a * (o + 1) / 256)
    }

    pub(super) fn is_solid(&self, at: Xy) -> bool {
        self.sample(at).is_some_and(|(_, alpha)| alpha >= 128)
    }
}

/// Where a sheet's frame is.
pub(super) fn frame_of(sheet: Size, frame: Size, number: u32) -> Rect {
    let (columns, rows) = (sheet.width / frame.width, sheet.height / frame.height);
    let number = number as i32 % (columns * rows);
    Rect::new(number % columns * frame.width, number / columns * frame.height, frame.width, frame.height)
}
