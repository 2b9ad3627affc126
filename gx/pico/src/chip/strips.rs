//! The memory that strips are drawn in: two small buffers, or two large ones on loan from the heap.
//!
//! A game's `draw` runs once for each strip. If that is slow and most of the screen moves, fewer and larger strips
//! save more than anything else can. The loan is only of heap that lies idle, and it ends when the game needs that.

use core::alloc::Layout;
use core::ptr::{self, NonNull};
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use super::{dma_spi, heap, probe};

/// 20 rows of 240, or 15 of 320.
const SMALL_PIXELS: usize = 4800;
/// The sizes that are asked for, of which the first is half of a 240x320 screen.
const LARGE_PIXELS: [usize; 3] = [38_400, 19_200, 9600];
/// A loan leaves this much heap, and ends when less than half of that is left for `draw` to allocate from.
const SPARE_BYTES: usize = 24 * 1024;
/// A frame is heavy if one run of `draw` takes this long, or half of that if it starts late, and it sends this much.
const HEAVY_MICROS: u32 = 1200;
const LATE_MICROS: u32 = 6000;
const HEAVY_PIXELS: usize = 6 * SMALL_PIXELS;
/// So many in a row are more than a change of scene.
const HEAVY_FRAMES: u8 = 3;

/// Words, so that fills and copies can go a word at a time.
static mut SMALL: [u32; SMALL_PIXELS] = [0; _];
/// The two buffers in use, one after the other, and the length of each.
static START: AtomicPtr<u16> = AtomicPtr::new((&raw mut SMALL).cast());
static PIXELS: AtomicUsize = AtomicUsize::new(SMALL_PIXELS);
/// While it is set, a buffer may be borrowed, so none is taken away.
static IS_DRAWING: AtomicBool = AtomicBool::new(false);
/// Sent in this frame.
static SENT_PIXELS: AtomicUsize = AtomicUsize::new(0);

/// Buffer 0 or 1. Outside a [frame](Borrower::frame) it lasts only until the next allocation.
#[inline]
pub(super) fn buffer(number: usize) -> *mut [u16] {
    let pixels = PIXELS.load(Relaxed);
    ptr::slice_from_raw_parts_mut(START.load(Relaxed).wrapping_add(number * pixels), pixels)
}

#[inline]
pub(super) fn count_sent(pixels: usize) {
    SENT_PIXELS.store(SENT_PIXELS.load(Relaxed).wrapping_add(pixels), Relaxed);
}

/// Decides when to take a loan.
#[derive(Default)]
pub(crate) struct Borrower {
    heavy_frames: u8,
}

impl Borrower {
    /// Runs `show`, which draws a frame and gives the microseconds that its first run of `draw` took. The
    /// frame's tick came due `age` microseconds ago.
    pub(crate) fn frame(&mut self, age: u32, show: impl FnOnce() -> u32) {
        if heap::bytes_free() < SPARE_BYTES / 2 {
            give_back();
        }
        SENT_PIXELS.store(0, Relaxed);
        IS_DRAWING.store(true, Relaxed);
        let enough = if age >= LATE_MICROS { HEAVY_MICROS / 2 } else { HEAVY_MICROS };
        let is_heavy = show() >= enough && SENT_PIXELS.load(Relaxed) >= HEAVY_PIXELS;
        IS_DRAWING.store(false, Relaxed);
        self.heavy_frames = if is_heavy { self.heavy_frames.saturating_add(1) } else { 0 };
        if self.heavy_frames == HEAVY_FRAMES && PIXELS.load(Relaxed) == SMALL_PIXELS {
            borrow();
        }
    }
}

fn layout(pixels: usize) -> Layout {
    Layout::array::<u32>(pixels).expect("two strips are far smaller than memory")
}

#[cold]
fn borrow() {
    let mut fitting =
        LARGE_PIXELS.into_iter().filter(|&pixels| layout(pixels).size() + SPARE_BYTES <= heap::bytes_free());
    if let Some((start, pixels)) = fitting.find_map(|pixels| Some((heap::take_last(layout(pixels))?, pixels)))
    {
        // SAFETY: it has just been allocated with this size.
        unsafe { start.write_bytes(0, layout(pixels).size()) };
        START.store(start.as_ptr().cast(), Relaxed);
        PIXELS.store(pixels, Relaxed);
        probe::loan(layout(pixels).size());
    }
}

/// Ends the loan if there is one and no frame is being drawn, and says whether that was so.
#[cold]
pub(super) fn give_back() -> bool {
    let pixels = PIXELS.load(Relaxed);
    let loan =
        NonNull::new(START.load(Relaxed)).filter(|_| pixels != SMALL_PIXELS && !IS_DRAWING.load(Relaxed));
    let Some(start) = loan else { return false };
    dma_spi::wait_for_dma();
    START.store((&raw mut SMALL).cast(), Relaxed);
    PIXELS.store(SMALL_PIXELS, Relaxed);
    // SAFETY: `borrow` allocated it like this, and neither DMA nor a frame is using it.
    unsafe { alloc::alloc::dealloc(start.as_ptr().cast(), layout(pixels)) };
    true
}
