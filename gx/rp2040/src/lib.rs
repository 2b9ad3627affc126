//! Runs a Pocket GX game on the RP2040.
