//! A brush that wanders over a picture of the screen's size.

use gx::{Color, GXGraphics, PaletteSurface, Point, Rect, Surface};

use crate::Scene;

const COLORS: [Color; 6] = [Color::BLACK, Color::RED, Color::YELLOW, Color::GREEN, Color::CYAN, Color::WHITE];
/// Each has a colour of its own.
const STROKE_TICKS: u32 = 50;

/// Where the brush is. It bounces off the screen's edges.
fn brush(tick: u32) -> Point {
    let bounce = |speed: u32, side: i32| ((tick * speed) as i32 % (2 * side) - side).abs();
    Point::new(bounce(5, gx::WIDTH), bounce(3, gx::HEIGHT))
}

fn dab(g: &mut dyn GXGraphics, tick: u32) {
    let (at, color) = (brush(tick), COLORS[1 + (tick / STROKE_TICKS) as usize % (COLORS.len() - 1)]);
    g.draw_line(brush(tick + 1), at, color);
    g.fill_ellipse(Rect::new(at.x, at.y, 0, 0).inflate(4), color);
}

pub(crate) struct Painting(pub(crate) Surface);

impl Scene for Painting {
    fn update(&mut self, tick: u32) {
        dab(&mut self.0.graphics(), tick);
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.draw_bitmap(&self.0.bitmap(), 0, 0);
    }
}

/// It keeps a copy from before each stroke, and takes every fourth stroke back.
pub(crate) struct WithUndo {
    canvas: PaletteSurface,
    undo: PaletteSurface,
}

impl WithUndo {
    pub(crate) fn new() -> Self {
        let canvas = PaletteSurface::new(gx::WIDTH, gx::HEIGHT, &COLORS);
        Self { undo: canvas.clone(), canvas }
    }
}

impl Scene for WithUndo {
    fn update(&mut self, tick: u32) {
        if tick.is_multiple_of(4 * STROKE_TICKS) {
            core::mem::swap(&mut self.canvas, &mut self.undo);
        } else if tick.is_multiple_of(STROKE_TICKS) {
            self.undo.clone_from(&self.canvas);
        }
        dab(&mut self.canvas.graphics(), tick);
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.draw_bitmap(&self.canvas.bitmap(), 0, 0);
    }
}
