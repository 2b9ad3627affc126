//! The heap: all the RAM above the statics.

use core::alloc::{GlobalAlloc, Layout};

use embedded_alloc::LlffHeap;

use super::probe;

/// Tells the probe how much is in use.
struct ReportingHeap(LlffHeap);

#[global_allocator]
static HEAP: ReportingHeap = ReportingHeap(LlffHeap::empty());

// SAFETY: every call goes unchanged to an allocator that keeps the contract.
unsafe impl GlobalAlloc for ReportingHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        let block = unsafe { self.0.alloc(layout) };
        probe::heap(self.0.used());
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.dealloc(block, layout) };
        probe::heap(self.0.used());
    }
}

// Addresses from memory.x.
unsafe extern "C" {
    static _statics_start: u8;
    static _heap_end: u8;
}

pub(crate) fn bytes_in_use() -> usize {
    HEAP.0.used()
}

pub(super) fn start() {
    let start = cortex_m_rt::heap_start() as usize;
    probe::static_ram(start - &raw const _statics_start as usize);
    // SAFETY: the linker puts nothing there, and `init` refuses a second call.
    unsafe { HEAP.0.init(start, &raw const _heap_end as usize - start) };
}
