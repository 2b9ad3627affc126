//! What minifb 0.29 gets wrong on macOS and Windows, asked of the system itself.

#![allow(unsafe_code, reason = "these are calls into the system's libraries")]

use std::ffi::{c_char, c_int, c_void};
use std::sync::LazyLock;

use libloading::Library;
use minifb::Window;

/// Whether the window has the keyboard.
pub(super) fn is_active(window: &mut Window) -> bool {
    // On macOS, minifb inverts its answer, and sets the same flag for gaining and for losing the keyboard.
    if cfg!(target_os = "macos") { is_key_window(window).unwrap_or(true) } else { window.is_active() }
}

fn is_key_window(window: &Window) -> Option<bool> {
    type Selector = unsafe extern "C" fn(*const c_char) -> *const c_void;
    type Ask = unsafe extern "C" fn(*mut c_void, *const c_void) -> i8;

    // SAFETY: every Cocoa program has this library loaded.
    static RUNTIME: LazyLock<Option<Library>> =
        LazyLock::new(|| unsafe { Library::new("/usr/lib/libobjc.A.dylib").ok() });

    let runtime = RUNTIME.as_ref()?;
    // SAFETY: on macOS the handle is minifb's `NSWindow`, and this is the thread that made it. `objc_msgSend` is
    // called with the signature of the method, which takes nothing and returns a one-byte `BOOL`.
    unsafe {
        let selector = runtime.get::<Selector>("sel_registerName").ok()?(c"isKeyWindow".as_ptr());
        Some(runtime.get::<Ask>("objc_msgSend").ok()?(window.get_window_handle(), selector) != 0)
    }
}

/// Whether a press of F4 is to close the window. On Windows, minifb keeps Alt+F4 from the system, and does not
/// report Alt. Elsewhere the system sees to it.
pub(super) fn f4_closes() -> bool {
    cfg!(windows) && is_alt_down() == Some(true)
}

fn is_alt_down() -> Option<bool> {
    const VK_MENU: c_int = 0x12;

    // SAFETY: minifb links this library, and this is the function's signature. A key that is down has the top bit.
    unsafe {
        let library = Library::new("user32.dll").ok()?;
        Some(library.get::<unsafe extern "system" fn(c_int) -> i16>("GetKeyState").ok()?(VK_MENU) < 0)
    }
}
