//! Writes a small rotated sprite by trying each pixel of its box, which is quicker than finding its edges first.

use core::arch::naked_asm;

use super::kernels::look_up;
use crate::Color;
use crate::backend::Blit;
use crate::backend::frame_buffer::rows::Target;
use crate::bitmap::Colors;
use crate::raster::{FRACTION_BITS, Ramp, Spot};

/// The longest side that a small sprite is drawn at.
const LONGEST: i32 = 96;

/// One row's way across the sprite as it is drawn, in fixed point. The kernels depend on the order of the fields.
#[repr(C)]
struct Path {
    du: i32,
    dv: i32,
    /// The sprite's size.
    u_limit: i32,
    v_limit: i32,
    /// It may equal no colour.
    key: u32,
    u: i32,
    v: i32,
    /// The source rectangle's first pixel.
    source: *const u8,
    /// The pixels from a row to the next. For a stretched sprite it is the address of a table instead, which has for
    /// each drawn column and row how far its pixels are from the first.
    stride: usize,
    palette: *const u16,
}

type Row = unsafe extern "C" fn(to: *mut u16, end: *mut u16, path: &Path);

/// A [`Row`]: passes over pixels until it is in the sprite, and then writes until it is out. `$look_up` turns the
/// pixel's number in r6 into its colour.
macro_rules! row {
    (@ $place:literal, $look_up:expr) => {{
        #[unsafe(naked)]
        unsafe extern "C" fn turned(_: *mut u16, _: *mut u16, _: &Path) {
            naked_asm!(
                "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}; mov r12, r1",
                "ldm r2!, {{r3-r7}}; mov r8, r3; mov r9, r4; mov r10, r5; mov r11, r6; mov lr, r7; ldm r2, {{r1-r5}}",
                "2: cmp r1, r10; bhs 3f; cmp r2, r11; blo 4f",
                "3: add r1, r8; add r2, r9; adds r0, #2; cmp r0, r12; bne 2b; b 6f",
                "4: lsrs r6, r2, #{bits}; lsrs r7, r1, #{bits}",
                $place,
                "adds r6, r7",
                $look_up,
                "cmp r6, lr; beq 5f; strh r6, [r0]",
                "5: add r1, r8; add r2, r9; adds r0, #2; cmp r0, r12; beq 6f; cmp r1, r10; bhs 6f; cmp r2, r11; blo 4b",
                "6: pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {{r4-r7, pc}}",
                bits = const FRACTION_BITS,
            )
        }
        turned as Row
    }};
    ($is_stretched:expr, $look_up:expr) => {
        if $is_stretched {
            row!(@ "lsls r6, #2; adds r6, r4; ldrh r6, [r6, #2]; lsls r7, #2; ldrh r7, [r4, r7]", $look_up)
        } else {
            row!(@ "muls r6, r4", $look_up)
        }
    };
}

/// Writes an unblended sprite if it is small and rotated, and says whether that was so.
#[inline(never)]
pub(in super::super) fn turn(mut target: Target<'_>, blit: &Blit<'_>, key: Option<Color>) -> bool {
    let (sprite, bitmap, rect, size) =
        (blit.sprite, blit.sprite.bitmap, blit.sprite.source, blit.sprite.size());
    if size.width.max(size.height) > LONGEST || !sprite.is_source_inside() || target.width == 0 {
        return false;
    }
    let (pixels, is_stretched) =
        (bitmap.index(rect.x, rect.y)..bitmap.index(rect.right(), rect.bottom() - 1), size != rect.size());
    let (kernel, source) = match bitmap.colors {
        _ if is_stretched && pixels.len() > u16::MAX.into() => return false,
        Colors::Rgb565(colors) => {
            (row!(is_stretched, look_up!(16, "r3", "r5")), colors[pixels].as_ptr().cast())
        }
        Colors::Indexed8(_, bytes) => (row!(is_stretched, look_up!(8, "r3", "r5")), bytes[pixels].as_ptr()),
        Colors::Indexed4(_, bytes) if pixels.start.is_multiple_of(2) => (
            row!(is_stretched, look_up!(4, "r3", "r5")),
            bytes[pixels.start / 2..pixels.end.div_ceil(2)].as_ptr(),
        ),
        Colors::Indexed4(..) => return false,
    };
    let Some(placement) = blit.placement() else { return false };
    let corner = Spot::from(placement.cursor(blit.area.x, blit.area.y));
    let (mut spots, mut stride, mut table) = ([corner, corner.moved(0, 1)], bitmap.width as usize, None);
    if is_stretched {
        let Some((columns, rows)) = placement.columns.ramp().zip(placement.rows.ramp()) else { return false };
        let table = table.insert([[0u16; 2]; LONGEST as usize]);
        for (entry, drawn) in table.iter_mut().zip(0..size.width) {
            entry[0] = Ramp { origin: 0, ..columns }.source(drawn) as u16;
        }
        for (entry, drawn) in table.iter_mut().zip(0..size.height) {
            entry[1] = (Ramp { origin: 0, ..rows }.source(drawn) * stride) as u16;
        }
        stride = table.as_ptr().expose_provenance();
    } else {
        spots = spots.map(|spot| spot.mirrored(sprite));
    }
    let [Spot { u, v, du, dv }, below] = spots;
    let (u_limit, v_limit) = (size.width << FRACTION_BITS, size.height << FRACTION_BITS);
    let (key, palette) = (key.map_or(u32::MAX, |key| key.0.into()), bitmap.colors.palette().as_ptr());
    let mut path = Path { du, dv, u_limit, v_limit, key, u, v, source, stride, palette };
    for y in 0..target.height {
        let row = target.row(y).as_mut_ptr_range();
        // SAFETY: the row is not empty, and the kernel reads only inside the rectangle, which is inside `source`.
        unsafe { kernel(row.start, row.end, &path) };
        (path.u, path.v) = (path.u + below.u - u, path.v + below.v - v);
    }
    true
}
