//! pixman.

use std::ptr::{null_mut, without_provenance_mut};

use gx::{Point, Rect, Size};
use rows::{CORNERS, DEGREES, Face, GLYPH, INK, OPACITY, Picture, Row, Step, Work};

use super::library::{Handle, Library, function};
use super::pixels::{Alignment, Format, Pixels};
use super::{Action, on_plane, plane_matrix, prepare};
use crate::{Canvas, Contender};

/// Each way that pixman offers, with the format of pictures that are blended or transformed.
const MODES: [(Route, Format, Alignment); 4] = [
    (Route::Direct, Format::Premultiplied, Alignment::OnLine),
    (Route::Direct, Format::Rgb565, Alignment::OffLine),
    (Route::Composite, Format::Premultiplied, Alignment::OffLine),
    (Route::Composite, Format::Rgb565, Alignment::OnLine),
];

#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// `pixman_fill` and `pixman_blt`, which leave clipping to the caller, and the glyph cache.
    Direct,
    Composite,
}

const SOURCE: i32 = 1;
const OVER: i32 = 3;
const REPEAT_PAD: i32 = 2;
const FORMAT_A1: u32 = 0x0101_1000;
/// 1 in pixman's fixed point.
const ONE: f64 = 65536.0;

#[repr(C)]
struct Glyph {
    x: i32,
    y: i32,
    glyph: Handle,
}

#[derive(Clone, Copy)]
struct Pixman {
    library: Library,
    route: Route,
    format: Format,
    alignment: Alignment,
    pixels: Pixels,
    screen: Handle,
}

pub(super) fn contenders(library: Library, row: &Row, canvas: Canvas) -> Vec<Contender> {
    let contender = |(route, format, alignment)| {
        let pixels = Pixels::screen(canvas);
        let mut pixman = Pixman { library, route, format, alignment, pixels, screen: null_mut() };
        pixman.screen = pixman.image(pixels);
        let mut action = match row.work {
            Work::Draw(_) => prepare(row, |step| pixman.step(step))?,
            Work::Present(scale) => pixman.present(Pixels::window(canvas, scale), scale as f64),
        };
        Some(Contender::new("pixman", move |places| places.iter().for_each(|&place| action(place))))
    };
    MODES.into_iter().filter_map(contender).collect()
}

impl Pixman {
    fn step(self, step: Step) -> Option<Action> {
        let source = |picture, format| self.image(Pixels::picture(picture, format, self.alignment));
        let draw = |operator, source, mask, size| self.composite(operator, source, mask, self.screen, size);
        let is_direct = self.route == Route::Direct;
        Some(match step {
            Step::Clear => return self.step(Step::Fill(gx::SCREEN.size())),
            Step::Fill(size) if is_direct => self.fill(size),
            Step::Fill(size) => draw(SOURCE, self.ink(u8::MAX), null_mut(), size),
            Step::Copy(picture) if is_direct => self.copy(picture),
            Step::Copy(picture) => draw(SOURCE, source(picture, Format::Rgb565), null_mut(), picture.size()),
            Step::Keyed(picture) | Step::Alpha(picture) => {
                let mask =
                    if self.format == Format::Rgb565 { source(picture, Format::Alpha) } else { null_mut() };
                draw(OVER, source(picture, self.format), mask, picture.size())
            }
            Step::Faded(picture) => {
                draw(OVER, source(picture, self.format), self.ink(OPACITY), picture.size())
            }
            Step::Stretched(picture) => {
                let factor = f64::from(gx::WIDTH) / f64::from(picture.width());
                draw(
                    SOURCE,
                    self.enlarged(source(picture, self.format), factor),
                    null_mut(),
                    gx::SCREEN.size(),
                )
            }
            Step::Rotated(picture) => self.rotate(source(picture, self.format), picture.width()),
            Step::Line | Step::Zoomed(..) => return None,
            Step::Triangle => self.triangle(self.ink(u8::MAX), CORNERS),
            Step::Plane(picture) if is_direct => {
                // Its terms have 16 bits before the point.
                let matrix = plane_matrix().map(|row| row.map(|term| term / 64.0));
                draw(
                    SOURCE,
                    self.projected(self.padded(source(picture, self.format)), matrix),
                    null_mut(),
                    gx::SCREEN.size(),
                )
            }
            Step::Plane(picture) => self.plane_by_rows(Pixels::picture(picture, self.format, self.alignment)),
            Step::Textured(picture, faces) => {
                self.textured(Pixels::picture(picture, self.format, self.alignment), faces)
            }
            Step::Text(text) if is_direct => self.cached_text(text),
            Step::Text(text) => {
                let glyph = |code| {
                    draw(OVER, self.ink(u8::MAX), self.image(Pixels::glyph(code, Format::Alpha)), GLYPH)
                };
                let mut glyphs = Vec::from_iter(text.chars().map(glyph));
                Box::new(move |at| {
                    for (glyph, index) in glyphs.iter_mut().zip(0..) {
                        glyph(Point::new(at.x + index * GLYPH.width, at.y));
                    }
                })
            }
        })
    }

    /// In one pass, or converting first.
    fn present(self, window: Pixels, scale: f64) -> Action {
        let show = |source| {
            self.composite(SOURCE, self.enlarged(source, scale), null_mut(), self.image(window), window.size)
        };
        if self.format == Format::Rgb565 {
            return show(self.screen);
        }
        let converted = Pixels::blank(gx::SCREEN.size(), Format::Xrgb);
        let mut convert =
            self.composite(SOURCE, self.screen, null_mut(), self.image(converted), converted.size);
        let mut show = show(self.image(converted));
        Box::new(move |at| {
            convert(at);
            show(at);
        })
    }

    fn image(self, Pixels { address, size, pitch, format }: Pixels) -> Handle {
        let code = match format {
            Format::Rgb565 => 0x1002_0565,
            Format::Xrgb => 0x2002_0888,
            Format::Premultiplied => 0x2002_8888,
            Format::Alpha => 0x0801_8000,
            Format::Argb => unreachable!("only SDL takes this"),
        };
        let create = function!(
            self.library,
            "pixman_image_create_bits",
            fn(format: u32, width: i32, height: i32, bits: *mut u8, pitch: i32) -> Handle
        );
        create(code, size.width, size.height, address, pitch)
    }

    fn ink(self, alpha: u8) -> Handle {
        let [red, green, blue] = INK.to_rgb888();
        let color = [red, green, blue, alpha].map(|channel| u16::from(channel) * 0x101);
        function!(self.library, "pixman_image_create_solid_fill", fn(color: *const [u16; 4]) -> Handle)(
            &color,
        )
    }

    /// `rows` map the target's pixels to the image's.
    fn transformed(self, image: Handle, rows: [[f64; 3]; 2]) -> Handle {
        self.projected(image, [rows[0], rows[1], [0.0, 0.0, 1.0]])
    }

    fn projected(self, image: Handle, rows: [[f64; 3]; 3]) -> Handle {
        let matrix = rows.map(|row| row.map(|term| (term * ONE).round() as i32));
        function!(
            self.library,
            "pixman_image_set_transform",
            fn(image: Handle, matrix: *const [[i32; 3]; 3])
        )(image, &matrix);
        image
    }

    fn enlarged(self, image: Handle, factor: f64) -> Handle {
        self.transformed(image, [[1.0 / factor, 0.0, 0.0], [0.0, 1.0 / factor, 0.0]])
    }

    fn composite(self, operator: i32, source: Handle, mask: Handle, target: Handle, size: Size) -> Action {
        let composite = function!(
            self.library,
            "pixman_image_composite32",
            fn(
                operator: i32,
                source: Handle,
                mask: Handle,
                target: Handle,
                source_x: i32,
                source_y: i32,
                mask_x: i32,
                mask_y: i32,
                x: i32,
                y: i32,
                width: i32,
                height: i32,
            )
        );
        Box::new(move |at| {
            composite(operator, source, mask, target, 0, 0, 0, 0, at.x, at.y, size.width, size.height)
        })
    }

    fn fill(self, size: Size) -> Action {
        let fill = function!(
            self.library,
            "pixman_fill",
            fn(bits: *mut u8, stride: i32, depth: i32, x: i32, y: i32, width: i32, height: i32, color: u32)
        );
        let screen = self.pixels;
        Box::new(move |at| {
            let Rect { x, y, width, height } = visible(at, size);
            fill(screen.address, screen.pitch / 4, 16, x, y, width, height, INK.to_rgb565().into());
        })
    }

    fn copy(self, picture: Picture) -> Action {
        let copy = function!(
            self.library,
            "pixman_blt",
            fn(
                source: *mut u8,
                target: *mut u8,
                source_stride: i32,
                stride: i32,
                source_depth: i32,
                depth: i32,
                source_x: i32,
                source_y: i32,
                x: i32,
                y: i32,
                width: i32,
                height: i32,
            )
        );
        let (from, to) = (Pixels::picture(picture, Format::Rgb565, self.alignment), self.pixels);
        Box::new(move |at| {
            let Rect { x, y, width, height } = visible(at, from.size);
            copy(
                from.address,
                to.address,
                from.pitch / 4,
                to.pitch / 4,
                16,
                16,
                x - at.x,
                y - at.y,
                x,
                y,
                width,
                height,
            );
        })
    }

    /// Draws the box around a rotated square.
    fn rotate(self, image: Handle, side: i32) -> Action {
        let (sine, cosine) = f64::from(DEGREES).to_radians().sin_cos();
        let half = f64::from(side) / 2.0;
        let reach = (half * (sine.abs() + cosine.abs())).ceil();
        let rows =
            [[cosine, sine, half - reach * (cosine + sine)], [-sine, cosine, half - reach * (cosine - sine)]];
        let (margin, size) = ((reach - half) as i32, Size::new(2 * reach as i32, 2 * reach as i32));
        let mut draw = self.composite(OVER, self.transformed(image, rows), null_mut(), self.screen, size);
        Box::new(move |at| draw(at.translate(-margin, -margin)))
    }

    /// With no edge, it is known to be opaque.
    fn padded(self, image: Handle) -> Handle {
        function!(self.library, "pixman_image_set_repeat", fn(image: Handle, repeat: i32))(image, REPEAT_PAD);
        image
    }

    /// Each row's transform is made beforehand.
    fn plane_by_rows(self, pixels: Pixels) -> Action {
        let mut rows = Vec::from_iter((0..gx::HEIGHT).map(|y| {
            let [[u, v], [next_u, next_v]] = [0.0, 1.0].map(|x| on_plane(x, f64::from(y) + 0.5));
            let image = self
                .transformed(self.padded(self.image(pixels)), [[next_u - u, 0.0, u], [next_v - v, 0.0, v]]);
            self.composite(SOURCE, image, null_mut(), self.screen, Size::new(gx::WIDTH, 1))
        }));
        Box::new(move |_| rows.iter_mut().zip(0..).for_each(|(draw, y)| draw(Point::new(0, y))))
    }

    /// So is each triangle's.
    fn textured(self, pixels: Pixels, faces: &[Face]) -> Action {
        let mut triangles = Vec::from_iter(faces.iter().map(|&(corners, texels)| {
            let [[x, y], [x1, y1], [x2, y2]] = corners.map(|at| [f64::from(at.x), f64::from(at.y)]);
            let (x1, y1, x2, y2) = (x1 - x, y1 - y, x2 - x, y2 - y);
            let row = |along: [i32; 3]| {
                let ([u, u1, u2], area) = (along.map(f64::from), x1 * y2 - x2 * y1);
                let (across, down) =
                    (((u1 - u) * y2 - (u2 - u) * y1) / area, ((u2 - u) * x1 - (u1 - u) * x2) / area);
                [across, down, u + 0.5 - across * x - down * y]
            };
            let rows = [row(texels.map(|texel| texel.x)), row(texels.map(|texel| texel.y))];
            self.triangle(self.transformed(self.padded(self.image(pixels)), rows), corners)
        }));
        Box::new(move |at| triangles.iter_mut().for_each(|draw| draw(at)))
    }

    fn triangle(self, source: Handle, corners: [Point; 3]) -> Action {
        let draw = function!(
            self.library,
            "pixman_composite_triangles",
            fn(
                operator: i32,
                source: Handle,
                target: Handle,
                mask_format: u32,
                source_x: i32,
                source_y: i32,
                x: i32,
                y: i32,
                count: i32,
                corners: *const [[i32; 2]; 3],
            )
        );
        let corners = corners.map(|corner| [corner.x << 16, corner.y << 16]);
        Box::new(move |at| draw(OVER, source, self.screen, FORMAT_A1, 0, 0, at.x, at.y, 1, &corners))
    }

    fn cached_text(self, text: &str) -> Action {
        let cache = function!(self.library, "pixman_glyph_cache_create", fn() -> Handle)();
        function!(self.library, "pixman_glyph_cache_freeze", fn(cache: Handle))(cache);
        let insert = function!(
            self.library,
            "pixman_glyph_cache_insert",
            fn(cache: Handle, font: Handle, key: Handle, x: i32, y: i32, image: Handle) -> Handle
        );
        let glyphs = Vec::from_iter(text.chars().enumerate().map(|(index, code)| {
            let image = self.image(Pixels::glyph(code, Format::Alpha));
            let glyph = insert(cache, null_mut(), without_provenance_mut(index), 0, 0, image);
            Glyph { x: index as i32 * GLYPH.width, y: 0, glyph }
        }));
        let draw = function!(
            self.library,
            "pixman_composite_glyphs_no_mask",
            fn(
                operator: i32,
                source: Handle,
                target: Handle,
                source_x: i32,
                source_y: i32,
                x: i32,
                y: i32,
                cache: Handle,
                count: i32,
                glyphs: *const Glyph,
            )
        );
        let ink = self.ink(u8::MAX);
        Box::new(move |at| {
            draw(OVER, ink, self.screen, 0, 0, at.x, at.y, cache, glyphs.len() as i32, glyphs.as_ptr())
        })
    }
}

fn visible(at: Point, size: Size) -> Rect {
    Rect::new(at.x, at.y, size.width, size.height).intersection(gx::SCREEN)
}
