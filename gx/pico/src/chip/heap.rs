//! The heap: all the RAM above the statics.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::NonNull;

use embedded_alloc::LlffHeap;

use super::{probe, strips};

/// Tells the probe how much is in use.
struct ReportingHeap(LlffHeap);

#[global_allocator]
static HEAP: ReportingHeap = ReportingHeap(LlffHeap::empty());

// SAFETY: every call goes unchanged to an allocator that keeps the contract.
unsafe impl GlobalAlloc for ReportingHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        let take = || unsafe { self.0.alloc(layout) };
        let mut block = take();
        if block.is_null() && strips::give_back() {
            block = take();
        }
        probe::heap(self.0.used());
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.dealloc(block, layout) };
        probe::heap(self.0.used());
    }
}

// Addresses from sections.x.
unsafe extern "C" {
    static _statics_start: u8;
    static _heap_end: u8;
}

pub(crate) fn bytes_in_use() -> usize {
    HEAP.0.used()
}

pub(super) fn bytes_free() -> usize {
    HEAP.0.free()
}

/// Allocates near the end of the heap, so that the free memory is in one piece again once the block is freed.
pub(super) fn take_last(layout: Layout) -> Option<NonNull<u8>> {
    const STEP: usize = 1024;
    let fillers = (STEP..bytes_free().checked_sub(layout.size())?).rev().step_by(STEP);
    // The allocator takes the first gap that fits, so a filler goes in before the block, and is then freed.
    let block = fillers.filter_map(|bytes| Layout::from_size_align(bytes, 4).ok()).find_map(|filler| {
        // SAFETY: neither size is 0, and the filler is freed as it was allocated.
        unsafe {
            let filled = NonNull::new(HEAP.0.alloc(filler))?;
            let block = HEAP.0.alloc(layout);
            HEAP.0.dealloc(filled.as_ptr(), filler);
            NonNull::new(block)
        }
    });
    probe::heap(bytes_in_use());
    block
}

pub(super) fn start() {
    let start = cortex_m_rt::heap_start() as usize;
    probe::static_ram(start - &raw const _statics_start as usize);
    // SAFETY: the linker puts nothing there, and `init` refuses a second call.
    unsafe { HEAP.0.init(start, &raw const _heap_end as usize - start) };
}
