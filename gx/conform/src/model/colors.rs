//! The formulas in the docs of `Color`.

/// The lowest bit and the number of bits of red, green and blue.
const CHANNELS: [(u32, u32); 3] = [(11, 5), (5, 6), (0, 5)];

/// Applies `rule(a, b, bits)` to each channel of two colours.
fn each_channel(a: u16, b: u16, rule: impl Fn(u32, u32, u32) -> u32) -> u16 {
    let channel = |(shift, bits): (u32, u32)| {
        let level = |color: u16| (u32::from(color) >> shift) % (1 << bits);
        (rule(level(a), level(b), bits) << shift) as u16
    };
    CHANNELS.into_iter().map(channel).sum()
}

pub(super) fn blend(below: u16, top: u16, opacity: u32) -> u16 {
    let w = opacity + (opacity >> 7);
    each_channel(below, top, |below, top, _| (top * w + below * (256 - w) + 128) >> 8)
}

/// For a level from 0 to 32.
pub(super) fn shade(color: u16, fog: u16, n: u32) -> u16 {
    each_channel(color, fog, |color, fog, _| (fog * n + color * (32 - n) + 16) / 32)
}

pub(super) fn tint(color: u16, filter: u16) -> u16 {
    each_channel(color, filter, |color, filter, bits| (color * (filter + 1)) >> bits)
}
