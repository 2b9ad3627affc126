//! Where each pixel of a raw frame buffer is.

use core::fmt;

use crate::Size;

/// The shape of a raw RGB565 frame buffer, as GAPI's `GXDisplayProperties` gave it.
///
/// Pitches are signed, so a buffer can be padded, or scanned sideways or backwards.
///
/// ```
/// use gx::backend::DisplayProperties;
///
/// // A Compaq iPAQ 36xx, whose memory runs up each column.
/// let ipaq = DisplayProperties::new(240, 320).with_pitches(640, -2, 638);
/// assert_eq!(ipaq.byte_offset(0, 319), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisplayProperties {
    size: Size,
    x_pitch: i32,
    y_pitch: i32,
    origin: u32,
}

/// Why display properties do not suit a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutError {
    /// The width or height is below 1.
    Empty,
    /// A pitch or the origin is an odd number of bytes.
    Unaligned,
    /// Rows or columns run into each other.
    Overlapping,
    /// A corner of the screen falls outside the buffer.
    OutsideBuffer,
}

impl DisplayProperties {
    /// Rows from the top down, with no padding.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { size: Size::new(width, height), x_pitch: 2, y_pitch: width.saturating_mul(2), origin: 0 }
    }

    /// The same size in another layout: the bytes from a pixel to the one on its right and to the one below it, and
    /// the byte offset of pixel (0, 0).
    #[must_use]
    pub const fn with_pitches(self, x_pitch: i32, y_pitch: i32, origin: u32) -> Self {
        Self { x_pitch, y_pitch, origin, ..self }
    }

    /// The width and height in pixels.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The bytes from a pixel to the one on its right.
    pub const fn x_pitch(&self) -> i32 {
        self.x_pitch
    }

    /// The bytes from a pixel to the one below it.
    pub const fn y_pitch(&self) -> i32 {
        self.y_pitch
    }

    /// How far into the buffer a pixel is, in bytes.
    pub const fn byte_offset(&self, x: i32, y: i32) -> i64 {
        (x as i64 * self.x_pitch as i64).saturating_add(y as i64 * self.y_pitch as i64 + self.origin as i64)
    }

    pub(super) fn check(&self, words: usize) -> Result<(), LayoutError> {
        let Size { width, height } = self.size;
        if width < 1 || height < 1 {
            return Err(LayoutError::Empty);
        }
        if (self.x_pitch | self.y_pitch | self.origin as i32) & 1 != 0 {
            return Err(LayoutError::Unaligned);
        }
        let (across, down) = (i64::from(self.x_pitch).abs(), i64::from(self.y_pitch).abs());
        if across.min(down) == 0 || (down < across * i64::from(width) && across < down * i64::from(height)) {
            return Err(LayoutError::Overlapping);
        }
        let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)];
        let inside = |(x, y)| (0..2 * words as i64).contains(&self.byte_offset(x, y));
        if corners.into_iter().all(inside) { Ok(()) } else { Err(LayoutError::OutsideBuffer) }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "the display's width and height must be at least 1",
            Self::Unaligned => "pitches and the origin are in bytes, so they must be even",
            Self::Overlapping => "one pitch must step over a whole row or column",
            Self::OutsideBuffer => {
                "the display does not fit in the buffer: check the origin and the pitches' signs"
            }
        })
    }
}

impl core::error::Error for LayoutError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_layout_is_refused_with_its_cause() {
        let screen = DisplayProperties::new(240, 320);
        assert_eq!(screen.with_pitches(-640, 2, 152_960).check(76_800), Ok(()));
        assert_eq!(screen.with_pitches(-640, 2, 0).check(76_800), Err(LayoutError::OutsideBuffer));
        assert_eq!(screen.with_pitches(2, 512, 0).check(76_800), Err(LayoutError::OutsideBuffer));
        assert_eq!(screen.with_pitches(2, 240, 0).check(76_800), Err(LayoutError::Overlapping));
        assert_eq!(screen.with_pitches(1, 480, 0).check(76_800), Err(LayoutError::Unaligned));
        assert_eq!(DisplayProperties::new(0, 5).check(10), Err(LayoutError::Empty));
    }
}
