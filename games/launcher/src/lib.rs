//! The Pocket GX start screen.
