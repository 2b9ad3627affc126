//! The three `blocks` fonts have a space, an `L` five eighths of an em high, and a hairline `|`.

use gx::packed::read_font;

use crate::{convert, survives_damage};

const BDF: &str = include_str!("data/blocks.bdf");
const TTF: &[u8] = include_bytes!("data/blocks.ttf");
const OTF: &[u8] = include_bytes!("data/blocks.otf");

#[rustfmt::skip]
const SAMPLE: [&str; 7] = [
    "........",
    "#.......",
    "#.......",
    "#......#",
    "#......#",
    "###....#",
    ".......#",
];

/// `L |` as rows of text.
fn sample(words: &[u16]) -> Vec<String> {
    let font = read_font(words);
    let columns = |code: char| (0..font.width(&code.to_string())).map(move |x| (code, x));
    let row = |y| {
        let pixels = "L |".chars().flat_map(columns);
        pixels.map(|(code, x)| if font.is_inked(code, x, y) { '#' } else { '.' }).collect()
    };
    (0..font.line_height()).map(row).collect()
}

#[test]
fn every_format_gives_the_same_pixels() {
    for (name, content) in [("a.bdf", BDF.as_bytes()), ("a.8.ttf", TTF), ("a.8px.OTF", OTF)] {
        assert_eq!(sample(&convert(name, content).unwrap()), SAMPLE, "{name}");
    }
}

#[test]
fn an_outline_font_is_16_pixels_unless_its_name_says() {
    let words = convert("a.ttf", TTF).unwrap();
    assert_eq!((read_font(&words).line_height(), read_font(&words).width("L")), (14, 8));
}

#[test]
fn bdf_as_other_editors_write_it() {
    for variant in [
        BDF.replace('\n', "\r\n"),
        BDF.replace(' ', " \t ").replace('\n', " \n"),
        format!("\u{feff}{BDF}"),
        BDF.replace("SIZE 8 75 75", "SIZE 8 75 75 1\nCOMMENT x\nMETRICSSET 0"),
        BDF.replace("FONT_ASCENT 6", "FONT_ASCENT \"6\"").replace("FONT_DESCENT 1\n", ""),
        BDF.replace("ENCODING -1", "ENCODING -1 76"),
        BDF.replace("E0", "e0"),
    ] {
        assert_eq!(sample(&convert("a.bdf", &variant).unwrap()), SAMPLE, "{variant}");
    }
}

#[test]
fn a_bad_font_is_refused_with_its_cause() {
    let edited = |from, to| BDF.replace(from, to).into_bytes();
    for (name, content, cause) in [
        ("a.bdf", TTF.to_vec(), "not a BDF font"),
        ("a.bdf", edited("ENDFONT", ""), "cut short"),
        ("a.bdf", edited("BBX 3 5", "BBX 3 five"), "line 31"),
        ("a.bdf", edited("BBX 3 5", "BBX 65 5"), "65x5 pixels is past the limit of 64x128"),
        ("a.bdf", edited("DWIDTH 4", "DWIDTH 400"), "'L' reaches past the limit"),
        ("a.bdf", edited("ENCODING ", "ENCODING -"), "0 characters"),
        ("a.ttf", BDF.into(), "not a TTF or OTF font"),
        ("a.500.ttf", TTF.to_vec(), "from 4 to 96"),
    ] {
        let error = convert(name, content).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn damaged_fonts_never_panic() {
    survives_damage("a.bdf", BDF.as_bytes());
    survives_damage("a.ttf", TTF);
    survives_damage("a.otf", OTF);
}
