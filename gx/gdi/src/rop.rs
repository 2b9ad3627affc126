//! Raster operations: truth tables that are applied to each of a pixel's 16 bits.

/// How a pen or brush, `P`, combines with the destination, `D`. The constants are GDI's `R2_` codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rop2(u8);

impl Rop2 {
    /// `0`
    pub const BLACK: Self = Self(1);
    /// `!(P | D)`
    pub const NOT_MERGE_PEN: Self = Self(2);
    /// `!P & D`
    pub const MASK_NOT_PEN: Self = Self(3);
    /// `!P`
    pub const NOT_COPY_PEN: Self = Self(4);
    /// `P & !D`
    pub const MASK_PEN_NOT: Self = Self(5);
    /// `!D`
    pub const NOT: Self = Self(6);
    /// `P ^ D`
    pub const XOR_PEN: Self = Self(7);
    /// `!(P & D)`
    pub const NOT_MASK_PEN: Self = Self(8);
    /// `P & D`
    pub const MASK_PEN: Self = Self(9);
    /// `!(P ^ D)`
    pub const NOT_XOR_PEN: Self = Self(10);
    /// `D`
    pub const NOP: Self = Self(11);
    /// `!P | D`
    pub const MERGE_NOT_PEN: Self = Self(12);
    /// `P`
    pub const COPY_PEN: Self = Self(13);
    /// `P | !D`
    pub const MERGE_PEN_NOT: Self = Self(14);
    /// `P | D`
    pub const MERGE_PEN: Self = Self(15);
    /// `1`
    pub const WHITE: Self = Self(16);

    /// The operation whose result is bit `2P + D` of `code - 1`. `None` unless `code` is from 1 to 16.
    pub const fn from_code(code: u8) -> Option<Self> {
        if matches!(code, 1..=16) { Some(Self(code)) } else { None }
    }

    /// The same table, repeated for both values of a source that it ignores.
    pub(crate) const fn widen(self) -> Rop3 {
        let (without_pen, with_pen) = ((self.0 - 1) & 3, (self.0 - 1) >> 2);
        Rop3(without_pen * 0x05 + with_pen * 0x50)
    }
}

/// How the brush, `P`, and a source, `S`, combine with the destination, `D`. The constants are GDI's named codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rop3(u8);

impl Rop3 {
    /// `0`
    pub const BLACKNESS: Self = Self(0x00);
    /// `!(S | D)`
    pub const NOT_SRC_ERASE: Self = Self(0x11);
    /// `!S`
    pub const NOT_SRC_COPY: Self = Self(0x33);
    /// `S & !D`
    pub const SRC_ERASE: Self = Self(0x44);
    /// `!D`
    pub const DST_INVERT: Self = Self(0x55);
    /// `P ^ D`
    pub const PAT_INVERT: Self = Self(0x5A);
    /// `S ^ D`
    pub const SRC_INVERT: Self = Self(0x66);
    /// `S & D`
    pub const SRC_AND: Self = Self(0x88);
    /// `!S | D`
    pub const MERGE_PAINT: Self = Self(0xBB);
    /// `P & S`
    pub const MERGE_COPY: Self = Self(0xC0);
    /// `S`
    pub const SRC_COPY: Self = Self(0xCC);
    /// `S | D`
    pub const SRC_PAINT: Self = Self(0xEE);
    /// `P`
    pub const PAT_COPY: Self = Self(0xF0);
    /// `P | !S | D`
    pub const PAT_PAINT: Self = Self(0xFB);
    /// `1`
    pub const WHITENESS: Self = Self(0xFF);

    /// The operation whose result is bit `4P + 2S + D` of `code`, which is bits 16 to 23 of GDI's long form.
    pub const fn from_code(code: u8) -> Self {
        Self(code)
    }

    pub(crate) const fn uses_pattern(self) -> bool {
        self.0 >> 4 != self.0 & 0x0F
    }

    pub(crate) const fn uses_source(self) -> bool {
        self.0 >> 2 & 0x33 != self.0 & 0x33
    }

    #[inline]
    pub(crate) fn apply(self, pattern: u16, source: u16, destination: u16) -> u16 {
        let choose = |selector: u16, clear: u16, set: u16| clear ^ (clear ^ set) & selector;
        let entry = |index: u8| u16::from(self.0 >> index & 1).wrapping_neg();
        let by_destination = |index| choose(destination, entry(index), entry(index + 1));
        let by_source = |index| choose(source, by_destination(index), by_destination(index + 2));
        choose(pattern, by_source(0), by_source(4))
    }
}
