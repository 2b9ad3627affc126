//! The memory that all contenders draw on, so that none gains by alignment or by the cache.

#![expect(unsafe_code, reason = "the C libraries keep pointers to the same pixels")]

use std::ptr::NonNull;

use rows::SCREEN_PIXELS;

/// The largest scale that a row presents at.
const LARGEST_SCALE: usize = 3;
const WINDOW_PIXELS: usize = SCREEN_PIXELS * LARGEST_SCALE * LARGEST_SCALE;

#[repr(C, align(64))]
struct Memory {
    screen: [u16; SCREEN_PIXELS],
    window: [u32; WINDOW_PIXELS],
}

/// An RGB565 screen and a 0RGB window, which are never freed.
#[derive(Clone, Copy)]
pub(crate) struct Canvas(NonNull<Memory>);

impl Canvas {
    pub(crate) fn new() -> Self {
        // SAFETY: zeroes are valid pixels.
        let memory = unsafe { Box::<Memory>::new_zeroed().assume_init() };
        Self(NonNull::from(Box::leak(memory)))
    }

    /// Lends the screen and the window. `work` must not use the canvas, or call a peer.
    pub(crate) fn with<T>(self, work: impl FnOnce(&mut [u16; SCREEN_PIXELS], &mut [u32]) -> T) -> T {
        // SAFETY: a canvas stays on one thread, where nothing else touches it while `work` runs.
        let memory = unsafe { &mut *self.0.as_ptr() };
        work(&mut memory.screen, &mut memory.window)
    }

    pub(crate) fn screen_address(self) -> *mut u8 {
        self.0.as_ptr().cast()
    }

    pub(crate) fn window_address(self) -> *mut u8 {
        self.screen_address().wrapping_add(std::mem::offset_of!(Memory, window))
    }
}
