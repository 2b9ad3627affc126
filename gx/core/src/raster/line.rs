//! Lines, clipped by arithmetic so that hidden pixels cost nothing.

use core::ops::Range;

use super::{Kind, Slope, div_rem, offer};
use crate::backend::{Fill, View};
use crate::{Color, GXGraphics, Point, Rect};

/// The visible pixels of a line, of which there is at least one, in screen coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub(crate) start: Point,
    pub(crate) count: u32,
    /// The move at every step, and the further move when the slope carries.
    pub(crate) major: Point,
    pub(crate) minor: Point,
    pub(crate) slope: Slope,
    pub(crate) color: Color,
}

impl Line {
    /// The colour.
    #[inline]
    pub const fn color(&self) -> Color {
        self.color
    }

    /// Each pixel, in order.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let Self { start: mut next, major, minor, mut slope, .. } = *self;
        (0..self.count).map(move |_| {
            let point = next;
            next = Point::new(next.x + major.x, next.y + major.y);
            if slope.step() {
                next = Point::new(next.x + minor.x, next.y + minor.y);
            }
            point
        })
    }

    /// The smallest rectangle around its pixels.
    #[inline(never)]
    pub(crate) fn bounds(&self) -> Rect {
        let pixel = |at: Point| Rect::new(at.x, at.y, 1, 1);
        pixel(self.start).union(pixel(self.points().last().unwrap_or(self.start)))
    }

    /// A line that needs no clipping, as most of a small outline's do.
    #[inline]
    fn whole(from: Point, to: Point, color: Color) -> Option<Self> {
        let (along, across) = Axis::major_and_minor(from, to, Rect::EMPTY);
        let (run, rise) = (along.length, across.length);
        (run > 0).then(|| Self {
            start: from,
            count: run,
            major: along.with(along.sign, 0),
            minor: along.with(0, across.sign),
            slope: Slope { remainder: across.bias(run), rise, run },
            color,
        })
    }

    /// The part of a [line](GXGraphics::draw_line) that is inside `clip`, which is part of a screen.
    #[inline]
    pub fn new(from: Point, to: Point, clip: Rect, color: Color) -> Option<Self> {
        let (along, across) = Axis::major_and_minor(from, to, clip);
        let (run, rise) = (along.length, across.length);
        let Range { mut start, mut end } = along.steps_inside(run);
        let rises = across.steps_inside(rise.saturating_add(1));
        if start >= end || rises.is_empty() {
            return None;
        }
        let bias = across.bias(run);
        let first_step_at = |risen: u32| {
            let (steps, rest) = div_rem(u64::from(risen) * u64::from(run) - u64::from(bias), rise);
            steps as u32 + u32::from(rest > 0)
        };
        if rises.start > 0 {
            start = start.max(first_step_at(rises.start));
        }
        if rises.end <= rise && rise > 0 {
            end = end.min(first_step_at(rises.end));
        }
        let (risen, remainder) = match start {
            0 => (0, bias),
            _ => div_rem(u64::from(start) * u64::from(rise) + u64::from(bias), run),
        };
        (start < end).then(|| Self {
            start: along.with(along.at(start), across.at(risen as u32)),
            count: end - start,
            major: along.with(along.sign, 0),
            minor: along.with(0, across.sign),
            slope: Slope { remainder, rise, run },
            color,
        })
    }
}

/// A line and the clip, along x or y.
struct Axis {
    is_x: bool,
    start: i32,
    sign: i32,
    length: u32,
    clip: Range<i32>,
}

impl Axis {
    #[inline]
    fn major_and_minor(from: Point, to: Point, clip: Rect) -> (Self, Self) {
        let axis = |is_x, start: i32, end: i32, clip| Self {
            is_x,
            start,
            sign: if end < start { -1 } else { 1 },
            length: start.abs_diff(end),
            clip,
        };
        let x = axis(true, from.x, to.x, clip.x..clip.right());
        let y = axis(false, from.y, to.y, clip.y..clip.bottom());
        if x.length >= y.length { (x, y) } else { (y, x) }
    }

    /// For the minor axis: rounds to nearest, and sends a tie to the smaller coordinate whichever way the line goes.
    #[inline]
    fn bias(&self, run: u32) -> u32 {
        if self.sign > 0 { (run - 1) / 2 } else { run / 2 }
    }

    /// Which of the first `count` steps land inside the clip.
    #[inline]
    fn steps_inside(&self, count: u32) -> Range<u32> {
        let distance = |near: i32, far: i32| if far > near { far.abs_diff(near) } else { 0 };
        let (first, end) = if self.sign > 0 {
            (distance(self.start, self.clip.start), distance(self.start, self.clip.end))
        } else {
            (distance(self.clip.end - 1, self.start), distance(self.clip.start - 1, self.start))
        };
        first..end.min(count)
    }

    #[inline]
    fn at(&self, steps: u32) -> i32 {
        self.start.wrapping_add((steps as i32).wrapping_mul(self.sign))
    }

    /// The point with `own` on this axis and `other` on the other.
    #[inline]
    fn with(&self, own: i32, other: i32) -> Point {
        if self.is_x { Point::new(own, other) } else { Point::new(other, own) }
    }
}

/// Places the ends on the screen, and finds the visible part of the box around them.
#[inline]
fn place<G: GXGraphics + ?Sized>(g: &G, from: Point, to: Point) -> (Point, Point, Rect) {
    let (from, to) = (g.view().place(from), g.view().place(to));
    let (right, bottom) = (from.x.max(to.x).saturating_add(1), from.y.max(to.y).saturating_add(1));
    (from, to, g.view().clip().within(from.x.min(to.x), from.y.min(to.y), right, bottom))
}

#[inline]
pub(crate) fn line<G: GXGraphics + ?Sized>(g: &mut G, from: Point, to: Point, color: Color) {
    if !is_above_or_below(g.view(), from, to) {
        near_line(g, from, to, color);
    }
}

/// Whether a polyline's lines should be drawn. A small one is offered whole, so that a panel can note it as one call.
#[inline(never)]
pub(crate) fn offer_polyline<G: GXGraphics + ?Sized>(g: &mut G, points: &[Point], color: Color) -> bool {
    /// Past this, the box would hold much that the lines leave alone.
    const SMALL_SIDE: u32 = 64;
    let Some(&first) = points.first() else { return false };
    let (least, most) = points.iter().fold((first, first), |(least, most), at| {
        (Point::new(least.x.min(at.x), least.y.min(at.y)), Point::new(most.x.max(at.x), most.y.max(at.y)))
    });
    if least.x.abs_diff(most.x).max(least.y.abs_diff(most.y)) > SMALL_SIDE {
        return true;
    }
    let (corner, _, area) = place(g, least, most);
    offer(g, area, Kind::Polyline, (corner, points, color))
}

#[inline(always)]
fn is_above_or_below(view: &View, from: Point, to: Point) -> bool {
    let (clip, place) = (view.clip(), |y| view.place(Point::new(0, y)).y);
    place(from.y.min(to.y)) >= clip.y + clip.height || place(from.y.max(to.y)) < clip.y
}

#[inline(never)]
#[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
fn near_line<G: GXGraphics + ?Sized>(g: &mut G, from: Point, to: Point, color: Color) {
    let (from, to, area) = place(g, from, to);
    let is_whole = from.x.abs_diff(to.x) < area.width as u32 && from.y.abs_diff(to.y) < area.height as u32;
    if offer(g, area, Kind::Line, (from, to, color))
        && let Some(line) =
            if is_whole { Line::whole(from, to, color) } else { Line::new(from, to, area, color) }
    {
        g.write_line(&line);
    }
}

pub(crate) fn smooth_line<G: GXGraphics + ?Sized>(g: &mut G, from: Point, to: Point, color: Color) {
    let (from, to, area) = place(g, from, to);
    if !offer(g, area, Kind::SmoothLine, (from, to, color)) {
        return;
    }
    let (along, across) = Axis::major_and_minor(from, to, area);
    let (steps, run) = (along.steps_inside(along.length), along.length);
    if steps.is_empty() {
        return;
    }
    // The place on the minor axis is walked in 256ths of a pixel.
    let (risen, rest) = div_rem(u64::from(steps.start) * u64::from(across.length), run);
    let (fraction, remainder) = div_rem(u64::from(rest) << 8, run);
    let (whole, rise) = div_rem(u64::from(across.length) << 8, run);
    let (mut place, mut slope) = (risen << 8 | fraction, Slope { remainder, rise, run });
    for step in steps {
        let (risen, further) = ((place >> 8) as u32, place as u8);
        place += whole + u64::from(slope.step());
        for (risen, opacity) in [(risen, !further), (risen + 1, further)] {
            let at = along.with(along.at(step), across.at(risen));
            if opacity > 0 && area.contains(at) {
                g.write_fill(&Fill { area: Rect::new(at.x, at.y, 1, 1), color, opacity });
            }
        }
    }
}
