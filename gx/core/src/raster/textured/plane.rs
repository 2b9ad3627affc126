//! A plane, a row at a time. The steps are those in the docs of [`Plane`].

use super::ground::{Course, Ground, LONGEST_STEP};
use super::painter::{Painter, Palette, changed};
use super::paper::{Paper, paint};
use super::{BITS, Shade};
use crate::plane::Fog;
use crate::raster::{Canvas, Kind, div_rem};
use crate::{Color, ColorEffect, Eye, Plane, Point, Rect};

/// Bits after the point in an eye's place and height, and in its direction.
const PLACE_BITS: u32 = 8;
const DIRECTION_BITS: u32 = Eye::UNIT.ilog2();
/// The widest that a pixel is taken to be. A direction's parts are at most two units long.
const WIDEST: u32 = LONGEST_STEP as u32 / 2;

#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
pub(crate) fn plane(g: &mut dyn Canvas, effect: Option<&ColorEffect<'_>>, rect: Rect, plane: &Plane<'_>) {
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
    let mut palette = Palette::new();
    let mut painter = Painter::new(bitmap, effect, area.width, &mut palette);
    painter.opacity = opacity;
    let rows = Rows { ground, eye, origin, fog, haze: changed(fog.color, Shade::NONE, effect) };
    paint(g, area, is_covered, &mut |paper| rows.draw(&mut painter, paper));
}

/// What is the same for every row.
struct Rows<'a> {
    ground: Option<Ground<'a>>,
    /// With its centre on the screen.
    eye: Eye,
    /// The place below it, from the ground's corner.
    origin: (i64, i64),
    fog: Fog,
    /// The colour of a row that is all fog.
    haze: Color,
}

impl Rows<'_> {
    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn draw(&self, painter: &mut Painter<'_>, paper: &mut Paper<'_>) {
        let (Rect { x, width, .. }, focus) = (paper.area, u32::from(self.eye.focus));
        for y in paper.area.y..paper.area.bottom() {
            let scale = scale(&self.eye, y);
            // In two halves, the product needs only 32 bits.
            let level = self
                .fog
                .level(((scale >> BITS) * focus + ((u32::from(scale as u16) * focus) >> BITS)) as i32);
            if level == Shade::FULL {
                paper.fill_row(y, self.haze);
            } else if let Some(ground) = &self.ground {
                painter.set_shade(Shade { color: self.fog.color, level });
                let mut courses = courses(&self.eye, self.origin, scale, x);
                ground.line(painter, paper, paper.index(x, y), width as usize, &mut courses);
            }
        }
    }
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
    let (right, down) = if scale < 1 << 19 && focus < 1 << 10 && i.unsigned_abs() < 1 << 10 {
        // So do these, on all but the furthest rows.
        ((a * focus as i32 - b * i as i32).into(), (b * focus as i32 + a * i as i32).into())
    } else {
        (i64::from(a) * focus - i64::from(b) * i, i64::from(b) * focus + i64::from(a) * i)
    };
    [(origin.0 + right, -b), (origin.1 + down, a)]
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
