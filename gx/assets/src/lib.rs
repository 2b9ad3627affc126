//! Converts images, fonts and sounds for Pocket GX.
