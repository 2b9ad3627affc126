//! The judge: for each call and each pixel of the screen, what the docs say that pixel becomes.
//!
//! It takes plain data from `gx` (fields, a colour's bits, the built-in fonts' glyphs) and none of its arithmetic.
//! Numbers are 128 bits wide, so every formula is exact as the docs write it.

mod colors;
mod light;
mod shapes;
mod sprites;
mod text;
mod textured;
mod tiles;

use gx::{Color, Direction, Point, Rect, Size};

use self::colors::{Ink, Pixel, blend};
use self::shapes::{Area, Xy};
use self::sprites::{Image, Placed};
use crate::fixtures::TILE;
use crate::op::{Frame, Look, Op};

/// The most bytes that `draw_formatted` draws.
const FORMATTED_BYTES: usize = 128;

/// The pixels that a frame must have, row by row.
pub(crate) fn render(frame: &Frame) -> Vec<u16> {
    paint(frame.size, &frame.ops)
}

fn paint(size: Size, ops: &[Op]) -> Vec<u16> {
    let screen = Area { x: 0, y: 0, w: size.width.into(), h: size.height.into() };
    let pixels = vec![0; (size.width * size.height) as usize];
    let state = State { scopes: vec![screen], clip: None, offset: Point::default(), ink: Ink::default() };
    let mut model = Model { screen, pixels, state };
    ops.iter().for_each(|op| model.run(op));
    model.pixels
}

struct Model {
    screen: Area,
    pixels: Vec<u16>,
    state: State,
}

#[derive(Clone)]
struct State {
    /// The areas that the screen and the open scopes confine drawing to.
    scopes: Vec<Area>,
    /// What `set_clip` last set in this scope.
    clip: Option<Area>,
    offset: Point,
    ink: Ink,
}

impl State {
    fn allows(&self, at: Xy) -> bool {
        self.scopes.iter().chain(&self.clip).all(|area| area.contains(at))
    }
}

impl Model {
    fn point(&self, point: Point) -> Xy {
        let offset = self.state.offset;
        (point.x.saturating_add(offset.x).into(), point.y.saturating_add(offset.y).into())
    }

    fn points(&self, points: &[Point]) -> Vec<Xy> {
        points.iter().map(|&point| self.point(point)).collect()
    }

    fn area(&self, rect: Rect) -> Area {
        let (x, y) = self.point(Point::new(rect.x, rect.y));
        Area { x, y, w: rect.width.into(), h: rect.height.into() }
    }

    /// Gives each pixel of the clip the colour that `rule` finds from its place and its present colour.
    fn apply(&mut self, rule: impl Fn(Xy, Pixel<'_>) -> Pixel<'_>) {
        for (at, pixel) in self.screen.pixels().zip(&mut self.pixels) {
            if self.state.allows(at) {
                *pixel = rule(at, Pixel { color: *pixel, ink: &self.state.ink }).color;
            }
        }
    }

    fn set(&mut self, color: Color, covers: impl Fn(Xy) -> bool) {
        self.apply(|at, below| if covers(at) { below.set(color.to_rgb565()) } else { below });
    }

    fn lines(&mut self, points: &[Xy], color: Color) {
        for ends in points.windows(2) {
            self.set(color, |at| shapes::on_line(ends[0], ends[1], at));
        }
    }

    fn sprite(&mut self, image: &Image, look: Look, at: Point) {
        let sprite = Placed::new(image, look, self.point(at));
        self.apply(|at, below| sprite.over(at, below));
    }

    fn scope(&mut self, enter: impl FnOnce(&mut State), ops: &[Op]) {
        let outer = self.state.clone();
        self.state.scopes.extend(self.state.clip.take());
        enter(&mut self.state);
        ops.iter().for_each(|op| self.run(op));
        self.state = outer;
    }

    fn run(&mut self, op: &Op) {
        match *op {
            Op::Clear(color) => self.set(color, |_| true),
            Op::SetPixel(point, color) => {
                let pixel = self.point(point);
                self.set(color, |at| at == pixel);
            }
            Op::FillRect(rect, color) | Op::FillIfVisible(rect, color) => {
                let area = self.area(rect);
                self.set(color, |at| area.contains(at));
            }
            Op::BlendRect(rect, color, opacity) => {
                let (area, top) = (self.area(rect), color.to_rgb565());
                self.apply(
                    |at, below| if area.contains(at) { below.lay(top, opacity.into()) } else { below },
                );
            }
            Op::DrawRect(rect, color) => {
                let area = self.area(rect);
                self.set(color, |at| shapes::on_outline(at, |at| area.contains(at)));
            }
            Op::Gradient(rect, from, to, direction) => self.gradient(self.area(rect), from, to, direction),
            Op::Line(from, to, color) => self.lines(&self.points(&[from, to]), color),
            Op::SmoothLine(from, to, color) => {
                let (from, to) = (self.point(from), self.point(to));
                self.apply(|at, below| below.lay(color.to_rgb565(), shapes::line_opacity(from, to, at)));
            }
            Op::Polyline(ref points, color) => self.lines(&self.points(points), color),
            Op::Polygon(ref points, color) => self.lines(&closed(self.points(points)), color),
            Op::FillPolygon(ref points, color) => {
                let outline = closed(self.points(points));
                self.set(color, |at| shapes::in_polygon(&outline, at));
            }
            Op::FillEllipse(rect, color) => {
                let area = self.area(rect);
                self.set(color, |at| shapes::in_ellipse(area, at));
            }
            Op::DrawEllipse(rect, color) => {
                let area = self.area(rect);
                self.set(color, |at| shapes::on_outline(at, |at| shapes::in_ellipse(area, at)));
            }
            Op::Bitmap(picture, at) => self.sprite(&Image::Picture(picture), Look::PLAIN, at),
            Op::Sprite(picture, look, at) => self.sprite(&Image::Picture(picture), look, at),
            Op::Animate { sheet, frame, ref frames, ticks_per_frame, tick, at } => {
                let number = frames.start + tick / ticks_per_frame % (frames.end - frames.start);
                let source = Some(sprites::frame_of(sheet.size(), frame, number));
                self.sprite(&Image::Picture(sheet), Look { source, ..Look::PLAIN }, at);
            }
            Op::Frame(sheet, number, look, at) => {
                let source = look.source.or(Some(sprites::frame_of(sheet.size(), TILE, number)));
                self.sprite(&Image::Picture(sheet), Look { source, ..look }, at);
            }
            Op::Tiles(ref layers) => {
                for layer in layers {
                    let shifts = if layer.shifts.is_empty() { &[0] } else { &layer.shifts[..] };
                    let corner = |shift: i16| {
                        self.point(Point::new(layer.at.x.saturating_add(shift.into()), layer.at.y))
                    };
                    let (top, copies) = (
                        corner(0).1,
                        Vec::from_iter(shifts.iter().map(|&shift| tiles::lay_out(layer, corner(shift)))),
                    );
                    let tiles = |at: Xy| &copies[(at.1 - top).rem_euclid(copies.len() as i128) as usize];
                    self.apply(|at, below| tiles(at).iter().fold(below, |below, tile| tile.over(at, below)));
                }
            }
            Op::Rows(rect) => {
                let area = self.area(rect);
                self.apply(|at, below| {
                    textured::row_pixel(rect, area, at).map_or(below, |color| below.set(color))
                });
            }
            Op::Plane(rect, ref plane) => {
                let (area, center) = (self.area(rect), self.point(plane.eye.center));
                self.apply(|at, below| if area.contains(at) { plane.over(center, at, below) } else { below });
            }
            Op::Columns(ref columns, corner) => {
                let corner = self.point(corner);
                self.apply(|at, below| columns.over(corner, at, below));
            }
            Op::Triangle(ref triangle) => {
                let outline = closed(self.points(&triangle.corners));
                self.apply(|at, below| triangle.over(&outline, at, below));
            }
            Op::Surface(size, ref ops, look, at) => {
                self.sprite(&Image::Surface(size, paint(size, ops)), look, at)
            }
            Op::Text(ref text, pen, style) => {
                let letters = text::lay_out(text, self.point(pen), style);
                self.apply(|at, below| {
                    let opacities =
                        letters.iter().map(|letter| letter.opacity(at)).filter(|&opacity| opacity > 0);
                    opacities.fold(below, |below, opacity| below.lay(style.color.to_rgb565(), opacity))
                });
            }
            Op::Formatted(ref text, pen, style) => {
                let fitting =
                    text.char_indices().filter(|(at, code)| at + code.len_utf8() <= FORMATTED_BYTES);
                self.run(&Op::Text(fitting.map(|(_, code)| code).collect(), pen, style));
            }
            Op::SetClip(rect) => self.state.clip = Some(self.area(rect)),
            Op::ResetClip => self.state.clip = None,
            Op::Clipped(rect, ref ops) => {
                let area = self.area(rect);
                self.scope(|state| state.scopes.push(area), ops);
            }
            Op::Offset(by, ref ops) => {
                let (x, y) = self.point(by);
                self.scope(|state| state.offset = Point::new(x as i32, y as i32), ops);
            }
            Op::Recolored(ref effect, ref ops) => {
                self.scope(|state| state.ink.effects.push(effect.clone()), ops)
            }
            Op::Blended(blend, ref ops) => self.scope(|state| state.ink.blend = Some(blend), ops),
            Op::Light(light) => {
                let center = self.point(light.center);
                self.apply(|at, below| light.over(center, at, below));
            }
            Op::ShowSize(color) => {
                let (x, y) = (self.screen.w as i32 / 2, self.screen.h as i32 / 2);
                self.run(&Op::FillRect(Rect::new(x, y, x - 1, y - 1), color));
            }
            Op::ShowClip(color) => [Op::Clear(color), Op::ResetClip].iter().for_each(|op| self.run(op)),
            Op::ShowVisible(rect, color) => {
                [Op::FillRect(rect, color), Op::ResetClip].iter().for_each(|op| self.run(op));
            }
            Op::ShowMeasure(ref text, at, style) => {
                let (width, height) = text::measure(text, style);
                self.run(&Op::DrawRect(Rect::new(at.x, at.y, width as i32, height as i32), style.color));
            }
            Op::ShowOverlap { fixed, moving, area, color } => {
                let (images, area) = ([fixed.0, moving.0].map(Image::Picture), self.area(area));
                let first = Placed::new(&images[0], fixed.1, self.point(fixed.2));
                // The cases keep the fixed sprite on the screen, so any shared pixel is there.
                let solid = Vec::from_iter(self.screen.pixels().filter(|&at| first.is_solid(at)));
                self.set(color, |corner| {
                    let second = Placed::new(&images[1], moving.1, corner);
                    area.contains(corner) && solid.iter().any(|&at| second.is_solid(at))
                });
            }
        }
    }

    fn gradient(&mut self, area: Area, from: Color, to: Color, direction: Direction) {
        self.apply(|(x, y), below| {
            let (i, n) =
                if direction == Direction::Horizontal { (x - area.x, area.w) } else { (y - area.y, area.h) };
            match n {
                _ if !area.contains((x, y)) => below,
                1 => below.set(from.to_rgb565()),
                _ => below.set(blend(from.to_rgb565(), to.to_rgb565(), (i * 255 / (n - 1)) as u32)),
            }
        });
    }
}

/// The points, and the first again.
fn closed(mut points: Vec<Xy>) -> Vec<Xy> {
    points.extend(points.first().copied());
    points
}
