//! Board files, firmware builds and the emulator.
