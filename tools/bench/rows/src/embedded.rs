//! The same steps in plain embedded-graphics.

use core::convert::Infallible;

use embedded_graphics::image::{Image, ImageRawLE};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle, Triangle};
use embedded_graphics::text::{Baseline, Text};

use crate::{CORNERS, INK, KEY, LINE_END, Picture, Placed, SCREEN_PIXELS, Step};

/// A frame buffer like the library's own, which has `draw_iter` alone, but with a quick `clear`.
struct Screen<'a>(&'a mut [u16; SCREEN_PIXELS]);

impl OriginDimensions for Screen<'_> {
    fn size(&self) -> Size {
        Size::new(gx::WIDTH as u32, gx::HEIGHT as u32)
    }
}

impl DrawTarget for Screen<'_> {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            if (0..gx::WIDTH).contains(&x) && (0..gx::HEIGHT).contains(&y) {
                self.0[(y * gx::WIDTH + x) as usize] = color.into_storage();
            }
        }
        Ok(())
    }

    fn clear(&mut self, color: Rgb565) -> Result<(), Infallible> {
        self.0.fill(color.into_storage());
        Ok(())
    }
}

/// Whether embedded-graphics can draw the steps. It has no blending, stretching, rotation or palettes.
pub fn can_draw(steps: &[Placed]) -> bool {
    let is_possible = |(step, _): &Placed| match step {
        Step::Copy(picture) | Step::Keyed(picture) => raw(picture).is_some(),
        Step::Clear | Step::Fill(_) | Step::Line | Step::Triangle | Step::Text(_) => true,
        Step::Faded(_)
        | Step::Alpha(_)
        | Step::Stretched(_)
        | Step::Rotated(_)
        | Step::Zoomed(..)
        | Step::Plane(_)
        | Step::Textured(..) => false,
    };
    !steps.is_empty() && steps.iter().all(is_possible)
}

/// Draws steps that pass [`can_draw`].
#[inline(never)]
pub fn draw(pixels: &mut [u16; SCREEN_PIXELS], steps: &[Placed], place: gx::Point) {
    for &(step, at) in steps {
        let Ok(()) = draw_step(&mut Screen(pixels), step, point(at.unwrap_or(place)));
    }
}

fn draw_step(screen: &mut Screen<'_>, step: Step, at: Point) -> Result<(), Infallible> {
    let ink = color(INK.to_rgb565());
    let size = |size: gx::Size| Size::new(size.width as u32, size.height as u32);
    let raw = |picture| raw(picture).expect("the picture is RGB565");
    match step {
        Step::Clear => screen.clear(ink),
        Step::Fill(sides) => screen.fill_solid(&Rectangle::new(at, size(sides)), ink),
        Step::Copy(picture) => {
            let bytes = gx::packed::must_cast_slice(raw(picture));
            Image::new(&ImageRawLE::<Rgb565>::new(bytes, picture.width() as u32), at).draw(screen)
        }
        Step::Keyed(picture) => {
            let pixels = Rectangle::new(at, size(picture.size())).points().zip(raw(picture));
            let solid = pixels.filter(|&(_, &bits)| bits != KEY.to_rgb565());
            screen.draw_iter(solid.map(|(at, &bits)| Pixel(at, color(bits))))
        }
        Step::Line => {
            Line::new(at, at + point(LINE_END)).into_styled(PrimitiveStyle::with_stroke(ink, 1)).draw(screen)
        }
        Step::Triangle => Triangle::from_slice(&CORNERS.map(|corner| at + point(corner)))
            .into_styled(PrimitiveStyle::with_fill(ink))
            .draw(screen),
        Step::Text(text) => Text::with_baseline(text, at, MonoTextStyle::new(&FONT_6X10, ink), Baseline::Top)
            .draw(screen)
            .map(drop),
        Step::Faded(_)
        | Step::Alpha(_)
        | Step::Stretched(_)
        | Step::Rotated(_)
        | Step::Zoomed(..)
        | Step::Plane(_)
        | Step::Textured(..) => {
            unreachable!("embedded-graphics cannot draw this")
        }
    }
}

fn raw(picture: Picture) -> Option<&'static [u16]> {
    gx::packed::rgb565(picture)
}

fn point(at: gx::Point) -> Point {
    Point::new(at.x, at.y)
}

fn color(bits: u16) -> Rgb565 {
    RawU16::new(bits).into()
}
