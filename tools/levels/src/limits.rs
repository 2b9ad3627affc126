//! The limits that docs/levels.md states. The converter limits an image's sides.

pub(crate) const XML_BYTES: u64 = 1 << 20;
pub(crate) const NESTING: usize = 32;
pub(crate) const BLOCKS: usize = 4096;
pub(crate) const IMAGES: usize = 256;
pub(crate) const PIXELS_IN_LEVEL: u64 = 16_000_000;
pub(crate) const PIXELS_IN_SET: u64 = 64_000_000;
pub(crate) const LEVELS: usize = 1000;
/// Pixels a second.
pub(crate) const SPEED: f32 = 5000.0;
/// Pixels a second. Anything slower stands still, as far as a player can tell.
pub(crate) const SLOWEST_SPEED: f32 = 0.1;
/// Pixels either way, for any position or length. It keeps the game's sums exact.
pub(crate) const DISTANCE: i32 = 1_000_000;
