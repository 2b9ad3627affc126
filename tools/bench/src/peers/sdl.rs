//! SDL2 and SDL3: surfaces where they serve, and otherwise the software renderer.

use std::ptr::{null, null_mut};

use gx::{Point, Size};
use rows::{CORNERS, DEGREES, GLYPH, INK, KEY, LINE_END, OPACITY, Picture, Row, Step, Work};

use super::library::{Handle, Library, function};
use super::pixels::{Alignment, Format, Pixels};
use super::{Action, on_plane, prepare};
use crate::{Canvas, Contender};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Two,
    Three,
}

/// The choices that make a difference to SDL's speed.
#[derive(Clone, Copy)]
struct Mode {
    is_run_length_encoded: bool,
    alignment: Alignment,
    /// Of pictures that are rotated, and of the step between converting and enlarging.
    format: Format,
}

const MODES: [Mode; 4] = [
    Mode { is_run_length_encoded: true, alignment: Alignment::OnLine, format: Format::Rgb565 },
    Mode { is_run_length_encoded: true, alignment: Alignment::OffLine, format: Format::Argb },
    Mode { is_run_length_encoded: false, alignment: Alignment::OnLine, format: Format::Argb },
    Mode { is_run_length_encoded: false, alignment: Alignment::OffLine, format: Format::Rgb565 },
];

const BLEND_NONE: u32 = 0;
const BLEND_ALPHA: u32 = 1;
const SCALE_NEAREST: i32 = 0;

type Rect = [i32; 4];

#[repr(C)]
struct Vertex<Color> {
    position: [f32; 2],
    color: Color,
    texture: [f32; 2],
}

#[derive(Clone, Copy)]
struct Sdl {
    library: Library,
    version: Version,
    mode: Mode,
    screen: Handle,
    renderer: Handle,
}

pub(super) fn contenders(library: Library, version: Version, row: &Row, canvas: Canvas) -> Vec<Contender> {
    let contender = |mode| {
        let mut sdl = Sdl { library, version, mode, screen: null_mut(), renderer: null_mut() };
        sdl.screen = sdl.surface(Pixels::screen(canvas));
        sdl.renderer =
            function!(library, "SDL_CreateSoftwareRenderer", fn(surface: Handle) -> Handle)(sdl.screen);
        let mut action = match row.work {
            Work::Draw(_) => prepare(row, |step| Some(sdl.step(step)))?,
            Work::Present(scale) => sdl.present(Pixels::window(canvas, scale)),
        };
        let flush =
            function!(library, sdl.pick("SDL_RenderFlush", "SDL_FlushRenderer"), fn(renderer: Handle));
        Some(Contender::new(sdl.pick("sdl2", "sdl3"), move |places| {
            places.iter().for_each(|&place| action(place));
            flush(sdl.renderer);
        }))
    };
    MODES.into_iter().filter_map(contender).collect()
}

/// Status results go unread, since the pictures are checked.
impl Sdl {
    fn pick(self, in_two: &'static str, in_three: &'static str) -> &'static str {
        if self.version == Version::Two { in_two } else { in_three }
    }

    fn step(self, step: Step) -> Action {
        let source = |picture, format| self.surface(Pixels::picture(picture, format, self.mode.alignment));
        let draw = |surface: Handle| -> Action {
            let blit = self.blit();
            Box::new(move |at| blit(surface, self.screen, at))
        };
        match step {
            Step::Clear => self.fill(gx::SCREEN.size()),
            Step::Fill(size) => self.fill(size),
            Step::Copy(picture) => draw(source(picture, Format::Rgb565)),
            Step::Keyed(picture) => draw(self.keyed(source(picture, Format::Rgb565))),
            Step::Faded(picture) => {
                let surface = self.blended(source(picture, Format::Rgb565));
                function!(self.library, "SDL_SetSurfaceAlphaMod", fn(surface: Handle, alpha: u8))(
                    surface, OPACITY,
                );
                draw(surface)
            }
            Step::Alpha(picture) => draw(self.encoded(self.blended(source(picture, Format::Argb)))),
            Step::Stretched(picture) => self.stretch(source(picture, Format::Rgb565), self.screen),
            Step::Rotated(picture) => self.rotate(picture),
            Step::Zoomed(..) => unreachable!("only the board has such rows"),
            Step::Line => self.line(),
            Step::Triangle => self.triangles(None, Vec::from(CORNERS.map(|at| (place(at), [0.0; 2])))),
            // It has no perspective, so each row is two triangles. It would take a true rectangle for a plain copy.
            Step::Plane(picture) => {
                let corner = |x: i32, y: i32, row: i32| {
                    (place(Point::new(x, y)), on_plane(x.into(), f64::from(row) + 0.5).map(|at| at as f32))
                };
                let halves = [(0, 0), (gx::WIDTH, 0), (gx::WIDTH, 1), (0, 0), (gx::WIDTH, 1), (-1, 1)];
                let corners =
                    (0..gx::HEIGHT).flat_map(|row| halves.map(|(x, down)| corner(x, row + down, row)));
                self.triangles(Some(picture), corners.collect())
            }
            Step::Textured(picture, faces) => {
                let corners = faces.iter().flat_map(|(corners, texels)| corners.iter().zip(texels));
                let corners = corners.map(|(&at, &texel)| (place(at), place(texel).map(|edge| edge + 0.5)));
                self.triangles(Some(picture), corners.collect())
            }
            Step::Text(text) => {
                let glyph = |code| self.keyed(self.surface(Pixels::glyph(code, Format::Rgb565)));
                let (glyphs, blit) = (Vec::from_iter(text.chars().map(glyph)), self.blit());
                Box::new(move |at| {
                    for (&glyph, index) in glyphs.iter().zip(0..) {
                        blit(glyph, self.screen, Point::new(at.x + index * GLYPH.width, at.y));
                    }
                })
            }
        }
    }

    /// SDL enlarges quickly only within one format, so it converts in a pass of its own, before or after.
    fn present(self, window: Pixels) -> Action {
        let (blit, origin, target) = (self.blit(), Point::default(), self.surface(window));
        if window.size == gx::SCREEN.size() {
            Box::new(move |_| blit(self.screen, target, origin))
        } else if self.mode.format == Format::Rgb565 {
            let large = self.surface(Pixels::blank(window.size, Format::Rgb565));
            let mut stretch = self.stretch(self.screen, large);
            Box::new(move |at| {
                stretch(at);
                blit(large, target, origin);
            })
        } else {
            let converted = self.surface(Pixels::blank(gx::SCREEN.size(), Format::Xrgb));
            let mut stretch = self.stretch(converted, target);
            Box::new(move |at| {
                blit(self.screen, converted, origin);
                stretch(at);
            })
        }
    }

    fn surface(self, Pixels { address, size, pitch, format }: Pixels) -> Handle {
        let code = match format {
            Format::Rgb565 => 0x1515_1002,
            Format::Xrgb => 0x1616_1804,
            Format::Argb => 0x1636_2004,
            Format::Premultiplied | Format::Alpha => unreachable!("only pixman takes these"),
        };
        let surface = if self.version == Version::Two {
            let create = function!(
                self.library,
                "SDL_CreateRGBSurfaceWithFormatFrom",
                fn(pixels: *mut u8, width: i32, height: i32, depth: i32, pitch: i32, format: u32) -> Handle
            );
            create(address, size.width, size.height, 8 * format.bytes(), pitch, code)
        } else {
            let create = function!(
                self.library,
                "SDL_CreateSurfaceFrom",
                fn(width: i32, height: i32, format: u32, pixels: *mut u8, pitch: i32) -> Handle
            );
            create(size.width, size.height, code, address, pitch)
        };
        self.with_blend_mode(surface, BLEND_NONE)
    }

    fn with_blend_mode(self, surface: Handle, mode: u32) -> Handle {
        function!(self.library, "SDL_SetSurfaceBlendMode", fn(surface: Handle, mode: u32))(surface, mode);
        surface
    }

    fn blended(self, surface: Handle) -> Handle {
        self.with_blend_mode(surface, BLEND_ALPHA)
    }

    fn encoded(self, surface: Handle) -> Handle {
        let set = function!(self.library, "SDL_SetSurfaceRLE", fn(surface: Handle, is_on: i32));
        set(surface, self.mode.is_run_length_encoded.into());
        surface
    }

    fn keyed(self, surface: Handle) -> Handle {
        let name = self.pick("SDL_SetColorKey", "SDL_SetSurfaceColorKey");
        function!(self.library, name, fn(surface: Handle, is_on: i32, key: u32))(
            surface,
            1,
            KEY.to_rgb565().into(),
        );
        self.encoded(surface)
    }

    fn blit(self) -> impl Fn(Handle, Handle, Point) {
        let blit = function!(
            self.library,
            self.pick("SDL_UpperBlit", "SDL_BlitSurface"),
            fn(source: Handle, part: *const Rect, target: Handle, place: *mut Rect)
        );
        move |source, target, at| blit(source, null(), target, &mut [at.x, at.y, 0, 0])
    }

    fn fill(self, size: Size) -> Action {
        let fill = function!(
            self.library,
            self.pick("SDL_FillRect", "SDL_FillSurfaceRect"),
            fn(target: Handle, area: *const Rect, color: u32)
        );
        Box::new(move |at| fill(self.screen, &[at.x, at.y, size.width, size.height], INK.to_rgb565().into()))
    }

    fn stretch(self, source: Handle, target: Handle) -> Action {
        if self.version == Version::Two {
            let stretch = function!(
                self.library,
                "SDL_SoftStretch",
                fn(source: Handle, part: *const Rect, target: Handle, area: *const Rect)
            );
            return Box::new(move |_| stretch(source, null(), target, null()));
        }
        let stretch = function!(
            self.library,
            "SDL_BlitSurfaceScaled",
            fn(source: Handle, part: *const Rect, target: Handle, area: *const Rect, mode: i32)
        );
        Box::new(move |_| stretch(source, null(), target, null(), SCALE_NEAREST))
    }

    fn texture(self, picture: Picture, blend_mode: u32) -> Handle {
        let surface = self.surface(Pixels::picture(picture, self.mode.format, self.mode.alignment));
        let create = function!(
            self.library,
            "SDL_CreateTextureFromSurface",
            fn(renderer: Handle, surface: Handle) -> Handle
        );
        let texture = create(self.renderer, self.with_blend_mode(surface, blend_mode));
        function!(self.library, "SDL_SetTextureScaleMode", fn(texture: Handle, mode: i32))(
            texture,
            SCALE_NEAREST,
        );
        texture
    }

    fn rotate(self, picture: Picture) -> Action {
        let texture = self.texture(picture, BLEND_ALPHA);
        let rotate = function!(
            self.library,
            self.pick("SDL_RenderCopyExF", "SDL_RenderTextureRotated"),
            fn(
                renderer: Handle,
                texture: Handle,
                part: Handle,
                area: *const [f32; 4],
                angle: f64,
                centre: Handle,
                flip: i32,
            )
        );
        Box::new(move |at| {
            let area = [at.x, at.y, picture.width(), picture.height()].map(|length| length as f32);
            rotate(self.renderer, texture, null_mut(), &area, DEGREES.into(), null_mut(), 0);
        })
    }

    fn line(self) -> Action {
        let [red, green, blue] = INK.to_rgb888();
        let set_color = function!(
            self.library,
            "SDL_SetRenderDrawColor",
            fn(renderer: Handle, r: u8, g: u8, b: u8, a: u8)
        );
        set_color(self.renderer, red, green, blue, u8::MAX);
        let line = function!(
            self.library,
            self.pick("SDL_RenderDrawLineF", "SDL_RenderLine"),
            fn(renderer: Handle, x0: f32, y0: f32, x1: f32, y1: f32)
        );
        Box::new(move |Point { x, y }| {
            line(self.renderer, x as f32, y as f32, (x + LINE_END.x) as f32, (y + LINE_END.y) as f32);
        })
    }

    /// Each corner is a place on the screen and one on the picture.
    fn triangles(self, picture: Option<Picture>, mut corners: Vec<([f32; 2], [f32; 2])>) -> Action {
        let (mut texture, mut color) = (null_mut(), INK);
        if let Some(picture) = picture {
            (texture, color) = (self.texture(picture, BLEND_NONE), gx::Color::WHITE);
            let [width, height] = [picture.width(), picture.height()].map(|length| length as f32);
            corners.iter_mut().for_each(|(_, at)| *at = [at[0] / width, at[1] / height]);
        }
        let [red, green, blue] = color.to_rgb888();
        let color = [red, green, blue, u8::MAX];
        match self.version {
            Version::Two => self.geometry(texture, corners, color),
            Version::Three => {
                self.geometry(texture, corners, color.map(|channel| f32::from(channel) / 255.0))
            }
        }
    }

    fn geometry<Color: Copy + 'static>(
        self,
        texture: Handle,
        corners: Vec<([f32; 2], [f32; 2])>,
        color: Color,
    ) -> Action {
        let draw = function!(
            self.library,
            "SDL_RenderGeometry",
            fn(
                renderer: Handle,
                texture: Handle,
                vertices: *const Vertex<Color>,
                count: i32,
                indices: Handle,
                index_count: i32,
            )
        );
        let mut vertices =
            Vec::from_iter(corners.iter().map(|&(position, texture)| Vertex { position, color, texture }));
        Box::new(move |at| {
            for (vertex, ([x, y], _)) in vertices.iter_mut().zip(&corners) {
                vertex.position = [x + at.x as f32, y + at.y as f32];
            }
            draw(self.renderer, texture, vertices.as_ptr(), vertices.len() as i32, null_mut(), 0);
        })
    }
}

fn place(at: Point) -> [f32; 2] {
    [at.x as f32, at.y as f32]
}
