//! Counts the heap that the game itself holds.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// Bytes allocated less bytes freed. It is per thread, so that the audio thread does not count.
    static BALANCE: Cell<isize> = const { Cell::new(0) };
}

/// The system allocator, counting bytes for the debug console. [`main!`](crate::main) installs it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct HeapMeter;

impl HeapMeter {
    /// A value for a `#[global_allocator]` static.
    pub const fn new() -> Self {
        Self
    }
}

fn count(bytes: isize) {
    BALANCE.set(BALANCE.get().wrapping_add(bytes));
}

// SAFETY: each call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for HeapMeter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// Runs `work`, and adds the heap that it kept to `total`.
pub(crate) fn measure<R>(total: &mut isize, work: impl FnOnce() -> R) -> R {
    let before = BALANCE.get();
    let result = work();
    *total += BALANCE.get().wrapping_sub(before);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[global_allocator]
    static HEAP: HeapMeter = HeapMeter::new();

    #[test]
    fn only_what_is_kept_counts() {
        let mut total = 0;
        let mut kept = measure(&mut total, || {
            drop(std::hint::black_box(vec![1u8; 5000]));
            std::hint::black_box(vec![0u8; 300])
        });
        measure(&mut total, || kept.reserve_exact(100));
        assert_eq!(total, 400);
        measure(&mut total, || drop(kept));
        assert_eq!(total, 0);
    }
}
