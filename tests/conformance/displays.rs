//! The GapiDraw-style backend on other people's draw targets.

use gx::backend::{Backend, GapiDraw, Strip};
use gx::embedded::graphics::framebuffer::{Framebuffer, buffer_size};
use gx::embedded::graphics::image::GetPixel;
use gx::embedded::graphics::pixelcolor::Rgb565;
use gx::embedded::graphics::pixelcolor::raw::{BigEndian, RawU16};
use gx::embedded::graphics::prelude::*;
use gx::{Color, GXGraphics, Rect, Session};
use gx_desktop::testing::{play, screen};
use mipidsi::interface::SpiInterface;
use mipidsi::models::ST7789;

use crate::recorded_bus::{Bus, NoDelay};
use crate::support::repo;

fn game() -> Session {
    play(&bust_this::CARTRIDGE, repo("tests/replays/bust-this.replay"))
}

fn display<'a>(
    bus: &'a Bus,
    buffer: &'a mut [u8],
) -> impl DrawTarget<Color = Rgb565, Error: std::fmt::Debug> {
    mipidsi::Builder::new(ST7789, SpiInterface::new(bus, bus, buffer)).init(&mut NoDelay).unwrap()
}

#[test]
fn a_mipidsi_display_gets_each_pixel_once_with_blends_done() {
    let (bus, mut bytes, session) = (Bus::default(), [0; 512], game());
    let veil = |g: &mut dyn GXGraphics| g.blend_rect(Rect::new(20, 30, 200, 100), Color::BLUE, 99);
    let mut scene = |g: &mut dyn GXGraphics| {
        session.draw(g);
        veil(g);
    };
    GapiDraw::new()
        .draw_through(&mut display(&bus, &mut bytes), gx::SCREEN, &mut [0; 240 * 50 + 7], &mut scene)
        .unwrap();

    let mut expected = screen(&session);
    veil(&mut expected.graphics());
    assert!(bus.picture().pixels() == expected.pixels());
    assert_eq!(bus.writes(), [50, 50, 50, 50, 50, 50, 20].map(|rows| rows * 240));
}

#[test]
fn only_the_part_of_the_area_that_is_on_the_display_is_sent() {
    let (bus, mut bytes) = (Bus::default(), [0; 512]);
    let mut display = display(&bus, &mut bytes);
    for area in [Rect::new(230, -5, i32::MAX, 8), Rect::new(240, 0, 9, 9), Rect::new(9, 9, -9, 9)] {
        GapiDraw::new().draw_through(&mut display, area, &mut [0; 20], &mut |g| g.clear(Color::RED)).unwrap();
    }
    assert_eq!(bus.writes(), [20, 10]);
    assert_eq!([229, 230].map(|x| bus.picture().pixel(x, 2)), [Some(Color::BLACK), Some(Color::RED)]);
}

#[test]
fn a_bus_error_ends_the_frame() {
    let (bus, mut bytes) = (Bus::default(), [0; 512]);
    let mut display = display(&bus, &mut bytes);
    bus.failures.set(Some(0));
    assert!(GapiDraw::new().draw_through(&mut display, gx::SCREEN, &mut [0; 240], &mut |_| {}).is_err());
    assert_eq!(bus.failures.get(), Some(1));
}

/// Draws on embedded-graphics' own frame buffer, with the bytes swapped, and copies from that. It holds the widest case.
struct OnFramebuffer(
    Box<Framebuffer<Rgb565, RawU16, BigEndian, 600, 320, { buffer_size::<Rgb565>(600, 320) }>>,
);

/// The part of a target that a strip covers.
struct Window<'a, D>(&'a mut D, Rect);

impl<D> Dimensions for Window<'_, D> {
    fn bounding_box(&self) -> gx::embedded::graphics::primitives::Rectangle {
        self.1.into()
    }
}

impl<D: DrawTarget<Color = Rgb565>> DrawTarget for Window<'_, D> {
    type Color = Rgb565;
    type Error = D::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), D::Error> {
        self.0.draw_iter(pixels.into_iter().inspect(|pixel| assert!(self.1.contains(pixel.0.into()))))
    }
}

impl<D: GetPixel<Color = Rgb565>> GetPixel for Window<'_, D> {
    type Color = Rgb565;

    fn pixel(&self, at: Point) -> Option<Rgb565> {
        self.0.pixel(at)
    }
}

impl Backend for OnFramebuffer {
    fn name(&self) -> &str {
        "framebuffer"
    }

    fn render(&mut self, mut strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        let mut window = Window(&mut *self.0, strip.area());
        let mut on_the_whole_screen = |g: &mut dyn GXGraphics| {
            *g.view_mut() = strip.view();
            scene(g);
        };
        GapiDraw::new().draw_on(&mut window, &mut on_the_whole_screen).unwrap();
        for (pixel, at) in strip.pixels_mut().iter_mut().zip(window.bounding_box().points()) {
            *pixel = window.pixel(at).unwrap().into_storage();
        }
    }
}

#[test]
fn the_named_cases_pass_on_a_target_that_only_takes_single_pixels() {
    let mut backend = OnFramebuffer(Box::new(Framebuffer::new()));
    for case in gx_conform::named_cases() {
        assert_eq!(case.checksum(&mut backend), case.expected_checksum(), "{}", case.name());
    }
}

#[test]
fn a_readable_target_gives_the_screen_its_size() {
    let mut target = Framebuffer::<Rgb565, RawU16, BigEndian, 3, 1, 6>::new();
    let mut scene =
        |g: &mut dyn GXGraphics| g.fill_rect(Rect::new(g.size().width - 1, -9, 99, 99), Color::RED);
    GapiDraw::new().draw_on(&mut target, &mut scene).unwrap();
    assert_eq!(target.data(), &[0, 0, 0, 0, 0xF8, 0]);
}
