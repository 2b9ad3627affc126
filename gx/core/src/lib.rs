//! Graphics, keys and the game loop of the Pocket GX handheld.
