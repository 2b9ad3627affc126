//! Our pictures in the peers' formats.

use gx::{Color, Size};
use rows::{FONT, GLYPH, INK, KEY, Picture};

use crate::Canvas;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Rgb565,
    Xrgb,
    Argb,
    /// ARGB with its colours multiplied by their alpha.
    Premultiplied,
    Alpha,
}

/// Whether a picture starts on a cache line. Some copies are quicker if it does not.
#[derive(Clone, Copy)]
pub(super) enum Alignment {
    OnLine,
    OffLine,
}

/// Pixels in memory that is never freed.
#[derive(Clone, Copy)]
pub(super) struct Pixels {
    pub(super) address: *mut u8,
    pub(super) size: Size,
    /// In bytes.
    pub(super) pitch: i32,
    pub(super) format: Format,
}

impl Format {
    pub(super) fn bytes(self) -> i32 {
        match self {
            Self::Alpha => 1,
            Self::Rgb565 => 2,
            Self::Xrgb | Self::Argb | Self::Premultiplied => 4,
        }
    }

    fn encode(self, color: Color, alpha: u8) -> u32 {
        let [red, green, blue] = color.to_rgb888();
        let faded = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
        match self {
            Self::Rgb565 => color.to_rgb565().into(),
            Self::Xrgb | Self::Argb => u32::from_be_bytes([alpha, red, green, blue]),
            Self::Premultiplied => u32::from_be_bytes([alpha, faded(red), faded(green), faded(blue)]),
            Self::Alpha => alpha.into(),
        }
    }
}

impl Pixels {
    pub(super) fn screen(canvas: Canvas) -> Self {
        Self {
            address: canvas.screen_address(),
            size: gx::SCREEN.size(),
            pitch: 2 * gx::WIDTH,
            format: Format::Rgb565,
        }
    }

    pub(super) fn window(canvas: Canvas, scale: usize) -> Self {
        let size = Size::new(gx::WIDTH * scale as i32, gx::HEIGHT * scale as i32);
        Self { address: canvas.window_address(), size, pitch: 4 * size.width, format: Format::Xrgb }
    }

    pub(super) fn blank(size: Size, format: Format) -> Self {
        Self::paint(size, format, Alignment::OnLine, |_, _| (Color::BLACK, 0))
    }

    /// Pixels of the key colour get an alpha of 0.
    pub(super) fn picture(picture: Picture, format: Format, alignment: Alignment) -> Self {
        Self::paint(picture.size(), format, alignment, |x, y| {
            let (color, alpha) = picture.pixel(x, y).expect("it is inside");
            (color, if color == KEY { 0 } else { alpha })
        })
    }

    pub(super) fn glyph(code: char, format: Format) -> Self {
        let pixel = |x, y| if FONT.is_inked(code, x, y) { (INK, u8::MAX) } else { (KEY, 0) };
        Self::paint(GLYPH, format, Alignment::OnLine, pixel)
    }

    fn paint(
        size: Size,
        format: Format,
        alignment: Alignment,
        pixel: impl Fn(i32, i32) -> (Color, u8),
    ) -> Self {
        const LINE: usize = 64;
        let bytes = format.bytes() as usize;
        let pitch = (size.width as usize * bytes).next_multiple_of(4);
        let memory = vec![0u8; pitch * size.height as usize + 2 * LINE].leak();
        let start =
            memory.as_ptr().align_offset(LINE) + if let Alignment::OffLine = alignment { 8 } else { 0 };
        let memory = &mut memory[start..];
        for (row, y) in memory.chunks_exact_mut(pitch).zip(0..size.height) {
            for (out, x) in row.chunks_exact_mut(bytes).zip(0..size.width) {
                let (color, alpha) = pixel(x, y);
                out.copy_from_slice(&format.encode(color, alpha).to_le_bytes()[..bytes]);
            }
        }
        Self { address: memory.as_mut_ptr(), size, pitch: pitch as i32, format }
    }
}
