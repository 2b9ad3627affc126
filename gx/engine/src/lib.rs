//! Worlds, states, tweens, sound mixing and the debug console for Pocket GX.
