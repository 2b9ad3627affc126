//! Cases for text.

use alloc::vec;
use alloc::vec::Vec;

use gx::{Align, Point, Rect};

use super::{BAND, Cases, INK, OTHER_INK, corner};
use crate::case::CANVAS;
use crate::case::Script::{Fixed, Placed};
use crate::fixtures::Face;
use crate::op::{Op, Style};

pub(super) const REGULAR: Style = Style { face: Face::Regular, color: INK, align: Align::Left, scale: 1 };
pub(super) const ODD: Style = Style { face: Face::Odd, ..REGULAR };
const KERNED: Style = Style { face: Face::Kerned, ..REGULAR };
const SMOOTH: Style = Style { face: Face::Smooth, ..REGULAR };

pub(super) const TEXT: Cases = &[
    ("draw_text", Placed(|rect| text("Wág 1", rect, REGULAR))),
    ("draw_text/bold", Placed(|rect| text("Qj€\u{4E16}", rect, Style { face: Face::Bold, ..REGULAR }))),
    ("draw_text/overhangs", Placed(|rect| text("ab c\né?\n🎮", rect, ODD))),
    ("draw_text/center", Placed(|rect| text("ab\n\naé", rect, Style { align: Align::Center, ..ODD }))),
    ("draw_text/right", Placed(|rect| text("ba\nzc\n", rect, Style { align: Align::Right, ..ODD }))),
    ("draw_text/scale", Placed(|rect| text("a?\nb", rect, Style { scale: 3, ..ODD }))),
    ("draw_text/blanks", Placed(|rect| text("\u{FEFF}a\tb\r\nb\u{200B}a", rect, ODD))),
    ("draw_text/kerned", Placed(|rect| text("aba ?\néa\n🎮c", rect, KERNED))),
    (
        "draw_text/kerned right",
        Placed(|rect| text("ba\nabz", rect, Style { align: Align::Right, scale: 2, ..KERNED })),
    ),
    ("draw_text/smooth", Placed(|rect| text("aba ?\néa\n🎮c", rect, SMOOTH))),
    (
        "draw_text/smooth scale",
        Placed(|rect| text("ab\nba", rect, Style { align: Align::Center, scale: 3, ..SMOOTH })),
    ),
    (
        "draw_text/smooth long line",
        Fixed(BAND, || vec![Op::Text("🎮cabéa".repeat(9), Point::new(-2, 1), SMOOTH)]),
    ),
    (
        "draw_text/scale limits",
        Fixed(CANVAS, || {
            vec![
                Op::Text("b".into(), Point::new(-500, -1010), Style { scale: 255, color: OTHER_INK, ..ODD }),
                Op::Text("ab".into(), Point::new(4, 4), Style { scale: 0, ..ODD }),
                Op::Text("".into(), Point::new(4, 4), REGULAR),
            ]
        }),
    ),
    (
        "draw_text/long line",
        Fixed(BAND, || {
            let line = "Pack my box with five dozen liquor jugs:\t0123456789 ÀÉÕß\r";
            vec![Op::Text(line.into(), Point::new(-3, 1), REGULAR)]
        }),
    ),
    ("draw_formatted", Fixed(CANVAS, formatted)),
];

fn text(text: &str, rect: Rect, style: Style) -> Op {
    Op::Text(text.into(), corner(rect), style)
}

/// Right-aligned, so that the place where each text is cut off shows.
fn formatted() -> Vec<Op> {
    let style = Style { align: Align::Right, ..ODD };
    let ending = |(spaces, y)| Op::Formatted(" ".repeat(spaces) + "?éab", Point::new(31, y), style);
    [(0, 1), (125, 9), (126, 17)].map(ending).into()
}
