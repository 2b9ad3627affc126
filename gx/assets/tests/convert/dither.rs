use std::io::Cursor;

use gx::packed::{read_bitmap, read_sheet};
use gx::{Color, GXGraphics, Surface};
use image::{ImageFormat, Rgb, RgbImage};

use crate::convert_with;

fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(width, height, |x, y| Rgb(color(x, y))).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_dithered_patch_averages_to_its_colour() {
    let sky = png(4 * 256, 4, |x, _| [(x / 4) as u8; 3]);
    let worst_error = |options| {
        let mut surface = Surface::new(4 * 256, 4);
        surface.graphics().draw_bitmap(&read_bitmap(&convert_with("a.png", &sky, options).unwrap()), 0, 0);
        let error = |index: i32| {
            let (value, channel) = (index / 3, index as usize % 3);
            let patch =
                (0..16).map(|at| surface.pixel(4 * value + at % 4, at / 4).unwrap().to_rgb888()[channel]);
            (patch.map(f64::from).sum::<f64>() / 16.0 - f64::from(value)).abs()
        };
        (0..3 * 256).map(error).fold(0.0, f64::max)
    };
    assert!(worst_error(Some("dither")) < 0.3);
    assert_eq!([None, Some("# dither")].map(worst_error), [7.0; 2]);
}

#[test]
fn the_screens_own_colours_stay_flat_and_frames_match() {
    let flat = png(8, 8, |x, _| [Color::MAGENTA, Color::GRAY][x as usize / 4].to_rgb888());
    assert_eq!(convert_with("a.png", &flat, Some("dither")), convert_with("a.png", &flat, None));

    let words = convert_with("a.5x5.png", png(10, 5, |_, _| [100, 150, 203]), Some("dither")).unwrap();
    let frame = |number| {
        let mut surface = Surface::new(5, 5);
        surface.graphics().draw_sprite(&read_sheet(&words).frame(number), 0, 0);
        surface.pixels().to_vec()
    };
    assert!(frame(0) == frame(1) && frame(0).iter().any(|&pixel| pixel != frame(0)[0]));
}

#[test]
fn an_option_that_a_picture_does_not_have_is_refused() {
    let cause = convert_with("a.png", png(1, 1, |_, _| [0; 3]), Some("dither\nsmooth")).unwrap_err();
    assert_eq!(cause, "line 2: \"smooth\" is not an option: this kind of asset has `dither`");
}
