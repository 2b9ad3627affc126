//! Tells cheaply whether part of a bitmap has changed.

use alloc::boxed::Box;
use core::hash::{Hash, Hasher};
use core::ops::Range;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::{Bitmap, Colors};
use crate::hash::WordHasher;
use crate::{Rect, Size};

/// The side of a block in pixels. A board takes about 500 cycles to note each, changed or not.
const BLOCK: u32 = 32;
/// In place of a block's hash, until that is needed.
const STALE: u32 = 0;

/// Sending a pixel to a panel takes about as long as hashing this many.
const HASHED_FOR_ONE_SENT: u32 = 8;
/// So few pixels are always worth hashing, since another region to send has a cost of its own.
const FEW_PIXELS: u32 = 512;

/// What is known of a bitmap's pixels without reading them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Identity<'a> {
    Unknown,
    /// An asset's [id](Bitmap::id).
    Known(u64),
    /// A surface's.
    Blocks(&'a Digests),
}

/// A hash of each block of a surface's stored pixels. They are atomic only so that a [`Bitmap`] is `Sync`.
#[derive(Debug)]
pub(crate) struct Digests {
    columns: usize,
    hashes: Box<[AtomicU32]>,
}

/// The columns and rows of the blocks that `area`, which is not empty, touches.
fn blocks_in(area: Rect) -> (Range<usize>, Range<usize>) {
    let span = |start: i32, length: i32| {
        (start as u32 / BLOCK) as usize..((start + length) as u32).div_ceil(BLOCK) as usize
    };
    (span(area.x, area.width), span(area.y, area.height))
}

impl Digests {
    pub(crate) fn new(size: Size) -> Self {
        let (columns, rows) = blocks_in(Rect::new(0, 0, size.width, size.height));
        Self { columns: columns.end, hashes: (0..columns.end * rows.end).map(|_| STALE.into()).collect() }
    }

    /// Notes that pixels in `area`, which is on the surface, may have changed.
    pub(crate) fn forget(&self, area: Rect) {
        if !area.is_empty() {
            let (columns, rows) = blocks_in(area);
            for row in rows {
                self.hashes[row * self.columns..][columns.clone()]
                    .iter()
                    .for_each(|hash| hash.store(STALE, Relaxed));
            }
        }
    }

    /// Gives each block of `bitmap` that `area` touches, and its hash. It returns how many bytes it had to read.
    #[inline(always)]
    pub(crate) fn for_each(&self, bitmap: &Bitmap<'_>, area: Rect, mut take: impl FnMut(Rect, u32)) -> u32 {
        let ((columns, rows), side, mut read) = (blocks_in(area), BLOCK as i32, 0);
        for row in rows {
            for (column, slot) in columns.clone().zip(&self.hashes[row * self.columns + columns.start..]) {
                let (x, y) = (column as i32 * side, row as i32 * side);
                let block = Rect::new(x, y, side.min(bitmap.width - x), side.min(bitmap.height - y));
                if slot.load(Relaxed) == STALE {
                    let mut hasher = WordHasher::new();
                    bitmap.hash_stored(block, &mut hasher);
                    slot.store(hasher.value().max(STALE + 1), Relaxed);
                    read += hasher.bytes_read();
                }
                take(block, slot.load(Relaxed));
            }
        }
        read
    }
}

impl Clone for Digests {
    fn clone(&self) -> Self {
        Self {
            columns: self.columns,
            hashes: self.hashes.iter().map(|hash| hash.load(Relaxed).into()).collect(),
        }
    }
}

impl Bitmap<'_> {
    /// Whether hashing `source` of it would take longer than sending all of `area` to a panel.
    #[inline]
    pub(crate) fn is_dear(&self, source: Rect, area: Rect) -> bool {
        let pixels = |rect: Rect| (rect.width as u32).saturating_mul(rect.height as u32);
        matches!(self.identity, Identity::Unknown)
            && pixels(source).saturating_sub(FEW_PIXELS) / HASHED_FOR_ONE_SENT > pixels(area)
    }

    /// Hashes all that decides its pixels in `area`, which is inside it.
    #[inline]
    pub(crate) fn hash_part<H: Hasher>(&self, area: Rect, state: &mut H) {
        match self.identity {
            Identity::Known(id) => id.hash(state),
            _ => self.hash_unnamed(area, state),
        }
    }

    #[inline(never)]
    fn hash_unnamed<H: Hasher>(&self, area: Rect, state: &mut H) {
        self.hash_format(state);
        match self.identity {
            _ if area.is_empty() => {}
            Identity::Blocks(digests) => drop(digests.for_each(self, area, |_, hash| hash.hash(state))),
            _ => self.hash_stored(area, state),
        }
    }

    /// Hashes what gives the stored pixels their meaning.
    pub(crate) fn hash_format<H: Hasher>(&self, state: &mut H) {
        let palette = self.colors.palette();
        (self.size(), self.stand_in, self.alpha.is_some()).hash(state);
        state.write(bytemuck::must_cast_slice(palette));
    }

    #[inline(never)]
    fn hash_stored<H: Hasher>(&self, area: Rect, state: &mut H) {
        let (length, rows) =
            if area.width == self.width { (area.width * area.height, 1) } else { (area.width, area.height) };
        for y in area.y..area.y + rows {
            let start = self.index(area.x, y);
            let end = start + length as usize;
            state.write(match self.colors {
                Colors::Rgb565(pixels) => bytemuck::must_cast_slice(&pixels[start..end]),
                Colors::Indexed8(_, bytes) => &bytes[start..end],
                Colors::Indexed4(_, bytes) => &bytes[start / 2..end.div_ceil(2)],
            });
            self.alpha.inspect(|plane| state.write(&plane[start..end]));
        }
    }
}
