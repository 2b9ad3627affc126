//! A backend whose pixels start out transparent.

use anyhow::{Result, ensure};
use gx::backend::{Span, View};
use gx::{Color, GXGraphics, Rect, Size};
use image::codecs::png::PngEncoder;
use image::{Rgba, RgbaImage};

const MAX_PIXELS: i64 = 64 << 20;

pub(super) struct Canvas {
    image: RgbaImage,
    view: View,
}

impl Canvas {
    pub(super) fn new(size: Size) -> Result<Self> {
        let Size { width, height } = size;
        ensure!(
            i64::from(width) * i64::from(height) <= MAX_PIXELS,
            "the picture would be {width}x{height} pixels, past a preview's limit of {MAX_PIXELS} in all"
        );
        let image = RgbaImage::new(width.max(1) as u32, height.max(1) as u32);
        Ok(Self { image, view: View::new(size, Rect::new(0, 0, width, height)) })
    }

    pub(super) fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        self.image.write_with_encoder(PngEncoder::new(&mut png))?;
        Ok(png)
    }
}

impl GXGraphics for Canvas {
    fn view(&self) -> &View {
        &self.view
    }

    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    /// Over an opaque pixel this is exactly what a screen does.
    fn write_span(&mut self, span: &Span<'_>) {
        for (index, &color) in span.colors().iter().enumerate() {
            let color = Color::from_rgb565(color);
            let own = u32::from(span.alpha().map_or(u8::MAX, |alpha| alpha[index]));
            let alpha = own * (u32::from(span.opacity()) + 1) / 256;
            if alpha == 0 || span.key() == Some(color) {
                continue;
            }
            let pixel = self.image.get_pixel_mut(span.x() as u32 + index as u32, span.y() as u32);
            let Rgba([red, green, blue, below]) = *pixel;
            let cover = alpha + (u32::from(below) * (255 - alpha) + 127) / 255;
            let blended = Color::rgb(red, green, blue).blend(color, (alpha * 255 / cover) as u8);
            let [red, green, blue] = blended.to_rgb888();
            *pixel = Rgba([red, green, blue, cover as u8]);
        }
    }
}
