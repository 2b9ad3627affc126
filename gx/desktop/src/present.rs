//! Turns RGB565 rows into the enlarged 0RGB rows that a window takes.

use gx::Color;

/// Writes each pixel of `source`, whose rows are `width` long, as a square of `scale` a side in `target`.
pub fn enlarge(source: &[u16], width: usize, scale: usize, target: &mut [u32]) {
    let target_width = width * scale;
    for (row, band) in source.chunks_exact(width).zip(target.chunks_exact_mut(target_width * scale)) {
        let (first, copies) = band.split_at_mut(target_width);
        for (&pixel, run) in row.iter().zip(first.chunks_exact_mut(scale)) {
            let [red, green, blue] = Color::from_rgb565(pixel).to_rgb888();
            run.fill(u32::from_be_bytes([0, red, green, blue]));
        }
        copies.chunks_exact_mut(target_width).for_each(|copy| copy.copy_from_slice(first));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_becomes_a_square_of_its_widened_colour() {
        let source = Vec::from_iter((0..37 * 3u16).map(|index| index.wrapping_mul(5923)));
        for scale in 1..=9 {
            let mut target = vec![1; source.len() * scale * scale];
            enlarge(&source, 37, scale, &mut target);
            for (index, pixel) in target.iter().enumerate() {
                let (x, y) = (index % (37 * scale) / scale, index / (37 * scale) / scale);
                let [red, green, blue] = Color::from_rgb565(source[y * 37 + x]).to_rgb888();
                assert_eq!(pixel.to_be_bytes(), [0, red, green, blue]);
            }
        }
    }
}
