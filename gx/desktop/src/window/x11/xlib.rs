//! Keeps Xlib, which minifb draws through, from ending the program.

#![allow(unsafe_code, reason = "minifb has no way to set Xlib's error handlers or input method")]

use std::ffi::{c_int, c_void};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::Library;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type OnError = extern "C" fn(*mut c_void, *mut c_void) -> c_int;
type OnLoss = extern "C" fn(*mut c_void) -> c_int;
type OnExit = extern "C" fn(*mut c_void, *mut c_void);

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// minifb crashes if the input method that `XMODIFIERS` names is not running, and a game has no use for one.
pub(super) fn do_without_input_method() {
    const NONE: &str = "@im=none";
    if std::env::var_os("XMODIFIERS").is_some_and(|value| value != NONE) {
        // SAFETY: the host's threads that run by now read the environment only through Rust, which locks it.
        unsafe { std::env::set_var("XMODIFIERS", NONE) };
    }
}

/// Whether Xlib has met an error that it would have exited for.
pub(super) fn has_failed() -> bool {
    HAS_FAILED.load(Ordering::Relaxed)
}

/// `None` before libX11 1.7, which cannot be kept from exiting when its connection breaks.
pub(super) fn catch_errors(window: &minifb::Window) -> Option<()> {
    extern "C" fn on_error(display: *mut c_void, _: *mut c_void) -> c_int {
        on_loss(display)
    }
    extern "C" fn on_loss(_: *mut c_void) -> c_int {
        HAS_FAILED.store(true, Ordering::Relaxed);
        0
    }
    extern "C" fn on_exit(_: *mut c_void, _: *mut c_void) {}

    // SAFETY: minifb has already loaded this library.
    static XLIB: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libX11.so.6").ok() });

    HAS_FAILED.store(false, Ordering::Relaxed);
    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else { return None };
    let (xlib, display) = (XLIB.as_ref()?, handle.display?.as_ptr());
    // SAFETY: these are the signatures in Xlib.h, the display is open while the window is, and no handler reads
    // its arguments.
    unsafe {
        type SetExit = unsafe extern "C" fn(*mut c_void, OnExit, *mut c_void);
        xlib.get::<unsafe extern "C" fn(OnError) -> *mut c_void>("XSetErrorHandler").ok()?(on_error);
        xlib.get::<SetExit>("XSetIOErrorExitHandler").ok()?(display, on_exit, std::ptr::null_mut());
        xlib.get::<unsafe extern "C" fn(OnLoss) -> *mut c_void>("XSetIOErrorHandler").ok()?(on_loss);
    }
    Some(())
}
