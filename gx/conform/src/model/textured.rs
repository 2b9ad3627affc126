//! The docs of `draw_rows`, and the steps in those of `Plane`, `Columns` and `Triangle`.

use gx::{Color, Eye, Point, Rect, Size};

use super::colors::{Pixel, shade};
use super::shapes::{Area, Xy, in_polygon};
use super::sprites::frame_of;
use super::tiles::shown;
use crate::fixtures::Picture;
use crate::op::Layer;
use crate::textured::{Columns, Face, Ground, Plane, Triangle, row_pattern};

/// What the kit's filler leaves in a screen pixel, if `rect` contains it. `area` is where `rect` is on the screen.
pub(super) fn row_pixel(rect: Rect, area: Area, at: Xy) -> Option<u16> {
    let (x, y) = (i128::from(rect.x) + at.0 - area.x, i128::from(rect.y) + at.1 - area.y);
    (area.contains(at) && x.max(y) < i32::MAX.into()).then(|| row_pattern(x as i32, y as i32))
}

fn floor(a: i128, b: i128) -> i128 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

fn xy(point: Point) -> Xy {
    (point.x.into(), point.y.into())
}

fn level_of(amount: u8) -> u32 {
    (u32::from(amount) + 4) / 8
}

/// Where a texel is in something of this size, which may repeat.
fn within((u, v): Xy, (w, h): Xy, wraps: bool) -> Option<Xy> {
    let texel = if wraps { (u.checked_rem_euclid(w)?, v.checked_rem_euclid(h)?) } else { (u, v) };
    Area { x: 0, y: 0, w, h }.contains(texel).then_some(texel)
}

fn size_of(Size { width, height }: Size) -> Xy {
    (width.into(), height.into())
}

/// Shades a texel, and lays it over a pixel.
fn lay<'p>(
    below: Pixel<'p>,
    picture: Picture,
    (u, v): Xy,
    (fog, level): (Color, u32),
    opacity: u8,
) -> Pixel<'p> {
    let (color, alpha) = (picture.color(u as i32, v as i32), picture.alpha(u as i32, v as i32));
    below.lay(shade(color, fog.to_rgb565(), level), u32::from(alpha) * (u32::from(opacity) + 1) / 256)
}

impl Plane {
    /// What a pixel becomes, with the eye's centre at this place on the screen.
    pub(super) fn over<'p>(&self, center: Xy, at: Xy, below: Pixel<'p>) -> Pixel<'p> {
        let Eye { over, height, forward, focus, .. } = self.eye;
        let (over, height, focus) = (xy(over), i128::from(height), i128::from(focus));
        let d = 2 * (at.1 - center.1) + 1;
        if d * height <= 0 {
            return below;
        }
        let s = floor(512 * height, d).min(1 << 29);

        let z = s * focus / 65536;
        let fog = self.fog.map_or((Color::BLACK, 0), |(color, near, far)| {
            match (i128::from(near), i128::from(far)) {
                (near, _) if z <= near => (color, 0),
                (_, far) if z >= far => (color, 32),
                (near, far) => (color, (32 * (z - near) / (far - near)) as u32),
            }
        });
        if fog.1 == 32 {
            return below.set(fog.0.to_rgb565());
        }

        let [a, b] = [forward.0, forward.1].map(|part| floor(s * i128::from(part), 16384));
        let i = at.0 - center.0;
        let texel =
            (floor(256 * over.0 + a * focus - b * i, 65536), floor(256 * over.1 + b * focus + a * i, 65536));
        let (picture, texel, opacity) = match &self.ground {
            Ground::Picture(picture) => (*picture, within(texel, size_of(picture.size()), self.wraps), 255),
            Ground::Tiles(layer) => (layer.sheet.0, in_sheet(layer, texel, self.wraps), layer.opacity),
        };
        texel.map_or(below, |texel| lay(below, picture, texel, fog, opacity))
    }
}

/// The pixel of its sheet that a layer shows at a texel.
fn in_sheet(layer: &Layer, (u, v): Xy, wraps: bool) -> Option<Xy> {
    let ((w, h), corner, columns) = (size_of(layer.sheet.1), xy(layer.at), i128::from(layer.columns));
    let rows = (layer.cells.len() as i128).checked_div(columns)?;
    let (u, v) = within((u - corner.0, v - corner.1), (columns * w, rows * h), wraps)?;
    let (source, [flip_x, flip_y, is_diagonal]) = shown(layer, (v / h * columns + u / w) as usize)?;
    let (u, v) = (if flip_x { w - 1 - u % w } else { u % w }, if flip_y { h - 1 - v % h } else { v % h });
    let (u, v) = if is_diagonal && w == h { (v, u) } else { (u, v) };
    Some((i128::from(source.x) + u, i128::from(source.y) + v))
}

impl Columns {
    /// What a pixel becomes, if they are drawn at this place on the screen.
    pub(super) fn over<'p>(&self, (x, y): Xy, at: Xy, below: Pixel<'p>) -> Pixel<'p> {
        let Some(column) = usize::try_from(at.0 - x).ok().and_then(|k| self.columns.get(k)) else {
            return below;
        };
        let (i, height) = (at.1 - y - i128::from(column.top), i128::from(column.height));
        if i < 0 || i >= height {
            return below;
        }
        let ((picture, size), (w, h)) = (self.sheet, size_of(self.sheet.1));
        let (frame, s) =
            (frame_of(picture.size(), size, column.frame.into()), ((1 << 32) - 1) / height * h / 65536);
        let (u, v) = (i128::from(column.across) * w / 65536, (s / 2 + s * i) / 65536);
        let fog = (self.fog.unwrap_or(Color::BLACK), level_of(column.shade));
        lay(below, picture, (i128::from(frame.x) + u, i128::from(frame.y) + v), fog, 255)
    }
}

impl Triangle {
    /// What a pixel becomes. `outline` is the corners on the screen, and the first again.
    pub(super) fn over<'p>(&self, outline: &[Xy], at: Xy, below: Pixel<'p>) -> Pixel<'p> {
        if !in_polygon(outline, at) {
            return below;
        }
        let fog = self.shade.map_or((Color::BLACK, 0), |(color, amount)| (color, level_of(amount)));
        let (picture, texels) = match self.face {
            Face::Flat(color) => return below.set(shade(color.to_rgb565(), fog.0.to_rgb565(), fog.1)),
            Face::Textured(picture, texels) => (picture, texels.map(xy)),
        };
        let [(x1, y1), (x2, y2), (x, y)] =
            [outline[1], outline[2], at].map(|(x, y)| (x - outline[0].0, y - outline[0].1));
        let along = |[first, second, third]: [i128; 3]| {
            let (u1, u2, d) = (second - first, third - first, x1 * y2 - x2 * y1);
            let (p, q) = (65536 * (u1 * y2 - u2 * y1) / d, 65536 * (u2 * x1 - u1 * x2) / d);
            first + floor(p * x + q * y + 32768, 65536)
        };
        let texel = (along(texels.map(|texel| texel.0)), along(texels.map(|texel| texel.1)));
        within(texel, size_of(picture.size()), true)
            .map_or(below, |texel| lay(below, picture, texel, fog, 255))
    }
}
