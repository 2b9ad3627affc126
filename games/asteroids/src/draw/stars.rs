//! The field of stars.

use gx::{Color, GXGraphics, Size};

/// There is one star in each band of this many rows, so a strip of the screen finds its own without a search.
const BAND_ROWS: i32 = 4;
const COLORS: [Color; 4] =
    [Color::rgb(56, 64, 104), Color::rgb(80, 88, 128), Color::rgb(120, 112, 112), Color::rgb(136, 152, 192)];

pub(super) fn draw(g: &mut dyn GXGraphics) {
    let (clip, Size { width, height }) = (g.clip(), g.size());
    let rows = clip.y.max(0)..clip.bottom().min(height);
    for band in rows.start / BAND_ROWS..(rows.end + BAND_ROWS - 1) / BAND_ROWS {
        let [x, row, shade, _] = scatter(band as u32).to_be_bytes();
        // A byte reaches across 256 columns, and is spread over any more.
        let x = (i32::from(x) * width.max(256)) >> 8;
        if (clip.x..clip.right()).contains(&x) {
            let y = band * BAND_ROWS + i32::from(row) % BAND_ROWS;
            g.set_pixel(x, y, COLORS[usize::from(shade) % COLORS.len()]);
        }
    }
}

/// Bits that look random, and are always the same for a band.
const fn scatter(band: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let spread = (band + 1).wrapping_mul(GOLDEN_RATIO);
    (spread ^ spread >> 15).wrapping_mul(spread | 1)
}
