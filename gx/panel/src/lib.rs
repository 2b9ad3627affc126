//! Sends the changed parts of a Pocket GX frame to an SPI panel.
