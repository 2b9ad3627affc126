//! The memory that strips are drawn in: two small buffers, or two large ones in the idle end of the heap.
//!
//! A game's `draw` runs once for each strip. If that is slow and most of the screen moves, fewer and larger strips
//! save more than anything else can. They cannot move while one is drawn, so their size is chosen for each frame after
//! a run of `draw` over the whole screen, which has by then allocated all that the runs for the strips will.

use core::ptr;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use super::{dma_spi, heap, probe};

/// 20 rows of 240, or 15 of 320.
const SMALL_PIXELS: usize = 4800;
/// The sizes that are tried: a half, a third, a quarter and an eighth of a 240x320 screen.
const LARGE_PIXELS: [usize; 4] = [38_400, 25_680, 19_200, 9600];
/// A pixel in each of the two buffers.
const PAIR_BYTES: usize = 4;
/// Left free below them, for what only the drawing of pixels allocates.
const SPARE_BYTES: usize = 24 * 1024;

/// Words, so that fills and copies can go a word at a time.
static mut SMALL: [u32; SMALL_PIXELS] = [0; _];
/// The two buffers in use, one after the other, and the length of each.
static START: AtomicPtr<u16> = AtomicPtr::new((&raw mut SMALL).cast());
static PIXELS: AtomicUsize = AtomicUsize::new(SMALL_PIXELS);
/// While it is set, a buffer may be borrowed, so none is taken away.
static IS_DRAWING: AtomicBool = AtomicBool::new(false);

/// Buffer 0 or 1. Outside a frame it lasts only until the next allocation.
#[inline]
pub(super) fn buffer(number: usize) -> *mut [u16] {
    let pixels = PIXELS.load(Relaxed);
    ptr::slice_from_raw_parts_mut(START.load(Relaxed).wrapping_add(number * pixels), pixels)
}

pub(super) fn begin_frame(wants_large: bool) {
    let idle_bytes = heap::take_idle_bytes();
    let large = LARGE_PIXELS
        .into_iter()
        .find(|pixels| wants_large && pixels * PAIR_BYTES + SPARE_BYTES <= idle_bytes);
    let pixels = large.unwrap_or(SMALL_PIXELS);
    if pixels != PIXELS.load(Relaxed) {
        resize(pixels);
    }
    IS_DRAWING.store(true, Relaxed);
}

pub(super) fn end_frame() {
    IS_DRAWING.store(false, Relaxed);
}

/// Leaves the heap below this address, unless a strip is being drawn. Gives the lowest address still taken.
#[inline]
pub(super) fn clear_up_to(address: usize) -> usize {
    let taken = || if PIXELS.load(Relaxed) == SMALL_PIXELS { usize::MAX } else { START.load(Relaxed).addr() };
    if address > taken() && !IS_DRAWING.load(Relaxed) {
        resize(SMALL_PIXELS);
    }
    taken()
}

#[cold]
fn resize(pixels: usize) {
    dma_spi::wait_for_dma();
    let mut start = (&raw mut SMALL).cast::<u32>();
    if pixels != SMALL_PIXELS {
        start = ptr::with_exposed_provenance_mut(heap::end() - pixels * PAIR_BYTES);
        // SAFETY: it is RAM that no block and no note of the allocator's reaches.
        unsafe { start.write_bytes(0, pixels) };
        probe::loan(pixels * PAIR_BYTES);
    }
    START.store(start.cast(), Relaxed);
    PIXELS.store(pixels, Relaxed);
}
