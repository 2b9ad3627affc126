//! The three `blocks` fonts have a space, an `L` five eighths of an em high, and a hairline `|`.

use gx::packed::read_font;

use crate::{convert, convert_with, survives_damage};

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
        BDF.replace("E0", "E000"),
        BDF.replace("FONTBOUNDINGBOX", "FONTBOUNDINGBOX 300 300 -30 -1\nCOMMENT"),
        BDF.replace("FONTBOUNDINGBOX", "FONTBOUNDINGBOX 8 7 0 -1\nCOMMENT")
            .replace("FONT_ASCENT 6", "FONT_ASCENT 0")
            .replace("FONT_DESCENT 1", "FONT_DESCENT 0"),
    ] {
        assert_eq!(sample(&convert("a.bdf", &variant).unwrap()), SAMPLE, "{variant}");
    }
}

#[test]
fn a_bdf_fonts_codes_are_in_the_character_set_that_it_names() {
    let latin2 = include_str!("data/latin2.bdf");
    let named =
        |registry: &str, encoding: &str| latin2.replace("ISO8859", registry).replace("\"2\"", encoding);
    let only_in_name =
        latin2.replace("CHARSET", "X").replace("trial", "-a-b-c-r-d--4-40-75-75-c-40-iso8859-2");
    for (text, expected) in [
        (latin2.to_owned(), 'Ł'),
        (only_in_name, 'Ł'),
        (named("ISO8859", "1"), '£'),
        (named("ISO10646", "1"), '£'),
        (named("Unheard", "0"), '£'),
        (named("KOI8", "R"), 'ё'),
        (named("microsoft", "cp1251"), 'Ј'),
        (named("IBM", "CP437"), 'ú'),
        (named("JISX0208.1983", "0").replace("ENCODING 163", "ENCODING 9250"), 'あ'),
        (latin2.replace("ENCODING 163", "ENCODING 8364"), '€'),
    ] {
        let words = convert("a.bdf", &text).unwrap();
        let has = |code| read_font(&words).contains(code);
        assert!(has(expected) && has('?') && has('£') == (expected == '£'), "{expected}");
    }
}

#[test]
fn a_symbol_or_mac_character_map_is_read() {
    for (content, other) in [
        (&include_bytes!("data/symbol-cmap.ttf")[..], '\u{F04C}'),
        (include_bytes!("data/mac-cmap.ttf"), 'é'),
    ] {
        let words = convert("a.ttf", content).unwrap();
        let font = read_font(&words);
        assert!(font.contains('L') && font.contains(other));
        assert!((0..font.line_height()).any(|y| (0..8).any(|x| font.is_inked('L', x, y))));
    }
}

#[test]
fn a_font_is_kerned_by_either_table_only_when_asked() {
    for content in [&include_bytes!("data/kern-table.ttf")[..], include_bytes!("data/kern-gpos.ttf")] {
        let plain = convert("a.ttf", content).unwrap();
        assert_eq!(plain, convert("a.ttf", TTF).unwrap());
        let kerned = convert_with("a.ttf", content, Some("kern")).unwrap();
        let (plain, kerned) = (read_font(&plain), read_font(&kerned));
        let pairs = [('L', '|'), ('|', '|'), ('|', 'L'), ('L', 'x')];
        assert_eq!(pairs.map(|(first, second)| kerned.kerning(first, second)), [-2, 4, 0, 0]);
        assert_eq!(kerned.width("L||L"), plain.width("L||L") + 2);
    }
}

#[test]
fn a_smoothed_glyph_covers_as_much_as_its_outline() {
    let opacities = |name, options| {
        let words = convert_with(name, TTF, options).unwrap();
        Vec::from_iter((0..32 * 32).map(|at| read_font(&words).opacity('L', at % 32, at / 32)))
    };
    // At 8 pixels the L is seven whole pixels.
    let smooth = opacities("a.13.ttf", Some("\u{FEFF}Smooth,\tKERN # the title\r\n"));
    let area = smooth.iter().map(|&opacity| f64::from(opacity) / 255.0).sum::<f64>();
    assert!((area - 7.0 * (13.0f64 / 8.0).powi(2)).abs() < 0.3, "{area}");
    assert!(smooth.iter().any(|opacity| (1..255).contains(opacity)));
    assert!(opacities("a.13.ttf", None).iter().all(|opacity| [0, 255].contains(opacity)));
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
