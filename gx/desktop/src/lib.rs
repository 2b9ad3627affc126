//! Runs a Pocket GX game in a window or headless.
