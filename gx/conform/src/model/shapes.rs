//! Whether a shape covers a pixel, by the docs of `GXGraphics`.

/// A pixel's column and row.
pub(super) type Xy = (i128, i128);

/// A rectangle in exact numbers.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: i128,
    pub(super) y: i128,
    pub(super) w: i128,
    pub(super) h: i128,
}

impl Area {
    pub(super) fn contains(self, (x, y): Xy) -> bool {
        self.x <= x && x < self.x + self.w && self.y <= y && y < self.y + self.h
    }

    pub(super) fn pixels(self) -> impl Iterator<Item = Xy> {
        (self.y..self.y + self.h).flat_map(move |y| (self.x..self.x + self.w).map(move |x| (x, y)))
    }
}

/// `a / b` rounded up, for a positive `b`.
fn ceiling(a: i128, b: i128) -> i128 {
    -(-a).div_euclid(b)
}

/// Whether a pixel is in a shape and has a neighbour that is not.
pub(super) fn on_outline((x, y): Xy, inside: impl Fn(Xy) -> bool) -> bool {
    inside((x, y)) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(inside)
}

/// A pixel as seen from the start of a line.
struct Along {
    /// The line's length on its major axis, and its signed change on the minor.
    n: i128,
    change: i128,
    /// The pixel's step on the major axis, and its signed distance on the minor.
    i: i128,
    across: i128,
}

/// `None` if the line does not reach the pixel's major coordinate.
fn along(from: Xy, to: Xy, at: Xy) -> Option<Along> {
    let (line, pixel) = ((to.0 - from.0, to.1 - from.1), (at.0 - from.0, at.1 - from.1));
    let major_first = |(x, y): Xy| if line.0.abs() >= line.1.abs() { (x, y) } else { (y, x) };
    let ((major, change), (distance, across)) = (major_first(line), major_first(pixel));
    let (n, i) = (major.abs(), distance * major.signum());
    (0 <= i && i < n).then_some(Along { n, change, i, across })
}

pub(super) fn on_line(from: Xy, to: Xy, at: Xy) -> bool {
    // To round to nearest with ties going down, take off a half and round up.
    along(from, to, at)
        .is_some_and(|Along { n, change, i, across }| across == ceiling(2 * i * change - n, 2 * n))
}

/// The opacity of an anti-aliased line at a pixel.
pub(super) fn line_opacity(from: Xy, to: Xy, at: Xy) -> u32 {
    let Some(Along { n, change, i, across }) = along(from, to, at) else { return 0 };
    let (m, steps) = (change.abs(), if change < 0 { -across } else { across });
    let (q, f) = (i * m / n, (i * m % n * 256 / n) as u32);
    match steps - q {
        0 => 255 - f,
        1 => f,
        _ => 0,
    }
}

/// `outline` ends with its first point.
pub(super) fn in_polygon(outline: &[Xy], (x, y): Xy) -> bool {
    let crosses_to_the_left = |edge: &&[Xy]| {
        let (top, bottom) = if edge[0].1 < edge[1].1 { (edge[0], edge[1]) } else { (edge[1], edge[0]) };
        top.1 <= y && y < bottom.1 && top.0 + ceiling((y - top.1) * (bottom.0 - top.0), bottom.1 - top.1) <= x
    };
    outline.windows(2).filter(crosses_to_the_left).count() % 2 == 1
}

pub(super) fn in_ellipse(area: Area, at: Xy) -> bool {
    let (Area { w, h, .. }, u, v) = (area, at.0 - area.x, at.1 - area.y);
    area.contains(at) && ((2 * u + 1 - w) * h).pow(2) + ((2 * v + 1 - h) * w).pow(2) <= (w * h).pow(2)
}
