//! Calls into a shared library.

use std::path::Path;

/// A library that stays loaded.
#[derive(Clone, Copy)]
pub(super) struct Library(&'static libloading::Library);

/// An object of a C library. None is ever freed.
pub(super) type Handle = *mut std::ffi::c_void;

impl Library {
    pub(super) fn open(path: &Path) -> Result<Self, libloading::Error> {
        // SAFETY: loading SDL or pixman runs nothing that has preconditions.
        let library = unsafe { libloading::Library::new(path.as_os_str()) }?;
        Ok(Self(Box::leak(Box::new(library))))
    }

    /// Looks where the system does, under the names that Linux and macOS use.
    pub(super) fn find(name: &str) -> Option<Self> {
        let files = [format!("lib{name}.so.0"), format!("lib{name}.0.dylib")];
        files.iter().find_map(|file| Self::open(Path::new(file)).ok())
    }

    /// # Safety
    /// `F` must be the function's type.
    pub(super) unsafe fn function<F: Copy>(self, name: &str) -> F {
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        *unsafe { self.0.get::<F>(name) }.unwrap_or_else(|error| panic!("cannot find {name}: {error}"))
    }
}

/// Looks up a C function, and gives a closure that calls it.
///
/// The signature must be the one in the library's header, and pointers that the closure is given must be valid. This
/// is private to the peers, which pass only their own handles, their locals, and memory that is never freed.
macro_rules! function {
    ($library:expr, $name:expr, fn($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?) => {{
        // SAFETY: see the macro's documentation.
        let function = unsafe { $library.function::<unsafe extern "C" fn($($type),*) $(-> $result)?>($name) };
        // SAFETY: see the macro's documentation.
        move |$($argument: $type),*| unsafe { function($($argument),*) }
    }};
}
pub(super) use function;
