//! Checks that a Pocket GX backend draws the specified pixels.
