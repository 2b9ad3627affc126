//! The backends of `gx` pass the kit.

use gx::Size;
use gx::backend::{Backend, FrameBuffer, GapiDraw, Gdi, Gx};
use gx_conform::{Kit, named_cases};

fn backends() -> Vec<Box<dyn Backend>> {
    vec![Box::new(Gx), Box::new(GapiDraw::new()), Box::new(Gdi::new())]
}

#[test]
fn every_backend_and_every_layout_matches_the_model() {
    let larger = [Size::new(320, 240), Size::new(479, 65), Size::new(97, 480)];
    let kit = larger.into_iter().fold(Kit::new(), Kit::with_screen);
    for mut backend in backends() {
        kit.check(&mut *backend).assert_passed();
    }
    kit.check_frame_buffer("gx", |words, layout, scene| scene(&mut FrameBuffer::new(words, layout).unwrap()))
        .assert_passed();
}

#[test]
fn the_checksums_match_the_model() {
    for case in named_cases() {
        let expected = case.expected_checksum();
        for mut backend in backends() {
            assert_eq!(case.checksum(&mut *backend), expected, "{} on {}", case.name(), backend.name());
        }
    }
}
