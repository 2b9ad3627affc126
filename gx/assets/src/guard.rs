//! Runs other people's readers, some of which panic on a damaged file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read`, and turns a panic inside it into an error, with nothing printed.
pub(crate) fn catch<T>(read: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_READING.get() {
                report(panic);
            }
        }));
    });
    let outer = IS_READING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_READING.set(outer);
    outcome.unwrap_or_else(|_| Err("the file is damaged".to_owned()))
}
