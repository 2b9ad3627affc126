//! embedded-graphics drawables inside a game.

use std::io::Cursor;

use gx::embedded::Canvas;
use gx::embedded::graphics::framebuffer::{Framebuffer, buffer_size};
use gx::embedded::graphics::image::{GetPixel, Image};
use gx::embedded::graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_9X18_BOLD};
use gx::embedded::graphics::pixelcolor::raw::{LittleEndian, RawU16};
use gx::embedded::graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use gx::embedded::graphics::prelude::*;
use gx::embedded::graphics::primitives::{Circle, PrimitiveStyle, Rectangle, Triangle};
use gx::embedded::graphics::text::Text;
use gx::{Color, GXGraphics, Rect, Surface};
use tinybmp::Bmp;

use crate::recorded_bus::{Bus, panel};

/// A BMP file that is wider than the bridge's buffer. One pixel depends on `step`.
fn bmp_file(step: i32) -> Vec<u8> {
    let mut picture = image::RgbImage::from_fn(90, 40, |x, y| image::Rgb([x as u8 * 2, y as u8 * 6, 200]));
    picture[(70, 20)].0 = [0, 100 * step as u8, 0];
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, image::ImageFormat::Bmp).unwrap();
    file.into_inner()
}

/// A little of everything, partly off the screen. A little of it depends on `step`.
fn scene<D: DrawTarget<Color = Rgb565, Error: std::fmt::Debug>>(target: &mut D, step: i32) {
    let file = bmp_file(step);
    let bmp = Bmp::<Rgb888>::from_slice(&file).unwrap();
    let style = MonoTextStyleBuilder::new().font(&FONT_9X18_BOLD).text_color(Rgb565::YELLOW);
    target.clear(Rgb565::CSS_NAVY).unwrap();
    for corner in [Point::new(60, 101), Point::new(-11, -7), Point::new(200, 300)] {
        Image::new(&bmp, corner).draw(&mut target.color_converted()).unwrap();
    }
    Text::new(&format!("Score {step}"), Point::new(9, 60), style.build()).draw(target).unwrap();
    Text::new("on red", Point::new(200, 83), style.background_color(Rgb565::RED).build())
        .draw(target)
        .unwrap();
    let outline = PrimitiveStyle::with_stroke(Rgb565::GREEN, 3);
    Circle::new(Point::new(30 + step, 200), 41).into_styled(outline).draw(target).unwrap();
    let triangle = Triangle::new(Point::new(-20, 330), Point::new(90, 290), Point::new(10, 270));
    triangle.into_styled(PrimitiveStyle::with_fill(Rgb565::CYAN)).draw(target).unwrap();
}

#[test]
fn drawables_match_their_own_frame_buffer_on_every_backend_in_strips_and_as_they_change() {
    let reference = |step| {
        let mut own = Box::new(Framebuffer::<
            Rgb565,
            RawU16,
            LittleEndian,
            240,
            320,
            { buffer_size::<Rgb565>(240, 320) },
        >::new());
        scene(&mut *own, step);
        Vec::from_iter(own.bounding_box().points().map(|at| own.pixel(at).unwrap().into_storage()))
    };
    let expected = [0, 1, 2].map(reference);
    for mut backend in crate::backends() {
        let (bus, mut buffer) = (Bus::default(), [0; 240 * 13]);
        let mut panel = panel(&bus, &mut buffer);
        for (expected, step) in expected.iter().zip(0..) {
            panel.show(&mut *backend, &mut |g| scene(&mut Canvas::new(g), step)).unwrap();
            assert!(bus.picture().pixels() == expected, "{}, step {step}", backend.name());
        }
        let resent = bus.writes().iter().sum::<usize>() - 240 * 320;
        assert!(resent < 240 * 320 / 4, "{resent} pixels were sent again");
    }
}

#[test]
fn a_drawable_obeys_the_offset_and_the_clip() {
    let mut surface = Surface::new(5, 1);
    let bar = Rectangle::new(Point::zero(), Size::new(9, 1))
        .into_styled(PrimitiveStyle::with_fill(BinaryColor::On));
    let g: &mut dyn GXGraphics = &mut surface.graphics();
    gx::embedded::draw(&mut *g.clipped(Rect::new(0, 0, 4, 1)).offset(2, 0), &bar);
    assert_eq!(surface.pixels(), [0, 0, 0xFFFF, 0xFFFF, 0]);
}

#[test]
fn an_image_may_be_vast_or_run_out_of_colours() {
    let mut surface = Surface::new(3, 2);
    let mut g = surface.graphics();
    let vast = Rectangle::new(Point::new(i32::MIN / 2, i32::MIN / 2), Size::new(u32::MAX, u32::MAX));
    let Ok(()) = Canvas::new(&mut g).fill_contiguous(&vast, std::iter::repeat(Rgb565::BLUE));
    let short = (1..=6).map(|bits| Color::from_rgb565(bits).into());
    let Ok(()) =
        Canvas::new(&mut g).fill_contiguous(&Rectangle::new(Point::new(-1, 0), Size::new(4, 2)), short);
    assert_eq!(surface.pixels(), [2, 3, 4, 6, 0x1F, 0x1F]);
}
