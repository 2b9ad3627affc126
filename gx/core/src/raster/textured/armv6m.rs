//! The sampler's loops for the Cortex-M0+, in Thumb assembly.
//!
//! Each stored form has two. One finds the texel of every pixel, in 12 to 19 cycles. The other is for a texture
//! that is enlarged: it repeats a colour for 8 cycles a pixel, until a carry says that the texel has changed.

#![expect(unsafe_code, reason = "docs/speed.md has the measurements")]

use core::arch::naked_asm;
use core::mem::offset_of;

use super::sampler::Sampler;
use super::{BITS, Cursor};
use crate::Bitmap;
use crate::bitmap::Colors;

/// The second loop is the quicker while the two steps add up to less than this many eighths of a texel.
const ENLARGED_EIGHTHS: u32 = 5;
/// With fewer pixels than the one and shorter steps than the other, a run is under 2³¹ long.
const MOST_PIXELS: usize = 1 << 10;
const LONGEST_STEP: u32 = 1 << 21;

/// `count` is at least 1.
type Code = unsafe extern "C" fn(out: *mut u16, count: usize, cursor: &Cursor, sampler: &Sampler<'_>);

/// The code for a bitmap, and what it needs to know. The code depends on the order of the first four fields.
#[repr(C)]
pub(super) struct Kernel {
    texels: *const u8,
    width: usize,
    /// For 8 bits. The palette for 4 is the sampler's own.
    palette: *const u16,
    step_bytes: usize,
    code: Code,
    /// The bitmap's size, as a cursor counts.
    u_end: u32,
    v_end: u32,
}

/// A [`Code`]. r0 is the pixel, r12 the step to the next and lr the end. r1 is `u`, r2 is `v` and r5 the palette,
/// which `$palette` finds from the sampler at r3. Both loops take four pixels a turn, and the first turn starts
/// part of the way in.
///
/// In the first loop, `$look_up` turns the texel's number in r6 into its colour, with the texels at r3. In the
/// second, `$read` gets into r6 the colour of the texel that r3 follows. `$follow` makes that from the texels at r3
/// and the number in r6, and scales the steps in r8 and r9 to match. Each number is the bytes of the code before it.
macro_rules! code {
    ($palette:literal; $look_up:literal, $look_up_bytes:literal; $follow:literal; $read:literal, $read_bytes:literal) => {{
        #[unsafe(naked)]
        unsafe extern "C" fn sample(_: *mut u16, _: usize, _: &Cursor, _: &Sampler<'_>) {
            naked_asm!(
                concat!(".set .Lpixel, 16 + ", $look_up_bytes, "; .set .Lchange, 10 + ", $read_bytes),
                ".set .Lpalette, {palette}",
                "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; push {{r4, r5}}",
                "ldr r7, [r3, #12]; mov r12, r7; muls r7, r1; adds r7, r0; mov lr, r7",
                "negs r1, r1; lsls r1, #30; lsrs r1, #30; mov r8, r1; ldm r2, {{r1, r2, r4, r7}}",
                "asrs r5, r4, #31; eors r5, r4; asrs r6, r7, #31; eors r6, r7; adds r5, r6",
                "mov r6, r8; lsrs r5, #{bits} - 3; cmp r5, #{enlarged}; blo 5f",

                "mov r8, r4; mov r9, r7; movs r7, #.Lpixel; muls r6, r7; adr r7, 2f; adds r6, r7",
                $palette,
                "ldm r3, {{r3, r4}}; mov pc, r6",
                ".balign 4; 2: .rept 4",
                "lsrs r6, r2, #{bits}; muls r6, r4; lsrs r7, r1, #{bits}; adds r6, r7",
                $look_up,
                "strh r6, [r0]; add r0, r12; add r1, r8; add r2, r9",
                ".endr; .org 2b + 4 * .Lpixel",
                "cmp r0, lr; bne 2b",
                "pop {{r4, r5}}; mov r8, r4; mov r9, r5; pop {{r4-r7, pc}}",

                // `u` and `v` keep only their fractions, mirrored if need be so that they rise.
                "5: movs r5, #.Lchange; muls r6, r5; adr r5, 3f; adds r6, r5; adds r6, #9; push {{r6}}",
                "ldr r5, [r3, #4]; lsrs r6, r2, #{bits}; muls r6, r5",
                "cmp r7, #0; bge 4f; negs r7, r7; negs r5, r5; mvns r2, r2; 4: mov r9, r5",
                "lsrs r5, r1, #{bits}; adds r6, r5; movs r5, #1",
                "cmp r4, #0; bge 4f; negs r4, r4; negs r5, r5; mvns r1, r1; 4: mov r8, r5",
                "lsls r1, #{bits}; lsls r2, #{bits}; lsls r4, #{bits}; lsls r7, #{bits}",
                $palette,
                "ldr r3, [r3]",
                $follow,
                "pop {{pc}}",
                ".balign 4; 3: .irp turn, 1, 2, 3, 4",
                "6\\turn: add r3, r8; adds r2, r7; bcc 4f",
                "7\\turn: add r3, r9; 4:",
                $read,
                "b 8\\turn\\()f",
                ".endr; .org 3b + 4 * .Lchange",
                "2: .irp turn, 1, 2, 3, 4",
                "adds r1, r4; bcs 6\\turn\\()b; adds r2, r7; bcs 7\\turn\\()b",
                "8\\turn: strh r6, [r0]; add r0, r12",
                ".endr",
                "cmp r0, lr; bne 2b",
                "pop {{r4, r5}}; mov r8, r4; mov r9, r5; pop {{r4-r7, pc}}",
                bits = const BITS,
                enlarged = const ENLARGED_EIGHTHS,
                palette = const offset_of!(Sampler<'_>, palette),
            )
        }
        sample as Code
    }};
}

impl Kernel {
    #[inline(always)]
    pub(super) fn new(bitmap: &Bitmap<'_>, step: usize) -> Self {
        let (code, texels, palette, count) = match bitmap.colors {
            Colors::Rgb565(colors) => {
                let code = code!(
                    "";
                    "lsls r6, #1; ldrh r6, [r3, r6]", 4;
                    "adds r3, r6; adds r3, r6; add r8, r8; add r9, r9";
                    "ldrh r6, [r3]", 2
                );
                (code, colors.as_ptr().cast(), core::ptr::null(), colors.len())
            }
            Colors::Indexed8(palette, bytes) => {
                let code = code!(
                    "ldr r5, [r3, #8]";
                    "ldrb r6, [r3, r6]; lsls r6, #1; ldrh r6, [r5, r6]", 6;
                    "adds r3, r6";
                    "ldrb r6, [r3]; lsls r6, #1; ldrh r6, [r5, r6]", 6
                );
                (code, bytes.as_ptr(), palette.as_ptr(), bytes.len())
            }
            Colors::Indexed4(_, bytes) => {
                let code = code!(
                    "movs r5, r3; adds r5, #.Lpalette";
                    "lsrs r6, #1; ldrb r6, [r3, r6]; bcc 9f; lsrs r6, #4; 9: lsls r6, #28; lsrs r6, #27
                     ldrh r6, [r5, r6]", 14;
                    "adds r3, r3; adds r3, r6";
                    "lsrs r6, r3, #1; ldrb r6, [r6]; bcc 9f; lsrs r6, #4; 9: lsls r6, #28; lsrs r6, #27
                     ldrh r6, [r5, r6]", 14
                );
                // The second loop follows twice the address, which has to fit.
                let count = if bytes.as_ptr_range().end.addr() >> 31 == 0 { 2 * bytes.len() } else { 0 };
                (code, bytes.as_ptr(), core::ptr::null(), count)
            }
        };
        let (width, height) = (bitmap.width as usize, bitmap.height as usize);
        let is_sound = width * height <= count && step < 1 << 16;
        let (u_end, v_end) = (if is_sound { (width as u32) << BITS } else { 0 }, (height as u32) << BITS);
        Self { texels, width, palette, step_bytes: 2 * step, code, u_end, v_end }
    }
}

impl Sampler<'_> {
    /// Does what [`read`](Self::read) does if the run is modest and plainly inside, and says whether that was so.
    #[inline(always)]
    pub(super) fn read_by_kernel(&self, out: &mut [u16], count: usize, cursor: &Cursor) -> bool {
        let (&Kernel { code, u_end, v_end, .. }, last) = (&self.kernel, count.wrapping_sub(1));
        let stays = |at: u32, step: i32, end: u32| {
            at < end
                && (step as u32).wrapping_add(LONGEST_STEP) / (2 * LONGEST_STEP) == 0
                && at.wrapping_add((step as u32).wrapping_mul(last as u32)) < end
        };
        let is_inside = last / MOST_PIXELS == 0
            && last * self.step < out.len()
            && stays(cursor.u, cursor.du, u_end)
            && stays(cursor.v, cursor.dv, v_end);
        if is_inside {
            // SAFETY: the last pixel is in `out`. Both ends of the run are in the bitmap, and it is too short to
            // have wrapped, so the rest is too.
            unsafe { code(out.as_mut_ptr(), count, cursor, self) };
        }
        is_inside
    }
}
