//! Reads and checks Bust This level files.
