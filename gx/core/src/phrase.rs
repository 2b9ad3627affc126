//! Messages that are put together while a program is compiled, where `format!` cannot be used.

use crate::Size;

/// Up to 256 bytes of text, for a `const` panic.
#[must_use]
pub(crate) struct Phrase {
    bytes: [u8; 256],
    length: usize,
}

impl Phrase {
    pub(crate) const fn new(text: &str) -> Self {
        Self { bytes: [0; _], length: 0 }.text(text)
    }

    pub(crate) const fn text(mut self, text: &str) -> Self {
        let (_, free) = self.bytes.split_at_mut(self.length);
        free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    pub(crate) const fn size(self, size: Size) -> Self {
        self.number(size.width).text("x").number(size.height)
    }

    pub(crate) const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }

    const fn number(self, number: i32) -> Self {
        if number < 0 { self.text("-") } else { self }.digits(number.unsigned_abs())
    }

    const fn digits(self, number: u32) -> Self {
        let mut this = if number >= 10 { self.digits(number / 10) } else { self };
        this.bytes[this.length] = b'0' + (number % 10) as u8;
        this.length += 1;
        this
    }
}
