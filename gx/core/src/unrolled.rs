//! Loops that are unrolled by hand, because the compiler does little of that for a Cortex-M0+.

/// Calls `write` on each item of `out`, in order, with its partner in `from`.
///
/// # Panics
/// If `from` is the shorter.
#[inline(always)]
pub(crate) fn zip_unrolled<T, U: Copy>(out: &mut [T], from: &[U], mut write: impl FnMut(&mut T, U)) {
    let (from_blocks, from_rest) = from[..out.len()].as_chunks::<8>();
    let (out_blocks, out_rest) = out.as_chunks_mut::<8>();
    for (out, from) in out_blocks.iter_mut().zip(from_blocks) {
        write(&mut out[0], from[0]);
        write(&mut out[1], from[1]);
        write(&mut out[2], from[2]);
        write(&mut out[3], from[3]);
        write(&mut out[4], from[4]);
        write(&mut out[5], from[5]);
        write(&mut out[6], from[6]);
        write(&mut out[7], from[7]);
    }
    for index in 0..7 {
        let (Some(out), Some(&from)) = (out_rest.get_mut(index), from_rest.get(index)) else { return };
        write(out, from);
    }
}

/// Calls `take` on each item, in order.
#[inline(always)]
pub(crate) fn for_each_unrolled<T: Copy>(items: &[T], mut take: impl FnMut(T)) {
    let (blocks, rest) = items.as_chunks::<4>();
    for block in blocks {
        take(block[0]);
        take(block[1]);
        take(block[2]);
        take(block[3]);
    }
    rest.iter().for_each(|&item| take(item));
}
