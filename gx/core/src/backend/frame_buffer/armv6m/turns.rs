//! Writes a small rotated sprite by trying each pixel of its box, which is quicker than finding its edges first.

use core::arch::naked_asm;

use crate::Color;
use crate::backend::Blit;
use crate::backend::frame_buffer::rows::Target;
use crate::bitmap::Colors;
use crate::raster::{FRACTION_BITS, Spot};

/// The longest side of a sprite that is small.
const LONGEST: i32 = 96;

/// One row's way across the source rectangle, in fixed point. The kernels depend on the order of the fields.
#[repr(C)]
struct Path {
    du: i32,
    dv: i32,
    /// The rectangle's size.
    u_limit: i32,
    v_limit: i32,
    /// It may equal no colour.
    key: u32,
    u: i32,
    v: i32,
    /// The rectangle's first pixel, and the pixels from a row to the next.
    source: *const u8,
    stride: i32,
    palette: *const u16,
}

type Row = unsafe extern "C" fn(to: *mut u16, end: *mut u16, path: &Path);

/// A [`Row`]: passes over pixels until it is in the rectangle, and then writes until it is out. `$look_up` turns
/// the pixel's number in r6 into its colour.
macro_rules! row {
    ($look_up:literal) => {{
        #[unsafe(naked)]
        unsafe extern "C" fn turned(_: *mut u16, _: *mut u16, _: &Path) {
            naked_asm!(
                "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}; mov r12, r1",
                "ldm r2!, {{r3-r7}}; mov r8, r3; mov r9, r4; mov r10, r5; mov r11, r6; mov lr, r7; ldm r2, {{r1-r5}}",
                "2: cmp r1, r10; bhs 3f; cmp r2, r11; blo 4f",
                "3: add r1, r8; add r2, r9; adds r0, #2; cmp r0, r12; bne 2b; b 6f",
                "4: lsrs r6, r2, #{bits}; muls r6, r4; lsrs r7, r1, #{bits}; adds r6, r7",
                $look_up,
                "cmp r6, lr; beq 5f; strh r6, [r0]",
                "5: add r1, r8; add r2, r9; adds r0, #2; cmp r0, r12; beq 6f; cmp r1, r10; bhs 6f; cmp r2, r11; blo 4b",
                "6: pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {{r4-r7, pc}}",
                bits = const FRACTION_BITS,
            )
        }
        turned as Row
    }};
}

/// Writes an unblended sprite if it is small, rotated and at its own size, and says whether that was so.
#[inline(never)]
pub(in super::super) fn turn(mut target: Target<'_>, blit: &Blit<'_>, key: Option<Color>) -> bool {
    let (sprite, bitmap, rect) = (blit.sprite, blit.sprite.bitmap, blit.sprite.source);
    let is_small = sprite.size() == rect.size() && rect.width.max(rect.height) <= LONGEST;
    if sprite.degrees == 0 || !is_small || !sprite.is_source_inside() || target.width == 0 {
        return false;
    }
    let pixels = bitmap.index(rect.x, rect.y)..bitmap.index(rect.right(), rect.bottom() - 1);
    let (kernel, source, palette) = match bitmap.colors {
        Colors::Rgb565(colors) => {
            (row!("lsls r6, #1; ldrh r6, [r3, r6]"), colors[pixels].as_ptr().cast(), core::ptr::null())
        }
        Colors::Indexed8(palette, bytes) => {
            (row!("ldrb r6, [r3, r6]; lsls r6, #1; ldrh r6, [r5, r6]"), bytes[pixels].as_ptr(), palette.as_ptr())
        }
        Colors::Indexed4(palette, bytes) if pixels.start.is_multiple_of(2) => (
            row!("lsrs r6, #1; ldrb r6, [r3, r6]; bcs 7f; lsls r6, #28; lsrs r6, #24; 7: lsrs r6, #4; lsls r6, #1
                  ldrh r6, [r5, r6]"),
            bytes[pixels.start / 2..pixels.end.div_ceil(2)].as_ptr(),
            palette.as_ptr(),
        ),
        Colors::Indexed4(..) => return false,
    };
    let Some(placement) = blit.placement() else { return false };
    let corner = Spot::from(placement.cursor(blit.area.x, blit.area.y));
    let (Spot { u, v, du, dv }, below) = (corner.mirrored(sprite), corner.moved(0, 1).mirrored(sprite));
    let (u_limit, v_limit) = (rect.width << FRACTION_BITS, rect.height << FRACTION_BITS);
    let (key, stride) = (key.map_or(u32::MAX, |key| key.0.into()), bitmap.width);
    let mut path = Path { du, dv, u_limit, v_limit, key, u, v, source, stride, palette };
    for y in 0..target.height {
        let row = target.row(y).as_mut_ptr_range();
        // SAFETY: the row is not empty, and the kernel reads only inside the rectangle, which is inside `source`.
        unsafe { kernel(row.start, row.end, &path) };
        (path.u, path.v) = (path.u + below.u - u, path.v + below.v - v);
    }
    true
}
