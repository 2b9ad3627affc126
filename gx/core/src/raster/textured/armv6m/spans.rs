//! The loops that copy one run of texels along a row. Only other assembly calls them.
//!
//! Each stored form has two. One finds the texel of every pixel, in 12 to 18 cycles. The other is for a texture that is
//! enlarged: it repeats a colour for 7 cycles a pixel, until a carry says that the texel has changed.

use core::arch::naked_asm;

use crate::bitmap::Colors;
use crate::raster::textured::BITS;
use crate::raster::textured::texture::Texture;

/// The second loop is the quicker while the two steps add up to less than this.
const ENLARGED: u32 = 3 << (BITS - 2);

/// Writes from the pixel at r0 up to r12, which is further on. r1 and r2 are `u` and `v`, and r4 and r7 their steps. r3
/// points at a [`Source`]'s `address`. It keeps only r10, r11 and r12.
pub(super) type Span = unsafe extern "C" fn();

/// A texture, and the loop to read it with. Assembly depends on the order of the fields.
#[repr(C)]
pub(super) struct Source {
    pub(super) span: Span,
    /// Of the first texel: in bytes, but in halves of a byte for 4 bits.
    pub(super) address: usize,
    pub(super) width: usize,
    pub(super) palette: *const u16,
}

/// Gets into r6 the colour of the texel of 4 bits whose address is in `$register`, with the palette at r5.
#[rustfmt::skip]
macro_rules! read_nibble {
    ($register:literal) => {
        concat!("lsrs r6, ", $register, ", #1; ldrb r6, [r6]; bcc 9f; lsrs r6, #4; 9: lsls r6, #28; lsrs r6, #27; ldrh r6, [r5, r6]")
    };
}
pub(super) use read_nibble;

/// Both loops take eight pixels a turn, and the first turn starts part of the way in. This moves r0 back to where that
/// would have begun, and points r6 at the code for the first pixel, which is `.Lsize` long for each from label 2.
#[rustfmt::skip]
macro_rules! enter {
    () => {
        "mov r6, r12; subs r6, r0, r6; lsls r6, #28; lsrs r6, #28; subs r0, r6
         movs r5, #.Lsize / 2; muls r6, r5; adr r5, 2f; adds r6, r5"
    };
}

/// The first loop. `$start` may change the address in r3. `$look_up`, of `$bytes`, turns the texel's number in r6 into
/// its colour.
macro_rules! anywhere {
    ($name:literal, $start:literal, $look_up:literal, $bytes:literal) => {{
        #[unsafe(naked)]
        #[unsafe(link_section = concat!(".text.gx_ram.texture_anywhere_", $name))]
        unsafe extern "C" fn anywhere() {
            naked_asm!(
                concat!(".set .Lsize, 14 + ", $bytes),
                enter!(),
                "mov r8, r4; mov r9, r7; ldm r3, {{r3-r5}}",
                $start,
                "mov pc, r6",
                ".balign 4; 2: .irp pixel, 0, 1, 2, 3, 4, 5, 6, 7",
                "lsrs r6, r2, #{bits}; muls r6, r4; lsrs r7, r1, #{bits}; adds r6, r7",
                $look_up,
                "strh r6, [r0, #2 * \\pixel]; add r1, r8; add r2, r9",
                ".endr; .org 2b + 8 * .Lsize",
                "adds r0, #16; cmp r0, r12; bne 2b; bx lr",
                bits = const BITS,
            )
        }
        anywhere as Span
    }};
}

/// The second loop, in which r3 follows the texel's address. `$start` adds the texel's number in r6 to it, and scales
/// the steps in r8 and r9 to match. `$read`, of `$bytes`, gets the colour into r6.
macro_rules! enlarged {
    ($name:literal, $start:literal, $read:expr, $bytes:literal) => {{
        #[unsafe(naked)]
        #[unsafe(link_section = concat!(".text.gx_ram.texture_enlarged_", $name))]
        unsafe extern "C" fn enlarged() {
            naked_asm!(
                concat!(".set .Lsize, 10 + ", $bytes),
                enter!(),
                "adds r6, #9; push {{r6}}",
                // `u` and `v` keep only their fractions, mirrored if need be so that they rise.
                "ldr r5, [r3, #4]; lsrs r6, r2, #{bits}; muls r6, r5",
                "cmp r7, #0; bge 4f; negs r7, r7; negs r5, r5; mvns r2, r2; 4: mov r9, r5",
                "lsrs r5, r1, #{bits}; adds r6, r5; movs r5, #1",
                "cmp r4, #0; bge 4f; negs r4, r4; negs r5, r5; mvns r1, r1; 4: mov r8, r5",
                "lsls r1, #{bits}; lsls r2, #{bits}; lsls r4, #{bits}; lsls r7, #{bits}",
                "ldr r5, [r3, #8]; ldr r3, [r3]",
                $start,
                "pop {{pc}}",
                ".balign 4; 2: .irp pixel, 0, 1, 2, 3, 4, 5, 6, 7",
                "6\\pixel: add r3, r8; adds r2, r7; bcc 4f",
                "7\\pixel: add r3, r9; 4:",
                $read,
                "b 8\\pixel\\()f",
                ".endr; .org 2b + 8 * .Lsize",
                "3: .irp pixel, 0, 1, 2, 3, 4, 5, 6, 7",
                "adds r1, r4; bcs 6\\pixel\\()b; adds r2, r7; bcs 7\\pixel\\()b",
                "8\\pixel: strh r6, [r0, #2 * \\pixel]",
                ".endr",
                "adds r0, #16; cmp r0, r12; bne 3b; bx lr",
                bits = const BITS,
            )
        }
        enlarged as Span
    }};
}

impl Source {
    /// For runs whose two steps add up to `pace`. Each texel of the texture's width and height can be read through it.
    #[inline(always)]
    pub(super) fn new(texture: &Texture<'_>, pace: u32) -> Option<Self> {
        let (spans, address, texels) = match texture.colors {
            Colors::Rgb565(colors) => {
                let spans = (
                    anywhere!("16", "", "lsls r6, #1; ldrh r6, [r3, r6]", 4),
                    enlarged!("16", "adds r3, r6; adds r3, r6; add r8, r8; add r9, r9", "ldrh r6, [r3]", 2),
                );
                (spans, colors.as_ptr().expose_provenance(), colors.len())
            }
            Colors::Indexed8(_, bytes) => {
                let spans = (
                    anywhere!("8", "", "ldrb r6, [r3, r6]; lsls r6, #1; ldrh r6, [r5, r6]", 6),
                    enlarged!("8", "adds r3, r6", "ldrb r6, [r3]; lsls r6, #1; ldrh r6, [r5, r6]", 6),
                );
                (spans, bytes.as_ptr().expose_provenance(), bytes.len())
            }
            Colors::Indexed4(_, bytes) => {
                let spans = (
                    anywhere!(
                        "4",
                        "lsrs r3, #1",
                        "lsrs r6, #1; ldrb r6, [r3, r6]; bcc 9f; lsrs r6, #4; 9: lsls r6, #28; lsrs r6, #27; ldrh r6, [r5, r6]",
                        14
                    ),
                    enlarged!("4", "adds r3, r6", read_nibble!("r3"), 14),
                );
                let end = (bytes.as_ptr().expose_provenance() + bytes.len()).checked_mul(2)?;
                (spans, end - 2 * bytes.len(), 2 * bytes.len())
            }
        };
        let (span, width) = (if pace < ENLARGED { spans.1 } else { spans.0 }, texture.width as usize);
        (width * texture.height as usize <= texels).then_some(Self {
            span,
            address,
            width,
            palette: texture.palette.as_ptr(),
        })
    }
}
