//! `pocket level preview` and `pocket level new`.

use std::fs;

use gx::Color;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::workshop::{PLAIN, Workshop, edited};

fn preview(workshop: &Workshop, xml: &str) -> RgbImage {
    workshop.write("a.xml", xml);
    let outcome = workshop.level(&["preview", "a.xml", "--output", "a.png"]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    image::open(workshop.path("a.png")).unwrap().into_rgb8()
}

fn on_screen(Rgb([red, green, blue]): Rgb<u8>) -> Rgb<u8> {
    Rgb(Color::rgb(red, green, blue).to_rgb888())
}

#[test]
fn a_preview_is_the_level_s_images_and_nothing_else() {
    let workshop = Workshop::new();
    let open = |name| image::open(workshop.path(name)).unwrap().into_rgb8();
    let (mut expected, ball) = (open("sky.bmp"), open("ball.bmp"));
    for (x, y) in [(23, 51), (89, 51), (122, 51), (188, 51), (23, 63), (56, 63), (155, 63), (188, 63)] {
        image::imageops::replace(&mut expected, &open("brick.bmp"), x, y);
    }
    image::imageops::replace(&mut expected, &open("bat.bmp"), 100, 267);
    for (x, y, &pixel) in ball.enumerate_pixels().filter(|(.., pixel)| **pixel != ball[(0, 0)]) {
        expected[(116 + x, 135 + y)] = pixel;
    }
    expected.pixels_mut().for_each(|pixel| *pixel = on_screen(*pixel));
    assert!(preview(&workshop, PLAIN) == expected);
}

#[test]
fn a_border_surrounds_the_field_and_alpha_replaces_the_ball_s_key() {
    let workshop = Workshop::new();
    let ball = RgbaImage::from_fn(8, 8, |x, _| Rgba([255, 0, 0, if x == 7 { 0 } else { 255 }]));
    ball.save(workshop.path("ball.png")).unwrap();
    let edits =
        [("<ImageIndex>3", "<ImageIndex>-1"), ("<BorderWidth>0", "<BorderWidth>2"), ("ball.bmp", "ball.png")];
    let picture = preview(&workshop, &edited(&edits));
    let (black, border) = (Rgb([0; 3]), on_screen(Rgb([40, 90, 200])));
    assert_eq!([17, 18, 19, 20].map(|x| picture[(x, 100)]), [black, border, border, black]);
    assert_eq!([116, 123].map(|x| picture[(x, 135)]), [Rgb([255, 0, 0]), black]);
}

#[test]
fn a_preview_never_replaces_the_level_s_own_files() {
    let workshop = Workshop::new();
    workshop.write("a.xml", PLAIN);
    workshop.level(&["preview", "a.xml", "--output", "./a.xml"]).assert_refused("made from this file");
    assert_eq!(fs::read_to_string(workshop.path("a.xml")).unwrap(), PLAIN);
}

#[test]
fn new_copies_the_built_in_levels() {
    let workshop = Workshop::new();
    assert_eq!(workshop.level(&["new", "my/own levels"]).status, Some(0));
    let outcome = workshop.level(&["check", "--json", "my/own levels"]);
    assert_eq!((outcome.levels().len(), outcome.stderr.as_str()), (10, ""));
    let copy = gx_levels::read(workshop.path("my/own levels")).unwrap();
    assert!(copy.pack(gx_levels::Storage::Fast) == bust_this::LEVELS.words());
}

#[test]
fn new_writes_nothing_if_a_file_is_in_the_way() {
    for name in ["mine/level7.xml", "mine/LEVEL7.XML"] {
        let workshop = Workshop::new();
        workshop.write(name, "my work");
        workshop.level(&["new", "mine"]).assert_refused("is already there, so nothing was written");
        assert_eq!(fs::read_to_string(workshop.path(name)).unwrap(), "my work");
        assert_eq!(fs::read_dir(workshop.path("mine")).unwrap().count(), 1);
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    for args in [&["check"][..], &["preview", "a.xml"], &["new"]] {
        assert_eq!(Workshop::new().level(args).status, Some(2));
    }
}
