//! Writes a stretched sprite that is not rotated.

use core::arch::naked_asm;

use super::kernels::look_up;
use crate::Color;
use crate::backend::Blit;
use crate::backend::frame_buffer::rows::Target;
use crate::bitmap::Colors;
use crate::raster::Ramp;

/// One row's way along a row of the source, in a [`Ramp`]'s fixed point. The kernels depend on the order of the fields.
#[repr(C)]
struct Path {
    position: u32,
    step: u32,
    source: *const u8,
    palette: *const u16,
    /// It may equal no colour.
    key: u32,
}

type Row = unsafe extern "C" fn(to: *mut u16, end: *mut u16, path: &Path);

/// A [`Row`]. It takes two pixels at a time, and enters an odd row halfway.
macro_rules! row {
    ($bits:tt) => {{
        #[unsafe(naked)]
        #[unsafe(link_section = ".text.gx_ram")]
        unsafe extern "C" fn stretched(_: *mut u16, _: *mut u16, _: &Path) {
            naked_asm!(
                "push {{r4-r7, lr}}; movs r7, r1; ldm r2, {{r1-r5}}",
                "subs r6, r7, r0; lsrs r6, #2; bcc 2f; subs r0, #2; b 3f",
                "2: lsrs r6, r1, #{bits}; adds r1, r2",
                look_up!($bits, "r3", "r4"),
                "cmp r6, r5; beq 3f; strh r6, [r0]",
                "3: lsrs r6, r1, #{bits}; adds r1, r2",
                look_up!($bits, "r3", "r4"),
                "cmp r6, r5; beq 4f; strh r6, [r0, #2]",
                "4: adds r0, #4; cmp r0, r7; bne 2b; pop {{r4-r7, pc}}",
                bits = const Ramp::BITS,
            )
        }
        stretched as Row
    }};
}

/// Writes an unblended, upright sprite unless it is vast, and says whether it did.
#[inline(never)]
pub(in super::super) fn stretch(mut target: Target<'_>, blit: &Blit<'_>, key: Option<Color>) -> bool {
    let (Blit { area, sprite, at }, bitmap) = (*blit, blit.sprite.bitmap);
    let ramps = blit.placement().and_then(|placement| placement.columns.ramp().zip(placement.rows.ramp()));
    let (Some((columns, rows)), true) = (ramps, sprite.is_source_inside() && target.width > 0) else {
        return false;
    };
    let (kernel, source, to_halves): (_, &[u8], _) = match bitmap.colors {
        Colors::Rgb565(colors) => (row!(16), bytemuck::must_cast_slice(colors), 2),
        Colors::Indexed8(_, bytes) => (row!(8), bytes, 1),
        Colors::Indexed4(_, bytes) => (row!(4), bytes, 0),
    };
    let first = area.x - at.x;
    assert!(first >= 0 && first + target.width as i32 <= sprite.size().width);
    let position = columns.start.wrapping_add(columns.step.wrapping_mul(first as u32));
    // A sheet knows the rows of a frame that are clear.
    let shape = sprite.shape.filter(|_| key.is_some() && key == bitmap.stand_in);
    let inked = shape.map_or(0..i32::MAX, |&[first, _, end]| {
        sprite.source.y + i32::from(first)..sprite.source.y + i32::from(end)
    });
    let (key, palette) = (key.map_or(u32::MAX, |key| key.0.into()), bitmap.colors.palette().as_ptr());
    let mut path = Path { position, step: columns.step, source: source.as_ptr(), palette, key };
    for (row, drawn) in (0..target.height).zip(area.y - at.y..) {
        let line = rows.source(drawn) as i32;
        if !inked.contains(&line) {
            continue;
        }
        // In half bytes. A ramp's source is short enough to leave room for one more pixel in the position.
        let start = bitmap.index(columns.origin, line) << to_halves;
        let end = start + ((sprite.source.width as usize) << to_halves);
        path.source = source[start / 2..end.div_ceil(2)].as_ptr();
        path.position = position + ((start as u32 % 2) << Ramp::BITS);
        let row = target.row(row).as_mut_ptr_range();
        // SAFETY: the row is not empty, and the ramp keeps each of its pixels inside the source's row.
        unsafe { kernel(row.start, row.end, &path) };
    }
    true
}
