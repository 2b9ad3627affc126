//! Reading the boot ROM's table of functions, which each chip does in its own way.

/// The address that the ROM keeps in the halfword at `place`.
pub(super) fn pointer_at(place: usize) -> *const () {
    // SAFETY: the ROM can always be read.
    let address = unsafe { core::ptr::with_exposed_provenance::<u16>(place).read_volatile() };
    core::ptr::with_exposed_provenance(address.into())
}

/// # Safety
/// `F` is a function pointer, with the signature of the code at `entry`.
pub(super) unsafe fn as_function<F: Copy>(entry: *const ()) -> F {
    // SAFETY: a function pointer is an address.
    unsafe { core::mem::transmute_copy(&entry) }
}
