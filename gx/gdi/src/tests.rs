//! What the cases from Wine do not cover. In the pictures `#` is red, `o` blue, `-` white and `.` the paper.

use alloc::string::String;
use alloc::vec::Vec;

use super::*;
use gx_core::backend::Strip;
use gx_core::{Align, Bitmap, Color, Font, GXGraphics, Point, Random, Rect, Size, Surface, TextStyle};

const PAPER: Color = Color::GREEN;
const RED: Pen = Pen::solid(Color::RED);
const LETTERS: [(Color, char); 4] =
    [(PAPER, '.'), (Color::RED, '#'), (Color::BLUE, 'o'), (Color::WHITE, '-')];
/// `#o` over `-#`.
static TILE: Bitmap<'static> = Bitmap::new(2, 2, &[0xF800, 0x001F, 0xFFFF, 0xF800]);

/// Draws on paper with a red pen and a blue brush.
fn paint(width: i32, height: i32, draw: impl FnOnce(&mut DeviceContext<'_>)) -> Vec<u16> {
    let mut surface = Surface::new(width, height);
    let mut dc = DeviceContext::new(&mut surface);
    dc.clear(PAPER);
    dc.select_pen(RED);
    dc.select_brush(Brush::Solid(Color::BLUE));
    draw(&mut dc);
    dc.release();
    surface.pixels().into()
}

#[track_caller]
fn assert_draws(art: &str, draw: impl FnOnce(&mut DeviceContext<'_>)) {
    let rows = Vec::from_iter(art.split_whitespace());
    let letter = |bits: &u16| {
        LETTERS.iter().find(|(color, _)| color.to_rgb565() == *bits).map_or('?', |entry| entry.1)
    };
    let pixels = paint(rows[0].len() as i32, rows.len() as i32, draw);
    let actual =
        Vec::from_iter(pixels.chunks(rows[0].len()).map(|row| String::from_iter(row.iter().map(letter))));
    assert!(actual == rows, "it drew\n{}", actual.join("\n"));
}

fn path<const N: usize>(points: [(i32, i32); N]) -> [Point; N] {
    points.map(|(x, y)| Point::new(x, y))
}

#[test]
fn dash_styles_and_their_gaps() {
    let art = "
        ##################......##
        ###...###...###...###...##
        #########......###......##
        #########---###---###---##";
    assert_draws(art, |dc| {
        let styles = [PenStyle::Dash, PenStyle::Dot, PenStyle::DashDot, PenStyle::DashDotDot];
        for (style, y) in styles.into_iter().zip(0..) {
            dc.set_background_mode(if y < 3 { BackgroundMode::Transparent } else { BackgroundMode::Opaque });
            dc.select_pen(RED.style(style));
            dc.move_to(Point::new(-24 * 80_000_000, y));
            dc.line_to(Point::new(i32::MAX, y));
        }
    });
}

#[test]
fn dashes_carry_on_round_corners_and_curves() {
    let art = "
        ###--.
        ....-.
        ....#.
        .--##.";
    assert_draws(art, |dc| {
        dc.select_pen(RED.style(PenStyle::Dot));
        dc.polyline(&path([(0, 0), (4, 0), (4, 3), (0, 3)]));
    });
    let art = "
        ...#####...
        ..-ooooo-..
        .-ooooooo-.
        #ooooooooo#
        #ooooooooo#
        #ooooooooo#
        -ooooooooo-
        -ooooooooo-
        .-ooooooo-.
        ..#ooooo#..
        ...#---#...";
    assert_draws(art, |dc| {
        dc.select_pen(RED.style(PenStyle::Dot));
        dc.ellipse(Rect::new(0, 0, 11, 11));
    });
}

#[test]
fn a_wide_pen_is_centred_with_round_ends_and_longer_dashes() {
    let art = "
        .########...........
        ##########..###.....
        ##########..####....
        ##########..#####...
        .########.....#####.
        ...............####.";
    assert_draws(art, |dc| {
        dc.select_pen(RED.width(5));
        dc.polyline(&path([(2, 2), (7, 2)]));
        dc.select_pen(RED.width(3));
        dc.polyline(&path([(13, 2), (17, 5)]));
    });
    let art = "
        ................
        .#######------##
        .#######------##
        ................";
    assert_draws(art, |dc| {
        dc.select_pen(RED.width(2).style(PenStyle::Dot));
        dc.polyline(&path([(2, 2), (i32::MAX, 2)]));
    });
}

#[test]
fn rectangles_with_wide_pens_and_round_corners() {
    let art = "
        #######...#####....#######....ooooo..
        #######..#######..#ooooooo#..ooooooo.
        ##ooo##.##ooooo##.#ooooooo#..ooooooo.
        ##ooo##.##ooooo##.#ooooooo#..ooooooo.
        ##ooo##.##ooooo##.#ooooooo#..ooooooo.
        #######..#######..#ooooooo#...ooooo..
        #######...#####....#######...........";
    assert_draws(art, |dc| {
        dc.round_rect(Rect::new(18, 0, 9, 7), Size::new(5, 5));
        dc.select_pen(RED.width(2));
        dc.rectangle(Rect::new(1, 1, 6, 6));
        dc.round_rect(Rect::new(9, 1, 8, 6), Size::new(6, 6));
        dc.select_pen(Pen::NULL);
        dc.round_rect(Rect::new(29, 0, 8, 7), Size::new(5, 5));
    });
}

#[test]
fn a_thin_ellipse_is_the_traits() {
    for (width, height) in (0..14).flat_map(|width| (0..14).map(move |height| (width, height))) {
        let rect = Rect::new(-1, 1, width, height);
        let expected = paint(10, 12, |g| {
            g.fill_ellipse(rect, Color::BLUE);
            g.draw_ellipse(rect, Color::RED);
        });
        assert_eq!(paint(10, 12, |dc| dc.ellipse(rect)), expected, "{rect:?}");
    }
}

#[test]
fn hatches_and_patterns_repeat_from_the_brush_origin() {
    let art = r"
        ............#...#..............#....#...#------#o#o#o#o#
        ............#....#............#.....#...-#----#-#-#-#-#-
        ............#.....#..........#......#...--#--#--o#o#o#o#
        ########....#......#........#...########---##---#-#-#-#-
        ............#.......#......#........#...---##---o#o#o#o#";
    assert_draws(art, |dc| {
        use Hatch::*;
        let hatches = [Horizontal, Vertical, ForwardDiagonal, BackwardDiagonal, Cross, DiagonalCross];
        for (hatch, x) in hatches.into_iter().zip((0..).step_by(8)) {
            dc.set_background_mode(if x < 40 { BackgroundMode::Transparent } else { BackgroundMode::Opaque });
            dc.select_brush(Brush::Hatch(hatch, Color::RED));
            dc.pat_blt(Rect::new(x, 0, 8, 8), Rop3::PAT_COPY);
        }
        dc.set_brush_origin(Point::new(i32::MAX, i32::MIN));
        dc.select_brush(Brush::Pattern(&TILE));
        dc.pat_blt(Rect::new(48, 0, 8, 8), Rop3::PAT_COPY);
    });
}

#[test]
fn a_raster_operation_needs_only_the_inputs_that_it_uses() {
    assert_draws("..--o.", |dc| {
        dc.pat_blt(Rect::new(0, 0, 1, 1), Rop3::SRC_COPY);
        dc.select_brush(Brush::Null);
        dc.pat_blt(Rect::new(1, 0, 1, 1), Rop3::PAT_COPY);
        dc.pat_blt(Rect::new(2, 0, 1, 1), Rop3::WHITENESS);
        dc.bit_blt(Rect::new(3, 0, 1, 1), &TILE, Point::new(9, 9), Rop3::WHITENESS);
        dc.select_brush(Brush::Solid(Color::WHITE));
        dc.bit_blt(Rect::new(4, 0, 2, 1), &TILE, Point::new(1, 0), Rop3::MERGE_COPY);
    });
}

#[test]
fn the_named_operations_are_their_formulas() {
    // Between them these bits hold every combination, so a formula's value is its table.
    let (p, s, d) = (0xF0, 0xCC, 0xAA);
    use Rop2 as R;
    let binary = [
        (R::BLACK, 0),
        (R::NOT_MERGE_PEN, !(p | d)),
        (R::MASK_NOT_PEN, !p & d),
        (R::NOT_COPY_PEN, !p),
        (R::MASK_PEN_NOT, p & !d),
        (R::NOT, !d),
        (R::XOR_PEN, p ^ d),
        (R::NOT_MASK_PEN, !(p & d)),
        (R::MASK_PEN, p & d),
        (R::NOT_XOR_PEN, !(p ^ d)),
        (R::NOP, d),
        (R::MERGE_NOT_PEN, !p | d),
        (R::COPY_PEN, p),
        (R::MERGE_PEN_NOT, p | !d),
        (R::MERGE_PEN, p | d),
        (R::WHITE, !0),
    ];
    let ternary = [
        (Rop3::BLACKNESS, 0),
        (Rop3::NOT_SRC_ERASE, !(s | d)),
        (Rop3::NOT_SRC_COPY, !s),
        (Rop3::SRC_ERASE, s & !d),
        (Rop3::DST_INVERT, !d),
        (Rop3::PAT_INVERT, p ^ d),
        (Rop3::SRC_INVERT, s ^ d),
        (Rop3::SRC_AND, s & d),
        (Rop3::MERGE_PAINT, !s | d),
        (Rop3::MERGE_COPY, p & s),
        (Rop3::SRC_COPY, s),
        (Rop3::SRC_PAINT, s | d),
        (Rop3::PAT_COPY, p),
        (Rop3::PAT_PAINT, p | !s | d),
        (Rop3::WHITENESS, !0),
    ];
    for (rop, value) in binary.map(|(rop, value)| (rop.widen(), value)).into_iter().chain(ternary) {
        assert_eq!(rop.apply(p, s, d), value, "{rop:?}");
    }
}

#[test]
fn transfers_stretch_mirror_and_key() {
    let art = "
        ##oo.oo##.-#...oo
        --##.##--.#o.--..";
    assert_draws(art, |dc| {
        let whole = Rect::new(0, 0, 2, 2);
        dc.stretch_blt(Rect::new(0, 0, 4, 2), &TILE, whole, Rop3::SRC_COPY);
        dc.stretch_blt(Rect::new(8, 0, -4, 2), &TILE, whole, Rop3::SRC_COPY);
        dc.stretch_blt(Rect::new(10, 0, 2, 2), &TILE, Rect::new(0, 1, 2, -2), Rop3::SRC_COPY);
        dc.transparent_blt(Rect::new(13, 0, 4, 2), &TILE, whole, Color::RED);
    });
    assert_draws("#.", |dc| {
        dc.alpha_blend(Rect::new(0, 0, 2, 1), &TILE.with_alpha(&[255, 0, 0, 0]), Rect::new(0, 0, 2, 1), 255);
    });
}

#[test]
fn text_takes_the_font_colour_alignment_and_background() {
    let style = TextStyle::new(Color::RED).font(Font::BOLD).align(Align::Right);
    for mode in [BackgroundMode::Opaque, BackgroundMode::Transparent] {
        let expected = paint(40, 32, |g| {
            for (line, y) in [("Hig", 2), ("x", 2 + Font::BOLD.line_height())] {
                let Size { width, height } = style.measure(line);
                if mode == BackgroundMode::Opaque {
                    g.fill_rect(Rect::new(35 - width, y, width, height), Color::BLUE);
                }
                g.draw_text(line, 35, y, &style);
            }
        });
        let actual = paint(40, 32, |dc| {
            dc.select_font(Font::BOLD);
            dc.set_text_color(Color::RED);
            dc.set_text_align(Align::Right);
            dc.set_background_color(Color::BLUE);
            dc.set_background_mode(mode);
            dc.set_rop2(Rop2::NOP);
            dc.text_out(35, 2, "Hig\nx");
            assert_eq!(dc.text_extent("Hig"), style.measure("Hig"));
        });
        assert_eq!(actual, expected);
    }
}

#[test]
fn restore_undoes_one_save_at_a_time() {
    assert_draws("--..##.", |dc| {
        dc.move_to(Point::new(4, 0));
        dc.save();
        assert_eq!(dc.select_pen(Pen::solid(Color::WHITE)), RED);
        dc.intersect_clip_rect(Rect::new(0, 0, 2, 9));
        dc.save();
        dc.exclude_clip_rect(Rect::new(0, 0, 1, 1));
        dc.set_rop2(Rop2::NOP);
        assert_eq!(dc.clip_box(), Rect::new(1, 0, 1, 1));
        assert!(dc.restore());
        dc.line_to(Point::new(-1, 0));
        assert!(dc.restore() && !dc.restore());
        dc.line_to(Point::new(6, 0));
        assert_eq!(
            (dc.position(), dc.pixel(5, 0), dc.pixel(7, 0)),
            (Point::new(6, 0), Some(Color::RED), None)
        );
    });
}

#[test]
fn regions_combine_and_hold_each_pixel_once() {
    let (a, b) = (Region::from(Rect::new(0, 0, 3, 2)), Region::from(Rect::new(1, 1, 3, 2)));
    let regions = [
        (a.union(&b), "---. ---- .---"),
        (a.intersection(&b), ".... .--. ...."),
        (a.difference(&b), "---. -... ...."),
        (a.xor(&b), "---. -..- .---"),
    ];
    for (region, art) in regions {
        assert_draws(art, |dc| {
            dc.select_clip_region(Some(region));
            dc.select_brush(Brush::Solid(Color::MAGENTA));
            dc.pat_blt(Rect::new(-9, -9, 99, 99), Rop3::PAT_INVERT);
        });
    }
}

#[test]
fn xor_shows_that_no_pixel_is_painted_twice() {
    for width in 1..6 {
        let shapes = |rop, color| {
            paint(60, 20, |dc| {
                dc.set_rop2(rop);
                dc.select_pen(Pen::solid(color).width(width));
                dc.select_brush(Brush::Solid(color));
                dc.polyline(&path([(2, 2), (9, 16), (15, 2)]));
                dc.rectangle(Rect::new(21, 3, 8, 13));
                dc.ellipse(Rect::new(34, 3, 9, 14));
                dc.round_rect(Rect::new(48, 3, 9, 14), Size::new(5, 7));
            })
        };
        assert_eq!(shapes(Rop2::XOR_PEN, Color::MAGENTA), shapes(Rop2::COPY_PEN, Color::WHITE), "{width}");
    }
}

/// Makes a few calls of any kind, with numbers that are often extreme.
fn scribble(dc: &mut DeviceContext<'_>, seed: u64) {
    let mut random = Random::new(seed);
    for _ in 0..6 {
        let [x, y, w, h, u, v, width, pick] = [(); 8].map(|()| match random.below(14) {
            0 => i32::MIN + random.range(0..3),
            1 => i32::MAX - random.range(0..3),
            2 => random.next_u32() as i32,
            _ => random.range(-4..20),
        });
        let (rect, points) = (Rect::new(x, y, w, h), path([(x, y), (w, h), (u, v)]));
        let styles = [PenStyle::Solid, PenStyle::DashDot, PenStyle::Null];
        let brushes = [Brush::Solid(Color::BLUE), Brush::Hatch(Hatch::Cross, PAPER), Brush::Pattern(&TILE)];
        dc.select_pen(
            RED.width(if pick & 1 == 0 { 1 } else { width }).style(*random.choose(&styles).unwrap()),
        );
        dc.select_brush(*random.choose(&brushes).unwrap());
        dc.set_rop2(Rop2::from_code(1 + random.below(16) as u8).unwrap());
        dc.set_brush_origin(points[2]);
        let (from, rop) = (Rect::new(u % 2, v % 2, width, 2), Rop3::from_code(random.next_u32() as u8));
        match random.below(11) {
            0 => dc.polyline(&points),
            1 => dc.polygon(&points),
            2 => dc.rectangle(rect),
            3 => dc.round_rect(rect, Size::new(u, v)),
            4 => dc.ellipse(rect),
            5 => dc.stretch_blt(rect, &TILE, from, rop),
            6 => dc.transparent_blt(rect, &TILE, from, Color::RED),
            7 => dc.alpha_blend(rect, &TILE.with_alpha(&[0, 9, 200, 255]), from, pick as u8),
            8 => dc.text_out(x, y, "A\nb"),
            9 => dc.blend_rect(rect, Color::RED, pick as u8),
            _ => dc.exclude_clip_rect(rect),
        }
    }
}

#[test]
fn any_numbers_are_legal_and_clipping_never_moves_a_pixel() {
    let (screen, window) = (Size::new(16, 16), Rect::new(3, 5, 9, 6));
    for seed in 0..4000 {
        let draw = |area: Rect, region: Option<Region>| {
            let mut pixels = [0; 256];
            let mut dc = DeviceContext::from_strip(Strip::new(screen, area, &mut pixels));
            dc.select_clip_region(region);
            scribble(&mut dc, seed);
            let places = (0..256).map(|index| Point::new(index % 16, index / 16));
            Vec::from_iter(places.map(|at| dc.pixel(at.x, at.y).unwrap_or_default()).zip(0..))
        };
        let whole = Rect::new(0, 0, 16, 16);
        let mut expected = draw(whole, None);
        for (color, index) in &mut expected {
            if !window.contains(Point::new(*index % 16, *index / 16)) {
                *color = Color::BLACK;
            }
        }
        let in_pieces = Region::from(Rect::new(5, 6, 2, 2)).union(&window.into());
        assert!(draw(window, None) == expected && draw(whole, Some(in_pieces)) == expected, "seed {seed}");
    }
}
