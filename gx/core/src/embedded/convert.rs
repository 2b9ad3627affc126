//! Conversions to and from embedded-graphics' colours and geometry.

use embedded_graphics::geometry;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::IntoStorage;
use embedded_graphics::primitives::Rectangle;

use crate::{Color, Point, Rect};

impl From<Rgb565> for Color {
    #[inline]
    fn from(color: Rgb565) -> Self {
        Self(color.into_storage())
    }
}

impl From<Color> for Rgb565 {
    #[inline]
    fn from(color: Color) -> Self {
        RawU16::new(color.0).into()
    }
}

impl From<geometry::Point> for Point {
    #[inline]
    fn from(point: geometry::Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<Point> for geometry::Point {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

/// A length above `i32::MAX` is cut to that.
impl From<Rectangle> for Rect {
    #[inline]
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        let length = |length: u32| i32::try_from(length).unwrap_or(i32::MAX);
        Self::new(top_left.x, top_left.y, length(size.width), length(size.height))
    }
}

/// A negative length becomes 0, and the far edges stop at `i32::MAX`, past which a `Rectangle` overflows.
impl From<Rect> for Rectangle {
    #[inline]
    fn from(rect: Rect) -> Self {
        let size = geometry::Size::new(
            (rect.right() - rect.x).max(0) as u32,
            (rect.bottom() - rect.y).max(0) as u32,
        );
        Self::new(geometry::Point::new(rect.x, rect.y), size)
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::RgbColor;

    use super::*;

    #[test]
    fn colours_keep_their_channels() {
        assert_eq!(Rgb565::from(Color::RED), Rgb565::RED);
        assert_eq!(Color::from(Rgb565::new(1, 2, 3)), Color::rgb(8, 8, 24));
    }

    #[test]
    fn a_rectangle_that_the_other_side_cannot_hold_is_cut() {
        let there_and_back = |rect: Rect| Rect::from(Rectangle::from(rect));
        assert_eq!(there_and_back(Rect::new(-3, 4, 5, 6)), Rect::new(-3, 4, 5, 6));
        assert_eq!(
            there_and_back(Rect::new(i32::MIN, 10, i32::MIN, i32::MAX)),
            Rect::new(i32::MIN, 10, 0, i32::MAX - 10)
        );
        let vast = Rectangle::new(geometry::Point::zero(), geometry::Size::new(u32::MAX, 1));
        assert_eq!(Rect::from(vast).width, i32::MAX);
    }
}
