//! Turns RGB565 rows into the enlarged 0RGB rows that a window takes.

use gx::backend::InstructionSet;
use gx::{Size, Surface};

/// Source pixels that are converted together. A fixed number compiles to vector instructions, and as
/// many 0RGB words fill a cache line.
const BLOCK: usize = 16;

/// Writes each pixel of `source`, whose rows are `width` long, as a square of `scale` a side in `target`.
pub(crate) fn enlarge(source: &[u16], width: usize, scale: usize, target: &mut [u32]) {
    enlarge_with(InstructionSet::best(), source, width, scale, target);
}

/// Does what `enlarge` does, held to the given instructions.
pub fn enlarge_with(set: InstructionSet, source: &[u16], width: usize, scale: usize, target: &mut [u32]) {
    let bands = source.chunks_exact(width).zip(target.chunks_exact_mut(width * scale * scale));
    set.run(
        #[inline(always)]
        move || {
            for (row, band) in bands {
                enlarge_and_repeat(row, scale, band);
            }
        },
    );
}

#[inline(always)]
fn enlarge_and_repeat(row: &[u16], scale: usize, band: &mut [u32]) {
    let (first, copies) = band.split_at_mut(row.len() * scale);
    match scale {
        1 => widen_row(row, bytemuck::must_cast_slice_mut(first)),
        2 => enlarge_row::<2>(row, first),
        3 => enlarge_row::<3>(row, first),
        4 => enlarge_row::<4>(row, first),
        _ => enlarge_any(row, scale, first),
    }
    copies.chunks_exact_mut(first.len()).for_each(|copy| copy.copy_from_slice(first));
}

/// A smaller copy of a frame, for a window that cannot hold it.
pub(crate) fn shrink(frame: &Surface, size: Size) -> Surface {
    let [width, height, columns, rows] =
        [frame.size().width, frame.size().height, size.width, size.height].map(|length| length as usize);
    let mut small = Surface::new(size.width, size.height);
    for (index, pixel) in small.pixels_mut().iter_mut().enumerate() {
        *pixel = frame.pixels()[index / columns * height / rows * width + index % columns * width / columns];
    }
    small
}

#[inline(always)]
fn widen_row(row: &[u16], target: &mut [[u16; 2]]) {
    for (out, &pixel) in target.iter_mut().zip(row) {
        [out[0], out[1]] = halves(pixel);
    }
}

#[inline(always)]
fn enlarge_row<const SCALE: usize>(row: &[u16], target: &mut [u32]) {
    let (blocks, rest) = row.as_chunks::<BLOCK>();
    let (whole, target_rest) = target.split_at_mut(blocks.len() * BLOCK * SCALE);
    for (&block, runs) in blocks.iter().zip(whole.as_chunks_mut::<SCALE>().0.as_chunks_mut::<BLOCK>().0) {
        for (run, pixel) in runs.iter_mut().zip(block) {
            *run = [widen(pixel); SCALE];
        }
    }
    enlarge_any(rest, SCALE, target_rest);
}

#[inline(always)]
fn enlarge_any(row: &[u16], scale: usize, target: &mut [u32]) {
    target.chunks_exact_mut(scale).zip(row).for_each(|(run, &pixel)| run.fill(widen(pixel)));
}

#[inline(always)]
fn widen(pixel: u16) -> u32 {
    bytemuck::must_cast(halves(pixel))
}

/// `Color::to_rgb888` as the two halves of a 0RGB word in memory. A vector holds twice as many halves as words.
#[inline(always)]
fn halves(pixel: u16) -> [u16; 2] {
    let red = pixel >> 8 & 0xF8 | pixel >> 13;
    let green_and_blue = pixel << 5 & 0xFC00 | pixel >> 1 & 0x0300 | ((pixel & 0x1F) * 0x21) >> 2;
    if cfg!(target_endian = "little") { [green_and_blue, red] } else { [red, green_and_blue] }
}

#[cfg(test)]
mod tests {
    use gx::Color;

    use super::*;

    #[test]
    fn each_pixel_becomes_a_square_of_its_widened_colour() {
        let source = Vec::from_iter((0..37 * 3u16).map(|index| index.wrapping_mul(5923)));
        for (set, scale) in InstructionSet::available().flat_map(|set| (1..=9).map(move |scale| (set, scale)))
        {
            let mut target = vec![1; source.len() * scale * scale];
            enlarge_with(set, &source, 37, scale, &mut target);
            for (index, pixel) in target.iter().enumerate() {
                let (x, y) = (index % (37 * scale) / scale, index / (37 * scale) / scale);
                let [red, green, blue] = Color::from_rgb565(source[y * 37 + x]).to_rgb888();
                assert_eq!(pixel.to_be_bytes(), [0, red, green, blue]);
            }
        }
    }
}
