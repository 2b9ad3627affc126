//! Text that is formatted without the heap.

use core::fmt::{self, Write};
use core::ops::Deref;

/// Room for `N` bytes of text. Writing more keeps as many whole characters as fit, and gives an error.
///
/// ```
/// use core::fmt::Write;
///
/// let mut label = gx::TextBuffer::<8>::default();
/// assert!(write!(label, "Score {}", 1250).is_err());
/// assert_eq!(&*label, "Score 12");
/// ```
#[derive(Clone, Debug, Default)]
pub struct TextBuffer<const N: usize>(pub(crate) heapless::String<N>);

impl<const N: usize> Deref for TextBuffer<N> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const N: usize> Write for TextBuffer<N> {
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_hot"))]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(N - self.0.len());
        self.0.write_str(&text[..fits])?;
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
