//! Levels that cannot be played, or are past a limit.

use std::fs;

use crate::workshop::{FIRST_ROW, PLAIN, Workshop, edited};

#[test]
fn one_wrong_value_is_named_with_its_line() {
    let workshop = Workshop::new();
    for (from, to, message) in [
        (">140<", ">0<", "22: `Velocity` `0`: the ball does not move"),
        (">140<", ">-5<", "22: `Velocity` `-5`: a speed cannot be negative"),
        (">140<", ">5000.5<", "22: `Velocity` `5000.5`: past the limit of 5000"),
        (">140<", ">NaN<", "22: `Velocity` `NaN`: this is not a number"),
        (">140<", "><", "22: `Velocity` is empty"),
        (">210<", ">0<", "15: `MoveRate` `0`: the paddle does not move"),
        (">150<", ">25<", "21: `YOffset` `25`: the ball starts below the paddle's top: write 26 to 255"),
        (">150<", ">256<", "21: `YOffset` `256`: the ball starts above the field"),
        (">18<", ">-1<", "14: `YOffset` `-1`: the paddle is below the field"),
        (">18<", ">255<", "14: `YOffset` `255`: the paddle is above the field"),
        (">18<", ">247<", "23: `ImageIndex` `1`: the ball is 8x8 pixels and cannot move"),
        (">20<", ">-1<", "4: `X` `-1`: the field is off the screen"),
        (">20<", ">2.5<", "4: `X` `2.5`: write a whole number"),
        (">20<", ">2147483647<", "4: `X` `2147483647`: past the limit"),
        (">20<", ">99999999999<", "4: `X` `99999999999`: this number is too large"),
        (">255<", ">291<", "7: `Height` `291`: the field is off the screen"),
        (">200<", ">0<", "6: `Width` `0`: the field has no room"),
        (">200<", ">39<", "18: `ImageIndex` `0`: the paddle is 40 pixels wide, in a field of 39"),
        ("255,255,255", "255,256,0", "11: `TextColor` `255,256,0`: write a colour as R,G,B"),
        ("<HitsToDestroy>1", "<HitsToDestroy>256", "41: `HitsToDestroy` `256`: past the limit of 255"),
        (FIRST_ROW, "0,,0", "30: entry 2 of `Blocks` is empty"),
        (FIRST_ROW, "0 0;1", "30: entry 1 of `Blocks` is `0 0;1`: write whole numbers with commas"),
        ("bat.bmp", "C:\\art\\bat.bmp", "44: `FileName` `C:\\art\\bat.bmp`: write the name relative"),
        ("bat.bmp", "a.xml", "44: `FileName` `a.xml`: this is not a PNG, BMP, GIF or JPEG"),
        ("bat.bmp", "..", "44: `FileName` `..`: this is a folder"),
        ("bat.bmp", "&bat;", "44: unknown entity `bat`"),
        ("</Velocity>", "</Speed>", "22: `</Speed>` does not match `Velocity` on line 22"),
        ("</Level>", "", "2: `Level` is never closed"),
        ("</Level>", "</Level><Row/>", "48: `Row` is outside the root element"),
        ("<Ball>", "<Ball Velocity=140>", "20: this is not well-formed XML"),
    ] {
        workshop.check(edited(&[(from, to)])).assert_refused(&format!("a.xml:{message}"));
    }
}

#[test]
fn a_file_that_is_no_level_says_so() {
    let workshop = Workshop::new();
    workshop.check("").assert_refused("a.xml: the file is empty");
    workshop.check("<\0a\0/\0>\0").assert_refused("a.xml: this is not UTF-8 text");
    workshop.check("{\"level\": 1}").assert_refused("a.xml:1: this is not XML");
    workshop.check(PLAIN.replace("Ball>", "Bal>")).assert_refused("a.xml:20: there is no `Ball`");
    workshop.level(&["check", "b.xml"]).assert_refused("b.xml: the file is not there");
}

#[test]
fn lines_are_counted_for_every_line_ending() {
    let workshop = Workshop::new();
    for ending in ["\r\n", "\r"] {
        workshop.check(edited(&[(">140<", ">0<")]).replace('\n', ending)).assert_refused("a.xml:22:");
    }
}

#[test]
fn each_limit_is_exact() {
    let nested = |depth: usize| {
        let inner = depth - 1;
        edited(&[("<Ball>", &format!("{}{}<Ball>", "<a>".repeat(inner), "</a>".repeat(inner)))])
    };
    let padded = |bytes: usize| format!("{PLAIN}{}", " ".repeat(bytes - PLAIN.len()));
    // The first row's blocks pile up in one place. The second row has four.
    let blocks = |count: usize| edited(&[("<XSpace>1", "<XSpace>-32"), (FIRST_ROW, &"0,".repeat(count - 4))]);
    let images = |count: usize| with_images(&"<Image FileName='ball.bmp'/>".repeat(count - 4));

    let workshop = Workshop::new();
    let assert_limit = |level: &dyn Fn(usize) -> String, limit: usize, message: &str| {
        assert_eq!(workshop.check(level(limit)).levels().len(), 1);
        workshop.check(level(limit + 1)).assert_refused(message);
    };
    assert_limit(&nested, 32, "a.xml:20: elements are nested past the limit of 32");
    assert_limit(&padded, 1 << 20, "past the limit of 1 MiB");
    assert_limit(&blocks, 4096, "a.xml:32: this row takes the level past the limit of 4096 blocks");
    assert_limit(&images, 256, "a.xml:48: 257 images are past the limit of 256");
}

fn with_images(images: &str) -> String {
    edited(&[("</Level>", &format!("{images}</Level>"))])
}

#[test]
fn image_sizes_are_checked_before_decoding() {
    let workshop = Workshop::new();
    // Only the header claims this size, so decoding would give another error.
    let claim = |side: u32| {
        let mut bmp = fs::read(workshop.path("bat.bmp")).unwrap();
        bmp[18..26].copy_from_slice(&[side.to_le_bytes(); 2].concat());
        workshop.write("huge.bmp", bmp);
    };
    let huge = "<Image FileName='huge.bmp'/>";
    claim(2049);
    workshop.check(with_images(huge)).assert_refused("2049x2049 pixels, past the limit of 2048 a side");
    claim(2048);
    workshop.check(with_images(&huge.repeat(4))).assert_refused("past the limit of 16 million pixels");
    workshop.check(with_images(huge)).assert_refused("a.xml:48: `FileName` `huge.bmp`: the picture is cut");
}
