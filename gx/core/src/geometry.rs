//! Points, sizes and rectangles in whole pixels.

/// A pixel's place. `x` grows to the right and `y` downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The pixel in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// This point moved, stopping at the ends of `i32`.
    #[inline]
    pub const fn translate(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
}

impl Size {
    /// `width` columns by `height` rows.
    #[inline]
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// Whether it is no wider and no higher than `other`.
    #[inline]
    pub const fn fits_in(self, other: Self) -> bool {
        self.width <= other.width && self.height <= other.height
    }
}

/// As in `240x320`.
impl core::fmt::Display for Size {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The pixels of `width` columns from `x` and `height` rows from `y`.
///
/// It is empty if either length is zero or negative. No method overflows.
///
/// ```
/// use gx::Rect;
///
/// let far = Rect::new(200, 0, i32::MAX, 10);
/// assert_eq!(far.intersection(gx::SCREEN), Rect::new(200, 0, 40, 10));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// No pixels.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// A rectangle from its top-left pixel and its size.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The column after the last, or `i32::MAX` if that is smaller.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The row after the last, or `i32::MAX` if that is smaller.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The middle pixel; of two, the later.
    #[inline]
    pub const fn center(self) -> Point {
        Point::new(self.x, self.y).translate(self.width / 2, self.height / 2)
    }

    /// Whether it has no pixels.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether `point` is one of its pixels.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    /// Whether the two share a pixel.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The pixels that the two share, or [`Rect::EMPTY`].
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (top, bottom) = (self.y.max(other.y), self.bottom().min(other.bottom()));
        if top >= bottom {
            return Self::EMPTY;
        }
        let (left, right) = (self.x.max(other.x), self.right().min(other.right()));
        if left >= right {
            return Self::EMPTY;
        }
        Self::new(left, top, right - left, bottom - top)
    }

    /// The smallest rectangle around both, with its lengths cut to `i32::MAX`. An empty one adds nothing.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// This rectangle moved, its corner stopping at the ends of `i32`.
    #[inline]
    pub const fn translate(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.width, self.height)
    }

    /// This rectangle grown by `margin` on all four sides. A negative margin shrinks it.
    #[inline]
    pub const fn inflate(self, margin: i32) -> Self {
        let both = margin.saturating_mul(2);
        Self::new(
            self.x.saturating_sub(margin),
            self.y.saturating_sub(margin),
            self.width.saturating_add(both),
            self.height.saturating_add(both),
        )
    }

    /// The part of this rectangle within the given edges, which may be further apart than a `Rect` can hold.
    #[inline]
    pub fn within(self, left: i32, top: i32, right: i32, bottom: i32) -> Self {
        let (left, top) = (left.max(self.x), top.max(self.y));
        let (right, bottom) = (right.min(self.right()), bottom.min(self.bottom()));
        if left < right && top < bottom {
            Self::new(left, top, right - left, bottom - top)
        } else {
            Self::EMPTY
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inverted_rectangle_meets_nothing() {
        assert!(!Rect::new(10, 10, -5, -5).intersects(crate::SCREEN));
        assert!(!Rect::new(i32::MIN, 0, i32::MIN, 5).intersects(crate::SCREEN));
        assert!(!Rect::new(10, 10, -5, 5).contains(Point::new(7, 12)));
    }

    #[test]
    fn a_union_ignores_an_empty_side() {
        let some = Rect::new(5, 6, 2, 2);
        assert_eq!(Rect::EMPTY.union(some), some);
        assert_eq!(some.union(Rect::new(10, 0, 1, 1)), Rect::new(5, 0, 6, 8));
    }
}
