//! The heap: all the RAM above the statics.
//!
//! The allocator takes the start of the first gap that fits, and writes nothing in a gap but its first 8 bytes. So
//! what lies above the highest block is idle, and the [strips](super::strips) use it without the allocator's knowing.
//! Every block is therefore just where it would be if they did not.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use embedded_alloc::LlffHeap;

use super::{probe, strips};

/// More than a block is rounded up by, together with the notes of the gaps before and after it.
const MARGIN_BYTES: usize = 32;

struct Heap(LlffHeap);

#[global_allocator]
static HEAP: Heap = Heap(LlffHeap::empty());
/// No block ends after this address.
static TOP: AtomicUsize = AtomicUsize::new(0);
/// The highest address that any allocation since the last frame's strips could have touched.
static REACH: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call goes unchanged to an allocator that keeps the contract, and no block that overlaps a strip is given out.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let reach = TOP.load(Relaxed).saturating_add(layout.size() + layout.align() + MARGIN_BYTES);
        REACH.store(REACH.load(Relaxed).max(reach), Relaxed);
        let limit = strips::clear_up_to(reach);
        // SAFETY: the caller's promises are passed on.
        let block = unsafe { self.0.alloc(layout) };
        let end = block.addr() + layout.size();
        if block.is_null() {
            return block;
        } else if end + MARGIN_BYTES > limit {
            // SAFETY: it has just been allocated.
            unsafe { self.0.dealloc(block, layout) };
            return ptr::null_mut();
        }
        TOP.store(TOP.load(Relaxed).max(end), Relaxed);
        probe::heap(self.0.used());
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.dealloc(block, layout) };
        if block.addr() + layout.size() == TOP.load(Relaxed) {
            TOP.store(block.addr(), Relaxed);
        }
        probe::heap(self.0.used());
    }
}

// Addresses from sections.x.
unsafe extern "C" {
    static _statics_start: u8;
    static _heap_end: u8;
}

pub(super) fn end() -> usize {
    &raw const _heap_end as usize
}

pub(super) fn bytes_in_use() -> usize {
    HEAP.0.used()
}

/// How much of the heap's end no allocation has come near since this was last asked.
pub(super) fn take_idle_bytes() -> usize {
    let reach = REACH.load(Relaxed).max(TOP.load(Relaxed));
    REACH.store(0, Relaxed);
    end().saturating_sub(reach)
}

pub(super) fn start() {
    let start = cortex_m_rt::heap_start() as usize;
    probe::static_ram(start - &raw const _statics_start as usize);
    TOP.store(start, Relaxed);
    // SAFETY: the linker puts nothing there, and `init` refuses a second call.
    unsafe { HEAP.0.init(start, end() - start) };
}
