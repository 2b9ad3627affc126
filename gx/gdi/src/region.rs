//! Sets of pixels to clip to.

use alloc::vec::Vec;

use gx_core::{Point, Rect};

/// A set of pixels, built from rectangles.
///
/// ```
/// use gx::gdi::Region;
/// use gx::{Point, Rect};
///
/// let frame = Region::from(Rect::new(0, 0, 9, 9)).difference(&Rect::new(1, 1, 7, 7).into());
/// assert!(frame.contains(Point::new(0, 4)) && !frame.contains(Point::new(4, 4)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// None is empty, and no two share a pixel.
    rects: Vec<Rect>,
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self::of([rect])
    }
}

impl Region {
    fn of(rects: impl IntoIterator<Item = Rect>) -> Self {
        Self { rects: rects.into_iter().filter(|rect| rect.intersects(*rect)).collect() }
    }

    /// Rectangles that hold each of its pixels once.
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// Whether `point` is one of its pixels.
    pub fn contains(&self, point: Point) -> bool {
        self.rects.iter().any(|rect| rect.contains(point))
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.rects.iter().copied().fold(Rect::EMPTY, Rect::union)
    }

    /// The pixels that are in both.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self::of(self.rects.iter().flat_map(|own| other.rects.iter().map(|&rect| own.intersection(rect))))
    }

    /// The pixels that are in either.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { rects: [self.rects(), other.difference(self).rects()].concat() }
    }

    /// Its pixels that are not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        other.rects.iter().fold(self.clone(), |rest, &hole| {
            Self::of(rest.rects.iter().flat_map(|&rect| around(rect, rect.intersection(hole))))
        })
    }

    /// The pixels that are in just one of the two.
    #[must_use]
    pub fn xor(&self, other: &Self) -> Self {
        Self { rects: [self.difference(other).rects, other.difference(self).rects].concat() }
    }
}

/// The parts of `rect` above, left of, right of and below a hole that is inside it.
fn around(rect: Rect, hole: Rect) -> [Rect; 4] {
    if hole.is_empty() {
        return [rect, Rect::EMPTY, Rect::EMPTY, Rect::EMPTY];
    }
    [
        Rect { height: hole.y - rect.y, ..rect },
        Rect { x: rect.x, width: hole.x - rect.x, ..hole },
        Rect { x: hole.right(), width: rect.right() - hole.right(), ..hole },
        Rect { y: hole.bottom(), height: rect.bottom() - hole.bottom(), ..rect },
    ]
}
