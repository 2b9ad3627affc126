//! Every file here is 2x2 pixels: red and blue above blue and blue.

use std::io::Cursor;

use gx::packed::{read_bitmap, read_sheet};
use gx::{Color, Size};
use image::{DynamicImage, ImageFormat, RgbaImage};

use crate::{convert, survives_damage};

const COLORS: [Color; 4] = [Color::RED, Color::BLUE, Color::BLUE, Color::BLUE];

// The compression field of a BMP.
const PLAIN: u32 = 0;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
const BIT_FIELDS: u32 = 3;

/// Blue, then red.
const PALETTE: [u32; 2] = [0x0000FF, 0xFF0000];

/// A BMP. `table` is its palette or its bit masks. With four masks, it gets the header that allows alpha.
fn bmp(height: i32, bits: u32, compression: u32, table: &[u32], data: &[u8]) -> Vec<u8> {
    let header_bytes = if table.len() == 4 { 56 } else { 40 };
    let palette = if bits <= 8 { table.len() as u32 } else { 0 };
    let (start, length) = (54 + 4 * table.len() as u32, data.len() as u32);
    let file = [start + length, 0, start];
    let info = [header_bytes, 2, height as u32, bits << 16 | 1, compression, length, 0, 0, palette, 0];
    let fields = [&file, &info[..], table].concat().into_iter().flat_map(u32::to_le_bytes);
    b"BM".iter().copied().chain(fields).chain(data.iter().copied()).collect()
}

/// 32-bit rows, bottom first, with `alpha` for the red pixel and `rest` for the others.
fn rows_32(alpha: u8, rest: u8) -> Vec<u8> {
    let blue = [255, 0, 0, rest];
    [blue, blue, [0, 0, 255, alpha], blue].concat()
}

const ALPHA_MASKS: [u32; 4] = [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];

fn opaque_bmps() -> Vec<(&'static str, Vec<u8>)> {
    let (top_24, bottom_24) = ([0, 0, 255, 255, 0, 0, 0, 0], [255, 0, 0, 255, 0, 0, 0, 0]);
    vec![
        ("1-bit", bmp(2, 1, PLAIN, &PALETTE, &[0, 0, 0, 0, 0x80, 0, 0, 0])),
        ("4-bit", bmp(2, 4, PLAIN, &PALETTE, &[0, 0, 0, 0, 0x10, 0, 0, 0])),
        ("8-bit", bmp(2, 8, PLAIN, &PALETTE, &[0, 0, 0, 0, 1, 0, 0, 0])),
        ("RLE4", bmp(2, 4, RLE4, &PALETTE, &[2, 0, 0, 0, 2, 0x10, 0, 1])),
        ("RLE8", bmp(2, 8, RLE8, &PALETTE, &[2, 0, 0, 0, 1, 1, 1, 0, 0, 1])),
        ("555", bmp(2, 16, PLAIN, &[], &[0x1F, 0, 0x1F, 0, 0, 0x7C, 0x1F, 0])),
        ("565", bmp(2, 16, BIT_FIELDS, &[0xF800, 0x7E0, 0x1F], &[0x1F, 0, 0x1F, 0, 0, 0xF8, 0x1F, 0])),
        ("24-bit", bmp(2, 24, PLAIN, &[], &[bottom_24, top_24].concat())),
        ("top-down", bmp(-2, 24, PLAIN, &[], &[top_24, bottom_24].concat())),
        ("unused fourth byte", bmp(2, 32, PLAIN, &[], &rows_32(7, 0))),
        ("alpha all zero", bmp(2, 32, BIT_FIELDS, &ALPHA_MASKS, &rows_32(0, 0))),
        ("alpha all full", bmp(2, 32, BIT_FIELDS, &ALPHA_MASKS, &rows_32(255, 255))),
    ]
}

fn rgba(alpha: u8) -> DynamicImage {
    let blue = [0, 0, 255, 255];
    RgbaImage::from_raw(2, 2, [[255, 0, 0, alpha], blue, blue, blue].concat()).unwrap().into()
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    encode(image, ImageFormat::Png)
}

fn pixels(words: &[u16]) -> [(Color, u8); 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| read_bitmap(words).pixel(x, y).unwrap())
}

#[test]
fn every_variant_gives_the_same_opaque_picture() {
    let pngs =
        [("RGBA", png(rgba(255))), ("RGB", png(rgba(255).to_rgb8())), ("deep", png(rgba(255).to_rgb16()))];
    for (variant, content) in opaque_bmps().into_iter().chain(pngs) {
        // The PNG files get the wrong extension, as renamed files do.
        let words = convert("a.bmp", content).unwrap_or_else(|error| panic!("{variant}: {error}"));
        assert_eq!(pixels(&words), COLORS.map(|color| (color, 255)), "{variant}");
        assert!(!read_bitmap(&words).has_alpha(), "{variant}");
    }
}

#[test]
fn transparency_is_kept() {
    for content in [png(rgba(100)), bmp(2, 32, BIT_FIELDS, &ALPHA_MASKS, &rows_32(100, 255))] {
        assert_eq!(pixels(&convert("a.png", content).unwrap())[..2], [(Color::RED, 100), (Color::BLUE, 255)]);
    }
    let clear = convert("a.png", png(RgbaImage::new(2, 2))).unwrap();
    assert_eq!(pixels(&clear).map(|(_, alpha)| alpha), [0; 4]);
}

#[test]
fn a_size_in_the_name_makes_a_sheet() {
    let words = convert("a.1x2.png", png(rgba(255))).unwrap();
    assert_eq!(read_sheet(&words).frame_size(), Size::new(1, 2));
    assert!(convert("a.0x2.png", png(rgba(255))).unwrap_err().contains("not a whole number of 0x2 frames"));
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    for (content, cause) in [
        (bmp(16_385, 24, PLAIN, &[], &[]), "2x16385 pixels, past the limit of 16384 a side"),
        (bmp(2, 24, PLAIN, &[], &[0; 9]), "cut short"),
        (Vec::new(), "not a PNG, BMP, GIF or JPEG"),
    ] {
        let error = convert("a.png", content).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn damaged_pictures_never_panic() {
    survives_damage("a.png", &png(rgba(100)));
    opaque_bmps().iter().for_each(|(_, content)| survives_damage("a.bmp", content));
}
