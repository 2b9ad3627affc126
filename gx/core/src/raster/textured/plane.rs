//! A plane, a row at a time. The steps are those in the docs of [`Plane`].

use super::ground::{Course, Ground, LONGEST_STEP};
use super::painter::Painter;
use super::paper::paint;
use super::{BITS, Shade};
use crate::plane::Fog;
use crate::raster::{Canvas, Kind, div_rem};
use crate::{Eye, Plane, Point, Rect};

/// Bits after the point in an eye's place and height, and in its direction.
const PLACE_BITS: u32 = 8;
const DIRECTION_BITS: u32 = Eye::UNIT.ilog2();
/// The widest that a pixel is taken to be. A direction's parts are at most two units long.
const WIDEST: u32 = LONGEST_STEP as u32 / 2;

pub(crate) fn plane(g: &mut dyn Canvas, rect: Rect, plane: &Plane<'_>) {
    let Plane { bitmap, ref layer, wraps, fog, .. } = *plane;
    let (area, eye) = (g.view().visible(rect), Eye { center: g.view().place(plane.eye.center), ..plane.eye });
    let area = match eye.height {
        0 => return,
        1.. => area.within(i32::MIN, eye.center.y, i32::MAX, i32::MAX),
        ..0 => area.within(i32::MIN, i32::MIN, i32::MAX, eye.center.y),
    };
    let is_wanted = match layer {
        Some(_) => g.offer_as_new(area),
        None => g.offer_textured(area, Kind::Plane, bitmap, (eye, wraps, fog)),
    };
    if !is_wanted {
        return;
    }
    let ground = Ground::new(bitmap, layer.as_ref(), wraps);
    let (corner, opacity) = layer.map_or((Point::default(), u8::MAX), |layer| (layer.at, layer.opacity));
    let origin =
        |over: i32, corner: i32| (i64::from(over) << (BITS - PLACE_BITS)) - (i64::from(corner) << BITS);
    let origin = (origin(eye.over.x, corner.x), origin(eye.over.y, corner.y));
    let is_covered = wraps && layer.is_none() && ground.is_some() && !bitmap.has_alpha();
    let mut painter = Painter::new(bitmap, 1, opacity);
    paint(g, area, is_covered, &mut |paper| {
        let Rect { x, width, .. } = paper.area;
        for y in paper.area.y..paper.area.bottom() {
            let scale = scale(&eye, y);
            let level = fog.level(((u64::from(scale) * u64::from(eye.focus)) >> BITS) as i32);
            if level == Shade::FULL {
                paper.fill_row(y, fog.color);
            } else if let Some(ground) = &ground {
                painter.set_shade(Shade { color: fog.color, level });
                ground.line(
                    &painter,
                    paper,
                    paper.index(x, y),
                    width as usize,
                    courses(&eye, origin, scale, x),
                );
            }
        }
    });
}

/// Step 1, for a row on the plane's side of the horizon.
#[inline(always)]
fn scale(eye: &Eye, y: i32) -> u32 {
    let rows = y.abs_diff(eye.center.y) - u32::from(eye.height < 0);
    let height = u64::from(eye.height.unsigned_abs()) << (BITS - PLACE_BITS + 1);
    let scale = match rows.checked_mul(2) {
        Some(doubled) => div_rem(height, doubled + 1).0,
        None => height / (2 * u64::from(rows) + 1),
    };
    scale.min(WIDEST.into()) as u32
}

/// Step 3, from column `x` on.
#[inline(always)]
fn courses(eye: &Eye, origin: (i64, i64), scale: u32, x: i32) -> [Course; 2] {
    // In two halves, the product needs only 32 bits.
    let (high, low) = ((scale >> DIRECTION_BITS) as i32, (scale % Eye::UNIT as u32) as i32);
    let along = |part: i16| high * i32::from(part) + ((low * i32::from(part)) >> DIRECTION_BITS);
    let (a, b) = (along(eye.forward.0), along(eye.forward.1));
    let (focus, i) = (i64::from(eye.focus), i64::from(x) - i64::from(eye.center.x));
    [
        (origin.0 + i64::from(a) * focus - i64::from(b) * i, -b),
        (origin.1 + i64::from(b) * focus + i64::from(a) * i, a),
    ]
}

impl Fog {
    /// Step 2.
    #[inline(always)]
    fn level(&self, distance: i32) -> u8 {
        if distance <= self.near {
            0
        } else if distance >= self.far {
            Shade::FULL
        } else {
            let into = u64::from(distance.abs_diff(self.near)) * u64::from(Shade::FULL);
            div_rem(into, self.far.abs_diff(self.near)).0 as u8
        }
    }
}
